"""Judging from a sample of a set's images which way round, and which way up, they were stored."""

import numpy as np

from model.arrays import Pixels
from model.reader import ready_made_reader


def is_dark_on_light(images: Pixels) -> bool:
    """The corners are paper."""
    corners = images[:, [0, 0, -1, -1], [0, -1, 0, -1]]
    return bool(corners.mean() > (images.min((1, 2)).mean() + images.max((1, 2)).mean()) / 2)


def is_transposed(images: Pixels) -> bool:
    """Only if they make clearly more sense turned over; the fewer they are, the clearer it must be."""
    turned = np.ascontiguousarray(images.transpose(0, 2, 1))
    return bool(_sense(turned) - _sense(images) > 1.5 + 4 / np.sqrt(len(images)))


def _sense(images: Pixels) -> float:
    # A 0 is a 0 either way, but like every digit it is taller than wide.
    ink = images > images.max() // 3
    is_tall = ink.any(2).sum(1) > ink.any(1).sum(1)
    return float(ready_made_reader().scores(images).max(0).mean() + 4 * is_tall.mean())
