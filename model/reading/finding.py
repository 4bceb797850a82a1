"""Finding the writing in ink: which pieces are its digits, in what order, and what was left out."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from model.base.arrays import Floats, Pixels
from model.base.progress import Report, silent
from model.reading.choosing import LOOP, Merits, best_set, weighed
from model.reading.judge import NOT_WRITING, ONE_DIGIT
from model.reading.lines import lines_of, separators
from model.reading.proposals import Judged, Proposals, cut_pieces, lone_digit, proposals
from model.reading.ready_made import ready_made_reader
from model.reading.writing import Digit, Writing
from model.vision.boxes import Box
from model.vision.ink import has_dark_ink
from model.vision.paper import FINE_PEN, Ink, Way, ink_of_trace, ink_on_paper
from model.vision.pieces import Piece, connected, joined

SLIGHTEST_CHANCE = 0.01  # of being writing, for which a picture still gets a best guess
SETTLED = 0.9  # a piece that is trusted so far is not cut, nor joined for its own sake
# The limits of "sure". With them under 1% of the real pictures of docs/accuracy.md are sure and wrong.
LEAST_TRUST, LEAST_TRUST_AMONG_OTHERS = 0.5, 0.6  # with neighbours, the ink could have been parted otherwise
MOST_STRANGENESS = 12  # few real digits are stranger, and most scribbles are
USUAL_LENGTH = 1.5  # heights of stroke in a plain digit; a frame is no likelier writing for being longer
MOST_LEFT_OUT = 0.35  # heights of stroke that is likely to be writing
# A look at a picture that is this convincing needs no other.
CONVINCING_TRUST, CONVINCING_DARKNESS = 0.75, 40
FAINTEST_MARK = 0.7  # of the writing's darkness; a point is made by the same pen, and a speck is not
THUMBNAIL = 32  # pixels; so small a picture is a data set's image, with no shade and nothing to cut
LARGE_FROM = 300  # pixels; a smaller picture has no room for shadows beside its strokes, or grains in them


def writing_in_picture(grey: Pixels, report: Report = silent) -> Writing:
    """The first way of looking at it may be the wrong one."""
    is_dark, best = has_dark_ink(grey), Writing()
    if max(grey.shape) <= THUMBNAIL:
        return replace(
            _writing_in(ink_on_paper(grey, Way(is_dark, widest=None)), False, report), is_settled=True
        )
    ways = [Way(is_dark), Way(not is_dark)]
    if max(grey.shape) >= LARGE_FROM:
        ways = [ways[0], Way(is_dark=True, widest=FINE_PEN), ways[1], Way(is_dark, is_from_afar=True)]
    for way in ways:
        best = max(best, _writing_in(ink_on_paper(grey, way), True, report), key=_weight)
        if _is_convincing(best):
            break
    return best


def writing_on_canvas(trace: Pixels, cuts: bool = True, report: Report = silent) -> Writing:
    """Without `cuts` it keeps up with the pen."""
    return _writing_in(ink_of_trace(trace), cuts, report)


def _weight(look: Writing) -> float:
    """How much trusted ink it holds, by which two looks at one picture are compared."""
    return sum(
        (digit.trust + SLIGHTEST_CHANCE) ** 2 * digit.box.height * digit.darkness for digit in look.digits
    )


def _is_convincing(look: Writing) -> bool:
    if len(look.left_out) >= len(look.digits):
        return False
    trust, darkness = np.mean([(digit.trust, digit.darkness) for digit in look.digits], 0)
    return bool(trust > CONVINCING_TRUST and darkness > CONVINCING_DARKNESS)


def _writing_in(ink: Ink, cuts: bool, report: Report) -> Writing:
    if found := lone_digit(ink, cuts):
        merits = weighed(found.judged, found.surroundings)
        return replace(_chosen(ink, found, merits), is_settled=cuts or bool(merits.trust[0] >= SETTLED))
    if not (found := proposals(ink, report)):
        return _doubtful_guess(ink) if ink.is_trace else Writing()
    merits, whole = weighed(found.judged, found.surroundings), found.judged
    lowest = LOOP * found.surroundings.style.height * ink.is_trace
    settled = [
        piece
        for piece, trust in zip(whole.pieces, merits.trust, strict=True)
        if trust >= SETTLED and piece.box.height > lowest
    ]
    if not cuts:
        return replace(_chosen(ink, found, merits), is_settled=len(settled) == len(whole.pieces))
    if spans := cut_pieces(ink, found.surroundings.style, settled, report):
        cut = Judged.of(spans, report)
        found, merits = found._replace(judged=whole + cut), merits + weighed(cut, found.surroundings)
    return _chosen(ink, found, merits)


def _chosen(ink: Ink, found: Proposals, merits: Merits) -> Writing:
    judged, style, reader = found.judged, found.surroundings.style, ready_made_reader()
    trusts = best_set(judged.pieces, merits, style.height, ink.is_trace)
    if not (trusts or ink.is_trace or 1 - merits.verdicts[:, NOT_WRITING].min() > SLIGHTEST_CHANCE):
        return Writing()
    guess = int(merits.gains.argmax())
    trusts = trusts or {guess: float(merits.trust[guess])}
    chosen = list(trusts)
    lines = [[chosen[place] for place in line] for line in lines_of([judged.pieces[i].box for i in chosen])]
    # A doubtful digit is borne out by the others of its line. A line of nothing else is stray marks.
    lines = [line for line in lines if merits.verdicts[line, ONE_DIGIT].max() >= LEAST_TRUST] or lines
    rows = [row for line in lines for row in line]

    taken = np.zeros_like(ink.levels)
    for row in rows:
        judged.pieces[row].box.cut(taken)[judged.pieces[row].mask] = 1
    taken = np.asarray(cv2.dilate(taken, np.ones((3, 3), np.uint8)), np.uint8)  # with the strokes' soft edges
    is_all_taken = not (ink.levels * (taken == 0)).any()
    small = () if is_all_taken else connected(ink.levels, int(style.darkness / 2), max(2, 0.7 * style.stroke))
    marks = [
        piece.box
        for piece in small
        if piece.darkness > FAINTEST_MARK * style.darkness and not piece.box.cut(taken)[piece.mask].any()
    ]
    digits, least = [], LEAST_TRUST if len(rows) == 1 else LEAST_TRUST_AMONG_OTHERS
    for number, own in enumerate(lines):
        texts = separators([judged.pieces[row].box for row in own], marks)
        texts[0] = "\n" * (number > 0) + texts[0]
        for row, text in zip(own, texts, strict=True):
            piece, trust = judged.pieces[row], trusts[row]
            is_sound = trust >= least and float(judged.strangeness[row]) <= MOST_STRANGENESS
            digits.append(
                Digit(piece.glyph, piece.box.shrunk(ink.zoom), piece.darkness, trust, is_sound, number, text)
            )
    left_out = tuple(box.shrunk(ink.zoom) for box in _left_out(found, merits.verdicts, taken))
    seen = {(reader.framing, reader.kind): (judged.images[rows], judged.features[rows])}
    return Writing(tuple(digits), left_out, _seen=seen)


def _left_out(found: Proposals, verdicts: Floats, taken: Pixels) -> Iterator[Box]:
    """Marks what it yields as taken too, so that each stretch of ink is told once."""
    for index in np.argsort(verdicts[:, NOT_WRITING]).tolist():
        piece, is_writing = found.judged.pieces[index], 1 - verdicts[index, NOT_WRITING]
        rest = piece.ink * (piece.box.cut(taken) == 0)
        if is_writing * min(found.surroundings.style.length_of(rest), USUAL_LENGTH) > MOST_LEFT_OUT:
            piece.box.cut(taken)[piece.mask] = 1
            yield Box(*cv2.boundingRect(rest)).moved(piece.box.left, piece.box.top)


def _doubtful_guess(ink: Ink) -> Writing:
    """Whatever is drawn gets an answer, be it only a dot or a dash."""
    pieces: list[Piece] = list(connected(ink.levels, 0, smallest=1))
    if not pieces:
        return Writing()
    everything = joined(pieces)
    return Writing((Digit(everything.ink, everything.box, everything.darkness, 0, is_sound=False),))
