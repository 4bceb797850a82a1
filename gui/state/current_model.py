"""The classifier that the window is showing, and how it does on the window's data."""

from time import perf_counter
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from gui.state.data import DataState
from gui.state.notices import Notices
from model.base.progress import Report
from model.insight.evaluation import Evaluation
from model.learning.classifier import Classifier
from model.learning.problem import Problem

REST_FACTOR = 15  # while the weights keep changing, assessing rests this many times as long as it worked


class Assessment(NamedTuple):
    problem: Problem
    step: int | None
    train: Evaluation
    test: Evaluation

    @property
    def classifier(self) -> Classifier:
        return self.train.classifier


class CurrentModel(QObject):
    changed = Signal()
    assessed = Signal()

    def __init__(self, data: DataState, notices: Notices) -> None:
        super().__init__()
        self._data = data
        self.classifier: Classifier | None = None
        self.step: int | None = None  # None if it is not from a run on this data
        self.kept: Classifier | None = None  # for the next start: never one that is half-trained by chance
        self.is_moving = False
        self.assessment: Assessment | None = None
        self.assessor = notices.worker()
        self._rest = QTimer(self, singleShot=True)
        self._rest.timeout.connect(self._assess)
        self._seconds_to_assess = 0.0

    def show(self, classifier: Classifier | None, step: int | None = None, is_moving: bool = False) -> None:
        """The assessment follows later. In between it may be of another step, but never of another model."""
        if step is None or self.step is None:
            self.forget_assessment()
        self.classifier, self.step, self.is_moving = classifier, step, is_moving
        self.changed.emit()
        if not is_moving:
            self._assess()
        elif not self._rest.isActive():
            self._rest.start(round(1000 * min(REST_FACTOR * self._seconds_to_assess, 1)))

    def set_threshold(self, threshold: float) -> None:
        if self.classifier and self.classifier.settings.threshold != threshold:
            self.classifier = self.classifier.with_threshold(threshold)
            self.kept = self.kept and self.kept.with_threshold(threshold)
            self.changed.emit()
            self._assess()

    def forget_assessment(self) -> None:
        self.assessor.cancel()
        self.assessment = None
        self.assessed.emit()

    def _assess(self) -> None:
        self._rest.stop()
        classifier, step, dataset = self.classifier, self.step, self._data.dataset
        if not classifier or not set(dataset.train.classes) <= set(classifier.classes):
            return

        def assess(report: Report) -> tuple[Assessment, float]:
            problem = self._data.problem(dataset, classifier.settings.features, report)
            started = perf_counter()
            train, test = (Evaluation.of(classifier, *part) for part in problem.parts)
            for evaluation in (train, test):
                evaluation.confusion, evaluation.wrong  # noqa: B018 (cached here, off the window's thread)
            dataset.overlap  # noqa: B018 (likewise)
            return Assessment(problem, step, train, test), perf_counter() - started

        self.assessor.follow(assess, self._arrive)

    def _arrive(self, outcome: tuple[Assessment, float]) -> None:
        self.assessment, self._seconds_to_assess = outcome
        self.assessed.emit()
