"""Two more logistic regressions, which say what a piece of ink is. Both learn from generated scenes.

The judge sees a piece's shape alone. The referee hears the judge, and sees how the piece sits among others.
"""

from collections.abc import Sequence
from functools import cache
from math import log, sqrt
from typing import NamedTuple

import numpy as np

from model.base.arrays import Floats, Pixels
from model.data.bundled import DIGITS
from model.features import BEST, banks, features_of, pairs
from model.logistic.losses import Softmax
from model.reading.ready_made import FRAMING
from model.vision.pieces import Piece
from resources import FOLDER

WEIGHTS = FOLDER / "judge.npz"
# A linear model gives each class one region, so things that look unalike get classes of their own.
SEVERAL = ("two digits", "many digits", "digit and more on its left", "digit and more on its right")
PARTS = ("flat part", "tall part", "round part", "parts of two")
LETTERS = tuple(f"letter {family}" for family in range(6))
JUNK = ("flat junk", "tall junk", "blot", "frame", "tangle")
SHAPES = (*DIGITS, *SEVERAL, *PARTS, *LETTERS, *JUNK)
# What the referee chooses among.
VERDICTS = (DIGITS, SEVERAL, PARTS, LETTERS, JUNK)
ONE_DIGIT, SEVERAL_DIGITS, PART, LETTER, NOT_WRITING = range(len(VERDICTS))
MEMBERSHIP = np.array([[shape in verdict for shape in SHAPES] for verdict in VERDICTS], np.float32)
WIDE, LONG = 0.5, 1.2  # few digits pass these logs of width over height, and of stroke length over size
HAIRLINE = 0.03  # a stroke that is thinner, for its size, says only that the picture is large
PROPORTIONS_SCALE = 0.3  # at which they vary about as much as the traits do


class Looks(NamedTuple):
    """Of some pieces, with a row for each."""

    images: Pixels
    features: Floats
    proportions: Floats

    def for_judge(self, traits: Floats) -> Floats:
        """It must tell more shapes apart than the reader, so it has the products of more traits, its own."""
        directions = self.features[:, : banks.WIDTH]
        amounts = np.hstack([directions @ traits, PROPORTIONS_SCALE * self.proportions])
        return np.hstack([self.proportions, directions, pairs.of_each_pair(amounts), self.features[:, -1:]])


def looks_of(pieces: Sequence[Piece]) -> Looks:
    images = np.array([FRAMING.frame(piece.glyph) for piece in pieces], np.uint8).reshape(-1, 28, 28)
    return Looks(images, features_of(images, BEST), np.array(list(map(_proportions, pieces)), np.float32))


def _proportions(piece: Piece) -> tuple[float, ...]:
    """Direction features undo most of these, though they say much about what a shape is not.

    A measure that is split at a knee lets a linear model weigh each side differently.
    """
    aspect, size = log(piece.box.width / piece.box.height), max(piece.box.width, piece.box.height)
    length = log(piece.area / piece.stroke / size)
    blank_columns = 1 - np.count_nonzero(piece.mask.any(0)) / piece.box.width
    return (
        min(max(aspect, -2), 0),
        min(max(aspect, 0), WIDE),
        min(max(aspect - WIDE, 0), 2),
        length,
        max(length - LONG, 0),
        4 * max(piece.stroke / size, HAIRLINE),  # these two are scaled to vary about as the others do
        log(piece.parts),
        sqrt(4 * blank_columns),
    )


def shapes_of(looks: Looks) -> Floats:
    """The judge's probabilities: pieces × SHAPES."""
    return Softmax().probabilities(_weights()["judge"] @ looks.for_judge(_weights()["traits"]).T).T


def verdicts_of(context: Floats) -> Floats:
    """The referee's probabilities: pieces × VERDICTS."""
    return Softmax().probabilities(_weights()["referee"] @ context.T).T


@cache
def _weights() -> dict[str, Floats]:
    with np.load(WEIGHTS) as stored:
        return dict(stored)
