"""OpenCV's XML, YAML and JSON files of `datamat` and `labelsmat`."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from model.base.errors import DigitlabError
from model.base.progress import Report
from model.data.formats.raw import Raw, check_size
from model.data.formats.streams import CHUNK, opened

DEEPEST = 50


def read(path: Path, report: Report) -> list[Raw]:
    with opened(path, report) as file:
        source = io.TextIOWrapper(file, encoding="utf-8-sig", errors="replace")
        text = "".join([*_unless_deep(iter(lambda: source.read(CHUNK), "")), "\n"])
    # From memory, because FileStorage crashes on some file names.
    storage = cv2.FileStorage()
    try:
        storage.open(text.lstrip(), cv2.FILE_STORAGE_READ | cv2.FILE_STORAGE_MEMORY)
        images, labels = (_matrix(storage, name) for name in ("datamat", "labelsmat"))
    except cv2.error:
        raise DigitlabError("This is not a whole OpenCV XML, YAML or JSON file.") from None
    if images is None:
        raise DigitlabError("There is no matrix called datamat in it.")
    return [Raw(images, labels)]


def _matrix(storage: cv2.FileStorage, name: str) -> np.ndarray | None:
    node = storage.getNode(name)
    if not node.isMap():
        return None
    # OpenCV takes the memory that a matrix claims before it looks at what the file holds.
    rows, columns = (node.getNode(key).real() for key in ("rows", "cols"))
    check_size(rows, rows * columns)
    kind = node.getNode("dt").string()
    if min(rows, columns) < 1 or rows * columns != node.getNode("data").size() or len(kind) != 1:
        raise DigitlabError("The matrix {name} does not hold the numbers that its size promises.", name=name)
    return np.asarray(node.mat())


def _unless_deep(pieces: Iterator[str]) -> Iterator[str]:
    """OpenCV 4 overflows its stack on deep nesting, which no data file has."""
    depth = 0
    for piece in pieces:
        if any(bracket in piece for bracket in "<[]{}"):
            for bracket in re.findall(r"</|<(?=\w)|[\[\]{}]", piece):
                depth += -1 if bracket in ("</", "]", "}") else 1
                if depth > DEEPEST:
                    raise DigitlabError("This is not a whole OpenCV XML, YAML or JSON file.")
        yield piece
