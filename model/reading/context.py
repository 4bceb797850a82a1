"""How each piece sits among the rest: the writing's style, and what the referee is told."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from model.base.arrays import Floats, Pixels
from model.data.bundled import DIGITS
from model.reading.judge import MEMBERSHIP, ONE_DIGIT, SEVERAL_DIGITS
from model.vision.boxes import Box
from model.vision.paper import Ink
from model.vision.pieces import Piece

ONE_S_VOTE = 0.1  # any line looks like a 1
SEVERAL_S_VOTE = 0.5
AGREEMENT = 0.3  # how far the logs of two pieces' heights, or of their darkness, differ within one hand
MOST_VOTERS = 300
CELLS = 4  # to a height of the writing, in the map of where neighbours are
NEIGHBOURHOOD = 1.6  # heights to either side
NO_INK, FULL_INK = 0.3, 0.7  # of the darkness; about half of it is where a stroke's width is measured
USUAL_STRANGENESS = 6
LEAST_CHANCE = 1e-4  # the judge's word counts no more once it is surer than this


class Style(NamedTuple):
    height: float
    darkness: float
    stroke: float
    light: float  # of the paper that it is on
    votes: float

    def length_of(self, ink: Pixels) -> float:
        """Of its strokes, in heights. Ink counts by its darkness, so that the threshold does not matter."""
        gain = 255 / ((FULL_INK - NO_INK) * self.darkness)
        counted = cv2.addWeighted(ink, gain, ink, 0, -NO_INK * self.darkness * gain)
        return float(cv2.sumElems(counted)[0] / 255 / self.stroke / self.height)


def votes_of(shapes: Floats) -> Floats:
    """How surely each piece is writing that shows the hand."""
    verdicts = shapes @ MEMBERSHIP.T
    votes: Floats = (
        verdicts[:, ONE_DIGIT]
        - (1 - ONE_S_VOTE) * shapes[:, 1]
        + SEVERAL_S_VOTE * verdicts[:, SEVERAL_DIGITS]
    )
    return votes


def style_of(ink: Ink, pieces: Sequence[Piece], shapes: Floats) -> Style:
    """That of the largest party that agrees. Tall, dark pieces count most: noise has small, faint loops."""
    traits = np.log(
        [(piece.box.height, piece.darkness, piece.stroke, _light(ink, piece)) for piece in pieces]
    )
    votes = votes_of(shapes) + 1e-6
    weights = votes * np.exp(traits[:, 0] + 2 * traits[:, 1])
    voters = np.argsort(-weights)[:MOST_VOTERS]
    traits, votes, weights = traits[voters], votes[voters], weights[voters]
    agreement = np.exp(-0.5 * (((traits[:, None, :2] - traits[:, :2]) / AGREEMENT) ** 2).sum(2))
    party = agreement[(agreement @ weights).argmax()]
    height, darkness, stroke, light = np.exp(np.average(traits, 0, party * weights)).tolist()
    return Style(height, darkness, stroke, light, float(party @ votes))


class Measures(NamedTuple):
    """Of some pieces, with a value for each."""

    height: Floats
    width: Floats
    darkness: Floats
    stroke: Floats
    threshold: Floats
    severed: Floats
    parts: Floats
    light: Floats
    rim: Floats
    along_the_edge: Floats
    inset: Floats  # from the picture's nearer side
    vote: Floats  # how surely there is a digit beside it
    beside: Floats  # that digit's height
    offset: Floats  # how far above or below that digit it is


class Surroundings:
    """Where the likely digits would have a neighbour, and how tall it would be."""

    def __init__(self, ink: Ink, style: Style, pieces: Sequence[Piece], shapes: Floats) -> None:
        self._ink, self.style, self._scale = ink, style, CELLS / style.height
        self.is_trace = ink.is_trace
        self._expected = np.zeros(
            (3, *(int(extent * self._scale) + 1 for extent in ink.levels.shape)), np.float32
        )
        votes = votes_of(shapes) * [min(1, piece.darkness / style.darkness) ** 2 for piece in pieces]
        for index in np.argsort(votes).tolist():  # the surest last, so that it prevails
            box, reach = pieces[index].box, NEIGHBOURHOOD * pieces[index].box.height
            if votes[index] > ONE_S_VOTE / 2 and box.height > style.height / 3:
                rows = self._cells(box.top, box.bottom)
                for columns in (
                    self._cells(box.left - reach, box.left),
                    self._cells(box.right, box.right + reach),
                ):
                    self._expected[:, rows, columns] = np.reshape(
                        (votes[index], box.height, box.top + box.height / 2), (3, 1, 1)
                    )

    def context(self, pieces: Sequence[Piece], shapes: Floats, strangeness: Floats) -> Floats:
        """A row for each piece, ending in a 1. The knees only spread the ramps; their weights are learnt."""
        style = self.style
        its = Measures(*np.array([self._measures(piece) for piece in pieces], np.float32).T)
        taller = np.log(its.height / style.height)
        than_neighbour = np.where(its.vote > 0, np.log(its.height / np.maximum(its.beside, 1)), taller)
        taller = np.where(np.abs(than_neighbour) < np.abs(taller), than_neighbour, taller)
        darker, bolder = np.log(its.darkness / style.darkness), np.log((its.stroke + 1) / (style.stroke + 1))
        company = np.full_like(taller, min(np.log1p(style.votes), 1.5))
        closeness_of_crop = np.full_like(taller, 5 * style.height / len(self._ink.levels))
        setting = np.stack(
            [
                *_ramps(taller, 0, 0.3, 0.6),
                *_ramps(-taller, 0, 0.25, 0.5, 0.9),
                *_ramps(np.log(its.width / style.height), -1, 0, 0.4),
                *_ramps(-darker, 0, 0.3),
                *_ramps(darker, 0),
                *_ramps(bolder, 0.15),
                *_ramps(-bolder, 0.15),
                *_ramps(np.abs(np.log(its.light / style.light)), 0),
                its.threshold / its.darkness,
                *_ramps(np.log1p(its.severed / style.stroke), 0.2, 1),
                np.log(its.parts),
                *_ramps(strangeness / USUAL_STRANGENESS, 0.5, 1.5, 2.5),
                *_ramps(its.rim / its.darkness, 0, 0.35),
                *_ramps(its.along_the_edge, 0, 0.5),
                *_ramps(8 * its.inset / style.height, 0, 1),
                *_ramps(its.height / len(self._ink.levels), 0.9),
                *_ramps(closeness_of_crop, 3.2, 4),
                its.vote,
                (its.offset / style.height).clip(0, 1) * its.vote,
                np.full_like(taller, self._ink.is_trace),
                company,
                company * (its.vote == 0),
            ],
            1,
        )
        said = np.log(shapes @ MEMBERSHIP.T + LEAST_CHANCE)
        as_digit = shapes[:, : len(DIGITS)] + LEAST_CHANCE
        is_ring, is_line = (as_digit[:, :2] / as_digit.sum(1, keepdims=True)).T[..., None]
        told = np.hstack([said, setting, np.ones_like(is_line)])
        # Any loop looks like a 0 and any line like a 1, so those two have weights of their own.
        return np.hstack([is_ring * told, is_line * told, told]).astype(np.float32)

    def _measures(self, piece: Piece) -> tuple[float, ...]:
        box = piece.box
        middle, centre = box.top + box.height / 2, box.left + box.width / 2
        vote, beside, its_middle = self._expected[:, int(middle * self._scale), int(centre * self._scale)]
        own = box.height, box.width, piece.darkness, piece.stroke, piece.threshold, piece.severed, piece.parts
        inset = min(box.left, self._ink.levels.shape[1] - box.right)
        paper = _light(self._ink, piece), self._rim(piece), self._along_the_edge(piece), inset
        return *own, *paper, vote, beside, abs(middle - its_middle)

    def _rim(self, piece: Piece) -> float:
        """The darkest ink just outside it. If that is dark, the piece is broken off something."""
        reach = round(1.5 * self.style.stroke) + 2
        around = piece.box.grown(reach, self._ink.levels.shape)
        own = np.zeros((around.height, around.width), np.uint8)
        piece.box.moved(-around.left, -around.top).cut(own)[:] = piece.mask
        # A box filter takes the same time at any size, where dilating does not.
        sums = (cv2.boxFilter(own, -1, (2 * size + 1,) * 2, normalize=False) for size in (reach // 2, reach))
        near, far = ((each > 0).view(np.uint8) for each in sums)
        return float(cv2.minMaxLoc(around.cut(self._ink.levels), far - near)[1])

    def _along_the_edge(self, piece: Piece) -> float:
        """The share of it that lies in a stroke's width or two of the picture's edge."""
        margin, (rows, columns) = round(1.5 * self.style.stroke) + 1, self._ink.levels.shape
        inside = piece.box.crossed(Box(margin, margin, columns - 2 * margin, rows - 2 * margin))
        if inside == piece.box or not inside:
            return float(not inside)
        return (
            1
            - int(np.count_nonzero(inside.moved(-piece.box.left, -piece.box.top).cut(piece.ink))) / piece.area
        )

    def _cells(self, start: float, end: float) -> slice:
        return slice(max(0, round(start * self._scale)), max(0, round(end * self._scale)))


def _light(ink: Ink, piece: Piece) -> float:
    (rows, columns), box = ink.levels.shape, piece.box
    row, column = (
        (box.top + box.bottom) * len(ink.light) // (2 * rows),
        (box.left + box.right) * ink.light.shape[1] // (2 * columns),
    )
    return float(ink.light[row, column]) + 16  # so that black has a logarithm


def _ramps(values: Floats, *knees: float) -> list[Floats]:
    """A linear model can make any bent line of these. Each levels off, so that no freak prevails."""
    return [*np.clip(values - np.array(knees, values.dtype)[:, None], 0, 1)]
