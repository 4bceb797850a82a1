"""What the columns beside a table's pixels are: the label, the split, or something to name in a note."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np

from model.base.arrays import Flags, Integers
from model.base.errors import DigitlabError, Message
from model.base.names import MOST_CLASSES, name_of
from model.data.formats.arrays import is_one_hot
from model.data.formats.naming import Role, means_labels, roles_in
from model.data.formats.raw import Contents, Labelling, Raw, listed, parted

MOST_ONE_OF_EACH = 10  # so few rows may be one of each class, and only look numbered
INDEX_NAMES = re.compile(
    r"#|(image|row)?[ _]?(id|index|no\.?|number)|row|unnamed: \d+|file.*|path", re.IGNORECASE
)
MISSING = ("", "?", "na", "n/a", "nan", "null", "none", "#n/a")


def is_number(cell: str) -> bool:
    try:
        return cell.isascii() and "_" not in cell and abs(float(cell)) < 1e38
    except ValueError:
        return False


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    number: int  # in the file, from 1
    cells: np.ndarray  # as they are written
    rows: Integers  # their numbers in the file

    @property
    def title(self) -> str:
        return self.name if self.name and not is_number(self.name) else str(self.number)

    @cached_property
    def distinct(self) -> tuple[list[str], Integers]:
        """Its different cells, and which of them each row has."""
        cells, which = np.unique(self.cells, return_inverse=True)
        return cells.tolist(), which

    @cached_property
    def numbers(self) -> np.ndarray:
        cells, which = self.distinct
        return np.array([float(cell) if is_number(cell) else np.nan for cell in cells])[which]

    @cached_property
    def is_unfit(self) -> Flags:
        """Which cells can be no label."""
        cells, which = self.distinct
        is_missing = np.array([cell.lower() in MISSING for cell in cells])[which]
        return np.asarray(is_missing | (self.numbers % 1 > 0))

    @property
    def is_index(self) -> bool:
        is_named_so = INDEX_NAMES.fullmatch(self.name) or len(self.cells) > MOST_ONE_OF_EACH
        return bool(is_named_so) and len(self.distinct[0]) == len(self.cells) and not self.is_unfit.any()

    @property
    def roles(self) -> list[Role] | None:
        return roles_in(self.name, self.distinct[0])

    def oddness(self, paper: float) -> float:
        """How unlike it is to a corner pixel, which is paper in nearly every image."""
        if means_labels(self.name):
            return np.inf
        is_shaded = len(self.distinct[0]) > MOST_CLASSES and not self.is_index
        return 0 if is_shaded else float(np.mean(~self.is_unfit & (self.numbers != paper)))

    def as_labels(self) -> np.ndarray:
        cells, which = self.distinct
        is_word, is_bad = np.isnan(self.numbers), self.is_unfit
        if is_word.sum() == 1 < len(which) / MOST_ONE_OF_EACH:  # a slip of the finger among numbers
            is_bad = is_bad | is_word
        if is_bad.any():
            raise DigitlabError(
                "Row {row}, column {column} holds “{cell}”, which is not a label like the others.",
                row=self.rows[is_bad.argmax()],
                column=self.number,
                cell=str(self.cells[is_bad.argmax()])[:20],
            )
        return np.array([str(name_of(float(cell) if is_number(cell) else cell)) for cell in cells])[which]


def labelled(raw: Raw, columns: list[Column], wish: str | None) -> Contents:
    split = next((each for each in columns if each.roles), None)
    groups = {group[0].title + "…" * (len(group) > 1): group for group in _grouped(columns, split)}
    possible = [title for title, group in groups.items() if len(group) > 1 or group[0].is_unfit.mean() < 0.5]
    named = [title for title, group in groups.items() if means_labels(group[0].name)]
    unnumbered = [title for title in possible if len(groups[title]) > 1 or not groups[title][0].is_index]
    varied = [title for title in unnumbered if 1 < len(groups[title][0].distinct[0]) <= MOST_CLASSES]
    labelling = Labelling.among(dict.fromkeys(named + possible), named or varied or unnumbered, wish)
    used = groups[labelling.chosen] if labelling.chosen else []
    if used:
        raw = raw._replace(labels=used[0].as_labels() if len(used) == 1 else _from_one_hot(used))
    unused = [column.title for column in columns if column not in (*used, split)]
    note = Message("Columns not used ({count:,}): {names}.", count=len(unused), names=listed(unused))
    parts = parted(raw, split.roles, split.distinct[1]) if split and split.roles else [raw]
    return Contents(parts, (note,) if unused else (), labelling)


def _grouped(columns: list[Column], split: Column | None) -> list[list[Column]]:
    """Each alone, but for one-hot columns."""
    groups = []
    rest = (column for column in columns if column is not split)
    for is_binary, alike in groupby(rest, lambda column: bool(np.isin(column.numbers, (0, 1)).all())):
        run = list(alike)
        table = np.stack([column.numbers for column in run], 1)
        is_group = is_binary and len(run) > 1 and (is_one_hot(table) or np.mean(table.sum(1) == 1) > 0.9)
        groups += [run] if is_group else [[column] for column in run]
    return groups


def _from_one_hot(group: list[Column]) -> np.ndarray:
    """The classes are what the columns' names end in, as label_cat does, or else their places."""
    table = np.stack([column.numbers for column in group], 1)
    if (is_bad := table.sum(1) != 1).any():
        raise DigitlabError("Row {row} does not mark exactly one class.", row=group[0].rows[is_bad.argmax()])
    names = [column.name.rpartition("_")[2] for column in group]
    names = [re.sub(r"^\D+(?=\d+$)|\.1$", "", name) for name in names]
    is_counted = all(name.isdecimal() for name in names) and int(names[0][:9]) > MOST_CLASSES
    is_named = all(names) and len(set(names)) == len(names) and not is_counted
    return np.asarray(np.array(names if is_named else range(len(group)))[table.argmax(1)])
