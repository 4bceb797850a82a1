"""From digits' boxes to lines of numbers. Lengths are in heights of the writing."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from model.vision.boxes import Box

LEAST_OVERLAP = 0.35  # of the lower of two neighbours; digits of one line share more rows, even if it slopes
RECENT = 3  # a line is followed by its last few digits, so that one that sits high or low does not derail it
# A gap parts two numbers if it is wide, or if it is clearly wider than the line's narrow ones.
WIDE_GAP, LEAST_SPACE, CLEARLY_WIDER = 1.3, 0.55, 2.5
# Marks are too small to have a shape, so they are known by size and place, with room for a careless hand.
WIDEST_POINT, TALLEST_POINT, TALLEST_COMMA, OFF_THE_FOOT, OBLONG = 0.4, 0.22, 0.7, 0.37, 1.3
MINUS_WIDTHS, MINUS_GAPS, OFF_THE_MIDDLE, FLAT = (0.2, 1.2), (-0.1, 0.8), 0.3, 1.8


def lines_of(boxes: Sequence[Box]) -> list[list[int]]:
    """Indices, from the top line to the bottom and from left to right."""
    lines: list[list[int]] = []
    tops, bottoms = np.empty((2, len(boxes)))
    for index in sorted(range(len(boxes)), key=lambda index: boxes[index].left + boxes[index].right):
        box, top, bottom = boxes[index], tops[: len(lines)], bottoms[: len(lines)]
        shared = np.minimum(bottom, box.bottom) - np.maximum(top, box.top)
        overlaps = shared / np.minimum(bottom - top, box.height)
        if not lines or overlaps.max() < LEAST_OVERLAP:
            lines.append([])
            line = len(lines) - 1
        else:
            line = int(shared.argmax())
        lines[line].append(index)
        recent = [boxes[each] for each in lines[line][-RECENT:]]
        tops[line], bottoms[line] = (
            sum(each.top for each in recent) / len(recent),
            sum(each.bottom for each in recent) / len(recent),
        )
    return sorted(
        lines, key=lambda line: sum(boxes[index].top + boxes[index].bottom for index in line) / len(line)
    )


def separators(line: Sequence[Box], marks: Sequence[Box]) -> list[str]:
    """What stands before each digit: nothing, a space, a point, a comma or a minus."""
    height = float(np.median([box.height for box in line]))
    gaps = np.array([second.left - first.right for first, second in pairwise(line)]) / height
    space = np.clip(CLEARLY_WIDER * np.percentile(gaps, 25), LEAST_SPACE, WIDE_GAP) if len(gaps) else WIDE_GAP
    top, bottom = min(box.top for box in line), max(box.bottom for box in line) + height / 2
    marks, texts = [mark for mark in marks if top < mark.top < bottom], []
    for place, box in enumerate(line):
        last = line[place - 1] if place else None
        start = last.left + last.width / 2 if last else box.left - 1.5 * height
        between = [mark for mark in marks if start < mark.left + mark.width / 2 < box.left + box.width / 2]
        starts_number = last is None or gaps[place - 1] > space
        text = " " if starts_number and last else ""
        for mark in sorted(between, key=lambda mark: mark.left):
            if last and (point := _point(mark, last, box, height)):
                text = point
            elif starts_number and not text.strip() and _is_minus(mark, box, height):
                text += "-"
        texts.append(text)
    return texts


def _point(mark: Box, first: Box, second: Box, height: float) -> str:
    """It is small, lies at the foot of the line and near both digits. A comma is taller, and hangs down."""
    below = (mark.top + mark.height / 2 - (first.bottom + second.bottom) / 2) / height
    is_near = max(mark.left - first.right, second.left - mark.right) < height
    is_small = mark.width < WIDEST_POINT * height and mark.height < TALLEST_COMMA * height
    if not (is_near and is_small and abs(below) < OFF_THE_FOOT):
        return ""
    return "," if mark.height > max(TALLEST_POINT * height, OBLONG * mark.width) else "."


def _is_minus(mark: Box, box: Box, height: float) -> bool:
    """It is flat, at about half the digit's height, and just before it."""
    is_flat = MINUS_WIDTHS[0] < mark.width / height < MINUS_WIDTHS[1] and mark.width > FLAT * mark.height
    is_midway = abs(mark.top + mark.bottom - box.top - box.bottom) / 2 < OFF_THE_MIDDLE * height
    return is_flat and is_midway and MINUS_GAPS[0] < (box.left - mark.right) / height < MINUS_GAPS[1]
