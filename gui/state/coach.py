"""The line under the curve, and the extra runs behind it: a rate that works, and the true minimum."""

from PySide6.QtCore import QObject, Signal

from gui.state.curves import Curves
from gui.state.data import DataState
from gui.state.notices import Notice, Notices
from gui.state.training import TrainingState
from model.base.errors import Message
from model.base.names import are_digits
from model.features import BEST
from model.learning.record import cost_facts
from model.learning.settings import Settings
from model.learning.training import Run, minimum, rate_advice, working_rate
from model.logistic.fit import Ending


def suggestion(run: Run) -> Message:
    """Something that this run has not tried."""
    if run.settings.kind.axes:
        return Message("Drag the timeline: the boundary moves in Plane, and the weights in Landscape.")
    if run.problem.dataset.is_example:
        if run.settings == Settings():
            return Message(
                "Choose a lesson above, try a rate of 0.01, or choose MNIST to learn all ten digits."
            )
        return Message("Choose MNIST as the data to learn all ten digits.")
    if not are_digits(run.problem.classes) and run.settings.features == BEST:
        return Message(
            "Draw another, and open Why to see the evidence. If it is wrong, teach it that one too."
        )
    if run.settings.features != BEST:
        return Message("Try Directions as the features: the same model then reads far better.")
    return Message("Draw a digit and open Why to see the evidence, or drag along the curve to rewind.")


class Coach(QObject):
    changed = Signal()

    def __init__(self, data: DataState, training: TrainingState, curves: Curves, notices: Notices) -> None:
        super().__init__()
        self._data, self._training, self._curves = data, training, curves
        self._working_rate: float | None = None
        self._minimised: tuple[object, ...] | None = None  # which run, on which cost
        self.rate_finder, self.minimiser = notices.worker(), notices.worker()
        training.ended.connect(self._find_rate)
        training.changed.connect(self._follow_run)
        training.settings_changed.connect(self.changed)
        curves.changed.connect(self._follow_run)

    @property
    def notice(self) -> Notice | None:
        training, run, rate = self._training, self._run, self._working_rate
        if training.ending is Ending.RATE_TOO_HIGH and not training.is_outdated:
            return Notice(
                rate_advice(rate), Message("Use {rate:g}", rate=rate) if rate else None, self._use_rate
            )
        if training.is_outdated:
            return Notice(Message("The curve is from the earlier settings. Press Train to use the new ones."))
        return Notice(suggestion(run)) if run and training.ending else None

    @property
    def _run(self) -> Run | None:
        return self._training.trainer.run if self._training.trainer else None

    def _follow_run(self) -> None:
        if self._training.ending is None and (self._working_rate or self.rate_finder.busy):
            self._working_rate = None
            self.rate_finder.cancel()
        curve, dataset = self._curves.current, self._data.dataset
        is_wanted = self._curves.shows_minimum and curve and self._training.is_of_this_data(curve)
        # Weights that were set by hand stay one curve while its cost is changed.
        wanted = (curve.number, cost_facts(curve.facts)) if curve and is_wanted else None
        if wanted != self._minimised:
            self._minimised = wanted
            self.minimiser.cancel()
            if wanted and curve and curve.classifier:
                settings = curve.classifier.settings
                self.minimiser.start(
                    lambda report: (
                        minimum(self._data.problem(dataset, settings.kind, report), settings, report).cost
                    ),
                    self._curves.set_minimum,
                )
        self.changed.emit()

    def _find_rate(self) -> None:
        if (run := self._run) and self._training.ending is Ending.RATE_TOO_HIGH:
            self.rate_finder.start(
                lambda report: working_rate(run.problem, run.settings, report), self._offer
            )

    def _offer(self, rate: float | None) -> None:
        self._working_rate = rate
        self.changed.emit()

    def _use_rate(self) -> None:
        self._training.set("rate", self._working_rate)
        self._training.train()
