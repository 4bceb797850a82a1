"""The ready-made reader of all ten digits, and the shapes that it is used to."""

from functools import cache

import numpy as np

from model.base.arrays import Floats
from model.learning.classifier import Classifier
from model.learning.model_file import open_model
from resources import FOLDER

WEIGHTS = FOLDER / "reader.npz"
SHAPES = FOLDER / "shapes.npy"


@cache
def ready_made_reader() -> Classifier:
    return open_model(WEIGHTS)


def strangeness(features: Floats, digit: int) -> float:
    """How much of the direction features no usual way of writing the digit accounts for.

    Probabilities cannot say this: they add up to 1 for a scribble too.
    """
    mean, variations = _shapes()[digit, 0], _shapes()[digit, 1:]
    deviation = features[: len(mean)] - mean
    explained = variations @ deviation
    return float(deviation @ deviation - explained @ explained)


@cache
def _shapes() -> Floats:
    """For each digit, its mean features and then their main directions of variation."""
    shapes: Floats = np.load(SHAPES).astype(np.float32)
    return shapes
