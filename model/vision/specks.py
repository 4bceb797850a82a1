"""Clearing specks and underlines from ink that is known to be one symbol, as a data set's picture is."""

import numpy as np

from model.base.arrays import Pixels
from model.vision.boxes import Box
from model.vision.pieces import Piece, connected, joined, piece_of

# As shares of the size of the largest piece of ink.
SPECK = 0.22
SPECK_REACH = 0.07
MOST_PIECES = 80  # any more are a texture, in which nothing is a speck


def without_specks(ink: Pixels) -> Piece:
    pieces = list(connected(ink, 0, smallest=1))
    widths, heights = np.array([piece.box[2:] for piece in pieces]).T
    sizes = np.maximum(widths, heights)
    is_underline = (widths > 5 * heights) & (widths > 1.3 * heights.max())
    if (heights[~is_underline] > SPECK * heights.max()).any() and sizes[
        ~is_underline
    ].max() > sizes.max() / 20:
        sizes[is_underline] = 0
    by_size = [pieces[index] for index in np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]]
    large_count = int((sizes >= SPECK * sizes.max()).sum())
    if large_count > MOST_PIECES:
        return piece_of(ink, Box(0, 0, 0, 0), 0)
    return _with_fragments(joined(by_size[:large_count]), by_size[large_count:MOST_PIECES])


def _with_fragments(symbol: Piece, specks: list[Piece]) -> Piece:
    """A speck that all but touches a stroke is a piece of it, left by a pen that skipped."""
    reach = round(SPECK_REACH * max(symbol.box.width, symbol.box.height)) + 1
    for speck in specks:
        left, top = speck.box.left - symbol.box.left, speck.box.top - symbol.box.top
        rows = slice(max(0, top - reach), max(0, top + speck.box.height + reach))
        columns = slice(max(0, left - reach), max(0, left + speck.box.width + reach))
        if symbol.ink[rows, columns].any():
            symbol = joined([symbol, speck])
    return symbol
