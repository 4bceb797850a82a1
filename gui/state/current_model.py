"""The classifier that the window is showing, and how it does on the window's data."""

from time import perf_counter
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from gui.state.data import DataState
from gui.state.notices import Notices
from model.base.arrays import Floats
from model.base.progress import Report
from model.insight.evaluation import Evaluation
from model.learning.classifier import Classifier
from model.learning.problem import Problem
from model.learning.settings import Settings
from model.logistic.speed.products import all_scores

REST_FACTOR = 15  # while the weights keep changing, assessing rests this many times as long as it worked


class Moment(NamedTuple):
    """Which step of which run on the present data some weights are from."""

    settings: Settings
    step: int


class Assessment(NamedTuple):
    problem: Problem
    step: int | None  # None if the classifier is not from a run on this data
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
        self.kept: Classifier | None = None  # for the next start: never one that is half-trained by chance
        self.is_moving = False
        self._moment: Moment | None = None
        self._assessment: Assessment | None = None
        self._assessor = notices.worker()
        self._rest = QTimer(self, singleShot=True)
        self._rest.timeout.connect(self._assess)
        self._seconds_to_assess = 0.0
        data.changed.connect(self._follow_data)

    @property
    def assessment(self) -> Assessment | None:
        """It lags behind. In between it may be of another step, but never of another run or other data."""
        assessment = self._assessment
        return assessment if assessment and assessment.problem.dataset is self._data.dataset else None

    def show(
        self, classifier: Classifier | None, moment: Moment | None = None, is_moving: bool = False
    ) -> None:
        if not (moment and self._moment and moment.settings == self._moment.settings):
            self._forget_assessment()
        self.classifier, self._moment, self.is_moving = classifier, moment, is_moving
        self.changed.emit()
        if not is_moving:
            self._assess()
        elif not self._rest.isActive():
            self._rest.start(round(1000 * min(REST_FACTOR * self._seconds_to_assess, 1)))

    def keep(self, classifier: Classifier | None) -> None:
        self.kept = classifier

    def set_threshold(self, threshold: float) -> None:
        if self.classifier and self.classifier.settings.threshold != threshold:
            self.kept = self.kept and self.kept.with_threshold(threshold)
            self.classifier = self.classifier.with_threshold(threshold)
            self.changed.emit()
            self._assess()

    def _follow_data(self) -> None:
        last = self._assessment
        self._moment, self.is_moving = None, False
        self._forget_assessment()
        self.changed.emit()
        self._assess(last)

    def _forget_assessment(self) -> None:
        self._assessor.cancel()
        self._assessment = None
        self.assessed.emit()

    def _assess(self, last: Assessment | None = None) -> None:
        self._rest.stop()
        classifier, step, dataset = self.classifier, self._moment and self._moment.step, self._data.dataset
        if not classifier or not set(dataset.train.classes) <= set(classifier.classes):
            return

        last = last or self._assessment

        def scores_of(features: Floats) -> Floats:
            """A new label or threshold changes none."""
            if last and last.classifier.parameters is classifier.parameters:
                for (rows, _), evaluation in zip(last.problem.parts, (last.train, last.test), strict=True):
                    if rows is features:
                        return evaluation.scores
            return all_scores(classifier.parameters, features)

        def assess(report: Report) -> tuple[Assessment, float]:
            problem = self._data.problem(dataset, classifier.kind, report)
            started = perf_counter()
            train, test = (Evaluation(classifier, scores_of(rows), images) for rows, images in problem.parts)
            for evaluation in (train, test):
                evaluation.confusion, evaluation.wrong, evaluation.answers  # noqa: B018 (cached on this thread)
            dataset.overlap  # noqa: B018 (likewise)
            return Assessment(problem, step, train, test), perf_counter() - started

        self._assessor.follow(assess, self._arrive)

    def _arrive(self, outcome: tuple[Assessment, float]) -> None:
        self._assessment, self._seconds_to_assess = outcome
        self.assessed.emit()
