"""The lesson that is open, and the step that the learner has reached."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from model.lessons import Lesson, Step, course


class Tutor(QObject):
    changed = Signal()
    opened_changed = Signal()

    def __init__(self, set_up: Callable[[Step, bool], None], show: Callable[[Step], None]) -> None:
        """`set_up` takes a step's data and settings, and whether to run it. `show` takes its views."""
        super().__init__()
        self._set_up, self._show = set_up, show
        self.lesson: Lesson | None = None
        self.place = 0
        self.opened: dict[Path, str] = {}  # the titles of lessons from files
        self._guesses: dict[int, int | None] = {}  # by place; None where the learner made none
        self._in_place: Step | None = None  # whose set-up the window has

    @property
    def step(self) -> Step | None:
        return self.lesson.steps[self.place] if self.lesson else None

    @property
    def is_asking(self) -> bool:
        return bool(self.step and self.step.question and self.place not in self._guesses)

    @property
    def guess(self) -> int | None:
        return self._guesses.get(self.place)

    @property
    def following(self) -> Lesson | None:
        """In the course."""
        return next((after for lesson, after in pairwise(course()) if lesson is self.lesson), None)

    def start(self, lesson: Lesson) -> None:
        self._guesses = {}
        self.adopt(lesson, 0)
        self._in_place = None
        self._go_to(0)

    def adopt(self, lesson: Lesson, place: int) -> None:
        """One that the teacher is making, whose step at this place the window shows already."""
        self.lesson, self.place, self._in_place = lesson, place, lesson.set_up_for(place)
        if lesson.path:
            self.opened = {path: title for path, title in self.opened.items() if path != lesson.path}
            self.opened[lesson.path] = lesson.title
            self.opened_changed.emit()
        self.changed.emit()

    def predict(self, guess: int | None) -> None:
        self._guesses[self.place] = guess
        self._go_to(self.place)

    def go_on(self) -> None:
        if self.is_asking:
            self.predict(None)
        elif self.lesson and self.place + 1 < len(self.lesson.steps):
            self._go_to(self.place + 1)
        elif self.following:
            self.start(self.following)
        else:
            self.close()

    def go_back(self) -> None:
        if self.lesson and self.place:
            self._go_to(self.place - 1)

    def close(self) -> None:
        self.lesson = None
        self.changed.emit()

    def _go_to(self, place: int) -> None:
        assert self.lesson
        self.place, step, basis = place, self.lesson.steps[place], self.lesson.set_up_for(place)
        before = self.lesson.set_up_for(place - 1) if place else None
        if self.is_asking and before and step.data in (None, before.data):
            # The picture that it asks about stays.
            step, basis = replace(self.lesson.steps[place - 1], drawing=()), before
        if basis and (basis is step or basis is not self._in_place):
            self._in_place = basis
            self._set_up(basis, not (basis is step and self.is_asking))
        self._show(step)
        self.changed.emit()
