"""Lessons: steps that each set something up and say what to watch. docs/files.md describes the file."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

from model.base.errors import DigitlabError
from model.base.files import naming_errors, read_document, write_document
from model.data.dataset import Dataset
from model.data.formats.npz import save_set
from model.data.selection import Selection
from model.insight.sweep import SWEEPS
from model.learning.settings import Settings
from model.vision.sketch import Stroke
from resources import FOLDER

VERSION = 2
SUFFIX = ".lesson"
VIEWS = ("weights", "why", "sigmoid", "confusion", "maths")
# The window's three areas with tabs, each by the name of what says which of its views is on show.
AREAS = {"view": VIEWS, "train_view": ("curve", "landscape", "runs"), "data_view": ("mosaic", "plane")}
PACES = (1, 5, 20, 100, 0)  # snapshots a second; 0 is full speed
MOST_RUNS, MOST_STEPS, MOST_OPTIONS = 13, 200, 5


@dataclass(frozen=True)
class Step:
    text: str
    question: str = ""  # asks for a prediction; the runs and the text wait for it
    options: tuple[str, ...] = ()
    answer: int | None = None  # which option is right
    views: tuple[str, ...] = ()
    enlarged: bool = False  # whether the last of those fills the window
    tests: bool = False  # whether the test images are on show
    code: bool = False  # whether Maths shows it
    drawing: tuple[Stroke, ...] = ()
    # The rest needs `data`. Without it, the step goes on with what the last one set up.
    data: Selection | None = None
    runs: tuple[dict[str, Any], ...] = ()  # each holds the settings that differ from the recommended ones
    settings: dict[str, Any] | None = None  # for the form, if not those of the last run
    weights: tuple[float, ...] = ()  # set by hand, each row ending in its bias
    rewind: int | None = None  # the step of the last run to show
    sweep: str | None = None
    pace: int = 0
    log_scale: bool = False
    framing: bool = True

    @property
    def form(self) -> dict[str, Any]:
        return dict(self.runs[-1] if self.runs and self.settings is None else self.settings or {})


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[Step, ...]
    path: Path | None = None  # None for the course

    def set_up_for(self, place: int) -> Step | None:
        return next((step for step in self.steps[place::-1] if step.data), None)


@cache
def course() -> tuple[Lesson, ...]:
    return tuple(
        replace(open_lesson(path), path=None) for path in sorted((FOLDER / "lessons").glob(f"*{SUFFIX}"))
    )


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
            title = document.pop("title")
            steps = document["steps"] if document.keys() == {"steps"} else [_from_version_1(document)]
            if not (isinstance(title, str) and 1 <= len(steps) <= MOST_STEPS):
                raise ValueError
            return Lesson(
                title,
                tuple(_step(values, number, path.parent) for number, values in enumerate(steps, 1)),
                path,
            )
        except (TypeError, KeyError, ValueError, AttributeError, OverflowError):
            raise DigitlabError("This is not a Digitlab lesson.") from None


def save_lesson(lesson: Lesson) -> None:
    assert lesson.path
    steps = [_values(step, lesson.path.parent) for step in lesson.steps]
    write_document(lesson.path, VERSION, {"title": lesson.title, "steps": steps})


def with_own_data(lesson: Lesson, place: int, dataset: Dataset) -> Lesson:
    """The data of this step, which the learners' Digitlab does not have, is saved beside the lesson."""
    assert lesson.path
    taken = [step.data.source for step in lesson.steps if step.data]
    paths = (lesson.path.with_name(f"{lesson.path.name}{f'.{n}' * (n > 1)}.npz") for n in count(1))
    save_set(dataset, beside := next(path for path in paths if str(path) not in taken))
    steps = list(lesson.steps)
    steps[place] = replace(steps[place], data=Selection(str(beside)))
    return replace(lesson, steps=tuple(steps))


def _from_version_1(document: dict[str, Any]) -> dict[str, Any]:
    """It was one step, with one view."""
    views = [document.pop("view", "weights"), "curve", "mosaic"]
    if not (document["data"] is not None and document["runs"]):
        raise ValueError
    return document | {"views": views}


def _step(values: dict[str, Any], number: int, folder: Path) -> Step:
    def refuse(key: str) -> DigitlabError:
        return DigitlabError(
            "This is not a Digitlab lesson: see “{key}” in step {number}.", key=key[:40], number=number
        )

    parts = {}
    for key, value in ({"text": None} | values).items():
        try:
            parts[key] = _READERS[key](value)
        except (TypeError, KeyError, ValueError, AttributeError, OverflowError):
            raise refuse(key) from None
    step = Step(**parts)
    has_views = set(step.views) <= {view for views in AREAS.values() for view in views}
    soundness = {
        "weights": all(abs(weight) < 1e30 for weight in step.weights),
        "views": has_views,
        "runs": len(step.runs) <= MOST_RUNS,
        "options": len(step.options) <= MOST_OPTIONS,
        "answer": step.answer is None or 0 <= step.answer < len(step.options),
        "rewind": (step.rewind or 0) >= 0,
        "sweep": step.sweep in (None, *SWEEPS),
        "pace": step.pace in PACES,
        "data": step.data or not (step.runs or step.settings or step.weights or step.sweep),
    }
    for key, is_sound in soundness.items():
        if not is_sound:
            raise refuse(key)
    if step.data and step.data.is_file:
        return replace(step, data=replace(step.data, source=str(folder / step.data.source)))
    return step


def _of_type(*kinds: type) -> Callable[[Any], Any]:
    def checked(value: object) -> object:
        if type(value) not in kinds:
            raise TypeError
        return value

    return checked


def _list_of(read: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda values: tuple(map(read, _of_type(list)(values)))


def _settings(values: dict[str, Any]) -> dict[str, Any]:
    Settings.of(_of_type(dict)(values))
    return values


_READERS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("text", "question", "sweep"), _of_type(str)),
    **dict.fromkeys(("enlarged", "tests", "code", "log_scale", "framing"), _of_type(bool)),
    **dict.fromkeys(("answer", "rewind"), _of_type(int)),
    "pace": _of_type(int, float),
    **dict.fromkeys(("options", "views"), _list_of(_of_type(str))),
    "drawing": _list_of(Stroke.from_text),
    "data": Selection.of,
    "runs": _list_of(_settings),
    "settings": _settings,
    "weights": _list_of(_of_type(int, float)),
}


def _values(step: Step, folder: Path) -> dict[str, Any]:
    """Only those that are not the default."""
    values = {
        each.name: value for each in fields(step) if (value := getattr(step, each.name)) != each.default
    }
    if data := step.data:
        is_near = data.is_file and Path(data.source).is_relative_to(folder)
        source = Path(data.source).relative_to(folder).as_posix() if is_near else data.source
        values["data"] = replace(data, source=source).as_values()
    return values | ({"drawing": [stroke.as_text() for stroke in step.drawing]} if step.drawing else {})
