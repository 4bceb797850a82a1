"""The user's own digits, and their edits to other sets, in an SQLite file.

SQLite makes each change atomic and durable, and lets several windows share the file.
"""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from model.base.arrays import SIDE, Pixels
from model.base.errors import Message
from model.base.files import DamagedError, check_version, file_error
from model.base.names import Name
from model.data.dataset import Dataset, Split
from model.features import BEST

MINE = "mine"
# An image's place. One whose adding was undone is withdrawn: unlike a removed one, it may be merged again.
TRAIN, TEST, REMOVED, WITHDRAWN = range(4)
# What makes each version of the file from the one before.
MIGRATIONS = (
    ("CREATE TABLE entries (source TEXT, origin INTEGER, label INTEGER, place INTEGER, image BLOB)",),
    (
        f"""CREATE TABLE drawings (
            origin INTEGER PRIMARY KEY,
            label NOT NULL,
            place INTEGER NOT NULL CHECK (place BETWEEN {TRAIN} AND {WITHDRAWN}),
            image BLOB NOT NULL CHECK (length(image) = {SIDE * SIDE})
        )""",
        f"INSERT INTO drawings SELECT origin, label, place, image FROM entries WHERE source = '{MINE}'",
        f"DELETE FROM entries WHERE source = '{MINE}'",
        """CREATE TABLE edits (
            source BLOB NOT NULL,
            content INTEGER,
            key INTEGER NOT NULL,
            field TEXT NOT NULL CHECK (field IN ('label', 'place')),
            value NOT NULL,
            PRIMARY KEY (source, key, field)
        )""",
    ),
)
VERSION = len(MIGRATIONS)

Field = Literal["label", "place"]


class Source(NamedTuple):
    name: str  # a bundled set's, or a file's real path
    content: int | None = None  # a file's digest, by which it is known again after a move


OWN = Source(MINE)


class Edit(NamedTuple):
    """One fact about one image, so that no edit can undo another that it has not seen."""

    source: Source
    key: int
    field: Field
    value: Name | None  # a class, or a place; None is as it came


