"""A few named numbers as bars, for features that are too few to make a picture."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from gui.shared import theme
from gui.shared.language import said
from gui.shared.painting import fill, pen, write
from gui.shared.words import number
from model.base.arrays import Floats
from model.features.kind import Kind


def terms_key(kind: Kind) -> str:
    return "   ".join(f"{term} = {said(axis)}" for term, axis in zip(kind.terms, kind.axes, strict=False))


def draw_bars(
    painter: QPainter, area: QRectF, values: Sequence[float], among: Floats, ends: tuple[str, str]
) -> None:
    """On a scale that holds all of `among`. Each has its figure, where there is room."""
    line, pitch = painter.fontMetrics().height(), area.width() / len(values)
    has_figures = pitch > 3.2 * line and area.height() > 3 * line
    area = area.adjusted(0, (line + 2) * has_figures + 1, 0, -(line + 2) * has_figures - 1)
    high, low = float(among.max(initial=0)), float(among.min(initial=0))
    scale, width = area.height() / (high - low or 1), min(0.7 * pitch, 4 * line)
    middle = area.top() + high * scale
    for index, value in enumerate(values):
        centre, height = area.left() + (index + 0.5) * pitch, value * scale
        fill(painter, QRectF(centre - width / 2, middle, width, -height).normalized(), ends[value > 0], 1)
        if has_figures:
            place = QRectF(centre - pitch / 2, middle + (2 if value > 0 else -line - 2), pitch, line)
            write(painter, place, number(value, 3), theme.colours.text)
    painter.setPen(pen(theme.colours.line))
    painter.drawLine(QPointF(area.left(), middle), QPointF(area.right(), middle))


def name_bars(painter: QPainter, area: QRectF, names: Sequence[str]) -> None:
    """As many as fit."""
    pitch, free_from = area.width() / len(names), -area.width()
    for index, name in enumerate(names):
        width = painter.fontMetrics().horizontalAdvance(name) + 4
        if (left := area.left() + (index + 0.5) * pitch - width / 2) >= free_from:
            write(painter, QRectF(left, area.top(), width, area.height()), name, theme.colours.muted)
            free_from = left + width
