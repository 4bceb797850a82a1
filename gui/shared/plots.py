"""pyqtgraph's plots, in the window's colours and without its own mouse handling."""

from collections.abc import Callable
from typing import Any

import pyqtgraph as pg
import PySide6  # noqa: F401  (first, or pyqtgraph would look for PyQt)
from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QColor, QMouseEvent
from PySide6.QtWidgets import QWidget

from gui.shared import theme
from gui.shared.widgets import column

# Takes the pointer's place in the data's coordinates, or None when it leaves, and whether it is pressed.
Pointing = Callable[[QPointF | None, bool], None]


class Plot(QWidget):
    def __init__(self, across: str, up: str, pointed: Pointing | None = None) -> None:
        super().__init__()
        self._pointed = pointed
        self.view = pg.PlotWidget(background=theme.colours.card, enableMenu=False)
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.item = self.view.getPlotItem()
        self.item.hideButtons()
        self.item.setMouseEnabled(False, False)
        self.item.disableAutoRange()
        self.item.layout.setContentsMargins(0, 6, 8, 0)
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

    def name_axes(self, across: str, up: str) -> None:
        for side, text in (("bottom", across), ("left", up)):
            if (axis := self.item.getAxis(side)).labelText != text:
                axis.label.setFont(theme.font(0.9))
                axis.setLabel(text, color=theme.colours.muted)

    def curve(self) -> Any:
        curve = pg.PlotCurveItem(antialias=True)
        curve.setSegmentedLineMode("on")  # one wide, smooth path of many points is very slow
        return self._added(curve)

    def dots(self, colour: QColor | str, size: int, symbol: str = "o") -> Any:
        return self._added(pg.ScatterPlotItem(pen=None, brush=pg.mkBrush(colour), size=size, symbol=symbol))

    def rule(self, angle: int, colour: str, dashed: bool = False) -> Any:
        style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
        return self._added(pg.InfiniteLine(angle=angle, pen=pg.mkPen(colour, style=style)))

    def pixels_per_unit(self) -> float:
        """Upwards."""
        return 1 / float(self.item.vb.viewPixelSize()[1])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        assert self._pointed
        if isinstance(event, QMouseEvent):
            place = self.item.vb.mapSceneToView(self.view.mapToScene(event.position().toPoint()))
            self._pointed(QPointF(place), Qt.MouseButton.LeftButton in event.buttons())
            return True
        if event.type() == QEvent.Type.Leave:
            self._pointed(None, False)
        return False

    def _added(self, item: Any) -> Any:
        self.item.addItem(item, ignoreBounds=True)
        return item


def line_pen(colour: QColor | str, width: float) -> Any:
    return pg.mkPen(colour, width=width)
