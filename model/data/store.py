"""The user's own drawings and sets, and their edits to other sets."""

import os
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from model.base.arrays import SIDE, Pixels
from model.base.errors import DigitlabError
from model.base.names import Name, check_count, in_order, places
from model.data.database import MINE, REMOVED, TEST, TRAIN, WITHDRAWN, damaged, transaction
from model.data.dataset import NUMBERS, Dataset, Split
from model.features import BEST

MY_DIGITS = 0  # among the sets' ids
Field = Literal["label", "place", "name"]


class Source(NamedTuple):
    name: str  # a bundled set's, or a file's real path
    content: int | None = None  # a file's digest, by which it is known again after a move


# A row of these is never deleted: its place says that it is gone, so that Undo can bring it back.
OWN, SETS, CLASSES = Source(MINE), Source("sets"), Source("classes")
TABLES = {OWN: ("drawings", "origin"), SETS: ("sets", "id"), CLASSES: ("classes", "id")}


class Edit(NamedTuple):
    """One fact about one image, so that no edit can undo another that it has not seen."""

    source: Source
    key: int
    field: Field
    value: Name | None  # a class, or a place; None is as it came


@dataclass(frozen=True)
class Change:
    """Edits that have been made, and those that would take them back."""

    forward: Sequence[Edit]
    backward: Sequence[Edit]

    def __add__(self, later: "Change") -> "Change":
        return Change([*self.forward, *later.forward], [*later.backward, *self.backward])


class OwnSet(NamedTuple):
    id: int
    name: str
    classes: dict[int, Name]  # by id, in the order of their making. A drawing's label is the id.

    def id_of(self, name: Name) -> int:
        return next(key for key, own in self.classes.items() if own == name)


DIGITS_SET = OwnSet(MY_DIGITS, MINE, {digit: digit for digit in range(10)})


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path

    def check(self) -> None:
        with transaction(self.path) as database:
            if database.execute("PRAGMA integrity_check").fetchone() != ("ok",):
                raise damaged(self.path)

    def sets(self) -> dict[int, OwnSet]:
        with transaction(self.path) as database:
            return _sets(database)

    def mine(self, set_id: int = MY_DIGITS) -> Dataset:
        with transaction(self.path) as database:
            own = _set(database, set_id)
            query = "SELECT image, label, writer, origin, place FROM drawings WHERE set_id = ?"
            rows = [
                row
                for row in database.execute(f"{query} ORDER BY origin DESC", (set_id,))
                if row[1] in own.classes
            ]
        images = np.frombuffer(b"".join(row[0] for row in rows), np.uint8).reshape(-1, SIDE, SIDE)
        origins, where = np.array([row[3:] for row in rows], np.intp).reshape(-1, 2).T
        names = NUMBERS if set(own.classes.values()) <= set(NUMBERS) else in_order(own.classes.values())
        everything = Split(images, places([own.classes[row[1]] for row in rows], names), origins, names)
        writers = {origin: writer for _, _, writer, origin, place in rows if place in (TRAIN, TEST)}
        return Dataset(own.name, everything[where == TRAIN], everything[where == TEST], BEST, writers=writers)

    def add(
        self, drawings: Sequence[tuple[Pixels, Name, int]], set_id: int = MY_DIGITS, writer: str = ""
    ) -> Change:
        """Each is an image, its class and its place."""
        with transaction(self.path, writes=True) as database:
            return _add(database, drawings, _set(database, set_id), writer)

    def merge(self, datasets: Sequence[Dataset], set_id: int = MY_DIGITS) -> Change:
        """Add the images that have never been here, so that merging a set again does no harm.

        Each file is a writer. One that holds images of an earlier writer's is that writer's again.
        """
        with transaction(self.path, writes=True) as database:
            change, known = Change([], []), set(_set(database, set_id).classes.values())
            for name in in_order(name for each in datasets for name in (each.train + each.test).classes):
                if name not in known and set_id != MY_DIGITS:
                    change += _insert(database, CLASSES, set_id=set_id, name=name)
            check_count(len((own := _set(database, set_id)).classes))
            query = "SELECT image, writer, label FROM drawings WHERE set_id = ? AND place != ?"
            rows = database.execute(query, (set_id, WITHDRAWN))
            seen = {image: writer for image, writer, label in rows if label in own.classes}
            for dataset in datasets:
                parts = (dataset.train, TRAIN), (dataset.test, TEST if dataset.came_split else TRAIN)
                found: dict[bytes, tuple[Pixels, Name, int]] = {}
                for split, place in parts:
                    for image, label in zip(split.images, split.named.tolist(), strict=True):
                        found.setdefault(image.tobytes(), (image, label, place))
                writer = _writer(
                    dataset.name, {seen[each] for each in found if each in seen}, set(seen.values())
                )
                change += _add(
                    database, [new for each, new in found.items() if each not in seen], own, writer
                )
                seen = dict.fromkeys(found, writer) | seen
            return change

    def save_set(
        self, set_id: int | None, name: str, classes: Sequence[tuple[int | None, Name]]
    ) -> tuple[int, Change]:
        """Make or alter a set. A class without an id is new, and one that is not listed is deleted."""
        check_count(len(classes))
        if len({name for _, name in classes}) < len(classes):
            raise DigitlabError("Two classes have the same name.")
        with transaction(self.path, writes=True) as database:
            if set_id is None:
                change = _insert(database, SETS, name=name)
                set_id = change.forward[0].key
            else:
                gone = _set(database, set_id).classes.keys() - dict(classes).keys()
                edits = [
                    Edit(SETS, set_id, "name", name),
                    *(Edit(CLASSES, key, "place", REMOVED) for key in gone),
                ]
                change = _made(database, edits)
            for key, class_name in classes:
                if key is None:
                    change += _insert(database, CLASSES, set_id=set_id, name=class_name)
                else:
                    change += _made(database, [Edit(CLASSES, key, "name", class_name)])
            return set_id, change

    def change(self, edits: Sequence[Edit]) -> Change:
        with transaction(self.path, writes=True) as database:
            return _made(database, edits)

    def edits(self, source: Source) -> list[Edit]:
        """They follow a file that has changed in place, or that has moved unchanged."""
        name = os.fsencode(source.name)
        with transaction(self.path) as database:
            contents = dict(database.execute("SELECT DISTINCT source, content FROM edits").fetchall())
        moved = (
            old
            for old, content in contents.items()
            if source.content is not None and content == source.content and not os.path.lexists(old)
        )
        former = name if name in contents else next(moved, name)
        is_outdated = former != name or contents.get(name, source.content) != source.content
        with transaction(self.path, writes=is_outdated) as database:
            if is_outdated:
                update = "UPDATE OR IGNORE edits SET source = ?, content = ? WHERE source = ?"
                database.execute(update, (name, source.content, former))
            rows = database.execute("SELECT key, field, value FROM edits WHERE source = ?", (name,))
            return [Edit(source, *row) for row in rows]

    def has_version_1_edits(self) -> bool:
        with transaction(self.path) as database:
            return database.execute("SELECT 1 FROM entries").fetchone() is not None

    def adopt(self, name: str, translate: Callable[[int, int, int], Iterable[Edit]]) -> None:
        """Version 1 named an image by its number, so its edits carry over only with the set at hand."""
        with transaction(self.path, writes=True) as database:
            query = "SELECT origin, label, place FROM entries WHERE source = ?"
            for old in database.execute(query, (name,)).fetchall():
                for edit in translate(*old):
                    _make(database, edit)
            database.execute("DELETE FROM entries WHERE source = ?", (name,))


