"""IDX, the format of MNIST's and EMNIST's original files: images in one file, labels in another."""

import math
import re
from pathlib import Path

import numpy as np

from model.base.errors import DigitlabError
from model.base.files import naming_errors
from model.base.progress import Report
from model.data.formats.raw import Raw, check_size
from model.data.formats.streams import CHUNK, opened

TYPES = {0x08: "u1", 0x09: "i1", 0x0B: ">i2", 0x0C: ">i4", 0x0D: ">f4", 0x0E: ">f8"}


def is_idx(start: bytes) -> bool:
    return len(start) >= 4 and start[:2] == b"\0\0" and start[2] in TYPES and 1 <= start[3] <= 4


def read(path: Path, report: Report) -> list[Raw]:
    """Either file of the pair will do."""
    own = _array(path, report)
    holds_labels = own.ndim == 1
    partner = _partner(path, holds_labels)
    if partner is None:
        if holds_labels:
            raise DigitlabError("These are labels, and their images file is not beside them.")
        return [Raw(own, None)]
    with naming_errors(partner):
        other = _array(partner, report)
    return [Raw(other, own) if holds_labels else Raw(own, other)]


def _partner(path: Path, holds_labels: bool) -> Path | None:
    def likeness(name: str) -> str:
        return re.sub(r"idx\d?|ubyte|\.gz$|[^a-z0-9]", "", name.lower())

    own, other = ("label", "image") if holds_labels else ("image", "label")
    wanted = likeness(path.name).replace(own, other)
    beside = (file for file in path.parent.iterdir() if file != path and own in path.name.lower())
    return min((file for file in beside if likeness(file.name) == wanted and file.is_file()), default=None)


def _array(path: Path, report: Report) -> np.ndarray:
    with opened(path, report) as file:
        start = file.read(4)
        if not is_idx(start):
            raise DigitlabError("This is not an IDX file.")
        sizes = file.read(4 * start[3])
        if len(sizes) < 4 * start[3]:
            raise EOFError
        shape, kind = np.frombuffer(sizes, ">u4").tolist(), np.dtype(TYPES[start[2]])
        check_size(max(shape), math.prod(shape))
        # Piece by piece, so that only what the file really holds takes memory.
        expected, body = math.prod(shape) * kind.itemsize, bytearray()
        while len(body) <= expected and (piece := file.read(CHUNK)):
            body += piece
        if len(body) != expected:
            raise EOFError
    return np.frombuffer(body, kind).reshape(shape)
