"""The cost against steps or seconds. Hovering reads it, and dragging rewinds the run."""

import html

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel

from gui.shared import theme
from gui.shared.language import tr
from gui.shared.plots import Plot, line_pen
from gui.shared.widgets import described
from gui.shared.words import facts_text, number
from gui.state import State
from gui.state.curves import MOST_PINNED, MOST_UNPINNED, Curve, Curves, Points

SMALLEST_COST = 1e-12  # a log scale has no place for 0


def curve_name(curves: Curves, curve: Curve) -> str:
    return facts_text(curves.differences(curve) or {"solver": curve.facts["solver"]})


class CostCurve(Plot):
    def __init__(self, state: State) -> None:
        super().__init__(tr("Step"), tr("Cost"), self._point_at)
        self._training, self._curves = state.training, state.curves
        described(self, tr("Cost curve"), "", "costCurve").setToolTip("")
        self.setAccessibleDescription(tr("Drag along the curve to go back to an earlier step."))
        colours = theme.colours
        self._earlier = [self.curve() for _ in range(MOST_PINNED + MOST_UNPINNED)]
        self._drawn: tuple[object, ...] = ()
        self._minimum, self._marker = self.rule(0, colours.text, dashed=True), self.rule(90, colours.muted)
        self.test_line, self.train_line = self.curve(), self.curve()
        self.test_line.setPen(line_pen(colours.contrary, 2))
        self.train_line.setPen(line_pen(colours.accent, 2.5))
        self._test_dots = self.dots(colours.contrary, 4)
        self._dot = self.dots(colours.accent, 9)
        self._legend = QLabel(
            self.view, textFormat=Qt.TextFormat.RichText, alignment=Qt.AlignmentFlag.AlignRight
        )
        self._legend.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._legend.setProperty("role", "muted")
        self._pointer: QPointF | None = None
        self._curves.changed.connect(self._redraw)
        self._training.changed.connect(self._mark)
        self._redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._legend.setGeometry(60, 0, self.width() - 72, self.height() - 40)

    def _placed(self, points: Points) -> tuple[np.ndarray, np.ndarray]:
        steps, seconds, costs = np.array(points, float).reshape(-1, 3).T
        return seconds if self._curves.by_seconds else steps, self._height(costs)

    def _height(self, costs: np.ndarray) -> np.ndarray:
        return np.log10(np.maximum(costs, SMALLEST_COST)) if self._curves.log_scale else costs

    def _redraw(self) -> None:
        curves, current = self._curves, self._curves.current or Curve({})
        if (wanted := (curves.by_seconds, curves.log_scale, *curves.earlier)) != self._drawn:
            self._drawn = wanted
            self._redraw_earlier()
        train, test = self._placed(current.train), self._height(np.array(current.test, float))
        self.train_line.setData(*train)
        # No line is drawn across steps that are yet to be tested.
        is_known = np.isfinite(test)
        is_alone = is_known & ~(np.r_[False, is_known][:-1] | np.r_[is_known, False][1:])
        self.test_line.setData(train[0], test, connect="finite")
        self._test_dots.setData(train[0][is_alone], test[is_alone])
        minimum = self._height(
            np.array([curves.minimum] if curves.minimum is not None and curves.shows_minimum else [])
        )
        self._minimum.setVisible(bool(len(minimum)))
        self._minimum.setValue(minimum.sum())

        earlier = [line.getData() for line in self._earlier[: len(curves.earlier)]]
        right = max(across.max(initial=0) for across, _ in (train, *earlier))
        is_short = not curves.by_seconds and (steps := current.facts.get("steps", 10)) <= 50
        # An earlier run that blew up is cut off, so that it does not flatten the others.
        ceiling = [np.minimum(up, up[0] + (2 if curves.log_scale else 2 * up[0])) for _, up in earlier]
        heights = np.concatenate([train[1], test[is_known], minimum, *ceiling])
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
        for index, line in enumerate(self._earlier):
            line.setVisible(index < len(curves.earlier))
        for line, curve in zip(self._earlier, curves.earlier, strict=False):
            line.setPen(
                line_pen(theme.blend(theme.colours.card, _colour(curve), 0.95 if curve.pinned else 0.7), 1.5)
            )
            line.setData(*self._placed(curve.train))

    def _mark(self) -> None:
        training, (across, up) = self._training, self.train_line.getData()
        index = training.shown_index if self._hovered is None else self._hovered
        self._dot.setData(across[index : index + 1], up[index : index + 1])
        self._marker.setVisible(index < len(across) - 1)
        self._marker.setValue(across[index : index + 1].sum())
        self._legend.setText("<br>".join(self._legend_lines()))

    def _legend_lines(self) -> list[str]:
        curves, current, colours = self._curves, self._curves.current, theme.colours
        lines = []
        if current and current.train:
            train, test = tr("Training"), tr("Test")
            if self._hovered is not None and self._hovered < len(current.train):
                step, _, cost = current.train[self._hovered]
                train = f"{tr('Step')} {number(step)}: {train} {number(cost)}"
                if (test_cost := current.test[self._hovered]) is not None:
                    test += f" {number(test_cost)}"
            test_key = _key(colours.contrary, test) if any(current.test) else ""
            lines.append(f"{_key(colours.accent, train)} &nbsp; {test_key}")
            if curves.earlier:
                lines.append(_key(colours.accent, curve_name(curves, current)))
        elif not self._training.running:
            lines.append(html.escape(tr("Press Train to see the cost fall.")))
        for curve in reversed(curves.earlier):
            name = curve_name(curves, curve)
            lines.append(_key(_colour(curve), tr("{name} (pinned)", name=name) if curve.pinned else name))
        if curves.shows_minimum and curves.minimum is not None:
            lines.append(html.escape(f"╌ {tr('Minimum')} {number(curves.minimum)}"))
        return lines

    @property
    def _hovered(self) -> int | None:
        across, _ = self.train_line.getData()
        if self._pointer is None or not len(across):
            return None
        return int(np.abs(across - self._pointer.x()).argmin())

    def _point_at(self, place: QPointF | None, pressed: bool) -> None:
        self._pointer = place
        if pressed and self._hovered is not None:
            self._training.rewind(self._hovered)
        self._mark()


def _colour(curve: Curve) -> str:
    return theme.EARLIER_RUNS[curve.colour % len(theme.EARLIER_RUNS)]


def _key(colour: str, text: str) -> str:
    return f'<span style="color: {colour}">●</span> {html.escape(text)}'
