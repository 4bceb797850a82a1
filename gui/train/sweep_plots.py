"""A sweep's accuracy and cost against the value that was tried, with the offer of the best."""

import numpy as np
from PySide6.QtWidgets import QWidget

from gui.shared import theme
from gui.shared.language import tr
from gui.shared.plots import Plot, line_pen
from gui.shared.widgets import button, column, label, row, set_text, yielding
from gui.shared.words import number, percent, setting_texts
from gui.state import State
from gui.views.legend import Legend
from model.insight.sweep import Sweep

HIGHEST_COST = 5  # times the lowest validation cost; a run that blew up must not flatten the others


class SweepPlots(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        colours = theme.colours
        self._shown: Sweep | None = None
        self.plots = Plot(tr("Rate"), tr("Accuracy, %")), Plot(tr("Rate"), tr("Cost, without the penalty"))
        self.lines = [(plot.curve(), plot.curve(dashed=True)) for plot in self.plots]
        for train, validation in self.lines:
            train.setPen(line_pen(colours.muted, 2))
            validation.setPen(line_pen(colours.accent, 2.5, dashed=True))
        self._dots = [plot.dots(colours.accent, 7) for plot in self.plots]
        self._rules = [plot.rule(90, colours.text, dashed=True) for plot in self.plots]
        self._legend, self._verdict = Legend(), yielding(label(role="muted", wraps=True))
        self._use = button("", tr("Train with the best value."), state.sweeps.use_best)
        self._use.setObjectName("useBestButton")
        close = button(tr("Close"), tr("Go back to the table of runs."), state.sweeps.close, "link")
        plots = row(*self.plots, gap=0)
        self.setLayout(
            column(
                row(self._legend, close, stretch=self._legend),
                plots,
                row(self._verdict, self._use, stretch=self._verdict),
                stretch=plots,
                gap=0,
            )
        )

    def show_sweep(self, found: Sweep) -> None:
        if found is self._shown:
            return
        self._shown, colours = found, theme.colours
        name = tr("Training images") if found.over == "limit" else setting_texts()[found.over][0]
        values, _, *figures = np.array(sorted(found.trials), float).T[:6]
        across, heights = np.log10(values), ((100 * figures[2], 100 * figures[3]), figures[:2])
        for plot, lines, pair, dots, rule in zip(
            self.plots, self.lines, heights, self._dots, self._rules, strict=True
        ):
            for line, up in zip(lines, pair, strict=True):
                line.setData(across, up)
            dots.setData(across, pair[1])
            rule.setValue(np.log10(found.best))
            axis = plot.item.getAxis("bottom")
            axis.setTicks(
                [[(place, number(value, 5)) for place, value in zip(across[::3], values[::3], strict=True)]]
            )
            plot.name_axes(name, None)
            plot.item.setRange(xRange=(across[0], across[-1]), padding=0.15)
        self.plots[0].item.setRange(yRange=(np.min(heights[0]), np.max(heights[0])), padding=0.08)
        highest = min(np.max(heights[1]), HIGHEST_COST * figures[1].min())
        self.plots[1].item.setRange(yRange=(0, highest), padding=0.05)
        held = tr("Validation, {count:,} held out", count=found.validation_count)
        self._legend.tell([("━━", colours.muted, tr("Training")), ("╍╍", colours.accent, held)])
        best = next(trial for trial in found.trials if trial.value == found.best)
        self._verdict.setText(
            tr(
                "Best: {validation} in validation. Tested once, it reads {test}.",
                validation=percent(best.validation_accuracy),
                test=percent(found.test_accuracy),
            )
        )
        set_text(self._use, tr("Use {value}", value=number(found.best)))
