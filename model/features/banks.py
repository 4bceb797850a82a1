"""The two banks of direction features, `EDGES` and `BENDS`, each as grid row × grid column × channel.

Saved models depend on every number here.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import cv2
import numpy as np

from model.base.arrays import Floats, Integers, Pixels, as_floats
from model.vision.straightening import FIELD, straightened

POWER = 0.45  # close to a square root: that an edge is there matters more than how strong it is
LANES = 8  # BLAS multiplies by this many rows sooner than by five or seven
BLUR = 0.42  # of the grid's spacing


@dataclass(frozen=True)
class Bank:
    side: int  # of the image that it is measured on
    grid: int
    directions: int  # from the edge towards the ink: first right, then turning downwards
    kinds: int
    length: float

    @property
    def width(self) -> int:
        return self.grid**2 * self.kinds * self.directions

    @cached_property
    def points(self) -> Floats:
        """Where the grid's lines lie, as shares of the image's side."""
        return ((np.arange(self.grid) + 0.5) / self.grid * 0.875 + 0.0625).astype(np.float32)

    @cached_property
    def pool(self) -> Floats:
        """Grid line × pixel: how much the pixel counts there."""
        distances = (np.arange(self.side) + 0.5) / self.side - self.points[:, None]
        return np.exp(-0.5 * (distances * self.grid / BLUR) ** 2).astype(np.float32)

    @cached_property
    def _padded_pool(self) -> Floats:
        return np.pad(self.pool, ((0, LANES - self.grid), (0, 0)))

    def planes(self, strength: Floats, angle: Floats, kind: np.ndarray | int = 0) -> Floats:
        """Image × y × channel × x. Each pixel is shared between the two directions that it lies between."""
        position = angle * np.float32(self.directions / (2 * np.pi))
        lower = np.minimum(position.astype(np.int16), np.int16(self.directions - 1))
        upper = (lower + 1) * (lower < self.directions - 1)
        upper_share = strength * (position - lower)
        channels, first = self.kinds * self.directions, kind * np.int16(self.directions)
        planes, starts = (
            np.zeros(len(strength) * channels, np.float32),
            _starts(len(strength), self.side, channels),
        )
        planes[starts + (first + lower) * np.int16(self.side)] = strength - upper_share
        planes[starts + (first + upper) * np.int16(self.side)] = upper_share
        return planes.reshape(-1, self.side, channels, self.side)

    def pooled(self, planes: Floats) -> Floats:
        """Image × grid row × grid column × channel."""
        pool, grid = self._padded_pool, self.grid
        by_row = pool @ planes.reshape(len(planes), self.side, -1)
        by_point = (by_row.reshape(-1, self.side) @ pool.T).reshape(len(planes), LANES, -1, LANES)
        return by_point[:, :grid, :, :grid].swapaxes(2, 3)

    def features(self, planes: Floats) -> Floats:
        # NumPy's own power is not vectorised on most processors.
        rows = as_floats(cv2.pow(np.maximum(self.pooled(planes).reshape(len(planes), -1), 0), POWER))
        rows *= self.length / np.maximum(np.sqrt(np.vecdot(rows, rows))[:, None], 1e-6)
        return rows


@lru_cache(8)
def _starts(count: int, side: int, channels: int) -> Integers:
    """Where each pixel's first channel is, in the planes."""
    lines, across = np.divmod(np.arange(count), side)
    starts: Integers = lines * channels * side + across
    return starts


EDGES = Bank(side=FIELD, grid=7, directions=12, kinds=1, length=8)
BENDS = Bank(side=FIELD // 2, grid=5, directions=8, kinds=2, length=6)  # hollow, then bulging
BANKS = (EDGES, BENDS)
WIDTH = sum(bank.width for bank in BANKS)


def measure(images: Pixels) -> Floats:
    return np.hstack([bank.features(planes) for bank, planes in zip(BANKS, planes_of(images), strict=True)])


def planes_of(images: Pixels) -> tuple[Floats, Floats]:
    # One above another, the images make a single picture that OpenCV filters in one call.
    tall = straightened(images).reshape(-1, FIELD)
    across, down = _derivative(tall, 1, 0), _derivative(tall, 0, 1)
    # Not cv2.magnitude, whose last bit depends on where in memory its arrays lie.
    edges = EDGES.planes(np.sqrt(across * across + down * down), _flat(cv2.phase(across, down)))

    half = cv2.resize(tall, (BENDS.side, len(images) * BENDS.side), interpolation=cv2.INTER_AREA)
    x, y, xx, xy, yy = (_derivative(half, *order) for order in ((1, 0), (0, 1), (2, 0), (1, 1), (0, 2)))
    # The second derivative along the edge: negative round a stroke's end, positive inside a loop.
    bend = (xx * y * y - 2 * xy * x * y + yy * x * x) / (x * x + y * y + 16)
    return edges, BENDS.planes(np.abs(bend), _flat(cv2.phase(x, y)), bend < 0)


def _derivative(image: cv2.typing.MatLike, across: int, down: int) -> Floats:
    scale = 1 / 8 if across + down == 1 else 1 / 4
    return _flat(cv2.Sobel(image, cv2.CV_32F, across, down, scale=scale, borderType=cv2.BORDER_CONSTANT))


def _flat(image: cv2.typing.MatLike) -> Floats:
    return np.asarray(image, np.float32).ravel()


def by_bank(values: Floats) -> list[Floats]:
    """One value per feature, as grid row × grid column × channel for each bank."""
    parts = np.split(values[:WIDTH], [EDGES.width])
    return [part.reshape(bank.grid, bank.grid, -1) for bank, part in zip(BANKS, parts, strict=True)]


def traced_back(image: Pixels, amounts: Floats) -> Floats:
    """An amount for each feature, shared among the straightened image's pixels that gave rise to it."""
    total = np.zeros((FIELD, FIELD))
    for bank, planes, own in zip(BANKS, planes_of(image[None]), by_bank(amounts), strict=True):
        pool, plane = bank.pool.astype(float), planes[0].astype(float)
        pooled = bank.pooled(plane[None])[0]
        per_unit = np.divide(own, pooled, out=np.zeros_like(pooled), where=pooled > 0)
        shares = np.vecdot(
            pool.T @ np.tensordot(pool.T, per_unit, 1), plane.swapaxes(1, 2)
        )  # pooling, run backwards
        scale = FIELD // bank.side
        total += np.kron(shares, np.full((scale, scale), 1 / scale**2))
    return total.astype(np.float32)
