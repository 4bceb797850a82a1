"""Undoing a digit's slant, size and position, by the moments of its ink."""

import cv2
import numpy as np

from model.base.arrays import SIDE, Floats, Pixels, as_floats

FIELD = 32  # the side of a straightened image
REACH = 2.4  # standard deviations of the ink from the field's centre to its edge
ASPECT = 0.55  # 1 would make every digit square, and a 1 as wide as a 0
SMOOTHING = 0.7

_POWERS = np.arange(SIDE, dtype=np.float32) ** np.arange(3, dtype=np.float32)[:, None]


def straightened(images: Pixels) -> Floats:
    ink = images.astype(np.float32)
    fields = np.empty((len(images), FIELD, FIELD), np.float32)
    for image, transform, field in zip(ink, _transforms(ink), fields, strict=True):
        cv2.warpAffine(image, transform, (FIELD, FIELD), field, cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    smooth: Floats = _SMOOTH @ fields @ _SMOOTH.T
    return smooth


def _transforms(ink: Floats) -> Floats:
    """For each image, the 2 × 3 map from a place in the field to a place in the image."""
    moments = _POWERS @ ink @ _POWERS.T  # image × power of y × power of x
    moments = moments / np.maximum(moments[:, :1, :1], 1)
    x, y = moments[:, 0, 1], moments[:, 1, 0]
    variance_y = moments[:, 2, 0] - y * y + 0.1
    covariance = moments[:, 1, 1] - x * y
    slant = np.clip(covariance / variance_y, -1.5, 1.5)
    variance_x = moments[:, 0, 2] - x * x - 2 * slant * covariance + slant**2 * variance_y + 0.1
    width, height = np.sqrt(np.maximum([variance_x, variance_y], 0.1))
    longer = np.maximum(width, height)
    step_x, step_y = (2 * REACH / FIELD * longer * (side / longer) ** ASPECT for side in (width, height))
    middle = (FIELD - 1) / 2
    rows = [
        [step_x, slant * step_y, x - middle * (step_x + slant * step_y)],
        [0 * x, step_y, y - middle * step_y],
    ]
    return np.ascontiguousarray(np.transpose(rows, (2, 0, 1)), np.float32)


def _smoothing_matrix() -> Floats:
    """A Gaussian blur that also blanks the rim, so that fields can be stacked without seeing each other."""
    offsets = np.arange(FIELD) - np.arange(FIELD)[:, None]
    blur = np.exp(-0.5 * (offsets / SMOOTHING) ** 2) * (np.abs(offsets) <= 3)
    blur /= blur.sum(1, keepdims=True)
    blur[[0, 1, -2, -1]] = 0
    return as_floats(blur)


_SMOOTH = _smoothing_matrix()
