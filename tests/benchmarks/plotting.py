import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from gui.shared import theme
from gui.shared.plots import Plot, line_pen


def save_plot(curves, path):
    """Cost above the minimum against seconds, both on log scales. Peers are dashed."""
    _app = QApplication.instance() or QApplication(["", "-platform", "offscreen"])
    with theme.applied("light", theme.LARGE_TEXT):
        plot = Plot("Seconds", "Cost above the minimum, as a share of it")
    legend = plot.item.addLegend(offset=(10, -10), labelTextColor=theme.colours.text)
    colours = (
        *theme.EARLIER_RUNS[:2],
        theme.colours.contrary,
        theme.colours.accent,
        *theme.EARLIER_RUNS[::-1],
    )
    for (name, points), colour in zip(curves.items(), colours, strict=False):
        pen, line = line_pen(colour, 2.5), plot.item.plot(antialias=True)
        pen.setStyle(Qt.PenStyle.SolidLine if name.startswith("Digitlab") else Qt.PenStyle.DashLine)
        dots = (
            {} if name.startswith("Digitlab") else {"symbol": "o", "symbolBrush": colour, "symbolPen": None}
        )
        line.setData(*np.log10(np.maximum(points, 1e-6)).T, pen=pen, **dots)
        legend.addItem(line, name)
    plot.rule(0, theme.colours.muted, dashed=True).setValue(-3)
    for side in ("left", "bottom"):
        plot.item.getAxis(side).setLogMode(True)
    plot.item.getAxis("left").setWidth(80)
    plot.item.setRange(xRange=(-2, 2), yRange=(-5, 1.1))
    plot.resize(900, 560)
    plot.grab().save(str(path))
