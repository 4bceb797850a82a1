"""Files of one array each: NumPy's .npy, and IDX, the format of MNIST. The labels are in the file beside."""

import math
from pathlib import Path

import numpy as np

from model.base.archives import array_header
from model.base.errors import DigitlabError
from model.base.files import naming_errors
from model.base.progress import Report, silent
from model.data.formats.arrays import paired
from model.data.formats.naming import plain_name
from model.data.formats.raw import Contents, Request, check_shape
from model.data.formats.streams import CHUNK, opened, partners_of

IDX_TYPES = {0x08: "u1", 0x09: "i1", 0x0B: ">i2", 0x0C: ">i4", 0x0D: ">f4", 0x0E: ">f8"}


def is_array(start: bytes) -> bool:
    is_idx = len(start) >= 4 and start[:2] == b"\0\0" and start[2] in IDX_TYPES and 1 <= start[3] <= 4
    return is_idx or start.startswith(b"\x93NUMPY")


def holds_array(path: Path) -> bool:
    with naming_errors(path), opened(path, silent) as file:
        return is_array(file.read(8))


def read(path: Path, request: Request) -> Contents:
    """Either file of the pair will do."""
    own = _array(path, request.report)
    partners = [file for file in partners_of(path) if holds_array(file)][:1]
    if own.ndim == 1 and not partners:
        raise DigitlabError("These are labels, and their images file is not beside them.")
    return paired({plain_name(path.name): own} | _arrays(partners, request.report), request.labels)


def read_all(paths: list[Path], request: Request) -> Contents:
    return paired(_arrays(paths, request.report), request.labels)


def _arrays(paths: list[Path], report: Report) -> dict[str, np.ndarray]:
    """A file and its gzipped copy are one array."""
    arrays = {}
    for name, path in {plain_name(path.name): path for path in paths}.items():
        with naming_errors(path):
            arrays[name] = _array(path, report)
    return arrays


def _array(path: Path, report: Report) -> np.ndarray:
    with opened(path, report) as file:
        if file.peek(1).startswith(b"\x93"):
            shape, is_fortran, kind = array_header(file, path.name)
        else:
            _, _, code, axes = file.read(4)
            if len(sizes := file.read(4 * axes)) < 4 * axes:
                raise EOFError
            shape, is_fortran, kind = (
                tuple(np.frombuffer(sizes, ">u4").tolist()),
                False,
                np.dtype(IDX_TYPES[code]),
            )
        check_shape(shape)
        # Piece by piece, so that only what the file really holds takes memory.
        expected, body = math.prod(shape) * kind.itemsize, bytearray()
        while len(body) <= expected and (piece := file.read(CHUNK)):
            body += piece
        if len(body) != expected or not expected:
            raise EOFError
    return np.frombuffer(body, kind).reshape(shape, order="F" if is_fortran else "C")
