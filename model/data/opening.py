"""Opening a data set: choosing the reader by what the file holds, whatever its name says."""

from collections.abc import Callable
from pathlib import Path

from model.base.archives import archive
from model.base.errors import DigitlabError
from model.base.files import display_name, naming_errors
from model.base.progress import Report, silent
from model.data.formats import (
    array_files,
    bitmaps,
    folders,
    foreign,
    matlab,
    npz,
    opencv_storage,
    table,
    workbook,
)
from model.data.formats.raw import Contents, Request
from model.data.formats.streams import opened
from model.data.interpretation import Interpretation
from model.vision.picture import SUFFIXES, is_picture

START = 2**14  # bytes; enough to pass a file's opening comments


def interpret(path: Path, report: Report = silent, labels: str | None = None) -> Interpretation:
    with naming_errors(path):
        return Interpretation.of(display_name(path), _reader(path)(path, Request(report, labels)), report)


def _reader(path: Path) -> Callable[[Path, Request], Contents]:
    if path.is_dir():
        return folders.read_folder
    with opened(path, silent) as file:
        start = file.read(START)
    if not start:
        raise DigitlabError("The file is empty.")
    if start.startswith(b"PK"):
        return _reader_of_zip(path)
    if array_files.is_array(start):
        return array_files.read
    foreign.refuse_by_start(start)
    if start.startswith(b"MATLAB") or (
        path.suffix.lower() == ".mat" and b"\0" in start
    ):  # version 4 has no mark
        return matlab.read
    if start.decode("utf-8-sig", errors="replace").lstrip().lower().startswith(("<", "%yaml", "{")):
        return opencv_storage.read
    if b"\0" in start and is_picture(path):
        raise DigitlabError(
            "This is one picture, not a data set. Use predict, or open the folder that it is in."
        )
    return bitmaps.read if bitmaps.is_bitmaps(start) else table.read


def _reader_of_zip(path: Path) -> Callable[[Path, Request], Contents]:
    with archive(path) as members:
        names = members.namelist()
    foreign.refuse_by_members(names)
    if "xl/workbook.xml" in names:
        return workbook.read
    is_arrays = sum(name.endswith(".npy") for name in names) > sum(
        name.lower().endswith(SUFFIXES) for name in names
    )
    return npz.read if is_arrays else folders.read_zip
