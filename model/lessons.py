"""Lessons: data, one or more runs, and what to watch. docs/files.md describes the file."""

import re
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from model.base.errors import DigitlabError
from model.base.files import naming_errors, read_document, write_document
from model.data.dataset import Dataset
from model.data.formats.npz import save_set
from model.data.selection import Selection
from model.learning.settings import Settings
from model.vision.sketch import Stroke
from resources import FOLDER

VERSION = 1
SUFFIX = ".lesson"
VIEWS = ("weights", "why", "sigmoid", "confusion", "maths")
# The window's three areas with tabs, each by the name of what says which of its views is on show.
AREAS = {"view": VIEWS, "train_view": ("curve", "landscape"), "data_view": ("mosaic", "plane")}
PACES = (1, 5, 20, 100, 0)  # snapshots a second; 0 is full speed
MOST_RUNS = 8


@dataclass(frozen=True)
class Lesson:
    title: str
    text: str
    data: Selection
    runs: tuple[dict[str, Any], ...]  # each holds the settings that differ from the recommended ones
    view: str = "weights"
    pace: int = 0
    log_scale: bool = False
    framing: bool = True
    drawing: tuple[Stroke, ...] = ()


def built_in_lessons() -> list[Lesson]:
    return [open_lesson(path) for path in sorted((FOLDER / "lessons").glob(f"*{SUFFIX}"))]


def is_lesson(path: Path) -> bool:
    """By its name, or else by how every saved lesson begins."""
    with suppress(OSError), path.open("rb") as file:
        if re.match(rb'\{\s*"version": \d+,\s*"title"', file.read(100)):
            return True
    return path.suffix.lower() == SUFFIX


def open_lesson(path: Path) -> Lesson:
    document = read_document(path, VERSION)
    with naming_errors(path):
        try:
            lesson = _lesson(document)
        except (TypeError, KeyError, ValueError, AttributeError, OverflowError):
            raise DigitlabError("This is not a Digitlab lesson.") from None
    if lesson.data.is_file:
        return replace(lesson, data=replace(lesson.data, source=str(path.parent / lesson.data.source)))
    return lesson


def save_lesson(lesson: Lesson, path: Path, own_data: Dataset | None = None) -> None:
    """`own_data`, which the learners' Digitlab does not have, is saved beside the lesson."""
    if own_data:
        beside = path.with_name(f"{path.name}.npz")
        save_set(own_data, beside)
        lesson = replace(lesson, data=Selection(beside.name))
    parts = {"data": lesson.data.as_values(), "drawing": [stroke.as_text() for stroke in lesson.drawing]}
    write_document(path, VERSION, asdict(lesson) | parts)


def _lesson(document: dict[str, Any]) -> Lesson:
    parts: dict[str, Any] = {
        "data": Selection.of(document["data"]),
        "runs": tuple(map(dict, document["runs"])),
        "drawing": tuple(map(Stroke.from_text, document.get("drawing", ()))),
    }
    lesson = Lesson(**document | parts)
    for run in lesson.runs:
        Settings.of(run)
    kinds = {"title": str, "text": str, "log_scale": bool, "framing": bool}
    has_kinds = all(isinstance(getattr(lesson, name), kind) for name, kind in kinds.items())
    if not (
        has_kinds and 1 <= len(lesson.runs) <= MOST_RUNS and lesson.view in VIEWS and lesson.pace in PACES
    ):
        raise ValueError
    return lesson
