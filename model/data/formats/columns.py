"""Which columns of a table are the pixels, which the label, and which only number the rows."""

import math
import re
import statistics
from typing import NamedTuple, Self

import numpy as np

from model.base.errors import DigitlabError
from model.data.dataset import NUMBERS
from model.data.formats.raw import Raw

FEWEST_NUMBERED = 10  # fewer rows may be one of each class, and so only look numbered
SPARE = 3  # the most columns that are not pixels; they stand at the sides
LABEL_NAMES = {"label", "labels", "class", "digit", "target", "y", "category", "标签"}
INDEX_NAMES = re.compile(r"|#|(image|row)?[ _]?(id|index|no\.?|number)|row|unnamed: \d+")


class Block(NamedTuple):
    """Some rows. The middle columns are surely pixels, so they can mostly be kept in a byte each."""

    sides: np.ndarray
    middle: np.ndarray

    @classmethod
    def of(cls, values: np.ndarray) -> Self:
        middle = values[:, SPARE:-SPARE]
        fits = values.dtype.kind == "i" and middle.min() >= 0 and middle.max() <= 255
        sides = np.hstack([values[:, :SPARE], values[:, -SPARE:]])
        return cls(sides, middle.astype(np.uint8 if fits else np.float32))


def is_number(cell: str) -> bool:
    try:
        return cell.isascii() and "_" not in cell and abs(float(cell)) < 1e38
    except ValueError:
        return False


def natural_order(names: list[str]) -> list[int]:
    """The columns, with the pixels in the order of the numbers in their names, and any others before them."""
    pixels = _pixel_columns(names)
    in_order = sorted(
        pixels, key=lambda column: [int(part[:9]) for part in re.findall(r"[0-9]+", names[column])]
    )
    if in_order == list(range(pixels[0], pixels[-1] + 1)):
        return list(range(len(names)))
    return sorted(set(range(len(names))) - set(pixels)) + in_order


def note_columns(names: list[str], rows: list[list[str]]) -> list[int]:
    """Those that hold words, such as a file's name, and are neither a pixel nor the label."""
    others = set(range(len(names))) - set(_pixel_columns(names))
    wordy = [
        column
        for column in others
        if not any(is_number(cell) for row in rows for cell in row[column : column + 1])
    ]
    return [column for column in wordy if names[column].lower() not in LABEL_NAMES]


def _pixel_columns(names: list[str]) -> list[int]:
    """Their names differ only in their numbers."""
    kinds = [re.sub(r"[0-9]+", "0", name) for name in names]
    usual = statistics.mode(kinds)
    return [column for column, kind in enumerate(kinds) if kind == usual]


def pixels_and_labels(blocks: list[Block], header: list[str] | None, row_numbers: list[int]) -> Raw:
    width = blocks[0].middle.shape[1] + 2 * SPARE
    pixel_count = math.isqrt(width) ** 2
    if width - pixel_count > SPARE:
        raise DigitlabError(
            "Its rows have {count} values, which is not a square image and a label.", count=width
        )
    sides = np.concatenate([block.sides for block in blocks])
    names = [name.lower() for name in header[:width]] if header else None
    before, label = _layout(sides, names, width - pixel_count)
    labels = None if label is None else sides[:, label]
    if labels is not None and not (valid := labels == np.rint(labels)).all():
        row = int(valid.argmin())
        raise DigitlabError(
            "Row {row} has the label {label:g}, which is not a whole number.",
            row=row_numbers[row],
            label=labels[row],
        )

    left, right = sides[:, before:SPARE], sides[:, SPARE : 2 * SPARE - (width - pixel_count - before)]
    fits = all(np.isin(side, np.arange(256)).all() for side in (left, right))
    kind = np.result_type(np.uint8 if fits else np.float32, *{block.middle.dtype for block in blocks})
    pixels = np.empty((len(sides), pixel_count), kind)
    end = pixel_count - right.shape[1]
    pixels[:, : left.shape[1]], pixels[:, end:] = left, right
    np.concatenate([block.middle for block in blocks], out=pixels[:, left.shape[1] : end])
    return Raw(pixels, labels)


def _layout(sides: np.ndarray, names: list[str] | None, spare: int) -> tuple[int, int | None]:
    """How many columns precede the pixels, and which of `sides` is the label, counting from either end."""

    def is_index(column: int) -> bool:
        if names and names[column] in LABEL_NAMES:
            return False
        if names and INDEX_NAMES.fullmatch(names[column]):
            return True
        values = sides[:, column]
        return bool(values.max() >= FEWEST_NUMBERED and (np.diff(np.sort(values)) > 0).all())

    before = after = 0
    label = None
    for _ in range(spare):
        first, last = before, -1 - after
        named = [end for end in (first, last) if names and names[end] in LABEL_NAMES and label is None]
        if indexes := [end for end in (first, last) if is_index(end)]:
            column = indexes[0]
        elif label is None:
            column = label = named[0] if named else _label_end(sides, names, first, last)
        else:
            raise DigitlabError(
                "More than one column could be the label; name the right one “label” in a header."
            )
        before, after = (before + 1, after) if column == first else (before, after + 1)
    if label is None:
        ends = (before, -1 - after)
        if (names and LABEL_NAMES & {names[end] for end in ends}) or max(
            _likeness(sides, end) for end in ends
        ) > 0.6:
            raise DigitlabError("Beside the label, its rows are one value short of a square image.")
    return before, label


def _label_end(sides: np.ndarray, names: list[str] | None, first: int, last: int) -> int:
    if names:
        pixels = _pixel_columns(names)
        if len(unlike := [end for end in (first, last) if end % len(names) not in pixels]) == 1:
            return unlike[0]
    low, high = sorted((first, last), key=lambda end: _likeness(sides, end))
    if _likeness(sides, high) <= 3 * _likeness(sides, low):
        raise DigitlabError("The first or the last column could be the label; name it “label” in a header.")
    return high


def _likeness(sides: np.ndarray, column: int) -> float:
    """To a column of labels, rather than a corner pixel, which is paper in nearly every image."""
    values, inner = sides[:, column], sides[:, column + (1 if column >= 0 else -1)]
    return float(
        (np.isin(values, NUMBERS) & (values != np.median(inner)) & (inner == np.median(inner))).mean()
    )
