"""Weights that are drawn where and as their features look, such as dashes for edges."""

from functools import cache

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage, QPainter

from gui.shared.painting import pen, signed_image
from model.base.arrays import Floats
from model.features.kind import Mark, WeightPicture


def weights_image(picture: WeightPicture, side: int, limit: float, ends: tuple[str, str]) -> QImage:
    """Where marks cross, the larger weight shows."""
    if not picture.marks:
        return signed_image(picture.values, limit, ends)
    grid = len(picture.values)
    cell = max(side // grid, 3)
    pixels, channels, cover = _stencil(picture.marks, cell)
    shares = np.clip(picture.values.reshape(grid**2, -1) / max(limit, 1e-37), -1, 1)
    inked = shares[:, channels] * cover  # grid point × pixel × the marks that touch it
    high, low = inked.max(2), inked.min(2)
    cells = np.zeros((grid**2, cell * cell), np.float32)
    cells[:, pixels] = np.where(high >= -low, high, low)
    return signed_image(
        cells.reshape(grid, grid, cell, cell).swapaxes(1, 2).reshape(grid * cell, -1),
        1,
        ends,
        marks_zero=False,
    )


@cache
def _stencil(marks: tuple[Mark, ...], cell: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The pixels of a cell that any mark touches, and for each the three marks that cover most of it."""
    covers = np.array([_cover(mark, cell) for mark in marks]).T
    pixels = np.flatnonzero(covers.any(1))
    channels = np.argsort(-covers[pixels], axis=1)[:, :3]
    return pixels, channels, np.take_along_axis(covers[pixels], channels, 1)


def _cover(mark: Mark, cell: int) -> Floats:
    image = QImage(cell, cell, QImage.Format.Format_Grayscale8)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(cell / 2, cell / 2)
        painter.rotate(mark.angle)
        painter.scale(cell, cell)
        painter.setPen(pen("white", max(0.07, 1.3 / cell)))
        painter.drawPolyline([QPointF(x, y) for x, y in mark.line])
    levels = np.frombuffer(image.constBits(), np.uint8).reshape(cell, -1)[:, :cell]
    return (levels.ravel() / 255).astype(np.float32)
