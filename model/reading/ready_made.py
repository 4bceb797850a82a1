"""The ready-made reader of all ten digits, and the shapes that it is used to."""

from functools import cache

import numpy as np

from model.base.arrays import Floats
from model.learning.classifier import Classifier
from model.learning.model_file import open_model
from model.vision.framing import Framing
from resources import FOLDER

WEIGHTS = FOLDER / "reader.npz"
SHAPES = FOLDER / "shapes.npy"
# MNIST's, with the stroke of its thinner digits, which keeps small loops open. The judge has it too, so that
# the two share each piece's features.
FRAMING = Framing(weight=1.78)


@cache
def ready_made_reader() -> Classifier:
    return open_model(WEIGHTS)


def strangeness(features: Floats) -> Floats:
    """For each row, how much of it no usual way of writing the likeliest digit accounts for.

    Probabilities cannot say this: they add up to 1 for a scribble too.
    """
    likeliest = (ready_made_reader().parameters @ features.T).argmax(0)
    unexplained = np.empty(len(features), np.float32)
    for digit in set(likeliest.tolist()):
        mean, variations = _shapes()[digit, 0], _shapes()[digit, 1:]
        deviations = features[likeliest == digit, : len(mean)] - mean
        unexplained[likeliest == digit] = (deviations**2).sum(1) - ((deviations @ variations.T) ** 2).sum(1)
    return unexplained


@cache
def _shapes() -> Floats:
    """For each digit, its mean features and then their main directions of variation."""
    shapes: Floats = np.load(SHAPES).astype(np.float32)
    return shapes
