"""Other ways to divide ink into digits: cutting what touches, and joining what has come apart.

A clump of nearby ink is crossed from top to bottom by seams, each the cheapest way through some column,
where ink is what costs. The ink between any two seams is a span, and may be a digit. Lengths are in heights
of the writing.
"""

from collections.abc import Iterator
from itertools import combinations

import cv2
import numpy as np

from model.base.arrays import Flags, Floats, Integers, Pixels, as_pixels
from model.vision.framing import shrunk
from model.vision.pieces import Piece, connected, joined, piece_of

REACH_ACROSS, REACH_DOWN = 0.25, 0.2  # the gaps that a lifted pen leaves within a digit
SPECK = 0.13
TALLEST_CLUMP = 2.6
ROWS = 28  # to which a clump is shrunk for finding its seams
SIDESTEP = 0.04  # the cost of a step aside, beside 1 for a pixel of ink: of free ways, the straightest wins
THROUGH_A_LOOP = 0.4  # likewise; or two zeros that touch would be cut through their holes and not between
SEAMS_PER_HEIGHT = 5
LEAST_BETWEEN = 0.25  # stroke length between two seams; with less, they part the ink alike
WIDEST, LOWEST = 1.9, 0.35  # of a span; cheques have flat 5s and small zeros


def clumps(ink: Pixels, threshold: int, height: float, settled: Flags) -> Iterator[Piece]:
    """The ink that is not yet `settled`, each piece with the neighbours that it could belong to."""
    pieces = [
        piece
        for piece in connected(ink, threshold, SPECK * height)
        if piece.box.height <= TALLEST_CLUMP * height
    ]
    is_open = [np.count_nonzero(piece.box.cut(settled) & piece.mask) < 0.8 * piece.area for piece in pieces]
    if not any(is_open):
        return
    scale = min(1, ROWS / height)  # so that the reach is a small kernel, however large the writing
    layers = np.zeros((2, *ink.shape), np.uint8)
    for piece, layer in zip(pieces, is_open, strict=True):
        piece.box.cut(layers[int(layer)])[piece.mask] = 255
    size = [max(1, round(extent * scale)) for extent in ink.shape[::-1]]
    others, doubtful = (shrunk(layer, *size) for layer in layers)
    kernel = np.ones(
        [2 * round(reach * height * scale) + 1 for reach in (REACH_DOWN, REACH_ACROSS)], np.uint8
    )
    _, numbers = cv2.connectedComponents(cv2.bitwise_or(cv2.dilate(doubtful, kernel), others))
    groups: dict[int, list[int]] = {}
    for index, piece in enumerate(pieces):
        x, y = piece.box.left + int(piece.mask[0].argmax()), piece.box.top
        row, column = y * size[1] // ink.shape[0], x * size[0] // ink.shape[1]
        groups.setdefault(
            int(numbers[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2].max()), []
        ).append(index)
    for members in groups.values():
        if any(is_open[index] for index in members):
            clump = joined([pieces[index] for index in members])
            if LOWEST * height <= clump.box.height <= TALLEST_CLUMP * height:
                yield clump


def spans(clump: Piece, height: float, stroke: float) -> Iterator[Piece]:
    scale = ROWS / max(clump.box.height, height)
    width, rows = (max(2, round(extent * scale)) for extent in (clump.box.width, clump.box.height))
    cost = shrunk(clump.glyph, width, rows).astype(np.float32) / 255
    seams, crossed = _distinct_seams(
        cost,
        shrunk(_loops(clump), width, rows) * np.float32(THROUGH_A_LOOP / 255),
        LEAST_BETWEEN * height * stroke * scale**2,
    )
    # Back at full size: for each seam and row, the first column to its right.
    edges = np.rint(
        cv2.resize(seams.astype(np.float32), (clump.box.height, len(seams))) * clump.box.width / width
    )
    edges = edges.astype(np.int32)[..., None]
    middles = edges.mean((1, 2))
    for first, second in combinations(range(len(seams)), 2):
        is_whole = (first, second) == (0, len(seams) - 1)
        if (is_whole and clump.parts == 1) or (
            not is_whole and middles[second] - middles[first] > 1.3 * WIDEST * height
        ):
            continue
        left, right = int(edges[first].min()), int(edges[second].max())
        columns = np.arange(left, right)
        ink = clump.ink[:, left:right] * ((edges[first] <= columns) & (columns < edges[second]))
        if ink.size and (found := _without_crumbs(ink, height)):
            span = piece_of(
                found[0],
                clump.box.moved(left, 0),
                clump.threshold,
                (crossed[first] + crossed[second]) / scale,
                found[1],
            )
            if span.box.height >= LOWEST * height and span.box.width <= WIDEST * height:
                yield span


