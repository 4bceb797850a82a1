"""CSV files: an image on each row."""

import io
import re
import statistics
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np

from model.base.errors import DigitlabError
from model.base.progress import Report
from model.data.formats.columns import Block, is_number, natural_order, note_columns, pixels_and_labels
from model.data.formats.raw import Raw, check_size
from model.data.formats.streams import opened

DELIMITERS = ("\t", ";", "|", ",", None)  # a comma comes late because it may be the decimal mark
FEWEST_CELLS = 16
LONGEST_LINE = 2**24
LINES_AT_ONCE = 250

Line = tuple[int, str]  # with its number in the file


def read(path: Path, report: Report) -> list[Raw]:
    with opened(path, report) as file:
        lines = _filled_lines(io.TextIOWrapper(file, encoding="utf-8-sig", errors="replace"))
        opening = list(islice(lines, 50))
        if any("\0" in text for _, text in opening):
            raise DigitlabError("This is not UTF-8 text; if it is a table, save it as CSV UTF-8.")
        table = _Table(opening)
        lines = chain(opening[table.first_row :], lines)
        blocks, numbers = [], []
        while block := list(islice(lines, LINES_AT_ONCE)):
            blocks.append(Block.of(table.parse(block)))
            numbers += [number for number, _ in block]
            check_size(len(numbers), len(numbers) * (table.width - 2))
    if not blocks:
        raise DigitlabError("It holds no images.")
    return [pixels_and_labels(blocks, table.header, numbers)]


def _filled_lines(file: io.TextIOWrapper) -> Iterator[Line]:
    for number, text in enumerate(iter(lambda: file.readline(LONGEST_LINE), ""), 1):
        if len(text) == LONGEST_LINE:
            raise DigitlabError("Row {row} is too long to be an image.", row=number)
        if text.lstrip(' \t\n,;|"'):
            yield number, text


class _Table:
    """The layout, as the first lines show it."""

    def __init__(self, opening: list[Line]) -> None:
        found = (
            mark for mark in DELIMITERS if any(len(text.split(mark)) >= FEWEST_CELLS for _, text in opening)
        )
        self._delimiter = next(found, ",")
        rows = [self._cells(text) for _, text in opening]
        # A title has few cells; a header has many, and they are words or count the columns.
        wide = [index for index, cells in enumerate(rows) if sum(map(bool, cells)) >= FEWEST_CELLS]
        numeric = [index for index in wide if not _is_header(rows[index])]
        if not numeric:
            raise DigitlabError("This is not a data set: no rows of pixel values were found in it.")
        self.first_row = numeric[0]
        above = [rows[index] for index in wide if index < self.first_row]
        self.header = above[-1] if above else None
        while self.first_row and self.first_row - 1 not in wide and _is_short_row(rows[self.first_row - 1]):
            self.first_row -= 1
        # Spreadsheets leave empty columns at the sides, and pandas an unnamed index.
        filled = [[column for column, cell in enumerate(rows[index]) if cell] for index in numeric]
        named = [column for column, name in enumerate(self.header or ()) if name]
        self._skip = min(columns[0] for columns in (*filled, named) if columns)
        self.width = max([statistics.median_high(columns[-1] for columns in filled), *named]) + 1 - self._skip
        self._notes: list[int] = []
        self._order: list[int] | slice = slice(None)
        if self.header:
            names = ([""] * (self.width + self._skip - len(self.header)) + self.header)[self._skip :][
                : self.width
            ]
            sample = [rows[index][self._skip :] for index in numeric]
            self._notes = note_columns(names, sample)
            self._order = [column for column in natural_order(names) if column not in self._notes]
            self.header = [names[column] for column in self._order]

    def parse(self, lines: list[Line]) -> np.ndarray:
        texts = [text for _, text in lines]
        values = self._load(texts, np.int32)
        if values is None:
            values = self._load([self._tidied(text) for text in texts], np.float32)
        if values is None or not np.isfinite(values).all():
            for line in lines:
                self._check(*line)
            raise DigitlabError("Row {row} or one soon after it cannot be read as numbers.", row=lines[0][0])
        return values[:, self._order]

    def _load(self, texts: list[str], kind: type) -> np.ndarray | None:
        skipped: Any = {column: lambda _: 0 for column in self._notes} or None
        try:
            values: np.ndarray = np.loadtxt(
                texts, kind, None, self._delimiter, skipped, ndmin=2, quotechar='"'
            )
        except ValueError:
            return None
        return values if values.shape == (len(texts), self.width) else None

    def _tidied(self, text: str) -> str:
        """With decimal points, and without quotes or the empty cells at the sides."""
        if self._delimiter != ",":
            text = text.replace(",", ".")
        elif '"' in text:
            text = re.sub(r'"[^"]*"', lambda quoted: quoted[0].replace(",", "."), text)
        *margin, rest = text.replace('"', "").split(self._delimiter, self._skip) or [""]
        rest = text if "".join(margin).strip() else rest
        rest = rest.rstrip(f"{self._delimiter or ''} \n")
        ends_in_notes = self.width - 1 in self._notes and len(rest.split(self._delimiter)) == self.width - 1
        return f"{rest}{self._delimiter or ' '}-" if ends_in_notes else rest

    def _cells(self, text: str) -> list[str]:
        if self._delimiter == ",":
            text = re.sub(r'"[^"]*"', lambda quoted: quoted[0].replace(",", "."), text)
        return [cell.strip().strip('"').strip().replace(",", ".") for cell in text.split(self._delimiter)]

    def _check(self, number: int, text: str) -> None:
        cells = self._cells(self._tidied(text))
        if len(cells) != self.width:
            raise DigitlabError(
                "Row {row} has {count} values, and should have {width}.",
                row=number,
                count=len(cells),
                width=self.width,
            )
        for column, cell in enumerate(cells, self._skip + 1):
            if column - self._skip - 1 not in self._notes and not is_number(cell):
                raise DigitlabError(
                    "Row {row}, column {column} holds “{cell}”, which is not a number.",
                    row=number,
                    column=column,
                    cell=cell[:20],
                )


def _is_header(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    numbers = [float(cell) for cell in filled if is_number(cell)]
    return len(numbers) < len(filled) / 2 or bool((np.diff(numbers[1:-1]) == 1).all())


def _is_short_row(cells: list[str]) -> bool:
    """Data that has lost most of its cells must not pass for a title."""
    return sum(map(is_number, cells)) > 1 and all(is_number(cell) for cell in cells if cell)
