"""The landscape of the cost that the run on show goes down. It is surveyed only when a view asks."""

from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QObject, Signal

from gui.state.curves import Curve, Curves
from gui.state.data import DataState
from gui.state.notices import Notices
from gui.state.training import TrainingState
from model.base.arrays import Floats
from model.base.progress import Report
from model.insight.derivation import way_on
from model.insight.landscape import Landscape
from model.learning.problem import Problem
from model.learning.record import cost_facts
from model.learning.settings import Settings
from model.learning.training import Run, minimum
from model.logistic.fit import Snapshot

NO_COST = 1e-6  # a cost that falls below this is falling for ever


class Survey(NamedTuple):
    problem: Problem
    cost: dict[str, Any]  # the facts that define it
    lowest: Snapshot | None  # None while a run that will find it is on its way
    landscape: Landscape
    first_downhill: Floats  # from zero weights, as a measure for the others

    @property
    def minimum(self) -> Snapshot | None:
        return self.lowest if self.lowest and self.lowest.cost > NO_COST else None


class Way(NamedTuple):
    """From one snapshot."""

    start: Floats
    downhill: Floats
    end: Floats | None  # of the next step


class Terrain(QObject):
    changed = Signal()

    def __init__(self, data: DataState, training: TrainingState, curves: Curves, notices: Notices) -> None:
        super().__init__()
        self._data, self._training, self._curves = data, training, curves
        self._survey: Survey | None = None
        self._way: Way | None = None
        self._surveyed: tuple[object, ...] = ()
        self._guided: tuple[object, ...] = ()
        self._surveyor, self._guide = notices.worker(), notices.worker()
        data.leaving.connect(self._leave_data)

    @property
    def settings(self) -> Settings | None:
        """The run's. The landscape of measures is quick to survey, so it follows the form at once."""
        wanted, curve = self._training.settings, self._curves.current
        if len(self._data.dataset.train.classes) < 2:
            return None
        own = curve.classifier.settings if curve and curve.classifier else None
        own = self._training.trainer.settings if self._training.trainer else own
        return wanted if wanted.kind.axes and not (own and self._cost(own) == self._cost(wanted)) else own

    @property
    def survey(self) -> Survey | None:
        settings, survey = self.settings, self._survey
        return survey if survey and settings and survey.cost == self._cost(settings) else None

    @property
    def runs(self) -> list[Curve]:
        """Those on this cost."""
        cost = (settings := self.settings) and self._cost(settings)
        return [curve for curve in self._curves.all if curve.path and cost_facts(curve.facts) == cost]

    @property
    def way(self) -> Way | None:
        way, shown = self._way, self._training.shown
        fits = way and shown and way.start.shape == shown.parameters.shape
        return way if fits and self._curves.current in self.runs else None

    def update(self) -> None:
        if not (settings := self.settings):
            self.rest()
            return
        training, runs, survey = self._training, self.runs, self.survey
        # A run in progress is surveyed again each time that it has grown fourfold.
        progress = len(training.snapshots).bit_length() // 2 if training.running else None
        wanted: tuple[object, ...] = (
            self._cost(settings),
            [curve.number for curve in runs],
            progress,
            _bytes(training.start),
        )
        if wanted != self._surveyed:
            self._surveyed = wanted
            if not (survey and self._serves(survey, runs)):
                self._start_survey(settings, runs)
        if (
            survey
            and (shown := training.shown)
            and (wanted := (survey.cost, settings, shown.step, _bytes(shown.parameters))) != self._guided
        ):
            self._guided = wanted
            if self._curves.current in runs:
                self._find_way(Run(survey.problem, settings), shown)

    def rest(self) -> None:
        self._surveyed = self._guided = ()
        self._surveyor.cancel()
        self._guide.cancel()

    def _cost(self, settings: Settings) -> dict[str, Any]:
        return cost_facts(self._training.facts(settings))

    def _serves(self, survey: Survey, runs: list[Curve]) -> bool:
        landscape, start = survey.landscape, self._training.start
        if start is not None:
            return landscape.holds(start)
        places = landscape.places(
            [0 * landscape.axes[0], *(each.parameters for curve in runs for each in curve.path)]
        )
        is_in_sight = bool(((places >= landscape.core[0]) & (places <= landscape.core[1])).all())
        return landscape.is_whole and is_in_sight and survey.lowest is not None

    def _start_survey(self, settings: Settings, runs: list[Curve]) -> None:
        dataset, cost, start = self._data.dataset, self._cost(settings), self._training.start
        known = next((curve.path[-1] for curve in runs if curve.has_converged), None)
        is_being_found = self._training.running and not (settings.descends or settings.kind.axes)
        path = [snapshot.parameters for curve in runs for snapshot in curve.path]
        if is_being_found and len(path) < 2:
            return

        def work(report: Report) -> Survey:
            problem, last = self._data.problem(dataset, settings.kind, report), self._survey
            lowest = known or (last.lowest if last and last.cost == cost else None)
            lowest = lowest or (None if is_being_found else minimum(problem, settings, report))
            if lowest and lowest.cost > NO_COST:
                aim = lowest.parameters
            else:
                aim = path[-1] if len(path) > 1 or not lowest else lowest.parameters / np.float32(4)
            run = Run(problem, settings, report)
            landscape = Landscape.of(run, aim, path if start is None else [start], path)
            landscape.contours  # noqa: B018 (cached on this thread)
            return Survey(problem, cost, lowest, landscape, way_on(run, 0 * aim, 0)[0])

        self._surveyor.follow(work, self._arrive)

    def _arrive(self, survey: Survey) -> None:
        self._survey = survey
        self.changed.emit()

    def _find_way(self, run: Run, shown: Snapshot) -> None:
        following = (each.parameters for each in self._training.snapshots if each.step == shown.step + 1)
        taken = next(following, None)

        def arrive(found: tuple[Floats, Floats | None]) -> None:
            self._way = Way(shown.parameters, found[0], taken if found[1] is None else found[1])
            self.changed.emit()

        self._guide.follow(lambda _: way_on(run, shown.parameters, shown.step), arrive)

    def _leave_data(self) -> None:
        self.rest()
        self._survey = self._way = None


def _bytes(parameters: Floats | None) -> bytes:
    return b"" if parameters is None else parameters.tobytes()
