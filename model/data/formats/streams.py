"""Reading a file's bytes, gzipped or not, with progress and within the limit."""

import gzip
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from model.base.errors import DigitlabError, Message
from model.base.progress import Report
from model.data.formats.naming import plain_name, stem_of_pair

MOST_BYTES = 8 * 2**30
CHUNK = 2**20
READING = Message("Reading")


@contextmanager
def opened(path: Path, report: Report) -> Iterator[io.BufferedReader]:
    size = path.stat().st_size
    check_bytes(size)
    with path.open("rb") as file:
        source = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
        yield io.BufferedReader(_Watched(source, lambda: report(READING, file.tell() / max(size, 1))), CHUNK)


def partners_of(path: Path) -> list[Path]:
    """The files beside it whose names differ from its own only as those of images and labels do."""
    stem, own = stem_of_pair(path.name), plain_name(path.name)
    beside = (file for file in path.parent.iterdir() if plain_name(file.name) != own)
    return sorted(file for file in beside if stem_of_pair(file.name) == stem and file.is_file())


def check_bytes(count: int) -> None:
    if count > MOST_BYTES:
        raise DigitlabError("It holds more than {limit} GB.", limit=MOST_BYTES // 2**30)


class _Watched(io.RawIOBase):
    def __init__(self, source: io.BufferedIOBase, on_read: Callable[[], None]) -> None:
        self._source, self._on_read, self._count = source, on_read, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._source.readinto(memoryview(buffer)[:CHUNK])
        self._count += count
        check_bytes(self._count)
        self._on_read()
        return count
