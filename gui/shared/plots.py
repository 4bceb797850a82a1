"""pyqtgraph's plots, in the window's colours and without its own mouse handling."""

import html
from collections.abc import Callable
from typing import Any

import numpy as np
import pyqtgraph as pg
import PySide6  # noqa: F401  (first, or pyqtgraph would look for PyQt)
from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPainterPath
from PySide6.QtWidgets import QGraphicsItem, QGraphicsRectItem, QWidget

from gui.shared import theme
from gui.shared.widgets import column
from model.base.arrays import Floats

FAR = 30_000  # pixels

# Takes the pointer's place in the data's coordinates, or None when it leaves, and whether it is pressed.
Pointing = Callable[[QPointF | None, bool], None]


class Plot(QWidget):
    def __init__(self, across: str, up: str, pointed: Pointing | None = None) -> None:
        super().__init__()
        self._pointed = pointed
        self._layers: list[_Layer] = []
        self.view = pg.PlotWidget(background=theme.colours.card, enableMenu=False)
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.item = self.view.getPlotItem()
        self.item.hideButtons()
        self.item.setMouseEnabled(False, False)
        self.item.disableAutoRange()
        self.item.layout.setContentsMargins(0, 6, 8, 2)
        for side in ("bottom", "left"):
            axis = self.item.getAxis(side)
            axis.setPen(theme.colours.line)
            axis.setTextPen(theme.colours.muted)
            axis.setStyle(tickFont=theme.font(0.85), maxTickLevel=1, maxTextLevel=0, tickLength=3)
            axis.enableAutoSIPrefix(False)
        self.item.getAxis("left").setWidth(round(3.6 * theme.font().pixelSize()))
        self.name_axes(across, up)
        self.setLayout(column(self.view))
        self.setMinimumSize(100, 90)
        if pointed:
            self.view.viewport().installEventFilter(self)

    def name_axes(self, across: str, up: str | None) -> None:
        for side, text in (("bottom", across), ("left", up)):
            if text is not None and (axis := self.item.getAxis(side)).labelText != html.escape(text):
                axis.label.setFont(theme.font(0.9))
                axis.setLabel(html.escape(text), color=theme.colours.muted)

    def curve(self, dashed: bool = False) -> Any:
        curve = pg.PlotCurveItem(antialias=True)
        # One wide, smooth path of many points is very slow. But each segment would begin its dashes anew.
        curve.setSegmentedLineMode("off" if dashed else "on")
        return self._added(curve)

    def dots(self, colour: QColor | str, size: int, symbol: str = "o") -> Any:
        return self._added(pg.ScatterPlotItem(pen=None, brush=pg.mkBrush(colour), size=size, symbol=symbol))

    def rule(self, angle: int, colour: str, dashed: bool = False) -> Any:
        style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
        return self._added(pg.InfiniteLine(angle=angle, pen=pg.mkPen(colour, style=style)))

    def layer(self, paint: Callable[[QPainter], None], is_steady: bool = False) -> QGraphicsItem:
        """Painted in the pixels of `area`. A steady one is painted again only once it has been updated."""
        layer = _Layer(self.item.vb, paint)
        if is_steady:
            layer.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        for signal in (self.item.vb.sigResized, self.item.vb.sigRangeChanged):
            signal.connect(layer.follow)
        self._layers.append(layer)
        return layer

    @property
    def area(self) -> QRectF:
        return QRectF(self.item.vb.rect())

    def pixels(self, places: Floats) -> Floats:
        """Within `area`, and no further outside it than Qt can draw."""
        (left, right), (bottom, top) = self.item.vb.viewRange()
        scale = np.array([self.area.width() / (right - left), self.area.height() / (bottom - top)])
        found: Floats = (places - np.array([left, top])) * scale
        found /= np.maximum(np.abs(found).max(-1, keepdims=True, initial=0) / FAR, 1)
        return found

    def point(self, place: Floats) -> QPointF:
        return QPointF(*self.pixels(place).tolist())

    def path(self, places: Floats, connect: str = "all") -> QPainterPath:
        """With "pairs", each two places make a line of their own."""
        return QPainterPath(pg.arrayToQPath(*self.pixels(places.reshape(-1, 2)).T, connect=connect))

    def draw_grid(self, painter: QPainter, image: QImage, across: Floats, up: Floats) -> None:
        """The image has a pixel for each place, and its first row is the lowest."""
        corners = np.array([(across[0], up[-1]), (across[-1], up[0])])
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(
            QRectF(*map(self.point, corners)),
            image.flipped(Qt.Orientation.Vertical),
            QRectF(image.rect()).adjusted(0.5, 0.5, -0.5, -0.5),
        )

    def pixels_per_unit(self) -> float:
        """Upwards."""
        return 1 / float(self.item.vb.viewPixelSize()[1])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        assert self._pointed
        if isinstance(event, QMouseEvent):
            place = self.item.vb.mapSceneToView(self.view.mapToScene(event.position().toPoint()))
            self._pointed(QPointF(place), Qt.MouseButton.LeftButton in event.buttons())
            event.setAccepted(event.type() != QEvent.Type.MouseButtonDblClick)  # that enlarges the view
            return True
        if event.type() == QEvent.Type.Leave:
            self._pointed(None, False)
        return False

    def _added(self, item: Any) -> Any:
        self.item.addItem(item, ignoreBounds=True)
        return item


class _Layer(QGraphicsRectItem):
    def __init__(self, box: Any, paint: Callable[[QPainter], None]) -> None:
        super().__init__(box.rect(), box)
        self._box, self._paint = box, paint

    def follow(self, *_: object) -> None:
        self.setRect(self._box.rect())
        self.update()

    def paint(self, painter: QPainter, *_: Any) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint(painter)


def line_pen(colour: QColor | str, width: float, dashed: bool = False) -> Any:
    return pg.mkPen(colour, width=width, dash=[3, 2] if dashed else None)
