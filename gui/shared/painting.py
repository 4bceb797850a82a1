"""Drawing arrays."""

import math
from functools import cache

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from gui.shared import theme
from model.base.arrays import Floats, Pixels

CENTRED = Qt.AlignmentFlag.AlignCenter


def ink_image(pixels: Pixels) -> QImage:
    return indexed_image(pixels, _ramp(theme.colours.paper, theme.colours.text, 256))


def grey_image(pixels: Pixels) -> QImage:
    return indexed_image(pixels, _ramp("black", "white", 256))


def tinted_image(pixels: Pixels, colour: str) -> QImage:
    return indexed_image(pixels, _ramp(theme.colours.card, colour, 256))


def rgb_image(levels: Floats) -> QImage:
    """From row × column × (red, green, blue)."""
    height, width, _ = levels.shape
    data = levels.astype(np.uint8).tobytes()
    return QImage(data, width, height, 3 * width, QImage.Format.Format_RGB888).convertToFormat(
        QImage.Format.Format_RGB32
    )


def rgb(colour: str) -> Floats:
    own = QColor(colour)
    return np.array([own.red(), own.green(), own.blue()], np.float32)


def signed_image(values: Floats, limit: float, ends: tuple[str, str], marks_zero: bool = True) -> QImage:
    """`ends` are the colours below zero and above. With `marks_zero`, the least value is told from a zero."""
    levels = np.ceil(np.minimum(np.abs(values), limit) / max(limit, 1e-37) * 127) * np.sign(values)
    return indexed_image((levels + 127).astype(np.uint8), _signed_table(theme.colours, ends, marks_zero))


def indexed_image(pixels: Pixels, table: list[int]) -> QImage:
    height, width = pixels.shape
    data = pixels.tobytes()
    image = QImage(data, width, height, width, QImage.Format.Format_Indexed8)
    image.setColorTable(table)
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def crisp_side(room: float, pixels: int, ratio: float) -> float:
    """The largest side within `room` that gives every pixel the same whole number of the screen's."""
    scale = int(room * ratio / pixels)
    return scale * pixels / ratio if scale else room


class Painted(QWidget):
    """A widget that paints all of itself, which spares Qt from painting what lies behind it."""

    def __init__(self) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def paint(self, painter: QPainter) -> None:
        """Called with the background already painted."""

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(theme.colours.card))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint(painter)


def pen(colour: QColor | str, width: float = 1) -> QPen:
    return QPen(
        QColor(colour), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    )


def outline(painter: QPainter, rect: QRectF, colour: QColor | str, width: float = 2) -> None:
    painter.setPen(pen(colour, width))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(rect, 3, 3)


def fill(painter: QPainter, rect: QRectF, colour: QColor | str, radius: float = 3) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(rect, radius, radius)


def write(
    painter: QPainter, rect: QRectF, text: str, colour: QColor | str, align: Qt.AlignmentFlag = CENTRED
) -> None:
    painter.setPen(QColor(colour))
    painter.drawText(rect, align | Qt.TextFlag.TextWordWrap, text)


def write_abridged(
    painter: QPainter, rect: QRectF, text: str, colour: QColor | str, align: Qt.AlignmentFlag = CENTRED
) -> None:
    """On one line, for a name of any length."""
    metrics = painter.fontMetrics()
    if len(text) > 2:
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, round(rect.width()) + 1)
    painter.setPen(QColor(colour))
    painter.drawText(rect, align | Qt.TextFlag.TextDontClip, text)


def arrow(painter: QPainter, start: QPointF, end: QPointF, colour: str, width: float) -> None:
    line = QLineF(end, start)
    if line.length() < 1:
        return
    line.setLength(min(4.5 * width + 2, 0.6 * line.length()))
    side = QPointF(line.dy(), -line.dx()) * 0.45
    painter.setPen(pen(colour, width))
    painter.drawLine(start, line.p2())
    painter.setPen(pen(colour))
    painter.setBrush(QColor(colour))
    painter.drawPolygon([end, line.p2() + side, line.p2() - side])


def polygon(centre: QPointF, radius: float, corners: int, inner: float = 0) -> list[QPointF]:
    """With a corner at the top. With an `inner` share of the radius, it is a star."""
    radii = [radius, inner * radius] * corners if inner else [radius] * corners
    angles = np.linspace(0, 2 * np.pi, len(radii), endpoint=False).tolist()
    return [
        centre + QPointF(math.sin(angle), -math.cos(angle)) * own
        for angle, own in zip(angles, radii, strict=True)
    ]


def square(centre: QPointF, side: float) -> QRectF:
    return QRectF(round(centre.x() - side / 2), round(centre.y() - side / 2), side, side)


@cache
def _ramp(start: str, end: str, count: int) -> list[int]:
    return [theme.blend(start, end, level / (count - 1)).rgb() for level in range(count)]


@cache
def _signed_table(colours: theme.Colours, ends: tuple[str, str], marks_zero: bool) -> list[int]:
    faintest = theme.blend(colours.card, colours.muted, 0.16 * marks_zero).name()
    below, above = (_ramp(faintest, end, 127) for end in ends)
    return [*below[::-1], QColor(colours.card).rgb(), *above]
