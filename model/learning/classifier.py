"""Trained weights, with the framing and the features that they expect."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from model.base.arrays import Floats, Integers, Pixels
from model.base.errors import Message
from model.base.names import Name, as_array
from model.base.progress import Report, silent
from model.base.threads import blocks
from model.features import features_of
from model.features.kind import Kind, Scaling
from model.learning.settings import Settings
from model.logistic.losses import Loss, class_probabilities, loss_for
from model.logistic.speed.products import all_scores
from model.vision.framing import Framing

IMAGES_AT_ONCE = 8000  # their features take some 40 MB


@dataclass(frozen=True, eq=False)
class Classifier:
    parameters: Floats  # a row per class, or one for the second of two classes; each ends in its bias
    classes: tuple[Name, ...]
    settings: Settings
    framing: Framing
    scaling: Scaling = ()

    @cached_property
    def kind(self) -> Kind:
        return self.settings.kind.shaped(scaling=self.scaling)

    @property
    def weights(self) -> Floats:
        return self.parameters[:, :-1]

    @property
    def bias(self) -> Floats:
        return self.parameters[:, -1]

    @property
    def loss(self) -> Loss:
        return loss_for(len(self.classes), self.settings.multiclass)

    @property
    def threshold_score(self) -> float:
        return self.settings.threshold_score

    @property
    def moved_threshold(self) -> float | None:
        """The threshold, where it makes an answer differ from the likeliest class."""
        return self.settings.threshold if len(self.classes) == 2 and self.settings.threshold != 0.5 else None

    def with_threshold(self, threshold: float) -> "Classifier":
        return replace(self, settings=replace(self.settings, threshold=threshold))

    def scores(self, images: Pixels, report: Report = silent) -> Floats:
        """Rows × images, for images that are already framed. Only a block's features exist at a time."""
        scores = np.empty((len(self.parameters), len(images)), np.float32)
        for rows in blocks(len(images), IMAGES_AT_ONCE):
            report(Message("Classifying"), rows.start / len(images))
            scores[:, rows] = all_scores(self.parameters, features_of(images[rows], self.kind))
        return scores

    def probabilities(self, scores: Floats) -> Floats:
        """Classes × images."""
        return class_probabilities(self.loss, scores)

    def choices(self, scores: Floats) -> Integers:
        """Each answer, as an index into `classes`."""
        winners = scores[0] > self.threshold_score if len(self.classes) == 2 else scores.argmax(0)
        return np.asarray(winners, np.intp)

    def labels(self, scores: Floats) -> np.ndarray:
        """Each answer, by its class's name."""
        names: np.ndarray = as_array(self.classes)[self.choices(scores)]
        return names
