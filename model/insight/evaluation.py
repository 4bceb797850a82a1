"""How a classifier does on labelled images."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from model.base.arrays import Flags, Floats, Integers
from model.base.names import Name, in_order, places
from model.base.threads import spread
from model.data.dataset import Split
from model.learning.classifier import Classifier
from model.logistic.losses import one_hot
from model.logistic.speed.products import all_scores

LEAST_PROBABILITY = 1e-30  # so that an image of a class that the classifier lacks has a finite loss


@dataclass(frozen=True, eq=False)
class Evaluation:
    classifier: Classifier
    scores: Floats
    images: Split

    @classmethod
    def of(cls, classifier: Classifier, features: Floats, images: Split) -> Self:
        return cls(classifier, all_scores(classifier.parameters, features), images)

    @cached_property
    def answers(self) -> np.ndarray:
        """By name."""
        return self.classifier.labels(self.scores)

    @cached_property
    def wrong(self) -> Flags:
        wrong: Flags = self._choices != self._labels
        return wrong

    @property
    def accuracy(self) -> float | None:
        return float(np.mean(~self.wrong)) if self.images else None

    @cached_property
    def cost(self) -> float | None:
        """The mean loss, without the penalty, of the images whose class the classifier knows."""
        loss, known = self.classifier.loss, self._labels >= 0
        if not known.any():
            return None
        targets = loss.targets(one_hot(self._labels[known], len(self.classifier.classes)))
        scores = self.scores if known.all() else self.scores.compress(known, 1)
        return float(loss.evaluate(scores, targets)[0].sum() / known.sum())

    @cached_property
    def losses(self) -> Floats:
        """For each image, −ln of the probability given to its label."""
        is_label = np.arange(len(self.classifier.classes))[:, None] == self._labels
        given = (self.classifier.probabilities(self.scores) * is_label).sum(0)
        losses: Floats = -np.log(np.maximum(given, LEAST_PROBABILITY))
        return losses

    @cached_property
    def classes(self) -> tuple[Name, ...]:
        """Those that the classifier knows or the images have: the order of `confusion`."""
        return in_order(self.classifier.classes + self.images.classes)

    @cached_property
    def confusion(self) -> Integers:
        """Counts, with a row for each label and a column for each answer."""
        count, answers = len(self.classes), places(self.classifier.classes, self.classes)[self._choices]
        cells = self.images.labels_among(self.classes) * count + answers
        return np.bincount(cells, minlength=count**2).reshape(count, count)

    def precision_and_recall(self, name: Name) -> tuple[float | None, float | None]:
        place, counts = self.classes.index(name), self.confusion
        answered, labelled = int(counts[:, place].sum()), int(counts[place].sum())
        precision, recall = (
            int(counts[place, place]) / among if among else None for among in (answered, labelled)
        )
        return precision, recall

    @cached_property
    def _choices(self) -> Integers:
        return self.classifier.choices(self.scores)

    @cached_property
    def _labels(self) -> Integers:
        return self.images.labels_among(self.classifier.classes)


def costs_of(classifiers: Sequence[Classifier], features: Floats, images: Split) -> list[float | None]:
    """Each one's `Evaluation.cost`, from a single pass over the images."""
    scores = all_scores(np.vstack([classifier.parameters for classifier in classifiers]), features)
    pairs = list(zip(classifiers, np.split(scores, len(classifiers)), strict=True))
    return list(spread(lambda pair: Evaluation(*pair, images).cost, pairs))
