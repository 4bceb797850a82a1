"""The cost against steps or seconds. Hovering reads it, and dragging rewinds the run."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from gui.shared import theme
from gui.shared.language import tr
from gui.shared.plots import Plot, line_pen
from gui.shared.widgets import check_box, column, described, row
from gui.shared.words import facts_text, number
from gui.state import State
from gui.state.curves import Curve, Curves
from gui.views.legend import Entry, Legend

FACTS_IN_LEGEND = 3
SMALLEST_COST = 1e-12  # a log scale has no place for 0


def curve_name(curves: Curves, curve: Curve, among: Sequence[Curve] = (), most: int | None = None) -> str:
    facts = [*(curves.differences(curve, among) or {"solver": curve.facts["solver"]}).items()]
    return facts_text(dict(facts[:most])) + "…" * (facts != facts[:most])


class CurveView(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._curves, legend = state.curves, Legend()
        self._log = check_box(tr("Log scale"), tr("Spread out the small costs."), state.curves.show_log_scale)
        plot = CostCurve(state, legend)
        self.setLayout(
            column(row(legend, column(self._log, None), stretch=legend), plot, stretch=plot, gap=0)
        )
        state.curves.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self._log.setChecked(self._curves.log_scale)


class CostCurve(Plot):
    def __init__(self, state: State, legend: Legend) -> None:
        super().__init__(tr("Step"), tr("Cost"), self._point_at)
        self._training, self._curves, self._legend = state.training, state.curves, legend
        described(self, tr("Cost curve"), "", "costCurve").setToolTip("")
        self.setAccessibleDescription(tr("Drag along the curve to go back to an earlier step."))
        colours = theme.colours
        self.earlier_lines: list[tuple[Any, Any]] = []  # training and test
        self._drawn: tuple[object, ...] = ()
        self._minimum, self._marker = self.rule(0, colours.text, dashed=True), self.rule(90, colours.muted)
        self.test_line, self.train_line = self.curve(dashed=True), self.curve()
        self.test_line.setPen(line_pen(colours.accent, 2, dashed=True))
        self.train_line.setPen(line_pen(colours.accent, 2.5))
        self._test_dots = self.dots(colours.accent, 3)
        self._dot = self.dots(colours.accent, 9)
        self._pointer: QPointF | None = None
        self._curves.changed.connect(self._redraw)
        self._training.changed.connect(self._mark)

    def showEvent(self, event: QShowEvent) -> None:
        self._redraw()

    def _placed(self, curve: Curve) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Across, and the heights of the training and the test cost."""
        steps, seconds, costs = np.array(curve.train, float).reshape(-1, 3).T
        across = seconds if self._curves.by_seconds else steps
        return across, self._height(costs), self._height(np.array(curve.test, float))

    def _height(self, costs: np.ndarray) -> np.ndarray:
        return np.log10(np.maximum(costs, SMALLEST_COST)) if self._curves.log_scale else costs

    def _redraw(self) -> None:
        if not self.isVisible():
            return
        curves, current = self._curves, self._curves.current or Curve({})
        if (wanted := (curves.by_seconds, curves.log_scale, *curves.earlier)) != self._drawn:
            self._drawn = wanted
            self._redraw_earlier()
        across, train, test = self._placed(current)
        self.train_line.setData(across, train)
        # No line is drawn across steps that are yet to be tested.
        is_known = np.isfinite(test)
        is_alone = is_known & ~(np.r_[False, is_known][:-1] | np.r_[is_known, False][1:])
        self.test_line.setData(across, test, connect="finite")
        self._test_dots.setData(across[is_alone], test[is_alone])
        minimum = self._height(
            np.array([curves.minimum] if curves.minimum is not None and curves.shows_minimum else [])
        )
        self._minimum.setVisible(bool(len(minimum)))
        self._minimum.setValue(minimum.sum())

        earlier = [line.getData() for pair in self.earlier_lines[: len(curves.earlier)] for line in pair]
        right = max(each.max(initial=0) for each in (across, *(steps for steps, _ in earlier)))
        is_short = not curves.by_seconds and (steps := current.facts.get("steps", 10)) <= 50
        # An earlier run that blew up is cut off, so that it does not flatten the others.
        ceiling = [np.minimum(up, up[0] + (2 if curves.log_scale else 2 * up[0])) for _, up in earlier]
        heights = np.concatenate([train, test, minimum, *ceiling])
        heights = heights[np.isfinite(heights)]
        low, high = (
            (heights.min(), heights.max()) if len(heights) else (-2, 0) if curves.log_scale else (0, 1)
        )
        low = min(low, high - 1) if curves.log_scale else 0
        self.item.setRange(
            xRange=(0, max(right, steps if is_short else 0) or 1), yRange=(low, high), padding=0.025
        )
        self._mark()

    def _redraw_earlier(self) -> None:
        curves = self._curves
        self.item.getAxis("left").setLogMode(curves.log_scale)
        self.name_axes(tr("Seconds") if curves.by_seconds else tr("Step"), tr("Cost"))
        while len(self.earlier_lines) < len(curves.earlier):
            self.earlier_lines.append((self.curve(), self.curve(dashed=True)))
        for index, pair in enumerate(self.earlier_lines):
            for line in pair:
                line.setVisible(index < len(curves.earlier))
                line.setZValue(-1)
        for (train_line, test_line), curve in zip(self.earlier_lines, curves.earlier, strict=False):
            colour = theme.blend(
                theme.colours.card, theme.run_colour(curve.colour), 0.95 if curve.pinned else 0.8
            )
            across, train, test = self._placed(curve)
            train_line.setData(across, train, pen=line_pen(colour, 1.8))
            test_line.setData(across, test, pen=line_pen(colour, 1.5, dashed=True), connect="finite")

    def _mark(self) -> None:
        if not self.isVisible():
            return
        current, shown, (across, up) = self._curves.current, self._training.shown, self.train_line.getData()
        index = bisect_left(current.train, (shown.step,)) if current and shown else 0
        index = index if self._hovered is None else self._hovered
        self._dot.setData(across[index : index + 1], up[index : index + 1])
        self._marker.setVisible(index < len(across) - 1)
        self._marker.setValue(across[index : index + 1].sum())
        self._legend.tell(self._entries())

    def _entries(self) -> list[Entry]:
        curves, current, colours = self._curves, self._curves.current, theme.colours
        entries: list[Entry] = []
        colour = colours.muted if curves.earlier else colours.accent
        if current and current.train:
            train, test = tr("Training cost"), tr("Test cost")
            if self._hovered is not None and self._hovered < len(current.train):
                step, _, cost = current.train[self._hovered]
                test_cost = current.test[self._hovered]
                train, test = number(cost), "–" if test_cost is None else number(test_cost)
                entries.append(("", "", f"{tr('Step')} {number(step)}"))
            entries += [("━━", colour, train), ("╍╍", colour, test)][: 1 + any(current.test)]
        elif not self._training.running:
            entries.append(("", "", tr("Press Train to see the cost fall.")))
        for curve in curves.all * bool(curves.earlier):
            name, colour = curve_name(curves, curve, most=FACTS_IN_LEGEND), theme.run_colour(curve.colour)
            name = tr("{name} (pinned)", name=name) if curve.pinned else name
            entries.append(("●", colours.accent if curve is current else colour, name))
        if curves.shows_minimum and curves.minimum is not None:
            entries.append(("╌", colours.text, f"{tr('Minimum')} {number(curves.minimum)}"))
        return entries

    @property
    def _hovered(self) -> int | None:
        across, _ = self.train_line.getData()
        if self._pointer is None or not len(across):
            return None
        return int(np.abs(across - self._pointer.x()).argmin())

    def _point_at(self, place: QPointF | None, pressed: bool) -> None:
        self._pointer = place
        if pressed and self._hovered is not None and (current := self._curves.current):
            self._training.rewind_to_step(current.train[self._hovered][0])
        self._mark()
