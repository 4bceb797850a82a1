"""The evidence that the weights find in each class's typical images, worked out behind the view."""

from collections.abc import Callable

from gui.shared.background import Worker
from gui.state.current_model import Assessment
from model.base.arrays import Floats, Pixels
from model.base.names import Name
from model.base.progress import Report
from model.data.dataset import Dataset
from model.insight.explanation import typical_evidence, typical_images
from model.learning.classifier import Classifier


class TypicalEvidence:
    def __init__(self, worker: Worker, arrived: Callable[[], None]) -> None:
        self._worker, self._arrived = worker, arrived
        self._images: tuple[Dataset, dict[Name, Pixels]] | None = None  # the worker's own
        self._asked: Classifier | None = None
        self._found: tuple[Classifier, dict[Name, Floats]] | None = None

    def of(self, classifier: Classifier) -> dict[Name, Floats] | None:
        """It lags behind, and may be of another step."""
        known, evidence = self._found or (None, None)
        fits = known and (known.classes, known.kind) == (classifier.classes, classifier.kind)
        return evidence if fits else None

    def follow(self, assessment: Assessment | None) -> None:
        if not assessment or assessment.classifier is self._asked:
            return
        self._asked, problem = (classifier := assessment.classifier), assessment.problem

        def weigh(_: Report) -> dict[Name, Floats]:
            if not self._images or self._images[0] is not problem.dataset:
                self._images = problem.dataset, typical_images(problem)
            return {name: typical_evidence(classifier, name, own) for name, own in self._images[1].items()}

        def arrive(evidence: dict[Name, Floats]) -> None:
            self._found = classifier, evidence
            self._arrived()

        self._worker.follow(weigh, arrive)
