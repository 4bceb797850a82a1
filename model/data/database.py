"""The SQLite file behind the store, and what makes each of its versions from the one before.

SQLite makes each change atomic and durable, and lets several windows share the file.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from model.base.arrays import SIDE
from model.base.errors import Message
from model.base.files import DamagedError, check_version, file_error

MINE = "mine"
# An image's place. One whose adding was undone is withdrawn: unlike a removed one, it may be merged again.
TRAIN, TEST, REMOVED, WITHDRAWN = range(4)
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
    (
        "CREATE TABLE sets (id INTEGER PRIMARY KEY, name TEXT NOT NULL, place INTEGER NOT NULL)",
        "CREATE TABLE classes (id INTEGER PRIMARY KEY, set_id, name NOT NULL, place INTEGER NOT NULL)",
        "ALTER TABLE drawings ADD COLUMN set_id INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE drawings ADD COLUMN writer TEXT NOT NULL DEFAULT ''",
    ),
)
VERSION = len(MIGRATIONS)


@contextmanager
def transaction(path: Path, writes: bool = False) -> Iterator[sqlite3.Connection]:
    """A fresh connection for each serves any thread and holds no lock in between."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=10, isolation_level=None)) as database, database:
            database.execute("BEGIN IMMEDIATE" if writes or _version(database) < VERSION else "BEGIN")
            # Read again under the lock, since another window may have been migrating it.
            if version := abs(_version(database)):
                check_version(path, version, VERSION)
            for number in range(version, VERSION):
                for statement in MIGRATIONS[number]:
                    database.execute(statement)
                database.execute(f"PRAGMA user_version = {number + 1}")
            yield database
    except UnicodeDecodeError as error:
        raise damaged(path) from error
    except (sqlite3.Error, OSError) as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in (
            sqlite3.SQLITE_CORRUPT,
            sqlite3.SQLITE_NOTADB,
            sqlite3.SQLITE_ERROR,
        ):
            raise damaged(path) from error
        raise file_error(path, Message("It cannot be written ({reason}).", reason=error)) from error


def damaged(path: Path) -> DamagedError:
    return DamagedError("{file}: {cause}", file=path.name, cause=Message("The file is cut short or damaged."))


def _version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])
