"""How a classifier does on labelled images."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from model.base.arrays import Flags, Floats, Integers
from model.learning.classifier import Classifier, membership
from model.learning.products import all_scores


@dataclass(frozen=True, eq=False)
class Evaluation:
    classifier: Classifier
    scores: Floats
    labels: Integers

    @classmethod
    def of(cls, classifier: Classifier, features: Floats, labels: Integers) -> Self:
        return cls(classifier, all_scores(classifier.parameters, features), labels)

    @cached_property
    def answers(self) -> Integers:
        return self.classifier.labels(self.scores)

    @cached_property
    def wrong(self) -> Flags:
        wrong: Flags = self.answers != self.labels
        return wrong

    @property
    def accuracy(self) -> float | None:
        return float(np.mean(~self.wrong)) if len(self.labels) else None

    @cached_property
    def cost(self) -> float | None:
        """The mean loss, without the penalty, of the images whose digit the classifier knows."""
        classifier, loss = self.classifier, self.classifier.loss
        known = np.isin(self.labels, classifier.classes)
        if not known.any():
            return None
        targets = loss.targets(membership(classifier.classes, self.labels[known]))
        return float(loss.evaluate(self.scores.compress(known, 1), targets)[0].sum() / known.sum())

    @cached_property
    def losses(self) -> Floats:
        """For each image, −ln of the probability given to its label."""
        is_label = np.array(self.classifier.classes)[:, None] == self.labels
        given = (self.classifier.probabilities(self.scores) * is_label).sum(0)
        losses: Floats = -np.log(np.maximum(given, 1e-30))
        return losses

    @cached_property
    def digits(self) -> list[int]:
        """Those that the classifier knows or the labels name: the order of `confusion`."""
        return sorted({*self.classifier.classes, *np.flatnonzero(np.bincount(self.labels)).tolist()})

    @cached_property
    def confusion(self) -> Integers:
        """Counts, with a row for each label and a column for each answer."""
        counts = np.bincount(self.labels * 10 + self.answers, minlength=100).reshape(10, 10)
        return counts[np.ix_(self.digits, self.digits)]

    def precision_and_recall(self, digit: int) -> tuple[float | None, float | None]:
        answered, labelled = self.answers == digit, self.labels == digit
        found = int((answered & labelled).sum())
        precision, recall = (
            found / int(among.sum()) if among.any() else None for among in (answered, labelled)
        )
        return precision, recall


def costs_of(classifiers: Sequence[Classifier], features: Floats, labels: Integers) -> list[float | None]:
    """Each one's `Evaluation.cost`, from a single pass over the images."""
    scores = all_scores(np.vstack([classifier.parameters for classifier in classifiers]), features)
    return [
        Evaluation(classifier, own, labels).cost
        for classifier, own in zip(classifiers, np.split(scores, len(classifiers)), strict=True)
    ]
