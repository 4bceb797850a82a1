"""Upright rectangles of pixels."""

from typing import NamedTuple

import numpy as np


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def area(self) -> int:
        return self.width * self.height

    def crossed(self, other: "Box") -> "Box | None":
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(left, top, right - left, bottom - top) if right > left and bottom > top else None

    def grown(self, margin: int, shape: tuple[int, ...]) -> "Box":
        """As far as an image of this shape allows."""
        wide = Box(self.left - margin, self.top - margin, self.width + 2 * margin, self.height + 2 * margin)
        return wide.crossed(Box(0, 0, shape[1], shape[0])) or self

    def shrunk(self, factor: float) -> "Box":
        return Box(*(round(edge / factor) for edge in self))

    def moved(self, across: int, down: int) -> "Box":
        return self._replace(left=self.left + across, top=self.top + down)

    def cut(self, image: np.ndarray) -> np.ndarray:
        return image[self.top : self.bottom, self.left : self.right]

    def joined(self, other: "Box") -> "Box":
        left, top = min(self.left, other.left), min(self.top, other.top)
        return Box(left, top, max(self.right, other.right) - left, max(self.bottom, other.bottom) - top)
