"""OpenCV's XML, YAML and JSON files of matrices."""

import io
import math
import re
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from model.base.errors import DigitlabError
from model.data.formats.arrays import paired
from model.data.formats.raw import Contents, Request, check_size
from model.data.formats.streams import CHUNK, opened

DEEPEST = 50
MOST_LISTED = 20_000  # labels in a plain list; OpenCV walks it from its start for each


def read(path: Path, request: Request) -> Contents:
    with opened(path, request.report) as file:
        source = io.TextIOWrapper(file, encoding="utf-8-sig", errors="replace")
        text = "".join([*_unless_deep(iter(lambda: source.read(CHUNK), "")), "\n"])
    # From memory, because FileStorage crashes on some file names.
    storage = cv2.FileStorage()
    try:
        storage.open(text.lstrip(), cv2.FILE_STORAGE_READ | cv2.FILE_STORAGE_MEMORY)
        names = storage.root().keys()
        arrays = {name: _matrix(storage.getNode(name), name) for name in names}
    except (cv2.error, UnicodeDecodeError):
        raise _not_whole() from None
    if len(arrays) < len(names):
        raise DigitlabError("Two of its matrices have the same name.")
    return paired(arrays, request.labels)


def _matrix(node: cv2.FileNode, name: str) -> np.ndarray:
    if node.isSeq() and node.size() <= MOST_LISTED:
        cells = [node.at(index) for index in range(node.size())]
        return np.array([cell.string() if cell.isString() else cell.real() for cell in cells])
    if not node.isMap() or node.getNode("data").empty():
        return np.empty(())
    # OpenCV takes the memory that a matrix claims before it looks at what the file holds.
    sizes = node.getNode("sizes")
    extents = [sizes.at(axis) if sizes.isSeq() else sizes for axis in range(min(sizes.size(), 5))]
    shape = [extent.real() for extent in extents or map(node.getNode, ("rows", "cols"))]
    check_size(max(shape), math.prod(shape))
    kind = re.fullmatch(r"([1-4]?)[a-zA-Z]", node.getNode("dt").string())
    if not kind or min(shape) < 1 or math.prod(shape) * int(kind[1] or 1) != node.getNode("data").size():
        raise DigitlabError("The matrix {name} does not hold the numbers that its size promises.", name=name)
    return np.asarray(node.mat())


def _unless_deep(pieces: Iterator[str]) -> Iterator[str]:
    """OpenCV overflows its stack on deep nesting, which no data file has."""
    depth = 0
    for piece in pieces:
        if any(bracket in piece for bracket in "<[]{}"):
            for bracket in re.findall(r"</|<(?=\w)|[\[\]{}]", piece):
                depth += -1 if bracket in ("</", "]", "}") else 1
                if depth > DEEPEST:
                    raise _not_whole()
        yield piece


def _not_whole() -> DigitlabError:
    return DigitlabError("This is not a whole OpenCV XML, YAML or JSON file.")
