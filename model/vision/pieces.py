"""Pieces of ink: what may be a digit, a part of one, or nothing at all."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from model.base.arrays import Flags, Pixels, as_pixels
from model.vision.boxes import Box

SMALLEST = 7  # pixels; no digit can be made out in fewer
# Thresholds are this ratio apart, so that some two of them lie between a stroke's faint edge and its core...
LADDER = 0.7
FAINT_EDGE, CORE = 0.2, 0.75  # ...as shares of its darkest point
# Shares of a piece that are left at a higher threshold, if it only got thinner.
SAME_BOX, SAME_AREA = 0.85, 0.68


@dataclass(frozen=True, eq=False)
class Piece:
    box: Box
    ink: Pixels  # within the box; 0 where the ink is not this piece's
    threshold: int
    severed: float = 0  # how many pixels of stroke were cut through to part it from its neighbours
    parts: int = 1

    @cached_property
    def mask(self) -> Flags:
        return self.ink > 0

    @cached_property
    def area(self) -> int:
        return cv2.countNonZero(self.ink)

    @cached_property
    def darkness(self) -> float:
        """Of its strokes' cores: halfway from its mean level to its highest."""
        return (cv2.sumElems(self.ink)[0] / self.area + int(self.ink.max())) / 2

    @cached_property
    def stroke(self) -> float:
        """The width of its strokes at half their darkness: twice their area over their outline."""
        core = cv2.copyMakeBorder(
            (self.ink > self.darkness / 2).view(np.uint8), 1, 1, 1, 1, cv2.BORDER_CONSTANT
        )
        steps = np.count_nonzero(core[1:] != core[:-1]) + np.count_nonzero(core[:, 1:] != core[:, :-1])
        outline = steps * np.pi / 4  # a staircase is 4/π as long as its line
        return float(2 * cv2.countNonZero(core) / outline)

    @cached_property
    def glyph(self) -> Pixels:
        """Its ink from 0 to 255, evened out, so that a stroke that fades counts as much as the rest."""
        floor = self.threshold / 2
        gain = 255 / max(self.darkness - floor, 1)
        return as_pixels(cv2.addWeighted(self.ink, gain, self.ink, 0, -gain * floor))

    def shared_with(self, other: "Piece") -> int:
        """How many pixels both have."""
        if not (both := self.box.crossed(other.box)):
            return 0
        mine, theirs = (both.moved(-each.box.left, -each.box.top).cut(each.mask) for each in (self, other))
        return int(np.count_nonzero(mine & theirs))


def piece_of(ink: Pixels, origin: Box, threshold: int, severed: float = 0, parts: int = 1) -> Piece:
    """From ink that is not blank, and that lies at `origin`."""
    box = Box(*cv2.boundingRect(ink))
    return Piece(
        box.moved(origin.left, origin.top), np.ascontiguousarray(box.cut(ink)), threshold, severed, parts
    )


def joined(pieces: list[Piece]) -> Piece:
    box = pieces[0].box
    for piece in pieces:
        box = box.joined(piece.box)
    ink = np.zeros((box.height, box.width), np.uint8)
    for piece in pieces:
        place = piece.box.moved(-box.left, -box.top).cut(ink)
        place |= piece.ink
    return Piece(box, ink, pieces[0].threshold, parts=len(pieces))


def thresholds(ink: Pixels, noise: float, most: int = 6) -> list[int]:
    """From the lowest. None is within the paper's noise."""
    ladder = (CORE * int(ink.max()) * LADDER**rung for rung in range(most))
    return sorted({int(level) for level in ladder if level >= noise})


def connected(ink: Pixels, threshold: int, smallest: float = SMALLEST) -> Iterator[Piece]:
    """The connected pieces whose longer side is at least `smallest`."""
    whole = Box(*cv2.boundingRect(mask := (ink > threshold).view(np.uint8)))
    if not whole.width:
        return
    ink, mask = whole.cut(ink), whole.cut(mask)
    count, numbers = cv2.connectedComponents(mask)
    if count == 2:  # the usual case on the canvas, at a fifth of the price
        stats = np.array([(0, 0, whole.width, whole.height)] * 2)
    else:
        _, numbers, stats, _ = cv2.connectedComponentsWithStats(mask)
    for number in (np.flatnonzero(stats[1:, 2:4].max(1) >= smallest) + 1).tolist():
        box = Box(*stats[number, :4].tolist())
        yield Piece(box.moved(whole.left, whole.top), box.cut(ink) * (box.cut(numbers) == number), threshold)


def at_every_threshold(ink: Pixels, levels: list[int]) -> list[Piece]:
    """No one threshold suits all strokes: a low one joins them to the paper, a high one breaks them."""
    pieces: list[Piece] = []
    below = np.full(ink.shape, -1, np.int32) if len(levels) > 1 else None  # the last piece kept at each pixel
    for level in levels:
        for piece in connected(ink, level):
            _, darkest, _, (x, y) = cv2.minMaxLoc(piece.ink)
            if not FAINT_EDGE * darkest <= level <= CORE * darkest and level != levels[-1]:
                continue
            if below is not None:
                last = below[piece.box.top + y, piece.box.left + x]
                if last >= 0 and _only_thinner(piece, pieces[last]):
                    continue
                piece.box.cut(below)[piece.mask] = len(pieces)
            pieces.append(piece)
    return pieces


def _only_thinner(piece: Piece, before: Piece) -> bool:
    return piece.box.area >= SAME_BOX * before.box.area and piece.area >= SAME_AREA * before.area
