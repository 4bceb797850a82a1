"""Choosing, among pieces that compete for the same ink, those that account for it best."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from model.base.arrays import Floats
from model.data.bundled import DIGITS
from model.reading.context import USUAL_STRANGENESS, Surroundings
from model.reading.judge import LETTER, NOT_WRITING, ONE_DIGIT, verdicts_of
from model.reading.proposals import Judged
from model.reading.ready_made import ready_made_reader
from model.vision.boxes import Box
from model.vision.pieces import Piece

# A piece's gain is in log-odds. These weights were chosen on the real pictures of docs/accuracy.md, where
# a third more or less of any one moved no large group by more than three points.
PER_DIGIT, PER_LENGTH = 1.75, 3.5  # for writing that is accounted for; or reading nothing would be best
LONGEST = 5  # heights of stroke; a piece is paid for no more, since no digit has more
PER_STRANGENESS, STRANGE_FROM = 0.45, 9  # the mark of a digit with a neighbour's stroke in it
TINY = 1e-9  # so that no chance is exactly 0, for its log or as a divisor

MOST_SHARED = 0.22  # of the smaller piece; two digits that cross share about a stroke's width squared
MOSTLY = 0.7
# In heights of the writing. A piece that is lower than LOOP may be half of an 8, however like a 0 it is.
LOOP, LOOPS_APART, LARGEST = 0.75, 0.2, 1.3
BEAM = 64  # partial choices kept, so that a tangle of pieces takes no more than linear time


class Merits(NamedTuple):
    verdicts: Floats
    trust: Floats  # the chance that it is one whole digit, and the one that the reader takes it for
    gains: Floats  # the log-odds of taking it as a digit, against leaving its ink unread

    def __add__(self, other: "Merits") -> "Merits":  # type: ignore[override]
        return Merits(*map(np.concatenate, zip(self, other, strict=True)))


def weighed(judged: Judged, surroundings: Surroundings) -> Merits:
    verdicts, reader = (
        verdicts_of(surroundings.context(judged.pieces, judged.shapes, judged.strangeness)),
        ready_made_reader(),
    )
    as_digit = judged.shapes[:, : len(DIGITS)] + TINY
    by_reader = reader.probabilities(reader.parameters @ judged.features.T).T
    agreement = (by_reader * as_digit).sum(1) / as_digit.sum(1)
    is_figures = 1 - verdicts[:, NOT_WRITING] - verdicts[:, LETTER]
    lengths = np.array([surroundings.style.length_of(piece.ink) for piece in judged.pieces])
    gains = (
        np.log(verdicts[:, ONE_DIGIT] + TINY)
        - PER_STRANGENESS * (judged.strangeness - STRANGE_FROM).clip(0)
        + is_figures * (PER_DIGIT + PER_LENGTH * lengths.clip(max=LONGEST))
    )
    trust = verdicts[:, ONE_DIGIT] * agreement
    if surroundings.is_trace:  # a usual shape that was drawn on purpose is no edge or rule
        trust /= 1 - verdicts[:, NOT_WRITING] * (judged.strangeness < USUAL_STRANGENESS) + TINY
    return Merits(verdicts, trust, gains)


def best_set(
    pieces: Sequence[Piece], merits: Merits, cell: float, is_trace: bool = False
) -> dict[int, float]:
    """The pieces that do not clash and together gain the most, by index, with the trust that each keeps.

    Digits are doubted as far as their ink could be a single digit instead. `cell` is the writing's height.
    """
    gains, trust = merits.gains.tolist(), merits.trust.tolist()
    order = sorted((row for row, gain in enumerate(gains) if gain > 0), key=lambda row: pieces[row].box.left)
    clashes = _clashes(pieces, order, cell, is_trace)
    chosen = {row for group in _groups(order, clashes) for row in _best_of(group, clashes, gains)}

    def rival_of(row: int) -> float:
        whole = (
            other
            for other in clashes[row]
            if sum(_holds(pieces[other], pieces[part]) for part in clashes[other] & chosen) > 1
        )
        return max((trust[other] for other in whole), default=0)

    return {row: trust[row] * (1 - rival_of(row)) for row in sorted(chosen)}


def _holds(whole: Piece, part: Piece) -> bool:
    return whole.shared_with(part) > MOSTLY * part.area


def _clashes(pieces: Sequence[Piece], order: list[int], cell: float, is_trace: bool) -> dict[int, set[int]]:
    """A grid finds the pieces near each, so that the time grows only as their number."""
    clashes: dict[int, set[int]] = {index: set() for index in order}
    grid: dict[tuple[int, int], list[int]] = defaultdict(list)
    for index in order:
        piece, near = pieces[index], set[int]()
        for row in range(
            int(piece.box.top // cell), int((piece.box.bottom + LOOPS_APART * cell) // cell) + 1
        ):
            for column in range(int(piece.box.left // cell), int(piece.box.right // cell) + 1):
                near.update(grid[row, column])
                grid[row, column].append(index)
        for other in near:
            is_shared = piece.shared_with(pieces[other]) > MOST_SHARED * min(piece.area, pieces[other].area)
            if is_shared or (is_trace and _are_stacked(piece.box, pieces[other].box, cell)):
                clashes[index].add(other)
                clashes[other].add(index)
    return clashes


def _are_stacked(first: Box, second: Box, height: float) -> bool:
    """As the loops of an 8 are, or a 0 and its slash: they have only one digit's place between them."""
    if min(first.height, second.height) > LOOP * height:
        return False
    both = first.joined(second)
    gap = both.height - first.height - second.height
    is_in_line = first.width + second.width - both.width > min(first.width, second.width) / 2
    return is_in_line and gap < LOOPS_APART * height and max(both.height, both.width) < LARGEST * height


def _groups(order: list[int], clashes: dict[int, set[int]]) -> Iterator[list[int]]:
    """Each can be settled apart from the others."""
    place, seen = {index: number for number, index in enumerate(order)}, set[int]()
    for first in order:
        if first not in seen:
            group = [first]
            seen.add(first)
            for index in group:
                group += (new := clashes[index] - seen)
                seen |= new
            yield sorted(group, key=place.__getitem__)


def _best_of(group: list[int], clashes: dict[int, set[int]], gains: Sequence[float]) -> tuple[int, ...]:
    """From left to right. Of the choices that bar the same pieces to come, only the best need be kept."""
    bit = {index: 1 << number for number, index in enumerate(group)}
    choices: dict[int, tuple[float, tuple[int, ...]]] = {0: (0, ())}
    for index in group:
        bars, to_come = sum(bit[other] for other in clashes[index]), -2 * bit[index]
        following: dict[int, tuple[float, tuple[int, ...]]] = {}
        for barred, (gain, chosen) in choices.items():
            options = [(barred, (gain, chosen))]
            if not barred & bit[index]:
                options.append((barred | bars, (gain + gains[index], (*chosen, index))))
            for state, choice in options:
                following[state & to_come] = max(choice, following.get(state & to_come, choice))
        choices = (
            following
            if len(following) <= BEAM
            else dict(sorted(following.items(), key=lambda item: item[1])[-BEAM:])
        )
    return max(choices.values())[1]
