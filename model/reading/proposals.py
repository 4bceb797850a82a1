"""Proposing every piece of ink that could be a digit, and having each judged."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from model.base.arrays import Flags, Floats, Pixels
from model.base.errors import Message
from model.base.progress import Report, silent
from model.base.threads import blocks
from model.data.bundled import DIGITS
from model.reading.context import Style, Surroundings, style_of
from model.reading.judge import looks_of, shapes_of
from model.reading.ready_made import strangeness
from model.vision.boxes import Box
from model.vision.paper import Ink
from model.vision.pieces import SMALLEST, Piece, at_every_threshold, connected, joined
from model.vision.seams import SPECK, WIDEST, clumps, spans

FIRST_JUDGED = 60  # the most striking pieces show the style; then only the like of it need be judged
HEIGHTS, LEAST_DARKNESS = (0.3, 3.5), 0.25  # of the style's
CUT_AT = (0.38, 0.58)  # of the style's darkness: either side of half, where a stroke has its true width
PARTLY_SETTLED, MOSTLY_SETTLED = 0.5, 0.9
MOST_PIECES = 30_000  # whole ones, and as many cut ones: several times what a sheet of 5,000 digits needs
AT_ONCE, REMEMBERED = 256, 48
READING = Message("Reading")
FEW_PARTS = 8
LIKELIER_THAN_NOT, LEAST_ODD = 0.5, 12  # two digits that pass for one are about that strange, or more


@dataclass(frozen=True, eq=False)
class Judged:
    pieces: list[Piece]
    images: Pixels
    features: Floats
    shapes: Floats
    strangeness: Floats

    @classmethod
    def of(cls, pieces: list[Piece], report: Report) -> Self:
        parts = []
        for rows in blocks(len(pieces), AT_ONCE):
            report(READING, rows.start / len(pieces))
            looks = looks_of(pieces[rows])
            parts.append((looks.images, looks.features, shapes_of(looks), strangeness(looks.features)))
        return cls(pieces, *map(np.concatenate, zip(*parts, strict=True)))

    @classmethod
    def of_trace(cls, pieces: list[Piece], report: Report) -> Self:
        """As the pen moves only one piece changes, so the others are remembered."""
        if len(pieces) > REMEMBERED / 2:
            return cls.of(pieces, report)
        rows = [
            _alone(piece.ink.tobytes(), piece.box.width, piece.threshold, piece.parts) for piece in pieces
        ]
        return cls(pieces, *map(np.concatenate, zip(*rows, strict=True)))

    def __add__(self, other: "Judged") -> "Judged":
        return Judged(
            self.pieces + other.pieces,
            np.concatenate([self.images, other.images]),
            np.concatenate([self.features, other.features]),
            np.concatenate([self.shapes, other.shapes]),
            np.concatenate([self.strangeness, other.strangeness]),
        )


@lru_cache(REMEMBERED)
def _alone(ink: bytes, width: int, threshold: int, parts: int) -> tuple[np.ndarray, ...]:
    pixels = np.frombuffer(ink, np.uint8).reshape(-1, width)
    judged = Judged.of([Piece(Box(0, 0, width, len(pixels)), pixels, threshold, parts=parts)], silent)
    return judged.images, judged.features, judged.shapes, judged.strangeness


def _judged(ink: Ink, pieces: list[Piece], report: Report) -> Judged:
    return (Judged.of_trace if ink.is_trace else Judged.of)(pieces, report)


class Proposals(NamedTuple):
    judged: Judged
    surroundings: Surroundings


def whole_pieces(ink: Ink) -> list[Piece]:
    """The most striking first."""
    pieces = at_every_threshold(ink.levels, ink.thresholds)
    if (
        (everything := _everything(ink))
        and everything.parts > 1
        and (_could_be_one(everything) or not ink.is_trace)
    ):
        pieces.append(everything)
    tall = [piece for piece in pieces if _is_legible(piece, ink)]
    return sorted(tall, key=lambda piece: -piece.box.height * piece.darkness**2)


def lone_digit(ink: Ink, cuts: bool = True) -> Proposals | None:
    """All the ink as one piece, if that looks like a digit. The two loops of an 8 would else outvote it.

    Without `cuts`, ink that is all connected can be nothing else.
    """
    if not (everything := _everything(ink)) or not (
        _is_legible(everything, ink) and _could_be_one(everything)
    ):
        return None
    judged = _judged(ink, [everything], silent)
    is_digit = (
        judged.shapes[0, : len(DIGITS)].sum() >= LIKELIER_THAN_NOT and judged.strangeness[0] <= LEAST_ODD
    )
    if not is_digit and (cuts or everything.parts > 1):
        return None
    style = style_of(ink, judged.pieces, judged.shapes)
    return Proposals(judged, Surroundings(ink, style, judged.pieces, judged.shapes))


def _everything(ink: Ink) -> Piece | None:
    """But for specks. None if it is in too many parts to be one broken digit."""
    if not ink.thresholds:
        return None
    parts = list(connected(ink.levels, ink.thresholds[-3:][0]))  # at about a third of the darkest ink
    tallest = max((part.box.height for part in parts), default=0)
    parts = [part for part in parts if max(part.box.width, part.box.height) >= SPECK * tallest]
    return joined(parts) if 0 < len(parts) <= FEW_PARTS else None


def _could_be_one(piece: Piece) -> bool:
    return piece.box.width <= WIDEST * piece.box.height


def _is_legible(piece: Piece, ink: Ink) -> bool:
    return piece.box.height >= SMALLEST * min(ink.zoom, 2)


def cut_pieces(ink: Ink, style: Style, settled: Sequence[Piece], report: Report = silent) -> list[Piece]:
    is_settled: Flags = np.zeros(ink.levels.shape, bool)
    for piece in settled:
        piece.box.cut(is_settled)[piece.mask] = True
    levels = (
        ink.thresholds
        if len(ink.thresholds) == 1
        else sorted({max(int(share * style.darkness), ink.thresholds[0]) for share in CUT_AT})
    )
    found: dict[tuple[int, ...], Piece] = {}
    for level in levels:
        for clump in clumps(ink.levels, level, style.height, is_settled):
            report(READING, clump.box.top / len(ink.levels))
            if len(found) > MOST_PIECES:
                break
            for span in spans(clump, style.height, style.stroke):
                # A settled digit may gain a loose stroke, but not a length that is cut from an underline.
                most = PARTLY_SETTLED if span.severed else MOSTLY_SETTLED
                if np.count_nonzero(span.box.cut(is_settled) & span.mask) < most * span.area:
                    found.setdefault((level, *span.box), span)
    return list(found.values())


def proposals(ink: Ink, report: Report = silent) -> Proposals | None:
    """The whole pieces, judged. `cut_pieces` gives the rest."""
    if not (pieces := whole_pieces(ink)):
        return None
    whole = _judged(ink, pieces[:FIRST_JUDGED], report)
    style = style_of(ink, whole.pieces, whole.shapes)
    if rest := [piece for piece in pieces[FIRST_JUDGED:] if _is_like(piece, style)]:
        whole += Judged.of(rest[:MOST_PIECES], report)
        style = style_of(ink, whole.pieces, whole.shapes)
    return Proposals(whole, Surroundings(ink, style, whole.pieces, whole.shapes))


def _is_like(piece: Piece, style: Style) -> bool:
    return (
        HEIGHTS[0] <= piece.box.height / style.height <= HEIGHTS[1]
        and piece.darkness >= LEAST_DARKNESS * style.darkness
    )
