"""Teaching the ready-made reader a few drawings at once.

Among its 100,000 training images, a few more would count for nothing. So its weights W₀ stay, and a change Δ
is fitted to the drawings alone, under an L2 penalty. That is done in whitened features, where drawings are
unlike each other unless they are truly alike, so that a correction moves only its like.
"""

from dataclasses import replace
from functools import cache

import numpy as np

from model.base.arrays import Floats, Integers
from model.data.bundled import DIGITS
from model.learning.classifier import Classifier
from model.logistic.losses import Softmax, one_hot
from model.reading.ready_made import ready_made_reader
from resources import FOLDER

WHITENING = FOLDER / "whitening.npy"
COMPONENTS = 128  # beyond these, a component's variance is small beside the mean variance that is added to it
# Chosen on pendigits' training split.
STRENGTH = 0.003  # λ
MARGIN = 8  # of score, by which a drawing must win; one that only just won would carry none of its like
MOST_FITTED = 500  # of the drawings, those that the reader reads worst; the rest would pull on Δ far less
E_FOLDS = 5  # by which the distance to the minimum shrinks


def adjusted_reader(features: Floats, digits: Integers) -> Classifier:
    reader = ready_made_reader()
    if not len(digits):
        return reader
    scores = reader.parameters @ features.T
    worst = np.argsort(Softmax().probabilities(scores)[digits, np.arange(len(digits))])[:MOST_FITTED]
    mean, whitened = _whitening()[0], _whitened(features[worst] - _whitening()[0])
    y = one_hot(digits[worst], len(DIGITS))
    shares = _shares(whitened @ whitened.T, scores[:, worst] - np.float32(MARGIN) * y, y)
    change = _whitened(shares @ whitened)  # the map is symmetric, so it also takes Δ back to plain features
    change[:, -1] -= change @ mean
    return replace(reader, parameters=reader.parameters + change)


def _shares(likeness: Floats, scores: Floats, y: np.ndarray) -> Floats:
    """Δ is a sum of the drawings, so only each one's share in it need be found. By Nesterov's descent."""
    steepest = float(np.linalg.norm(likeness)) / 2 + STRENGTH  # no curvature of the cost is greater
    root = (STRENGTH / steepest) ** 0.5
    momentum, shares, last = (1 - root) / (1 + root), np.zeros_like(scores), np.zeros_like(scores)
    for _ in range(round(E_FOLDS / root)):
        ahead = shares + momentum * (shares - last)
        p = Softmax().probabilities(scores + ahead @ likeness)
        shares, last = ahead - (p - y + STRENGTH * ahead) / steepest, shares
    return shares


def find_whitening(features: Floats) -> Floats:
    """The mean; the scale of a minor component; and the main components, each as long as what it loses.

    A component is divided by √(its variance + the mean variance), and a usual image then has length 1.
    """
    variances, components = np.linalg.eigh(np.cov(features.T))
    kept = np.sqrt(variances.mean() / (variances + variances.mean()))
    scale = np.full(len(kept), 1 / np.sqrt(variances @ kept**2))
    return np.vstack([features.mean(0), scale, (components * np.sqrt(1 - kept.clip(max=1))).T[-COMPONENTS:]])


def _whitened(rows: Floats) -> Floats:
    scale, components = _whitening()[1], _whitening()[2:]
    whitened: Floats = scale * (rows - rows @ components.T @ components)
    return whitened


@cache
def _whitening() -> Floats:
    whitening: Floats = np.load(WHITENING).astype(np.float32)
    return whitening
