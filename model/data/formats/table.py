"""Tables as text, with an image on each row: finding the header and the rows, and parsing the cells."""

import io
import re
import statistics
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np

from model.base.errors import DigitlabError, Message
from model.base.files import naming_errors
from model.data.formats.columns import Block, Columns, not_images
from model.data.formats.label_columns import is_number
from model.data.formats.naming import means_labels, words_of
from model.data.formats.raw import Contents, Request, check_size
from model.data.formats.streams import opened, partners_of

DELIMITERS = ("\t", ";", "|", ",", None)  # a comma comes late because it may be the decimal mark
FEWEST_CELLS = 16
LONGEST_LINE = 2**24
OPENING_LINES, LINES_AT_ONCE = 50, 250

Line = tuple[int, str]  # with its number in the file


def read(path: Path, request: Request) -> Contents:
    contents = from_lines(_lines_of(path, request), request.labels)
    partners = [file for file in partners_of(path) if _holds_labels(file)]
    if partners and len(contents.parts) == 1 and contents.parts[0].labels is None:
        with naming_errors(partners[0]):
            cells = [text.strip().rpartition(",")[2] for _, text in _filled(_lines_of(partners[0], request))]
        has_header = len(cells) == len(contents.parts[0].images) + 1
        return contents._replace(parts=[contents.parts[0]._replace(labels=np.array(cells[has_header:]))])
    return contents


def from_lines(texts: Iterable[str], wish: str | None) -> Contents:
    lines = _filled(texts)
    opening = list(islice(lines, OPENING_LINES))
    if any("\0" in text for _, text in opening):
        raise DigitlabError("This is not UTF-8 text; if it is a table, save it as CSV UTF-8.")
    table = _Table(opening)
    lines = chain(opening[table.first_row :], lines)
    blocks, numbers = [], []
    while block := list(islice(lines, LINES_AT_ONCE)):
        blocks.append(table.parse(block))
        numbers += [number for number, _ in block]
        check_size(len(numbers), len(numbers) * len(table.columns.pixels))
    contents = table.columns.contents(blocks, np.array(numbers), wish)
    if titles := table.first_row - table.has_header:
        note = Message("Rows not used, above the table: {count:,}.", count=titles)
        return contents._replace(notes=(note, *contents.notes))
    return contents


def _holds_labels(path: Path) -> bool:
    return path.suffix.lower() in (".csv", ".txt") and any(map(means_labels, words_of(path.stem)))


def _lines_of(path: Path, request: Request) -> Iterator[str]:
    with opened(path, request.report) as file:
        text = io.TextIOWrapper(file, encoding="utf-8-sig", errors="replace")
        yield from iter(lambda: text.readline(LONGEST_LINE), "")


def _filled(texts: Iterable[str]) -> Iterator[Line]:
    for number, text in enumerate(texts, 1):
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
            last = re.split(r"[,;|\s]+", opening[-1][1].strip()) if opening else []
            if 2 <= len(last) < FEWEST_CELLS and sum(map(is_number, last)) >= max(2, len(last) / 2):
                raise not_images(len(last) - 1)
            raise DigitlabError("This is not a data set: no rows of pixel values were found in it.")
        self.first_row = numeric[0]
        header = next((rows[index] for index in wide[::-1] if index < self.first_row), [])
        self.has_header = bool(header)
        while self.first_row and self.first_row - 1 not in wide and _is_short_row(rows[self.first_row - 1]):
            self.first_row -= 1
        # Spreadsheets leave empty columns at the sides, and R leaves its row names out of the header.
        filled = [[column for column, cell in enumerate(rows[index]) if cell] for index in numeric]
        named = [column for column, name in enumerate(header) if name]
        self._skip = min(columns[0] for columns in (*filled, named) if columns)
        self._width = (
            max([statistics.median_high(columns[-1] for columns in filled), *named]) + 1 - self._skip
        )
        names = ([""] * (self._width + self._skip - len(header)) + header)[self._skip :][: self._width]
        self.columns = Columns(names, self._skip)

    def parse(self, lines: list[Line]) -> Block:
        texts = [text for _, text in lines]
        block = self._load(texts, np.int32) or self._load([self._tidied(text) for text in texts], np.float32)
        if not block:
            for line in lines:
                self._check(*line)
            raise DigitlabError("Row {row} or one soon after it cannot be read as numbers.", row=lines[0][0])
        return block

    def _load(self, texts: list[str], kind: type) -> Block | None:
        """The pixels as numbers, and the other cells as they are written."""
        others: dict[int, list[str]] = {column: [] for column in self.columns.others}
        keepers: Any = {
            column: lambda cell, kept=kept: kept.append(cell) or 0 for column, kept in others.items()
        }
        try:
            values: np.ndarray = np.loadtxt(
                texts, kind, None, self._delimiter, keepers, ndmin=2, quotechar='"'
            )
        except ValueError:
            return None
        if values.shape != (len(texts), self._width) or not np.isfinite(values).all():
            return None
        return self.columns.block(values, others)

    def _tidied(self, text: str) -> str:
        """With decimal points, and without quotes or the empty cells at the sides."""
        if self._delimiter != ",":
            text = re.sub(r",(?=\d)", ".", text) if '"' in text else text.replace(",", ".")
        text = re.sub(r'"[^"]*"', self._unquoted, text) if '"' in text else text
        *margin, rest = text.split(self._delimiter, self._skip) or [""]
        rest = (text if "".join(margin).strip() else rest).rstrip(f"{self._delimiter or ''} \n")
        if self._delimiter and (last := rest.count(self._delimiter)) >= self.columns.last_pixel:
            rest += self._delimiter * (self._width - 1 - last)
        return rest

    def _unquoted(self, quoted: re.Match[str]) -> str:
        return quoted[0][1:-1].replace(self._delimiter or " ", "." if self._delimiter == "," else "_")

    def _cells(self, text: str) -> list[str]:
        cells = re.sub(r'"[^"]*"', self._unquoted, text).split(self._delimiter)
        return [cell.strip().replace(",", ".") for cell in cells]

    def _check(self, number: int, text: str) -> None:
        cells = self._cells(self._tidied(text))
        if len(cells) != self._width:
            raise DigitlabError(
                "Row {row} has {count} values, and should have {width}.",
                row=number,
                count=len(cells),
                width=self._width,
            )
        for column in sorted(self.columns.pixels):
            if not is_number(cells[column]):
                raise self.columns.not_a_number(number, column, cells[column])


def _is_header(cells: list[str]) -> bool:
    """Words, or numbers that count up."""
    filled = [cell for cell in cells if cell]
    numbers = [float(cell) for cell in filled if is_number(cell)]
    return len(numbers) < len(filled) / 2 or bool(np.mean(np.diff(numbers) == 1) > 0.8)


def _is_short_row(cells: list[str]) -> bool:
    """Data that has lost most of its cells must not pass for a title."""
    return sum(map(is_number, cells)) > 1 and all(is_number(cell) for cell in cells if cell)
