"""Why one digit and not another. A score is a sum, so the reasons add up to it exactly."""

from dataclasses import dataclass

import numpy as np

from model.base.arrays import Flags, Floats, Pixels
from model.base.names import Name
from model.data.dataset import Split
from model.learning.classifier import Classifier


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


@dataclass(frozen=True, eq=False)
class Plane:
    """Images seen along the weights, and along the direction across them in which the images differ most.

    The score depends on the first alone, so the decision boundary is exactly a vertical line.
    """

    digit: Name
    rival: Name
    axes: Floats  # 2 × features, with the bias
    places: Floats  # 2 × images
    is_digit: Flags  # as against the rival
    total: int  # of which these are a sample


def contrast(classifier: Classifier, digit: Name, rival: Name) -> Floats:
    """The parameters whose score is the digit's less the rival's."""
    own, other = (classifier.classes.index(label) for label in (digit, rival))
    parameters = classifier.parameters
    difference: Floats = (
        parameters[0] * (own - other) if len(parameters) == 1 else parameters[own] - parameters[other]
    )
    return difference


def evidence(classifier: Classifier, image: Pixels, digit: Name, rival: Name) -> Evidence:
    parameters = contrast(classifier, digit, rival)
    return Evidence(*classifier.settings.kind.evidence(image, parameters[:-1]), float(parameters[-1]))


def plane(
    classifier: Classifier, features: Floats, images: Split, digit: Name, rival: Name, most: int = 400
) -> Plane:
    sides = images.labels_among((rival, digit))
    rows = np.flatnonzero(sides >= 0)
    total, rows = len(rows), rows[:: max(1, -(-len(rows) // most))]
    sample, along = features[rows], contrast(classifier, digit, rival)
    mean = sample.sum(0) / np.float32(max(len(sample), 1))
    centred, unit = sample - mean, _unit(np.append(along[:-1], np.float32(0)))
    # Power iteration, from a fixed start so that the picture does not flip from step to step.
    across = np.linspace(-1, 1, len(along), dtype=np.float32)
    for _ in range(8):
        across = (centred @ across) @ centred
        across = _unit(across - (across @ unit) * unit)
    across[-1] = -(mean @ across)
    axes = np.stack([along, across])
    return Plane(digit, rival, axes, axes @ sample.T, sides[rows] == 1, total)


def _unit(vector: Floats) -> Floats:
    return (vector / max(float(np.linalg.norm(vector.astype(float))), 1e-30)).astype(np.float32)
