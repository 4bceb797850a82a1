"""What every file has in common: errors that name it, and writes that are all or nothing."""

import gzip
import json
import os
import sys
import time
import uuid
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from model.base.errors import DigitlabError, Message

if sys.platform != "win32":
    import fcntl

LARGEST_DOCUMENT = 2**24
UNFINISHED = ".digitlab-*.tmp"
SECONDS_TO_LOCK = 1  # a file that is younger may belong to a writer that has yet to lock it


class FileError(DigitlabError):
    """An error that already names its file."""


class DamagedError(FileError):
    pass


def file_error(path: Path | str, cause: Message) -> FileError:
    return FileError("{file}: {cause}", file=display_name(path), cause=cause)


def display_name(path: Path | str) -> str:
    name = path if isinstance(path, str) else path.name or str(path)
    return os.fsencode(name).decode(errors="replace")


@contextmanager
def naming_errors(path: Path | str) -> Iterator[None]:
    """Turns whatever goes wrong inside into one sentence that names the file."""
    try:
        yield
    except FileError:
        raise
    except DigitlabError as error:
        raise file_error(path, error.message) from error
    except FileNotFoundError as error:
        raise file_error(path, Message("There is no such file.")) from error
    except (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile) as error:
        raise file_error(path, Message("The file is cut short or damaged.")) from error
    except OSError as error:
        raise file_error(
            path, Message("It cannot be read ({reason}).", reason=error.strerror or error)
        ) from error


@contextmanager
def writing(path: Path) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` only once all of it is on the disk."""
    target = path.resolve()
    temporary = target.parent / UNFINISHED.replace("*", uuid.uuid4().hex)
    remove_unfinished(target.parent)
    try:
        file = temporary.open("xb")
        try:
            with file:
                _lock(file)
                yield file
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise file_error(
            path, Message("It cannot be written ({reason}).", reason=error.strerror or error)
        ) from error


def remove_unfinished(folder: Path, pattern: str = UNFINISHED) -> None:
    """Those that a killed writer left behind. A living one's is locked."""
    with suppress(OSError):
        for path in folder.glob(pattern):
            with suppress(OSError):
                with path.open("rb") as file:
                    is_abandoned = time.time() - path.stat().st_mtime > SECONDS_TO_LOCK and _lock(file)
                if is_abandoned:
                    path.unlink()


def _lock(file: IO[bytes]) -> bool:
    """False if another has it. Windows needs no lock, since it removes no file that is open."""
    if sys.platform != "win32":
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            return False
    return True


def check_version(path: Path, version: object, newest: int) -> None:
    if not isinstance(version, int) or version < 1:
        raise DigitlabError("The file has no valid format version.")
    if version > newest:
        raise FileError(
            "{file}: It was made by a newer Digitlab (format {version}); update Digitlab to open it.",
            file=display_name(path),
            version=version,
        )


def set_aside(path: Path) -> Message:
    """Move a file that cannot be used out of the way, where it can still be rescued, and say so."""
    kept = path.with_name(f"{path.name}.set-aside-{uuid.uuid4().hex[:8]}")
    with naming_errors(path):
        path.rename(kept)
    return Message("{file} could not be used, and has been kept as {kept}.", file=path.name, kept=kept)


def read_document(path: Path, newest: int) -> dict[str, Any]:
    """A small JSON file with a format version."""
    with naming_errors(path), path.open("rb") as file:
        try:
            document = json.loads(file.read(LARGEST_DOCUMENT))
            version = document.pop("version")
        except json.JSONDecodeError as error:
            raise DigitlabError(
                "The file is cut short or damaged, at line {line}.", line=error.lineno
            ) from None
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            raise EOFError from None
        check_version(path, version, newest)
        return dict(document)


def write_document(path: Path, version: int, document: dict[str, Any]) -> None:
    with writing(path) as file:
        text = json.dumps({"version": version} | document, indent=1, ensure_ascii=False)
        file.write(text.encode(errors="backslashreplace"))
