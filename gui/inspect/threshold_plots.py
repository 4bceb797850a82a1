"""The ROC curve and the precision–recall curve, each with the threshold as a point."""

from PySide6.QtWidgets import QWidget

from gui.shared import theme
from gui.shared.language import tr
from gui.shared.plots import Plot, line_pen
from gui.shared.widgets import column
from gui.views.legend import Legend
from model.insight.thresholds import Thresholds

MOST_POINTS = 1000


class ThresholdPlot(QWidget):
    def __init__(self, is_roc: bool) -> None:
        super().__init__()
        self._is_roc, self.legend, colours = is_roc, Legend(), theme.colours
        axes = (tr("False positive rate"), tr("Recall")) if is_roc else (tr("Recall"), tr("Precision"))
        plot = Plot(axes[0], axes[1])
        plot.item.setRange(xRange=(0, 1), yRange=(0, 1), padding=0.05)
        self._chance, self.line, self.point = (
            plot.curve(dashed=True),
            plot.curve(),
            plot.dots(colours.text, 12, "d"),
        )
        self._chance.setPen(line_pen(theme.faint(), 1, dashed=True))
        self.line.setPen(line_pen(colours.accent, 2))
        self.setLayout(column(self.legend, plot, stretch=plot, gap=0))

    def show_thresholds(self, found: Thresholds, score: float) -> None:
        across, up = (
            (found.false_positive_rates, found.recalls) if self._is_roc else (found.recalls, found.precisions)
        )
        place, rows = found.place_of(score), [*range(0, len(up), len(up) // MOST_POINTS + 1), -1]
        self.line.setData(across[rows], up[rows])
        self.point.setData(across[[place]], up[[place]])
        self._chance.setData([0, 1], [0, 1] if self._is_roc else [up[-1]] * 2)
        if self._is_roc:
            self.legend.tell([("", "", tr("ROC, area {area:.4f}", area=found.roc_area))])
        else:
            self.legend.tell(
                [("", "", tr("Precision–recall, area {area:.4f}", area=found.average_precision))]
            )
