"""The cost's contours, with each run's path down them."""

from itertools import pairwise

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QHideEvent, QKeyEvent, QPainter

from gui.shared import theme
from gui.shared.keys import move_for
from gui.shared.language import tr
from gui.shared.painting import arrow, pen, rgb, rgb_image
from gui.shared.plots import Plot
from gui.shared.widgets import column
from gui.shared.words import number
from gui.state import State
from gui.state.curves import Curve
from gui.state.terrain import Survey
from gui.train.cost_curve import curve_name
from gui.views.legend import Entry, Legend
from gui.views.view import View
from model.base.arrays import Floats

SHADE = 0.3  # of the muted colour, at the highest cost
MOST_DOTTED = 60  # a path of more steps is only a line
FIRST_ARROW = 0.4  # of the view's height: the length of the gradient at zero weights
NUDGE = 0.02  # of the view, for each press of an arrow key


class LandscapeView(View):
    def __init__(self, state: State) -> None:
        training = state.training
        signals = (training.changed, training.settings_changed, state.curves.changed, state.terrain.changed)
        super().__init__(state, *signals, rest_ms=15)
        self.plot: LandscapePlot | None = None  # made when first seen, as it is slow to make
        self._legend = Legend()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def missing(self) -> str | None:
        if not self.state.terrain.settings:
            return tr("Press Train, and this view will follow the run.")
        return None if self.state.terrain.survey else tr("Surveying the cost…")

    def refresh(self) -> None:
        terrain = self.state.terrain
        if not self.isVisible():
            return
        if not self.plot:
            self.plot = LandscapePlot(self.state)
            self.setLayout(column(self._legend, self.plot, stretch=self.plot, gap=0))
        terrain.update()
        survey = terrain.survey
        if self.plot.isVisible() != bool(survey):
            for part in (self._legend, self.plot):
                part.setVisible(bool(survey))
        if survey:
            self.plot.show_survey(survey)
            self._legend.tell(self._entries(survey))
        else:
            self.update()

    def hideEvent(self, event: QHideEvent) -> None:
        self.state.terrain.rest()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys, plot = Qt.Key, self.plot
        moves = {keys.Key_Left: (-1, 0), keys.Key_Right: (1, 0), keys.Key_Up: (0, 1), keys.Key_Down: (0, -1)}
        move = move_for(event, moves)
        if move and plot and (survey := plot.movable):
            here = np.zeros(2) if plot.here is None else plot.here
            plot.place(survey, here + NUDGE * np.ptp(survey.landscape.core, axis=0) * move)
        else:
            super().keyPressEvent(event)

    def _entries(self, survey: Survey) -> list[Entry]:
        colours, curves, runs, way = (
            theme.colours,
            self.state.curves,
            self.state.terrain.runs,
            self.state.terrain.way,
        )
        entries = [
            ("●", _colour(self.state, curve), curve_name(curves, curve, runs))
            for curve in runs
            if len(runs) > 1
        ]
        if way:
            entries.append(("→", colours.contrary, tr("downhill, −gradient")))
            entries += [("→", colours.text, tr("next step"))] * (way.end is not None)
        if survey.minimum:
            entries.append(("✕", colours.text, tr("lowest cost, {cost}", cost=number(survey.minimum.cost))))
        elif survey.lowest:
            entries.append(("", "", tr("No minimum: it falls for ever")))
        if not survey.landscape.is_whole:
            entries.append(
                ("", "", tr("A slice of {count:,} dimensions", count=survey.landscape.axes[0].size))
            )
        return entries


