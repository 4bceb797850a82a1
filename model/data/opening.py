"""Opening a data set: choosing the reader by what the file holds, whatever its name says."""

import re
from collections.abc import Callable
from pathlib import Path

from model.base.archives import archive
from model.base.errors import DigitlabError
from model.base.files import display_name, naming_errors
from model.base.progress import Report, silent
from model.data.formats import folders, idx, npz, opencv_storage, table
from model.data.formats.raw import Raw
from model.data.formats.streams import opened
from model.data.interpretation import Interpretation


def interpret(path: Path, report: Report = silent) -> Interpretation:
    with naming_errors(path):
        return Interpretation.of(display_name(path), _reader(path)(path, report), report)


def _reader(path: Path) -> Callable[[Path, Report], list[Raw]]:
    if path.is_dir():
        return folders.read_folder
    with opened(path, silent) as file:
        start = file.read(1024)
    text = start.decode("utf-8-sig", errors="replace").lstrip().lower()
    if not start:
        raise DigitlabError("The file is empty.")
    if re.search(r"<!doctype html|<html|<head|<body", text) and text.startswith("<"):
        raise DigitlabError("This is a web page, not a data set; the download may have failed.")
    if start.startswith(b"PK"):
        with archive(path) as members:
            return npz.read if any(name.endswith(".npy") for name in members.namelist()) else folders.read_zip
    if start.startswith(b"\x93NUMPY"):
        raise DigitlabError("This is a lone array; save it with its labels by numpy.savez, as X and y.")
    if idx.is_idx(start):
        return idx.read
    return opencv_storage.read if text.startswith(("<", "%yaml", "{")) else table.read
