"""Why one digit and not another. A score is a sum, so the reasons add up to it exactly."""

from dataclasses import dataclass

import numpy as np

from model.base.arrays import Floats, Pixels, as_floats
from model.base.names import Name
from model.insight.evaluation import Evaluation
from model.learning.classifier import Classifier
from model.learning.problem import Problem

TYPICAL, AMONG = 3, 200  # images of a class: enough to even out one writer's quirks, and to find its mean


@dataclass(frozen=True, eq=False)
class Evidence:
    backdrop: Pixels  # the digit as the features saw it
    by_pixel: Floats  # positive speaks for the digit, negative for its rival
    bias: float

    @property
    def in_favour(self) -> float:
        return float(self.by_pixel.clip(min=0).sum())

    @property
    def against(self) -> float:
        return float(self.by_pixel.clip(max=0).sum())

    @property
    def total(self) -> float:
        return self.in_favour + self.against + self.bias


def contrast(classifier: Classifier, digit: Name, rival: Name) -> Floats:
    """The parameters whose score is the digit's less the rival's."""
    return _difference(
        classifier.parameters, classifier.classes.index(digit), classifier.classes.index(rival)
    )


def leads(evaluation: Evaluation, digit: Name, rival: Name) -> Floats:
    """For each image, the digit's score less the rival's."""
    classes = evaluation.classifier.classes
    return _difference(evaluation.scores, classes.index(digit), classes.index(rival))


def _difference(rows: Floats, own: int, other: int) -> Floats:
    difference: Floats = rows[0] * (own - other) if len(rows) == 1 else rows[own] - rows[other]
    return difference


def evidence(classifier: Classifier, image: Pixels, digit: Name, rival: Name) -> Evidence:
    parameters = contrast(classifier, digit, rival)
    return Evidence(*classifier.kind.evidence(image, parameters[:-1]), float(parameters[-1]))


def typical_images(problem: Problem) -> dict[Name, Pixels]:
    """For each class, the few whose features lie nearest to its mean."""
    images, typical = problem.dataset.train, {}
    labels = images.labels_among(problem.classes)
    for label, name in enumerate(problem.classes):
        rows = np.flatnonzero(labels == label)[:AMONG]
        distances = np.linalg.norm(problem.train[rows] - problem.train[rows].mean(0), axis=1)
        typical[name] = images.images[rows[np.argsort(distances)[:TYPICAL]]]
    return typical


def typical_evidence(classifier: Classifier, name: Name, images: Pixels) -> Floats:
    """The mean evidence in these images for the class, against the mean of all the classes."""
    weights = np.mean([contrast(classifier, name, rival) for rival in classifier.classes], axis=0)[:-1]
    return as_floats(np.mean([classifier.kind.evidence(image, weights)[1] for image in images], axis=0))
