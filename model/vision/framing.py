"""Making a digit look like the training images: their size, position, stroke weight and ink level."""

from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from model.base.arrays import SIDE, Pixels, as_pixels

DETAIL = 4  # working pixels to each final one
THIN, FAT = 0.75, 2.2  # strokes within these multiples of the usual weight are left as they are


@dataclass(frozen=True)
class Framing:
    """In pixels of the 28×28 image. The defaults are MNIST's."""

    size: float = 20.0  # the longer side of the ink's box
    x: float = 14.0  # the centre of mass
    y: float = 14.0
    weight: float = 2.6  # the width of a stroke
    ink: float = 255.0

    @classmethod
    def of(cls, images: Pixels) -> Self:
        """Typical of the images, but with the stroke of the thinner ones, which keeps small loops open."""
        sample = images[np.linspace(0, len(images) - 1, min(len(images), 201), dtype=int)]
        measures = [_measures(image) for image in sample if image.any()]
        if not measures:
            return cls()
        size, x, y, _, ink = np.median(measures, axis=0).tolist()
        return cls(size, x, y, float(np.percentile(measures, 20, axis=0)[3]), ink)

    def frame(self, ink: Pixels) -> Pixels:
        """The 28×28 image of one digit, given ink of any size that is not blank."""
        digit = self._reweighted(_cropped(ink))
        centre_x, centre_y = _centre(digit)
        height, width = digit.shape
        scale = self.size * DETAIL / max(height, width)
        field = SIDE * DETAIL
        # Lopsided ink gives way rather than fall off the edge.
        left, top = (
            np.clip((target + 0.5) * DETAIL - 0.5 - scale * centre, 0, max(0, field - scale * extent))
            for target, centre, extent in ((self.x, centre_x, width), (self.y, centre_y, height))
        )
        placed = cv2.warpAffine(digit, np.array([[scale, 0, left], [0, scale, top]]), (field, field))
        image = shrunk(as_pixels(placed), SIDE, SIDE)
        return as_pixels(np.rint(image * (self.ink / max(int(image.max()), 1))))

    def _reweighted(self, ink: Pixels) -> Pixels:
        """The digit at the working size, its strokes widened or narrowed if they are unlike the data's."""
        side, target = self.size * DETAIL, self.weight * DETAIL
        scale = side / max(ink.shape)
        width, height = (max(1, round(extent * scale)) for extent in ink.shape[::-1])
        digit = shrunk(ink, width, height)
        weight = _stroke_weight(digit)
        coverage = int(digit.max()) / int(ink.max())
        if weight * coverage < THIN * target:
            # Averaging fades a hairline, so anything that it touched counts as ink.
            margin = int(target) + 1
            paper = np.pad(digit <= digit.max() * (0.1 if scale < 1 else 0.4), margin, constant_values=True)
            weight = _stroke_weight((~paper).view(np.uint8))
            # The digit grows with its strokes, and is then scaled back to size.
            growth = max(0.0, target - weight) / 2 * side / max(side - target, side / 2)
            distance = cv2.distanceTransform(paper.view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_5)
            return _cropped((np.clip(growth + 1 - distance, 0, 1) * 255).astype(np.uint8))
        if weight > FAT * target:
            solid = np.pad(digit > digit.max() // 2, 1).view(np.uint8)
            depth = cv2.distanceTransform(solid, cv2.DIST_L2, cv2.DIST_MASK_5)
            # A stroke that is already narrow keeps its core.
            nearby_depth = cv2.dilate(depth, np.ones((int(target) | 1,) * 2, np.uint8))
            peel = np.clip(nearby_depth - target / 2, 0, (weight - target) / 2)
            return _cropped((np.clip(depth - peel, 0, 1) * 255).astype(np.uint8))
        return digit


def shrunk(ink: Pixels, width: int, height: int) -> Pixels:
    """Resized by averaging, since any other way of shrinking can step over a thin line."""
    method = cv2.INTER_AREA if ink.shape[0] >= height else cv2.INTER_CUBIC
    return as_pixels(cv2.resize(ink, (width, height), interpolation=method))


def thumbnail(image: Pixels, side: int) -> Pixels:
    factor = -(-max(image.shape) // side)
    return shrunk(image, max(1, image.shape[1] // factor), max(1, image.shape[0] // factor))


def _cropped(ink: Pixels) -> Pixels:
    left, top, width, height = cv2.boundingRect((ink > ink.max() // 8).view(np.uint8))
    return ink[top : top + height, left : left + width]


def _centre(ink: Pixels) -> tuple[float, float]:
    moments = cv2.moments(ink)
    mass = max(moments["m00"], 1)
    return moments["m10"] / mass, moments["m01"] / mass


def _stroke_weight(ink: Pixels) -> float:
    """A stroke's area is its width times half its outline."""
    padded = cv2.copyMakeBorder(ink, 1, 1, 1, 1, cv2.BORDER_CONSTANT).astype(np.float32)
    across, down = (
        cv2.Sobel(padded, cv2.CV_32F, dx, 1 - dx, scale=1 / 8, borderType=cv2.BORDER_CONSTANT)
        for dx in (1, 0)
    )
    return 2 * float(padded.sum()) / max(float(cv2.magnitude(across, down).sum()), 1e-6)


def _measures(image: Pixels) -> tuple[float, ...]:
    digit = _cropped(image)
    enlarged = shrunk(digit, digit.shape[1] * DETAIL, digit.shape[0] * DETAIL)
    return max(digit.shape), *_centre(image), _stroke_weight(enlarged) / DETAIL, float(image.max())
