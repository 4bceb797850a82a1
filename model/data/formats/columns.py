"""Which columns of a table are the pixels. Their names say so, or else the table's width and its two ends."""

import math
import re
import statistics
from typing import NamedTuple

import numpy as np

from model.base.arrays import Integers
from model.base.errors import DigitlabError, Message
from model.base.names import MOST_CLASSES
from model.data.formats.arrays import SMALLEST_SIDE, is_one_hot
from model.data.formats.label_columns import Column, labelled
from model.data.formats.naming import means_labels
from model.data.formats.raw import Contents, Raw

MOST_SPARE = 3  # columns beside the pixels of a table without names, apart from one-hot labels
CLEARLY = 3  # times as unlike a corner pixel
SMALLEST_SHADED = 7  # pixels a side; a table of fewer measurements only happens to be square


class Block(NamedTuple):
    """Some rows. The pixels can mostly be kept in a byte each."""

    pixels: np.ndarray
    others: dict[int, np.ndarray]


def not_images(features: int) -> DigitlabError:
    return DigitlabError(
        "It is a table of {count} features, not of square images. In Python, model.estimator takes those.",
        count=features,
    )


class Columns:
    """`pixels` are surely pixels, in their order. Without names, some of `others` will turn out to be."""

    def __init__(self, names: list[str], margin: int) -> None:
        self._names, self._margin = names, margin
        self._run = _pixels_by_name(names)
        self._spare = len(self._run) - math.isqrt(len(self._run)) ** 2
        self.pixels = self._run[self._spare : len(self._run) - self._spare]
        if not self.pixels:
            raise not_images(len(names) - 1)
        self.others = sorted(set(range(len(names))) - set(self.pixels))
        self.last_pixel = max(self._run)
        in_a_row = self.pixels == list(range(self.pixels[0], self.pixels[-1] + 1))
        self._taken = slice(self.pixels[0], self.pixels[-1] + 1) if in_a_row else self.pixels

    def block(self, values: np.ndarray, others: dict[int, list[str]]) -> Block:
        cells = {
            column: np.strings.strip(np.array([cell[:200] for cell in kept]))
            for column, kept in others.items()
        }
        return Block(_compact(values[:, self._taken]), cells)

    def contents(self, blocks: list[Block], rows: Integers, wish: str | None) -> Contents:
        columns = {
            index: Column(
                self._names[index],
                self._margin + index + 1,
                np.concatenate([block.others[index] for block in blocks]),
                rows,
            )
            for index in self.others
        }
        paper = float(np.median(blocks[0].pixels))
        before, doubt = self._columns_before([columns[index] for index in self._ends()], paper, wish)
        order = self._run[before : before + len(self._run) - self._spare]
        ends = {index: self._as_pixels(index, columns.pop(index)) for index in order if index in columns}
        kind = np.result_type(
            *{block.pixels.dtype for block in blocks}, *(end.dtype for end in ends.values())
        )
        pixels, start = np.empty((len(rows), len(order)), kind), self._spare - before
        np.concatenate([block.pixels for block in blocks], out=pixels[:, start : start + len(self.pixels)])
        for index, values in ends.items():
            pixels[:, order.index(index)] = values
        self._check_is_images(pixels, paper, bool(columns))

        def place(image: int, value: int) -> Message:
            return Message(
                "Row {row}, column {column}", row=rows[image], column=self._margin + order[value] + 1
            )

        side = math.isqrt(len(order))
        contents = labelled(Raw(pixels.reshape(-1, side, side), None, place=place), [*columns.values()], wish)
        if not doubt:
            return contents
        labelling = contents.labelling._replace(choices=doubt, is_open=wish is None, moves_pixels=True)
        return contents._replace(labelling=labelling)

    def not_a_number(self, row: int, column: int, cell: str) -> DigitlabError:
        return DigitlabError(
            "Row {row}, column {column} holds “{cell}”, which is not a number.",
            row=row,
            column=self._margin + column + 1,
            cell=cell[:20],
        )

    def _ends(self) -> list[int]:
        return self._run[: self._spare] + self._run[len(self._run) - self._spare :]

    def _columns_before(
        self, ends: list[Column], paper: float, wish: str | None
    ) -> tuple[int, tuple[str, ...]]:
        """How many spare columns precede the pixels; and, if in doubt, the two that could be the label."""
        spare, before, doubt = self._spare, 0, tuple[str, ...]()
        for others in range(min(MOST_SPARE, spare - 1)):
            for start, count in ((spare + others, others), (others, spare)):
                if is_one_hot(np.stack([end.numbers for end in ends[start : start + spare - others]], 1)):
                    return count, ()
        if spare > MOST_SPARE:
            raise not_images(len(self._names) - 1)
        for left in range(spare, 0, -1):
            first, last = ends[before], ends[spare + before + left - 1]
            odd_first, odd_last = (end.oddness(paper) for end in (first, last))
            is_first = odd_first >= odd_last
            if left == 1 and max(odd_first, odd_last) <= CLEARLY * min(odd_first, odd_last):
                doubt = first.title, last.title
            before += wish == first.title or (is_first and wish != last.title)
        return before, doubt

    def _as_pixels(self, index: int, column: Column) -> np.ndarray:
        if (is_bad := ~np.isfinite(column.numbers)).any():
            row = is_bad.argmax()
            raise self.not_a_number(column.rows[row], index, str(column.cells[row]))
        return _compact(column.numbers)

    def _check_is_images(self, pixels: np.ndarray, paper: float, has_others: bool) -> None:
        if pixels.shape[1] < SMALLEST_SHADED**2 and len(np.unique(pixels[:1000])) > 2:
            raise not_images(pixels.shape[1])
        # A corner pixel that is seldom paper, beside one that mostly is, is a label.
        for end, inner in () if has_others else ((0, 1), (-1, -2)):
            is_odd = np.isin(pixels[:, end], np.arange(MOST_CLASSES)) & (pixels[:, end] != paper)
            if means_labels(self._names[end]) or np.mean(is_odd & (pixels[:, inner] == paper)) > 0.6:
                raise DigitlabError("Beside the label, its rows are one value short of a square image.")