def _sets(database: sqlite3.Connection) -> dict[int, OwnSet]:
    sets = {
        key: OwnSet(key, name, {})
        for key, name in database.execute(f"SELECT id, name FROM sets WHERE place = {TRAIN}")
    }
    for key, set_id, name in database.execute(f"SELECT id, set_id, name FROM classes WHERE place = {TRAIN}"):
        if set_id in sets:
            sets[set_id].classes[key] = name
    return sets


def _set(database: sqlite3.Connection, set_id: int) -> OwnSet:
    if not (found := _sets(database).get(set_id) if set_id else DIGITS_SET):
        raise DigitlabError("That set has been deleted.")
    return found


def _writer(file: str, earlier: set[str], taken: set[str]) -> str:
    """Learners' files are often all called digits.npz."""
    stem = Path(file).stem
    if len(earlier) == 1 and (known := min(earlier)).startswith(stem):
        return known
    return next(name for n in count(1) if (name := f"{stem} ({n})" if n > 1 else stem) not in taken)


def _insert(database: sqlite3.Connection, source: Source, **values: object) -> Change:
    insert = (
        f"INSERT INTO {TABLES[source][0]} (place, {', '.join(values)}) VALUES ({TRAIN}{', ?' * len(values)})"
    )
    placing = Edit(source, database.execute(insert, tuple(values.values())).lastrowid or 0, "place", TRAIN)
    return Change([placing], [placing._replace(value=WITHDRAWN)])


def _add(
    database: sqlite3.Connection, drawings: Sequence[tuple[Pixels, Name, int]], own: OwnSet, writer: str
) -> Change:
    (last,) = database.execute("SELECT coalesce(min(origin), 0) FROM drawings").fetchone()
    if unknown := {name for _, name, _ in drawings} - set(own.classes.values()):
        raise DigitlabError("The set has no class called {name}.", name=unknown.pop())
    rows = [
        (last - number, own.id_of(name), place, image.tobytes(), own.id, writer)
        for number, (image, name, place) in enumerate(drawings, 1)
    ]
    database.executemany("INSERT INTO drawings VALUES (?, ?, ?, ?, ?, ?)", rows)
    placings = [Edit(OWN, origin, "place", place) for origin, _, place, *_ in rows]
    return Change(placings, [edit._replace(value=WITHDRAWN) for edit in placings])


def _made(database: sqlite3.Connection, edits: Sequence[Edit]) -> Change:
    return Change(edits, [_make(database, edit) for edit in edits])


def _make(database: sqlite3.Connection, edit: Edit) -> Edit:
    """Gives the edit that takes it back."""
    source, key, field, value = edit
    if source in TABLES:
        table, column = TABLES[source]
        before = database.execute(f"SELECT {field} FROM {table} WHERE {column} = ?", (key,)).fetchone()
        database.execute(f"UPDATE {table} SET {field} = ? WHERE {column} = ?", (value, key))
    else:
        which = os.fsencode(source.name), key, field
        fact = "FROM edits WHERE source = ? AND key = ? AND field = ?"
        before = database.execute(f"SELECT value {fact}", which).fetchone()
        database.execute(f"DELETE {fact}", which)
        if value is not None:
            insert = "INSERT INTO edits (source, key, field, content, value) VALUES (?, ?, ?, ?, ?)"
            database.execute(insert, (*which, source.content, value))
    return edit._replace(value=before[0] if before else None)
