"""Telling images apart by their content."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from model.base.arrays import SIDE, Flags, Integers, Pixels

Keys = NDArray[np.int64]


# Stored edits are filed under these digests, so the factors must never change. RandomState's stream does not.
@cache
def _factors() -> NDArray[np.uint64]:
    return np.random.RandomState(0).randint(0, 2**64, SIDE * SIDE // 4, np.uint64) | np.uint64(1)


def digests(images: Pixels) -> Keys:
    """A multilinear hash: equal for equal images, and seven times as quick as hashlib on each in turn."""
    words = np.ascontiguousarray(images).reshape(len(images), SIDE * SIDE).view("<u4")
    hashed: Keys = np.einsum("ij,j->i", words, _factors()).view(np.int64)
    return hashed


def is_among(images: Pixels, others: Pixels) -> Flags:
    return np.isin(digests(images), digests(others))


def turns(values: np.ndarray) -> Integers:
    """For each value, how many equal ones come before it."""
    order = np.argsort(values, kind="stable")
    earlier = np.empty(len(values), np.intp)
    earlier[order] = np.arange(len(values)) - np.searchsorted(values[order], values[order])
    return earlier
