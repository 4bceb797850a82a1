"""Trained weights, with the framing and the features that they expect."""

import math
from dataclasses import dataclass, replace

import numpy as np

from model.base.arrays import Flags, Floats, Integers, Pixels
from model.base.errors import Message
from model.base.progress import Report, silent
from model.base.threads import blocks
from model.learning.losses import Loss, Sigmoid, Softmax
from model.learning.products import all_scores
from model.learning.settings import Settings
from model.vision.features import features_of
from model.vision.framing import Framing


@dataclass(frozen=True, eq=False)
class Classifier:
    parameters: Floats  # a row per class, or one for the larger of two classes; each ends in its bias
    classes: tuple[int, ...]
    settings: Settings
    framing: Framing

    @property
    def weights(self) -> Floats:
        return self.parameters[:, :-1]

    @property
    def bias(self) -> Floats:
        return self.parameters[:, -1]

    @property
    def loss(self) -> Loss:
        return loss_for(self.classes, self.settings)

    @property
    def threshold_score(self) -> float:
        return math.log(self.settings.threshold / (1 - self.settings.threshold))

    @property
    def moved_threshold(self) -> float | None:
        """The threshold, where it makes an answer differ from the likeliest digit."""
        return self.settings.threshold if len(self.classes) == 2 and self.settings.threshold != 0.5 else None

    def with_threshold(self, threshold: float) -> "Classifier":
        return replace(self, settings=replace(self.settings, threshold=threshold))

    def scores(self, images: Pixels, report: Report = silent) -> Floats:
        """Rows × images, for images that are already framed. Only a block's features exist at a time."""
        scores = np.empty((len(self.parameters), len(images)), np.float32)
        for rows in blocks(len(images), 8000):
            report(Message("Classifying"), rows.start / len(images))
            scores[:, rows] = all_scores(self.parameters, features_of(images[rows], self.settings.features))
        return scores

    def probabilities(self, scores: Floats) -> Floats:
        """Classes × images. The sigmoids of one-vs-rest are scaled to add up to 1."""
        if len(self.classes) == 2:
            return self.loss.probabilities(np.vstack([-scores, scores]))
        if isinstance(self.loss, Sigmoid):
            scores = -np.logaddexp(0, -scores)
        return Softmax().probabilities(scores)

    def labels(self, scores: Floats) -> Integers:
        winners = scores[0] > self.threshold_score if len(self.classes) == 2 else scores.argmax(0)
        return np.asarray(np.take(self.classes, winners.astype(np.intp)), np.intp)


def loss_for(classes: tuple[int, ...], settings: Settings) -> Loss:
    return Softmax() if len(classes) > 2 and settings.multiclass == "softmax" else Sigmoid()


def membership(classes: tuple[int, ...], labels: Integers) -> Flags:
    """Rows × images: whether the image is of the row's class."""
    is_member: Flags = np.array(classes[1:] if len(classes) == 2 else classes)[:, None] == labels
    return is_member
