"""The images as points in a plane, and what a classifier would answer at every place in it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from model.base.arrays import Floats, Integers, as_floats
from model.base.errors import Message
from model.insight.contours import contour
from model.learning.classifier import Classifier
from model.learning.problem import Problem

GRID = 96, 64  # places across and up at which the classifier is asked
MARGIN = 0.12  # of the images' range, at each side
STRAY = 0.1  # per cent of the images at each end may fall outside, so that one blot does not crowd the rest
FIRST_STEEPNESS = 2  # of a boundary set by hand: the change of score over one standard deviation
ENOUGH = 2000  # images by which to choose a projection
RIDGE = 0.01  # of the features' whole variance, so that the projection does not learn the images by heart


class Regions(NamedTuple):
    """On the grid, with a row for each of `up`."""

    probabilities: Floats  # class × up × across
    choices: Integers
    boundary: Floats  # segment × end × (x, y)


@dataclass(frozen=True, eq=False)
class Plane:
    """With measures, their own axes.

    With other features, a projection that does not depend on the weights.
    """

    problem: Problem
    axes: tuple[Message, ...]  # one or two
    projection: Floats  # axis × features: from an image's features, with their 1, to its place
    typical: Floats | None = None  # for a projection, from a place and a 1 to the likeliest features there

    @classmethod
    def of(cls, problem: Problem) -> Self:
        if axes := problem.kind.axes:
            return cls(problem, axes, np.eye(len(axes), problem.train.shape[1], dtype=np.float32))
        every = len(problem.train) // ENOUGH + 1
        features, labels = problem.train[::every], problem.dataset.train.labels[::every]
        projection = _discriminants(features, labels)
        places = np.column_stack([features @ projection.T, np.ones(len(features), np.float32)])
        axes = (
            Message("Direction that best parts the classes"),
            Message("Next best direction") if len(problem.classes) > 2 else Message("Direction across it"),
        )
        return cls(problem, axes, projection, as_floats(np.linalg.pinv(places) @ features))

    def places(self, features: Floats) -> Floats:
        """Image × axis."""
        return features @ self.projection.T

    @cached_property
    def grid(self) -> tuple[Floats, Floats]:
        """Across and up. With one measure, up is the probability."""
        places = self.places(self.problem.train[:: len(self.problem.train) // ENOUGH + 1])
        low, high = np.percentile(places, (STRAY, 100 - STRAY), axis=0)
        margin = np.where(high > low, MARGIN * (high - low), 1)
        low, high = np.append(low - margin, -MARGIN), np.append(high + margin, 1 + MARGIN)
        return np.linspace(low[0], high[0], GRID[0]), np.linspace(low[1], high[1], GRID[1])

    def suits(self, classifier: Classifier) -> bool:
        return classifier.kind == self.problem.kind

    def scores(self, classifier: Classifier, places: Floats) -> Floats:
        if self.typical is not None:
            along = classifier.parameters @ self.typical.T
            return along[:, :2] @ places.T + along[:, 2:]
        features = self.problem.kind.at(places[:, : len(self.axes)])
        return classifier.weights @ features.T + classifier.bias[:, None]

    def regions(self, classifier: Classifier) -> Regions:
        across, up = self.grid
        scores = self.scores(classifier, np.stack(np.meshgrid(across, up), -1).reshape(-1, 2))
        choices = classifier.choices(scores).reshape(len(up), -1)
        probabilities = classifier.probabilities(as_floats(scores.clip(-1e30, 1e30))).reshape(
            -1, *choices.shape
        )
        scores = scores.reshape(-1, *choices.shape)
        if len(scores) == 1:
            leads = [scores[0] - classifier.threshold_score]
        else:
            winners = scores[np.unique(choices)]
            leads = [own - np.delete(winners, row, 0).max(0) for row, own in enumerate(winners[:-1])]
        lines = [contour(lead, 0, across, up) for lead in leads]
        return Regions(probabilities, choices, np.concatenate([np.empty((0, 2, 2)), *lines]))

    def through(self, first: Floats, second: Floats, like: Floats | None, score: float) -> Floats:
        """For two classes and plain measures: the parameters that give this score on the line through the two
        places, and more on the right of one who walks from the first. They are as steep as `like`.
        """
        count = len(self.axes)
        deviations = np.array([np.ptp(axis) / 5 for axis in self.grid])[:count]  # the grid spans about five
        steepness = 0 if like is None else float(np.linalg.norm(like[0, :-1] * deviations))
        x, y = second - first
        normal = np.array([y, -x])[:count]
        weights = (
            normal * (steepness or FIRST_STEEPNESS) / max(float(np.linalg.norm(normal * deviations)), 1e-30)
        )
        return as_floats([[*weights, score - weights @ first[:count]]])

    def handles(self, classifier: Classifier | None) -> Floats:
        """Two places in sight for `through`: on the classifier's boundary, or else on an upright line."""
        low, spans = (np.array([measure(axis) for axis in self.grid]) for measure in (np.min, np.ptp))
        middle, normal = np.full(2, 0.5), np.array([1.0, 0.0])  # in shares of the grid
        if classifier and classifier.weights.any():
            slopes = np.append(classifier.weights[0], 0)[:2] * spans
            lead = self.scores(classifier, (low + middle * spans)[None])[0, 0] - classifier.threshold_score
            middle, normal = middle - lead * slopes / (slopes @ slopes), slopes / np.linalg.norm(slopes)
        along = np.array([-normal[1], normal[0]])
        with np.errstate(divide="ignore", invalid="ignore"):
            ends = np.sort(np.nan_to_num((np.array([[0], [1]]) - middle) / along, nan=0), axis=0)
        start, end = ends[0].max(), ends[1].min()
        shares = start + (end - start) * np.array([0.15, 0.85]) if start < end else np.array([-0.3, 0.3])
        places: Floats = low + (middle + np.outer(shares, along)) * spans
        return places


def _discriminants(features: Floats, labels: Integers) -> Floats:
    """Fisher's two best directions, by ridge regression of the classes on the features.

    Two classes have only one. The other is then the direction across it in which the images differ most.
    """
    mean = features.mean(0)
    centred, classes = features - mean, as_floats(labels[:, None] == np.unique(labels))
    scatter = centred.T @ centred
    ridge = np.float32(RIDGE * np.trace(scatter) or 1) * np.eye(len(mean), dtype=np.float32)
    fit = np.linalg.solve(scatter + ridge, centred.T @ classes)
    first, second = (fit @ np.linalg.eigh(fit.T @ scatter @ fit)[1])[:, [-1, -min(2, fit.shape[1])]].T
    first *= np.sign(first @ (centred.T @ classes[:, -1])) or 1  # the last class is on the right
    if fit.shape[1] <= 2:
        along = scatter @ first
        second = np.linspace(-1, 1, len(mean), dtype=np.float32)
        for _ in range(20):  # power iteration, among what is uncorrelated with the first
            second = scatter @ second
            second -= first * (second @ along) / max(first @ along, 1e-30)
            second /= max(np.abs(second).max(), 1e-30)
    directions = np.array([first, second])
    directions /= np.maximum((centred @ directions.T).std(0), 1e-30)[:, None]
    directions[:, -1] = -(directions[:, :-1] @ mean[:-1])
    return as_floats(directions)