class Change(NamedTuple):
    """Edits that have been made, and those that would take them back."""

    forward: Sequence[Edit]
    backward: Sequence[Edit]


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path

    def check(self) -> None:
        with self._connection() as database:
            if database.execute("PRAGMA integrity_check").fetchone() != ("ok",):
                raise self._damaged()

    def mine(self) -> Dataset:
        with self._connection() as database:
            query = "SELECT image, label, origin, place FROM drawings ORDER BY origin DESC"
            rows = database.execute(query).fetchall()
        images = np.frombuffer(b"".join(row[0] for row in rows), np.uint8).reshape(-1, SIDE, SIDE)
        origins, places = np.array([row[2:] for row in rows], np.intp).reshape(-1, 2).T
        everything = Split.of(images, [row[1] for row in rows], origins)
        return Dataset(MINE, everything[places == TRAIN], everything[places == TEST], BEST)

    def add(self, digits: Sequence[tuple[Pixels, Name, int]]) -> Change:
        """Each is an image, its label and its place."""
        with self._connection(writes=True) as database:
            return _add(database, digits)

    def merge(self, datasets: Sequence[Dataset]) -> Change:
        """Add the images that have never been here, so that merging a set again does no harm."""
        with self._connection(writes=True) as database:
            query = "SELECT image FROM drawings WHERE place != ?"
            seen, new = {image for (image,) in database.execute(query, (WITHDRAWN,))}, []
            for dataset in datasets:
                test_place = TEST if dataset.came_split else TRAIN
                for split, place in ((dataset.train, TRAIN), (dataset.test, test_place)):
                    for image, label in zip(split.images, split.named.tolist(), strict=True):
                        if (content := image.tobytes()) not in seen:
                            seen.add(content)
                            new.append((image, label, place))
            return _add(database, new)

    def change(self, edits: Sequence[Edit]) -> Change:
        with self._connection(writes=True) as database:
            return Change(edits, [_make(database, edit) for edit in edits])

    def edits(self, source: Source) -> list[Edit]:
        """They follow a file that has changed in place, or that has moved unchanged."""
        name = os.fsencode(source.name)
        with self._connection() as database:
            contents = dict(database.execute("SELECT DISTINCT source, content FROM edits").fetchall())
        moved = (
            old
            for old, content in contents.items()
            if source.content is not None and content == source.content and not os.path.lexists(old)
        )
        former = name if name in contents else next(moved, name)
        is_outdated = former != name or contents.get(name, source.content) != source.content
        with self._connection(writes=is_outdated) as database:
            if is_outdated:
                update = "UPDATE OR IGNORE edits SET source = ?, content = ? WHERE source = ?"
                database.execute(update, (name, source.content, former))
            rows = database.execute("SELECT key, field, value FROM edits WHERE source = ?", (name,))
            return [Edit(source, *row) for row in rows]

    def has_version_1_edits(self) -> bool:
        with self._connection() as database:
            return database.execute("SELECT 1 FROM entries").fetchone() is not None

    def adopt(self, name: str, translate: Callable[[int, int, int], Iterable[Edit]]) -> None:
        """Version 1 named an image by its number, so its edits carry over only with the set at hand."""
        with self._connection(writes=True) as database:
            query = "SELECT origin, label, place FROM entries WHERE source = ?"
            for old in database.execute(query, (name,)).fetchall():
                for edit in translate(*old):
                    _make(database, edit)
            database.execute("DELETE FROM entries WHERE source = ?", (name,))

    @contextmanager
    def _connection(self, writes: bool = False) -> Iterator[sqlite3.Connection]:
        """One transaction. A fresh connection for each serves any thread and holds no lock in between."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=10, isolation_level=None)) as database, database:
                database.execute("BEGIN IMMEDIATE" if writes or _version(database) < VERSION else "BEGIN")
                # Read again under the lock, since another window may have been migrating it.
                if version := abs(_version(database)):
                    check_version(self.path, version, VERSION)
                for number in range(version, VERSION):
                    for statement in MIGRATIONS[number]:
                        database.execute(statement)
                    database.execute(f"PRAGMA user_version = {number + 1}")
                yield database
        except UnicodeDecodeError as error:
            raise self._damaged() from error
        except (sqlite3.Error, OSError) as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in (
                sqlite3.SQLITE_CORRUPT,
                sqlite3.SQLITE_NOTADB,
                sqlite3.SQLITE_ERROR,
            ):
                raise self._damaged() from error
            raise file_error(self.path, Message("It cannot be written ({reason}).", reason=error)) from error

    def _damaged(self) -> DamagedError:
        return DamagedError(
            "{file}: {cause}", file=self.path.name, cause=Message("The file is cut short or damaged.")
        )


def _version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _add(database: sqlite3.Connection, digits: Sequence[tuple[Pixels, Name, int]]) -> Change:
    (last,) = database.execute("SELECT coalesce(min(origin), 0) FROM drawings").fetchone()
    rows = [
        (last - number, label, place, image.tobytes())
        for number, (image, label, place) in enumerate(digits, 1)
    ]
    database.executemany("INSERT INTO drawings VALUES (?, ?, ?, ?)", rows)
    placings = [Edit(OWN, origin, "place", place) for origin, _, place, _ in rows]
    return Change(placings, [edit._replace(value=WITHDRAWN) for edit in placings])


def _make(database: sqlite3.Connection, edit: Edit) -> Edit:
    """Gives the edit that takes it back."""
    source, key, field, value = edit
    if source == OWN:
        before = database.execute(f"SELECT {field} FROM drawings WHERE origin = ?", (key,)).fetchone()
        database.execute(f"UPDATE drawings SET {field} = ? WHERE origin = ?", (value, key))
    else:
        which = os.fsencode(source.name), key, field
        fact = "FROM edits WHERE source = ? AND key = ? AND field = ?"
        before = database.execute(f"SELECT value {fact}", which).fetchone()
        database.execute(f"DELETE {fact}", which)
        if value is not None:
            insert = "INSERT INTO edits (source, key, field, content, value) VALUES (?, ?, ?, ?, ?)"
            database.execute(insert, (*which, source.content, value))
    return edit._replace(value=before[0] if before else None)
