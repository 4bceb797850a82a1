"""A drawing: strokes as plain data, in coordinates of their own that no window or screen can change."""

from dataclasses import dataclass, field
from typing import Self

import cv2
import numpy as np

from model.base.arrays import Pixels

EXTENT = 512  # the side of the square that is drawn on
TRACE_WIDTH = 2
SUBPIXEL_BITS = 4

Position = tuple[float, float]


@dataclass
class Stroke:
    width: float
    erases: bool = False
    points: list[Position] = field(default_factory=list)

    def as_text(self) -> str:
        """For instance "brush 24 100,80 100,400"."""
        points = (f"{x:.1f},{y:.1f}" for x, y in self.points)
        return " ".join(["eraser" if self.erases else "brush", f"{self.width:g}", *points])

    @classmethod
    def from_text(cls, text: str) -> Self:
        tool, width, *words = text.split()
        points = [(float(x), float(y)) for x, y in (word.split(",") for word in words)]
        if not (points and 0 < float(width) <= EXTENT and np.abs(points).max() <= 2 * EXTENT):
            raise ValueError(text)
        return cls(float(width), tool == "eraser", points)


class Sketch:
    """Strokes, drawn piece by piece as they grow, so that a long drawing is as quick as a short one.

    `ink` is the drawing as it looks. `trace` is the path of the brush's centre, which is what gets read:
    a fat brush can close the loop of a small 6, but not of its trace.
    """

    def __init__(self, strokes: tuple[Stroke, ...] = ()) -> None:
        self.strokes = strokes
        self.ink: Pixels = np.zeros((EXTENT, EXTENT), np.uint8)
        self.trace: Pixels = np.zeros_like(self.ink)
        for stroke in strokes:
            self._draw(stroke, stroke.points)

    def begin(self, position: Position, width: float, erases: bool = False) -> None:
        self.strokes += (Stroke(width, erases),)
        self.extend(position)

    def extend(self, position: Position) -> None:
        stroke = self.strokes[-1]
        stroke.points.append(position)
        self._draw(stroke, stroke.points[-2:])

    def _draw(self, stroke: Stroke, points: list[Position]) -> None:
        line = np.rint(np.array([points[0], *points]) * 2**SUBPIXEL_BITS).astype(np.int32)
        level, width = (0 if stroke.erases else 255), max(1, round(stroke.width))
        for layer, layer_width in ((self.ink, width), (self.trace, width if stroke.erases else TRACE_WIDTH)):
            cv2.polylines(layer, [line], False, (level,), layer_width, shift=SUBPIXEL_BITS)
