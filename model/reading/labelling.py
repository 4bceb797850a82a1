"""A generated scene as the reader meets it, and what each piece of its ink truly is."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import RandomState

from model.base.arrays import Flags, Integers
from model.base.names import Name
from model.reading.judge import JUNK, LETTERS, PARTS, SEVERAL
from model.reading.photography import photographed
from model.reading.scenes import MARK, Script, Symbol, strokes_of, write
from model.vision.boxes import Box
from model.vision.paper import Way, ink_of_trace, ink_on_paper
from model.vision.pieces import Piece

KINDS = {"number": 0.5, "digit": 0.35, "page": 0.15}
PATTERNED = {"number": 0.55, "digit": 0.05, "page": 0.05}  # cheques hold one number
ON_THE_CANVAS, CANVAS_PEN = 0.2, 3
NEGATIVES = 0.04  # pictures that are looked at with the wrong tone as ink
# Shares of a symbol's path that a piece holds, and of the piece that is other ink. Between the limits a piece
# is neither clearly a digit nor clearly not, and teaches nothing.
WHOLE, BROKEN, MOST_OF_IT = 0.9, 0.8, 0.7
CLEAN, MIXED, MOSTLY_OTHER = 0.13, 0.22, 0.6
DIRT_MISLEADS = 1 / 1.6  # as much as a neighbour's stroke does


class Truth(NamedTuple):
    name: Name
    rows: Integers  # of its path's points
    columns: Integers
    near: Flags  # the pixels that its ink may reach
    box: Box


class Held(NamedTuple):
    share_of_piece: float
    share_of_path: float
    truth: Truth


class Scene:
    def __init__(self, seed: int) -> None:
        self.random = random = RandomState(seed)
        kind = str(random.choice(list(KINDS), p=list(KINDS.values())))
        script = write(random, kind)
        if random.rand() < ON_THE_CANVAS:  # which is larger, and has a fine pen
            script = _enlarged(script, random.randint(2, 6 if kind == "digit" else 4), CANVAS_PEN)
            paths = np.concatenate([path for _, path in script.symbols])
            self.ink = ink_of_trace((strokes_of(paths, script.shape, script.pen) > 0.4) * np.uint8(255))
        else:
            grey = photographed(script, random, is_patterned=random.rand() < PATTERNED[kind])
            is_negative = random.rand() < NEGATIVES
            self.ink = ink_on_paper(grey, Way(is_dark=not is_negative))
            script = _enlarged(script, self.ink.zoom, script.pen * self.ink.zoom)
            script = script._replace(symbols=[]) if is_negative else script
        self.script = script
        truths = (self._truth(symbol) for symbol in script.symbols if symbol.name != MARK)
        self._truths = [truth for truth in truths if truth]

    def label(self, piece: Piece) -> Name | None:
        """One of the judge's shapes, or None for a piece on a borderline."""
        held = self._held_by(piece)
        if 1 - sum(each.share_of_piece for each in held) > MOSTLY_OTHER:
            return _kind_of_junk(piece)
        share, whole, truth = held[0]
        neighbours = min(1 - share, sum(each.share_of_piece for each in held[1:]))
        foreign = neighbours + DIRT_MISLEADS * (1 - share - neighbours)
        if truth.name in LETTERS:
            return truth.name if whole > BROKEN else None
        if (count := sum(each.share_of_path > MOST_OF_IT for each in held)) > 1:
            return SEVERAL[int(count > 2)]
        if whole < BROKEN:
            return PARTS[3] if neighbours > MIXED else PARTS[_flat_tall_or_round(piece, 1.4, 0.55)]
        if foreign > MIXED:
            own = piece.box.cut(truth.near)
            theirs, its = (np.nonzero(piece.mask & part)[1].mean() for part in (~own, own))
            return SEVERAL[3 if theirs > its else 2]
        return truth.name if whole >= WHOLE and foreign <= CLEAN else None

    def _truth(self, symbol: Symbol) -> Truth | None:
        shape = self.ink.levels.shape
        rows, columns = np.rint(symbol.path.imag).astype(int), np.rint(symbol.path.real).astype(int)
        if not (inside := (rows >= 0) & (columns >= 0) & (rows < shape[0]) & (columns < shape[1])).any():
            return None
        blur = 3 * self.ink.zoom
        near = strokes_of(symbol.path[inside], shape, self.script.pen + blur) > 0.3
        return Truth(
            symbol.name, rows[inside], columns[inside], near, Box(*cv2.boundingRect(near.view(np.uint8)))
        )

    def _held_by(self, piece: Piece) -> list[Held]:
        """The symbol that makes up most of it comes first."""
        box, held = piece.box, []
        reached = cv2.dilate(np.pad(piece.ink, 2), np.ones((3, 3), np.uint8))
        for truth in self._truths:
            if box.crossed(truth.box):
                rows = (truth.rows - box.top + 2).clip(0, box.height + 3)
                columns = (truth.columns - box.left + 2).clip(0, box.width + 3)
                share = np.count_nonzero(box.cut(truth.near) & piece.mask) / piece.area
                held.append(Held(share, np.count_nonzero(reached[rows, columns]) / len(rows), truth))
        return sorted(held, key=lambda each: -each.share_of_piece)


def _flat_tall_or_round(piece: Piece, flat_above: float, tall_below: float) -> int:
    aspect = piece.box.width / piece.box.height
    return 0 if aspect > flat_above else 1 if aspect < tall_below else 2


def _kind_of_junk(piece: Piece) -> str:
    if (form := _flat_tall_or_round(piece, 2, 0.35)) < 2:
        return JUNK[form]
    if piece.area / piece.stroke > 4 * max(piece.box.width, piece.box.height):  # longer than its outline
        return "tangle"
    return "frame" if piece.area < piece.box.area / 4 else "blot"


def _enlarged(script: Script, factor: int, pen: float) -> Script:
    centre = 0.5 + 0.5j  # of a pixel
    symbols = [each._replace(path=(each.path + centre) * factor - centre) for each in script.symbols]
    shape = script.shape[0] * factor, script.shape[1] * factor
    return Script(symbols, shape, script.height * factor, max(2, pen), script.is_tight)
