"""The two banks of direction features, `EDGES` and `BENDS`, each as grid row × grid column × channel.

Saved models depend on every number here.
"""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from model.base.arrays import Floats, Pixels
from model.vision.straightening import FIELD, straightened

POWER = 0.45  # close to a square root: that an edge is there matters more than how strong it is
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

    def planes(self, strength: Floats, angle: Floats, kind: np.ndarray | int = 0) -> Floats:
        """Image × y × x × channel. Each pixel is shared between the two directions that it lies between."""
        position = angle * np.float32(self.directions / (2 * np.pi))
        lower = np.minimum(position.astype(np.uint8), self.directions - 1)
        upper = (lower + 1) * (lower < self.directions - 1)
        upper_share = strength * (position - lower)
        channels = self.kinds * self.directions
        planes = np.zeros(len(strength) * channels, np.float32)
        starts = np.arange(0, planes.size, channels)
        planes[starts + (lower + kind * np.uint8(self.directions))] = strength - upper_share
        planes[starts + (upper + kind * np.uint8(self.directions))] = upper_share
        return planes.reshape(-1, self.side, self.side, channels)

    def pooled(self, planes: Floats) -> Floats:
        """Image × grid row × grid column × channel."""
        by_row = self.pool @ planes.reshape(len(planes), self.side, -1)
        return self.pool @ by_row.reshape(len(planes), self.grid, self.side, -1)

    def features(self, planes: Floats) -> Floats:
        rows: Floats = np.maximum(self.pooled(planes).reshape(len(planes), -1), 0) ** np.float32(POWER)
        rows *= self.length / np.maximum(np.sqrt(np.vecdot(rows, rows))[:, None], 1e-6)
        return rows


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
        shares = np.vecdot(pool.T @ np.tensordot(pool.T, per_unit, 1), plane)  # pooling, run backwards
        scale = FIELD // bank.side
        total += np.kron(shares, np.full((scale, scale), 1 / scale**2))
    return total.astype(np.float32)
