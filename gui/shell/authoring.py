"""A teacher's own lessons. Each change is saved at once, and can be undone."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QMenu, QPlainTextEdit, QWidget

from gui.shared.dialogs import ask_where_to_save, sheet
from gui.shared.language import tr
from gui.shared.widgets import captioned, column, described
from gui.state import State
from model.base.errors import Message
from model.base.files import display_name
from model.base.progress import Report
from model.data.bundled import CREDITS
from model.lessons import MOST_OPTIONS, MOST_STEPS, Lesson, Step, save_lesson, with_own_data

RIGHT = "*"  # before the option that is right


class Authoring:
    def __init__(self, window: QWidget, state: State) -> None:
        self._window, self._state, self._tutor = window, state, state.tutor

    def new_lesson(self) -> None:
        def named(words: Step, title: str) -> None:
            def save(path: Path) -> None:
                self._save(Lesson(title, (step,), path.absolute()), 0, is_new_step=True)

            step = self._state.as_step(words)
            ask_where_to_save(self._window, tr("Save as a lesson"), "lesson", ("lesson",), save)

        self._ask(tr("Save as a lesson"), Step(""), named, has_title=True)

    def add_step(self) -> None:
        """After the step on show."""
        lesson, place = self._tutor.lesson, self._tutor.place + 1
        if not (lesson and lesson.path and len(lesson.steps) < MOST_STEPS):
            self.new_lesson()
            return

        def add(words: Step, _: str) -> None:
            steps = (*lesson.steps[:place], self._state.as_step(words), *lesson.steps[place:])
            self._change(replace(lesson, steps=steps), place, is_new_step=True)

        self._ask(tr("Add a step"), Step(""), add)

    def fill_menu(self, menu: QMenu) -> None:
        lesson, place, step = self._tutor.lesson, self._tutor.place, self._tutor.step
        if not (lesson and step):
            return

        def put(*new: Step) -> None:
            steps = (*lesson.steps[:place], *new, *lesson.steps[place + 1 :])
            self._change(replace(lesson, steps=steps), min(place, len(steps) - 1))

        menu.addAction(tr("Add this set-up as a step…"), self.add_step)
        menu.addAction(
            tr("Change this step's words…"),
            partial(self._ask, tr("Change a step"), step, lambda new, _: put(new)),
        )
        menu.addAction(tr("Remove this step"), lambda: put()).setEnabled(len(lesson.steps) > 1)

    def _change(self, lesson: Lesson, place: int, is_new_step: bool = False) -> None:
        before, place_before = self._tutor.lesson, self._tutor.place
        assert before

        def record(saved: Lesson) -> None:
            self._state.undo.record(
                partial(self._save, before, place_before), partial(self._save, saved, place)
            )

        self._save(lesson, place, is_new_step, record)

    def _save(
        self,
        lesson: Lesson,
        place: int,
        is_new_step: bool = False,
        then: Callable[[Lesson], None] | None = None,
    ) -> None:
        data = self._state.data
        is_bundled = (
            data.selection.source in CREDITS and data.selection.mine == "none" and not data.loaded.edited
        )
        own_data = data.dataset if is_new_step and not is_bundled else None

        def write(_: Report) -> Lesson:
            save_lesson(whole := with_own_data(lesson, place, own_data) if own_data else lesson)
            return whole

        def done(saved: Lesson) -> None:
            assert saved.path
            self._tutor.adopt(saved, place)
            self._state.notices.tell(Message("Saved {file}.", file=display_name(saved.path)))
            if then:
                then(saved)

        self._state.saver.queue(write, done)

    def _ask(
        self, caption: str, step: Step, answered: Callable[[Step, str], None], has_title: bool = False
    ) -> None:
        title = described(
            QLineEdit(tr("My lesson"), maxLength=80), tr("Title"), tr("What the lesson is called.")
        )
        text, options = (QPlainTextEdit(tabChangesFocus=True) for _ in range(2))
        described(text, tr("What to watch"), tr("Two or three sentences for the learner."), "stepText")
        question = described(
            QLineEdit(step.question),
            tr("Ask for a prediction first (optional)"),
            tr("The runs wait for it."),
            "question",
        )
        described(
            options,
            tr("Up to five short answers, one on each line, with * before the right one"),
            tr("The learner chooses among these."),
            "options",
        )
        text.setPlainText(step.text)
        options.setPlainText(
            "\n".join(RIGHT * (place == step.answer) + each for place, each in enumerate(step.options))
        )
        for field in (text, options):
            field.setFixedHeight(6 * field.fontMetrics().height())

        def accept() -> None:
            lines = [line.strip() for line in options.toPlainText().splitlines() if line.strip()][
                :MOST_OPTIONS
            ]
            new = replace(
                step,
                text=text.toPlainText(),
                question=question.text().strip(),
                options=tuple(line.removeprefix(RIGHT).strip() for line in lines),
                answer=next((place for place, line in enumerate(lines) if line.startswith(RIGHT)), None),
            )
            answered(new, title.text())

        fields = (*[title] * has_title, text, question, options)
        sheet(self._window, caption, column(*map(captioned, fields)), can_cancel=True).accepted.connect(
            accept
        )
