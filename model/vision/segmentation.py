"""Finding the digits in ink, from left to right."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import NamedTuple

import cv2
import numpy as np

from model.base.arrays import Pixels

# All as shares of the size of the largest piece of ink, or of the two pieces being compared.
SPECK = 0.22
SPECK_REACH = 0.07
SMALLEST_DIGIT = 0.35
MOST_PIECES = 80


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    def moved(self, across: int, down: int) -> "Box":
        return self._replace(left=self.left + across, top=self.top + down)

    def cut(self, image: np.ndarray) -> np.ndarray:
        return image[self.top : self.bottom, self.left : self.right]

    def joined(self, other: "Box") -> "Box":
        left, top = min(self.left, other.left), min(self.top, other.top)
        return Box(left, top, max(self.right, other.right) - left, max(self.bottom, other.bottom) - top)


@dataclass(frozen=True, eq=False)
class Glyph:
    """The ink of one digit, without any that a neighbour reaches into its box."""

    box: Box
    ink: Pixels

    # Equal by content, so that the digits that a stroke left alone need not be read again.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Glyph) and self._content == other._content

    def __hash__(self) -> int:
        return hash(self._content)

    @cached_property
    def _content(self) -> tuple[Box, int, int]:
        ink = np.ascontiguousarray(self.ink).data
        return self.box, zlib.crc32(ink), zlib.adler32(ink)

    def joined(self, other: "Glyph") -> "Glyph":
        box = self.box.joined(other.box)
        ink = np.zeros((box.height, box.width), np.uint8)
        for part in (self, other):
            place = part.box.moved(-box.left, -box.top).cut(ink)
            place |= part.ink
        return Glyph(box, ink)


def find_digits(ink: Pixels, likeness: Callable[[Glyph], float]) -> list[Glyph]:
    """`likeness` says how much a glyph looks like a digit, to settle what position alone cannot."""
    whole = Box(*cv2.boundingRect(ink))
    if not whole.width:
        return []
    pieces, specks = _pieces(ink, whole)
    if not pieces:
        return [Glyph(whole, whole.cut(ink).copy())]
    # What is surely one digit is joined first, so that the doubtful cases are judged on whole digits.
    digits = _joined(_joined(pieces, _are_stacked), lambda left, right: _are_one(left, right, likeness))
    tallest = max(digit.box.height for digit in digits)
    digits = [digit for digit in digits if digit.box.height >= SMALLEST_DIGIT * tallest]
    return [_with_fragments(digit, specks) for digit in digits]


def _pieces(ink: Pixels, whole: Box) -> tuple[list[Glyph], list[Glyph]]:
    """The connected pieces, large and small; none if there are too many to be writing."""
    ink = whole.cut(ink)
    if cv2.connectedComponents(ink, connectivity=8)[0] == 2:  # the usual case, at a fifth of the price
        return [Glyph(whole, ink.copy())], []
    _, numbers, stats, _ = cv2.connectedComponentsWithStats(ink, connectivity=8)
    widths, heights = stats[1:, 2:4].T
    sizes = np.maximum(widths, heights)
    is_underline = (widths > 5 * heights) & (widths > 1.3 * heights.max())
    if (heights[~is_underline] > SPECK * heights.max()).any() and sizes[
        ~is_underline
    ].max() > sizes.max() / 20:
        sizes[is_underline] = 0
    by_size = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    large_count = int((sizes >= SPECK * sizes.max()).sum())
    if large_count > MOST_PIECES:
        return [], []
    pieces = []
    for index in by_size[:MOST_PIECES].tolist():
        box = Box(*stats[index + 1, :4].tolist())
        own = box.cut(ink) * (box.cut(numbers) == index + 1)
        pieces.append(Glyph(box.moved(whole.left, whole.top), own))
    return pieces[:large_count], pieces[large_count:]


def _joined(pieces: list[Glyph], belong: Callable[[Glyph, Glyph], bool]) -> list[Glyph]:
    groups: list[Glyph] = []
    for piece in sorted(pieces, key=lambda piece: piece.box.left + piece.box.right):
        while groups and belong(groups[-1], piece):
            piece = groups.pop().joined(piece)
        groups.append(piece)
    return groups


def _gaps(first: Box, second: Box) -> tuple[int, int]:
    """Across and down; negative where the boxes overlap."""
    both = first.joined(second)
    return both.width - first.width - second.width, both.height - first.height - second.height


def _are_stacked(left: Glyph, right: Glyph) -> bool:
    across, down = _gaps(left.box, right.box)
    tall = max(left.box.height, right.box.height)
    overlaps = -across > 0.5 * min(left.box.width, right.box.width)
    return overlaps and -0.6 * tall < down < 0.6 * max(tall, left.box.width, right.box.width)


def _are_one(left: Glyph, right: Glyph, likeness: Callable[[Glyph], float]) -> bool:
    across, down = _gaps(left.box, right.box)
    height = left.box.joined(right.box).height
    if max(across, down) > 0.3 * height:
        return False
    if min(left.box.height, right.box.height) < SMALLEST_DIGIT * height:
        return True
    # Digits side by side share their rows and leave a gap. The less these two do, the less doubt it takes.
    apart = 12 * (-down / height - 0.7) + 20 * max(across / height, -0.15)
    if apart > 4.5:
        return False
    return likeness(left.joined(right)) > min(likeness(left), likeness(right)) + apart


def _with_fragments(digit: Glyph, specks: list[Glyph]) -> Glyph:
    """A speck that all but touches a stroke is a piece of it, left by a pen that skipped."""
    reach = round(SPECK_REACH * max(digit.box.width, digit.box.height)) + 1
    for speck in specks:
        left, top = speck.box.left - digit.box.left, speck.box.top - digit.box.top
        rows = slice(max(0, top - reach), max(0, top + speck.box.height + reach))
        columns = slice(max(0, left - reach), max(0, left + speck.box.width + reach))
        if digit.ink[rows, columns].any():
            digit = digit.joined(speck)
    return digit


def without_specks(ink: Pixels) -> Pixels:
    """For ink that is known to be one digit."""
    pieces, specks = _pieces(ink, Box(*cv2.boundingRect(ink)))
    return _with_fragments(reduce(Glyph.joined, pieces), specks).ink if pieces else ink