class LandscapePlot(Plot):
    def __init__(self, state: State) -> None:
        super().__init__("", "", self._point_at)
        self._state = state
        self._survey: Survey | None = None
        self._drawn: tuple[object, ...] = ()
        self.paths: dict[Curve, Floats] = {}
        self.here: Floats | None = None
        self.step: Floats | None = None  # the start and the end of the next
        self._downhill = np.zeros(2)
        self._ground, self._trails = self.layer(self._paint_ground, True), self.layer(self._paint_paths, True)
        self._marks = self.layer(self._paint_marks)
        self.item.vb.sigResized.connect(self._frame)
        state.data.leaving.connect(self._forget)

    @property
    def movable(self) -> Survey | None:
        """The survey, if its weights are few enough to be set by hand."""
        survey, kind = self._state.terrain.survey, self._state.training.settings.kind
        return survey if survey and kind == survey.problem.asked and len(kind.axes) == kind.width else None

    def show_survey(self, survey: Survey) -> None:
        terrain, training, landscape = self._state.terrain, self._state.training, survey.landscape
        if survey is not self._survey:
            self._survey = survey
            if landscape.is_whole:
                self.name_axes(tr("Weight w"), tr("Bias b"))
            else:
                self.name_axes(tr("Weights, towards the lowest cost"), tr("Weights, sideways"))
            self._frame()
            self._ground.update()
        runs, way = terrain.runs, terrain.way
        if (wanted := (id(survey), id(training.snapshots), *runs)) != self._drawn:
            self._drawn = wanted
            self.paths = {curve: landscape.places([each.parameters for each in curve.path]) for curve in runs}
            self._trails.update()
        shown = training.shown if self._state.curves.current in runs else None
        self.here = landscape.places([shown.parameters])[0] if shown else None
        self.step = landscape.places([way.start, way.end]) if way and way.end is not None else None
        self._downhill = landscape.places([way.downhill])[0] if way else np.zeros(2)
        self._marks.update()

    def place(self, survey: Survey, place: Floats) -> None:
        self._state.training.place(survey.problem, survey.landscape.parameters_at(place))

    def _forget(self) -> None:
        self._survey = None  # which holds the old data's features

    def _frame(self) -> None:
        if not self._survey or self.area.isEmpty():
            return
        core, size = self._survey.landscape.core, np.array([self.area.width(), self.area.height()])
        reach = np.ptp(core, axis=0) / 2
        reach = size * (reach / size).max() if self._survey.landscape.is_even else reach
        across, up = (core.mean(0) + np.outer((-1, 1), reach)).T
        self.item.setRange(xRange=across, yRange=up, padding=0)

    def _point_at(self, pointer: QPointF | None, pressed: bool) -> None:
        survey, shapes = self.movable, Qt.CursorShape
        self.view.viewport().setCursor(shapes.CrossCursor if survey else shapes.ArrowCursor)
        if survey and pressed and pointer is not None:
            self.place(survey, np.clip([pointer.x(), pointer.y()], *np.transpose(self.item.vb.viewRange())))

    def _paint_ground(self, painter: QPainter) -> None:
        if not self._survey:
            return
        colours, landscape = theme.colours, self._survey.landscape
        card = rgb(colours.card)
        shades = card + SHADE * landscape.heights[..., None] ** 2 * (rgb(colours.muted) - card)
        self.draw_grid(painter, rgb_image(shades), landscape.across, landscape.up)
        painter.setPen(pen(theme.blend(colours.card, colours.muted, 0.65)))
        painter.drawPath(self.path(landscape.contours, "pairs"))

    def _paint_paths(self, painter: QPainter) -> None:
        for curve, places in sorted(
            self.paths.items(), key=lambda item: item[0] is self._state.curves.current
        ):
            colour, points = (
                _colour(self._state, curve),
                [QPointF(*each) for each in self.pixels(places).tolist()],
            )
            painter.setPen(pen(colour, 2 if len(points) <= 4 * MOST_DOTTED else 1))
            painter.drawLines([QLineF(*ends) for ends in pairwise(points)])
            painter.setBrush(QColor(colour))
            for point in points * (len(points) <= MOST_DOTTED):
                painter.drawEllipse(point, 1.8, 1.8)

    def _paint_marks(self, painter: QPainter) -> None:
        colours, survey = theme.colours, self._survey
        if survey and survey.minimum:
            centre = self.point(survey.landscape.places([survey.minimum.parameters])[0])
            painter.setPen(pen(colours.text, 2))
            for corner in (QPointF(5, 5), QPointF(5, -5)):
                painter.drawLine(centre - corner, centre + corner)
        if self.here is None:
            return
        here = self.point(self.here)
        if survey and self._downhill.any():
            first = survey.landscape.places([survey.first_downhill])[0]
            share = np.linalg.norm(self._downhill) / max(float(np.linalg.norm(first)), 1e-30)
            nudge = self._downhill / np.abs(self._downhill).max() * 1e-3 * np.ptp(survey.landscape.across)
            line = QLineF(here, self.point(self.here + nudge))
            line.setLength(FIRST_ARROW * self.area.height() * min(share, 1.5))
            arrow(painter, here, line.p2(), colours.contrary, 2.5)
        if self.step is not None:
            arrow(painter, self.point(self.step[0]), self.point(self.step[1]), colours.text, 2)
        painter.setPen(pen(colours.card, 1.5))
        painter.setBrush(QColor(colours.accent))
        painter.drawEllipse(here, 6, 6)


def _colour(state: State, curve: Curve) -> str:
    return theme.colours.accent if curve is state.curves.current else theme.run_colour(curve.colour)