def _loops(clump: Piece) -> Pixels:
    """255 on the paper that the ink encloses."""
    paper = np.pad(~clump.mask, 1, constant_values=True) * np.uint8(255)
    cv2.floodFill(paper, None, (0, 0), (0,))
    return np.ascontiguousarray(paper[1:-1, 1:-1])


def _without_crumbs(ink: Pixels, height: float) -> tuple[Pixels, int] | None:
    """With the number of its parts. A cut leaves a neighbour's crumbs, and a point is part of no digit."""
    count, numbers, stats, _ = cv2.connectedComponentsWithStats(ink)
    is_kept = np.r_[False, stats[1:, 2:4].max(1) >= 2 * SPECK * height]
    if not (kept := int(is_kept.sum())):
        return None
    return (ink if kept == count - 1 else as_pixels(ink * is_kept[numbers])), kept


def _distinct_seams(cost: Floats, toll: Floats, least_between: float) -> tuple[Integers, list[float]]:
    """Seams × rows, from left to right and with the clump's two sides; and the ink that each crosses."""
    rows, width = cost.shape
    through = np.vstack([_seams_through(cost + toll, row) for row in (rows // 4, 2 * rows // 3)])
    every_row = np.arange(rows)
    crossed = cost[every_row, through].sum(1)
    prices = crossed + toll[every_row, through].sum(1) + SIDESTEP * np.abs(np.diff(through)).sum(1)
    before = np.cumsum(cost, 1)[every_row, through].sum(1) - crossed / 2  # the ink to its left
    chosen, taken = list[int](), [0.0, float(cost.sum())]
    for seam in np.argsort(prices, kind="stable").tolist():
        if all(abs(before[seam] - other) >= least_between for other in taken):
            chosen.append(seam)
            taken.append(float(before[seam]))
            if len(chosen) > SEAMS_PER_HEIGHT * width / rows:
                break
    chosen.sort(key=before.__getitem__)
    sides = np.zeros((1, rows), np.intp)
    return np.vstack([sides, through[chosen] + 1, sides + width]), [0, *crossed[chosen].tolist(), 0]


def _seams_through(cost: Floats, row: int) -> Integers:
    """For each column, the cheapest way from top to bottom through it at this row."""
    return np.hstack([_ways_out(cost[: row + 1])[:, ::-1], _ways_out(cost[row:][::-1])[:, 1:]])


def _ways_out(cost: Floats) -> Integers:
    """From each column of the last row to the first row, moving at most one column a row."""
    width = cost.shape[1]
    # A step aside also pays for the pixel beside it, or it would slip through a slanting hairline.
    beside = np.pad(cost, ((0, 0), (1, 1)))
    total, steps = np.full(width + 2, np.inf, np.float32), []
    total[1:-1] = cost[0]
    for row in range(1, len(cost)):
        aside = SIDESTEP + beside[row - 1, 1:-1] / 2
        options = np.stack([total[1:-1], total[:-2] + aside, total[2:] + aside])
        steps.append(options.argmin(0))
        total[1:-1] = options.min(0) + cost[row]
    way = [np.arange(width)]
    for step in reversed(steps):
        way.append(way[-1] + np.array([0, -1, 1])[step[way[-1]]])
    return np.array(way).T
