"""The user's own digits, and their edits to other sets, in an SQLite file.

SQLite makes each change atomic and durable, and lets several windows share the file.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np

from model.arrays import SIDE, Pixels
from model.data.dataset import Dataset, Split
from model.errors import Message
from model.files import DamagedError, check_version, file_error

VERSION = 1
MINE = "mine"
TRAIN, TEST, REMOVED = range(3)
SCHEMA = f"""
CREATE TABLE IF NOT EXISTS entries (
    source TEXT NOT NULL,
    origin INTEGER NOT NULL,
    label INTEGER NOT NULL CHECK (label BETWEEN 0 AND 9),
    place INTEGER NOT NULL CHECK (place BETWEEN {TRAIN} AND {REMOVED}),
    image BLOB CHECK (source != '{MINE}' OR length(image) IS {SIDE * SIDE}),
    PRIMARY KEY (source, origin)
)"""


class Entry(NamedTuple):
    """What the user has said of one image. Their own have negative origins; another set's count from 0."""

    source: str
    origin: int
    label: int
    place: int


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path

    def check(self) -> None:
        with self._connection() as database:
            if database.execute("PRAGMA integrity_check").fetchone() != ("ok",):
                raise self._damaged()

    def add(self, digits: Sequence[tuple[Pixels, int, int]]) -> list[Entry]:
        """Each is an image, its label and its place."""
        with self._connection(writes=True) as database:
            (last,) = database.execute("SELECT min(origin) FROM entries WHERE source = ?", (MINE,)).fetchone()
            rows = [
                (Entry(MINE, (last or 0) - number, label, place), image.tobytes())
                for number, (image, label, place) in enumerate(digits, 1)
            ]
            database.executemany(
                "INSERT INTO entries VALUES (?, ?, ?, ?, ?)", ((*entry, image) for entry, image in rows)
            )
        return [entry for entry, _ in rows]

    def merge(self, datasets: Sequence[Dataset]) -> list[Entry]:
        """Add the images that are not here yet, so that merging a set twice does no harm."""
        mine = self.mine()
        seen = {image.tobytes() for image in (mine.train + mine.test).images}
        new = []
        for dataset in datasets:
            for split, place in (
                (dataset.train, TRAIN),
                (dataset.test, TEST if dataset.came_split else TRAIN),
            ):
                for image, label in zip(split.images, split.labels.tolist(), strict=True):
                    if (content := image.tobytes()) not in seen:
                        seen.add(content)
                        new.append((image, label, place))
        return self.add(new)

    def put(self, entries: Sequence[Entry]) -> None:
        with self._connection(writes=True) as database:
            for entry in entries:
                change = "UPDATE entries SET label = ?3, place = ?4 WHERE source = ?1 AND origin = ?2"
                if not database.execute(change, entry).rowcount and entry.source != MINE:
                    database.execute("INSERT INTO entries VALUES (?, ?, ?, ?, NULL)", entry)

    def edits(self, source: str) -> list[Entry]:
        with self._connection() as database:
            rows = database.execute(
                "SELECT source, origin, label, place FROM entries WHERE source = ?", (source,)
            )
            return [Entry(*row) for row in rows]

    def mine(self) -> Dataset:
        query = "SELECT image, label, origin, place FROM entries WHERE source = ? ORDER BY origin DESC"
        with self._connection() as database:
            rows = database.execute(query, (MINE,)).fetchall()
        images = np.frombuffer(b"".join(row[0] for row in rows), np.uint8).reshape(-1, SIDE, SIDE)
        labels, origins, places = np.array([row[1:] for row in rows], np.intp).reshape(-1, 3).T
        everything = Split(images, labels, origins)
        return Dataset(MINE, everything[places == TRAIN], everything[places == TEST], "directions")

    @contextmanager
    def _connection(self, writes: bool = False) -> Iterator[sqlite3.Connection]:
        """One transaction. A fresh connection for each serves any thread and holds no lock in between."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=10, isolation_level=None)) as database, database:
                (version,) = database.execute("PRAGMA user_version").fetchone()
                database.execute("BEGIN IMMEDIATE" if writes or not version else "BEGIN")
                if version:
                    check_version(self.path, abs(version), VERSION)
                else:
                    database.execute(SCHEMA)
                    database.execute(f"PRAGMA user_version = {VERSION}")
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
