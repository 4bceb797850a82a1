"""Names for the kinds of array that the model passes around."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

SIDE = 28

Floats = NDArray[np.floating[Any]]  # float32 for images; the method also takes float64
Pixels = NDArray[np.uint8]  # ink is high, paper is 0
Integers = NDArray[np.intp]
Flags = NDArray[np.bool_]


def as_pixels(values: ArrayLike) -> Pixels:
    return np.asarray(values, np.uint8)


def as_floats(values: ArrayLike) -> Floats:
    return np.asarray(values, np.float32)
