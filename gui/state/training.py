"""The settings, and the run that the window is showing."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from gui.state.current_model import CurrentModel, Moment
from gui.state.curves import Curve, Curves
from gui.state.data import DataState
from gui.state.notices import Notices
from gui.state.trainer import Trainer
from model.base.arrays import Floats, Integers
from model.base.errors import Message
from model.data.dataset import Dataset
from model.insight.derivation import next_batch
from model.learning.advice import departures, recommended
from model.learning.classifier import Classifier
from model.learning.problem import Problem
from model.learning.record import BY_HAND, facts_of, thinned
from model.learning.settings import RANGES, Settings
from model.learning.training import Run
from model.logistic.fit import Ending, Snapshot

FRAME_MS = 40
FULL_SPEED_FRAME_MS = 125  # painting holds Python's lock, and so holds up the solver
WATCHABLE_PACE = 5  # for OpenCV's example, which at full speed is over before it is seen
RATE_FACTORS = (0.01, 0.1, 10, 100, 1)


class TrainingState(QObject):
    settings_changed = Signal()
    changed = Signal()  # starting, pausing, ending, a new snapshot, or another one on show
    ended = Signal()

    def __init__(self, data: DataState, model: CurrentModel, curves: Curves, notices: Notices) -> None:
        super().__init__()
        self._data, self._model, self._curves, self._notices = data, model, curves, notices
        self.chosen: dict[str, Any] = {}  # the other settings follow these and the data
        self._recommended: tuple[Dataset, dict[str, Any], Settings] | None = None
        self.pace = 0
        self.trainer: Trainer | None = None
        self.snapshots: list[Snapshot] = []
        self._rewound_to: Snapshot | None = None  # None follows the latest
        self.ending: Ending | None = None
        self._queue: list[Settings] = []
        self._placed_in: Problem | None = None  # while the weights on show are those that were set by hand
        self.worker, self._tester = notices.worker(), notices.worker()
        self.worker.failed.connect(self.stop)
        self._frames = QTimer(self)
        self._frames.timeout.connect(self._collect)
        data.leaving.connect(self._leave_data)
        data.changed.connect(self.settings_changed)

    @property
    def settings(self) -> Settings:
        """For the next run."""
        dataset, last = self._data.dataset, self._recommended
        if not (last and last[0] is dataset and last[1] is self.chosen):  # every view asks, at every frame
            last = self._recommended = dataset, self.chosen, recommended(dataset, self.chosen)
        return last[2]

    @property
    def shown(self) -> Snapshot | None:
        return self._rewound_to or (self.snapshots[-1] if self.snapshots else None)

    @property
    def running(self) -> bool:
        return self.worker.busy

    @property
    def paused(self) -> bool:
        return self.running and self.trainer is not None and self.trainer.paused

    @property
    def is_outdated(self) -> bool:
        """Whether the run on show was made with other settings than the form now has."""
        curve = self._curves.current
        if not curve or self._queue:
            return False
        return curve.facts | {BY_HAND: None} != self.facts(self.settings) | {BY_HAND: None}

    @property
    def start(self) -> Floats | None:
        """The weights that were set by hand, from which Train goes on."""
        return self.snapshots[0].parameters if self._placed_in else None

    @property
    def batch(self) -> Integers | None:
        """The training images of the next step, if they are not all of them and can be seen."""
        curve, shown = self._curves.current, self.shown
        if not (curve and curve.classifier and shown) or (self._model.is_moving and not self.pace):
            return None
        rows = next_batch(curve.classifier.settings, len(self._data.dataset.train), shown.step)
        return None if isinstance(rows, slice) or not self.is_of_this_data(curve) else rows

    def choose(self, chosen: dict[str, Any]) -> None:
        self.chosen, problem, start = chosen, self._placed_in, self.start
        if problem and start is not None:
            self.place(problem, start) if problem.asked == self.settings.kind else self.put_away()
        self.settings_changed.emit()

    def set(self, name: str, value: object) -> None:
        self.choose(self.chosen | {name: value})
        if name == "threshold":  # the one setting that also applies to a model that is already trained
            self._model.set_threshold(self.settings.threshold)

    def set_pace(self, pace: int) -> None:
        self.pace = pace
        if self.trainer:
            self.trainer.pace = pace
            self.trainer.nudge()
        self.settings_changed.emit()

    def train(self, runs: Sequence[Settings] = (), paused: bool = False, start: Floats | None = None) -> None:
        """With the form's settings, or with each of `runs` in turn."""
        settings, *queue = runs or [self.settings]
        start = start if runs else self.start
        self._data.head_start.drop()  # this run needs the cores
        self.put_away(facts := self.facts(settings, start))
        self._queue, self.trainer = queue, (trainer := Trainer(settings, self.pace, paused, start))
        self._curves.show(Curve(facts, self._data.selection, number=self._curves.next_number()))
        dataset = self._data.dataset
        self.worker.start(
            lambda report: trainer.train(self._data.problem(dataset, settings.kind, report), report),
            self._finish,
        )
        self._frames.start(FRAME_MS if self.pace or paused else FULL_SPEED_FRAME_MS)
        self.changed.emit()

    def place(self, problem: Problem, parameters: Floats) -> None:
        """Set the weights by hand, unless the data or the features have changed under the hand."""
        if problem.dataset is not self._data.dataset or problem.asked != self.settings.kind:
            return
        if not self._placed_in:
            self.put_away()
        run = Run(problem, self.settings, start=parameters)
        if snapshot := next(iter(run), None):
            self._placed_in, self.snapshots, facts = problem, [snapshot], self.facts(run.settings, parameters)
            point, classifier = (0, 0.0, snapshot.cost), run.classifier(snapshot)
            self._curves.show(Curve(facts, self._data.selection, (point,), (None,), (snapshot,), classifier))
            self._show()

    def bring_back(self, curve: Curve) -> None:
        """An earlier run, on the timeline and in the form, as if it had just ended."""
        assert curve.classifier
        self.put_away()
        settings = curve.classifier.settings
        self.snapshots = list(curve.path)
        self._curves.show(self._curves.numbered(curve.number) or curve)
        self.choose(departures(self._data.dataset, settings))
        self._show()
        self.keep_latest()
        self.ended.emit()

    def try_rates(self) -> None:
        low, high = RANGES["rate"]
        rates = (float(f"{self.settings.rate * factor:.12g}") for factor in RATE_FACTORS)
        self.train([replace(self.settings, rate=rate) for rate in rates if low <= rate <= high])

    def toggle_pause(self) -> None:
        if self.trainer and self.running:
            self.trainer.paused, self._rewound_to = not self.trainer.paused, None
            self.trainer.nudge()
            self._show()

    def step(self) -> None:
        if not self.running:
            self.train(paused=True)
        assert self.trainer
        self._rewound_to = None
        self.trainer.step()
        self._show()

    def stop(self) -> None:
        was_running, self._queue = self._frames.isActive(), []
        self.worker.cancel()
        if self.trainer and was_running:
            self.trainer.nudge()
            self._finish(None)

    def put_away(self, successor: dict[str, Any] | None = None) -> None:
        """End the run and take it off the timeline. Its last model stays."""
        self.stop()
        if self._rewound_to:
            self._rewound_to = None
            self._show()
        self.trainer, self.snapshots, self.ending, self._placed_in = None, [], None, None
        self._curves.retire(successor)
        self.changed.emit()

    def keep_latest(self) -> None:
        """Unless it is no better than the zero weights that the run began with."""
        if self.snapshots and self.snapshots[-1].cost < self.snapshots[0].cost:
            self._model.keep(self._classifier(self.snapshots[-1]))

    def reset(self) -> None:
        self.put_away()
        self._curves.remove_unpinned()
        self._model.show(None)

    def rewind(self, index: int) -> None:
        """Show the kept snapshot with this index."""
        snapshot = self.snapshots[index] if index < len(self.snapshots) - 1 else None
        if snapshot is not self._rewound_to:
            self._rewound_to = snapshot
            self._show()

    def rewind_to_step(self, step: int) -> None:
        self.rewind(self._index_of(step))

    @property
    def shown_index(self) -> int:
        return self._index_of(self.shown.step) if self.shown else 0

    def _index_of(self, step: int) -> int:
        return bisect_left(self.snapshots, step, key=lambda snapshot: snapshot.step)

    def facts(self, settings: Settings, start: Floats | None = None) -> dict[str, Any]:
        dataset = self._data.dataset
        facts = facts_of(
            dataset.name, dataset.train.classes, len(dataset.train), self._data.loaded.edited, settings
        )
        return facts if start is None else facts | {BY_HAND: tuple(start.ravel().tolist())}

    def is_of_this_data(self, curve: Curve) -> bool:
        return (
            curve.classifier is not None
            and self.facts(curve.classifier.settings).items() <= curve.facts.items()
        )

    def _leave_data(self, new: Dataset, is_new_source: bool) -> None:
        if self.running:
            self._notices.tell(Message("The data changed, so the run was stopped."))
        self.put_away()
        if is_new_source:
            self._curves.remove_unpinned()
            self.chosen, self.pace = {}, WATCHABLE_PACE if new.is_example else 0

    def _collect(self) -> None:
        if self.trainer:
            before, self.snapshots = self.shown, list(self.trainer.snapshots.entries)
            self._plot()
            if self.shown is not before or not self.running:
                self._show()

    def _plot(self) -> None:
        trainer, curve, snapshots = self.trainer, self._curves.current, self.snapshots
        if not (trainer and trainer.run and curve and snapshots):
            return
        train = tuple((snapshot.step, snapshot.seconds, snapshot.cost) for snapshot in snapshots)
        test = tuple(trainer.test_costs.get(snapshot.step) for snapshot in snapshots)
        if (train, test) != (curve.train, curve.test):
            last = trainer.run.classifier(snapshots[-1])
            self._curves.amend(curve.number, train=train, test=test, path=thinned(snapshots), classifier=last)
        # At full speed the solver has the cores, and most test costs are left until it rests.
        untested = [snapshot for snapshot in snapshots if snapshot.step not in trainer.test_costs]
        if untested and self.paused and not self._tester.busy:
            self._tester.queue(lambda report: trainer.test(untested, report))

    def _classifier(self, snapshot: Snapshot) -> Classifier:
        last = self._curves.current and self._curves.current.classifier
        assert last
        return replace(last, parameters=snapshot.parameters).with_threshold(self.settings.threshold)

    def _show(self) -> None:
        if (curve := self._curves.current) and curve.classifier and (snapshot := self.shown):
            is_moving = self.running and not (self._rewound_to or self.paused)
            moment = Moment(curve.classifier.settings, snapshot.step) if self.is_of_this_data(curve) else None
            self._model.show(self._classifier(snapshot), moment, is_moving)
        self.changed.emit()

    def _finish(self, ending: Ending | None) -> None:
        self._frames.stop()
        self.ending = ending
        self._collect()
        if (trainer := self.trainer) and (curve := self._curves.current) and (snapshots := self.snapshots):
            self._curves.amend(curve.number, has_converged=ending is Ending.CONVERGED)
            self._tester.queue(
                lambda report: trainer.conclude(snapshots, report),
                lambda results: self._curves.amend(curve.number, **results),
            )
        if ending in (Ending.CONVERGED, Ending.OUT_OF_STEPS):
            self.keep_latest()
        if self._queue:
            self.train(self._queue, start=self.trainer.start if self.trainer else None)
        else:
            self.changed.emit()
            self.ended.emit()
