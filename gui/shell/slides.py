"""A view as a picture for a slide."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QBuffer, QEvent, QPoint, QRect, QSize
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QGraphicsItem,
    QGraphicsView,
    QScrollBar,
    QWidget,
)

from gui.shared import theme

SLIDE = QSize(1920, 1080)
LINES = 32  # a slide is as high as this many heights of the text, so that it can be read from the back
NESTED_LAYOUTS = 3  # each one that is redone asks for the next


def as_png(view: QWidget) -> bytes:
    image, buffer = QImage(SLIDE, QImage.Format.Format_RGB32), QBuffer()
    image.setDevicePixelRatio(_scale())  # unlike a painter's scale, this widens the plots' pens too
    with QPainter(image) as painter:
        _paint(view, painter)
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def as_svg(view: QWidget) -> bytes:
    drawing, buffer = QSvgGenerator(), QBuffer()
    drawing.setOutputDevice(buffer)
    drawing.setResolution(view.logicalDpiX())
    drawing.setSize(SLIDE)
    drawing.setViewBox(QRect(QPoint(), SLIDE))
    with QPainter(drawing) as painter:
        painter.scale(_scale(), _scale())
        _paint(view, painter)
    return bytes(buffer.data().data())


def _scale() -> float:
    return SLIDE.height() / (LINES * theme.font().pixelSize())


def _paint(view: QWidget, painter: QPainter) -> None:
    line, size = theme.font().pixelSize(), SLIDE / _scale()
    painter.fillRect(QRect(QPoint(), size + QSize(1, 1)), theme.colours.card)
    with _posed(view, size - QSize(2 * line, 2 * line)):
        view.render(painter, QPoint(line, line), renderFlags=QWidget.RenderFlag.DrawChildren)


@contextmanager
def _posed(view: QWidget, size: QSize) -> Iterator[None]:
    """At this size, without its controls or what the pointer was over, and with nothing cached as pixels."""
    parts, before = [view, *view.findChildren(QWidget)], view.size()
    controls = [
        part
        for part in parts
        if isinstance(part, QAbstractButton | QComboBox | QScrollBar) and part.isVisible()
    ]
    items = [item for part in parts if isinstance(part, QGraphicsView) for item in part.items()]
    caches = [(item, item.cacheMode()) for item in items]
    holder = (parent := view.parentWidget()) and parent.layout()
    assert holder
    for part in parts:
        QApplication.sendEvent(part, QEvent(QEvent.Type.Leave))
    for control in controls:
        control.hide()
    for item in items:
        item.setCacheMode(QGraphicsItem.CacheMode.NoCache)
    try:
        holder.setEnabled(False)  # or it would put the view back
        view.resize(size)
        for _ in range(NESTED_LAYOUTS):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        yield
    finally:
        for control in controls:
            control.show()
        for item, mode in caches:
            item.setCacheMode(mode)
        view.resize(before)
        holder.setEnabled(True)
