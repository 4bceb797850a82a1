"""Weights of direction features, drawn where and as they look: dashes for edges, and arcs for bends."""

from functools import cache

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage, QPainter

from gui.shared.painting import pen, signed_image
from model.base.arrays import Floats
from model.vision.directions import EDGES, Bank


def marks_image(weights: Floats, bank: Bank, side: int, limit: float) -> QImage:
    """`weights` is grid row × grid column × channel. Where marks cross, the larger weight shows."""
    cell = max(side // bank.grid, 3)
    pixels, channels, cover = _stencil(bank, cell)
    shares = np.clip(weights.reshape(bank.grid**2, -1) / max(limit, 1e-37), -1, 1)
    inked = shares[:, channels] * cover  # grid point × pixel × the marks that touch it
    high, low = inked.max(2), inked.min(2)
    cells = np.zeros((bank.grid**2, cell * cell), np.float32)
    cells[:, pixels] = np.where(high >= -low, high, low)
    picture = cells.reshape(bank.grid, bank.grid, cell, cell).swapaxes(1, 2).reshape(bank.grid * cell, -1)
    return signed_image(picture, 1, marks_zero=False)


@cache
def _stencil(bank: Bank, cell: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The pixels of a cell that any mark touches, and for each the three marks that cover most of it."""
    covers = np.array([_cover(bank, channel, cell) for channel in range(bank.kinds * bank.directions)]).T
    pixels = np.flatnonzero(covers.any(1))
    channels = np.argsort(-covers[pixels], axis=1)[:, :3]
    return pixels, channels, np.take_along_axis(covers[pixels], channels, 1)


def _cover(bank: Bank, channel: int, cell: int) -> Floats:
    """A mark lies along its edge, with the grid point on the side where the ink is."""
    bulges, direction = divmod(channel, bank.directions)
    image = QImage(cell, cell, QImage.Format.Format_Grayscale8)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(cell / 2, cell / 2)
        painter.rotate(360 * direction / bank.directions)
        painter.scale(cell, cell)
        painter.setPen(pen("white", max(0.07, 1.3 / cell)))
        along = np.linspace(-1, 1, 7)
        if bank is EDGES:
            points = zip(0 * along - 0.14, 0.36 * along, strict=True)
        else:
            points = zip(-0.22 + (0.14 if bulges else -0.14) * along**2, 0.24 * along, strict=True)
        painter.drawPolyline([QPointF(x, y) for x, y in points])
    levels = np.frombuffer(image.constBits(), np.uint8).reshape(cell, -1)[:, :cell]
    return (levels.ravel() / 255).astype(np.float32)