def _compact(values: np.ndarray) -> np.ndarray:
    fits = values.min() >= 0 and values.max() <= 255 and (values.dtype.kind == "i" or not (values % 1).any())
    return values.astype(np.uint8 if fits else np.float32)


def _pixels_by_name(names: list[str]) -> list[int]:
    """Those whose names differ only in their numbers. Unless they make a square, some are spare."""
    kinds = [re.sub(r"[0-9]+", "0", name) for name in names]
    usual = statistics.mode(kinds)
    columns = [column for column, kind in enumerate(kinds) if kind == usual]
    if len(columns) < max(SMALLEST_SIDE**2, len(names) / 2):
        return list(range(len(names)))
    numbers = {
        column: tuple(int(part[:9]) for part in re.findall("[0-9]+", names[column])) for column in columns
    }
    if usual and math.isqrt(len(columns)) ** 2 != len(columns):
        # pandas numbers the labels' columns from 0 again, so the pixels are the longest run that counts up.
        breaks = [at for at in range(1, len(columns)) if numbers[columns[at]] <= numbers[columns[at - 1]]]
        longest = max(np.split(np.array(columns), breaks), key=len).tolist()
        is_square = math.isqrt(len(longest)) ** 2 == len(longest) > len(columns) / 2
        return list(longest) if is_square else columns
    # A grid's names may give the column or the row first; in either order the file is left as it is.
    listed = list(numbers.values())
    in_order = listed == sorted(listed, key=lambda pair: pair[::-1])
    return columns if in_order or len(set(listed)) < len(listed) else sorted(columns, key=numbers.__getitem__)
