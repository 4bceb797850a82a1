"""The open lesson, along the foot of the window, where it stays in sight whatever else is on show."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QMenu

from gui.shared.language import tr, translated
from gui.shared.passage import Passage
from gui.shared.widgets import (
    button,
    column,
    described,
    label,
    menu_button,
    menu_text,
    row,
    set_role,
    set_text,
    yielding,
)
from gui.state import State
from model.lessons import MOST_OPTIONS, course

LONGEST_OPTION = 28  # letters; more would widen the window


class LessonBar(QFrame):
    def __init__(self, state: State, fill_edits: Callable[[QMenu], None]) -> None:
        super().__init__()
        self.setObjectName("lessonBar")
        self._tutor = tutor = state.tutor
        self._title = yielding(label(role="heading"))
        self._passage = described(Passage("lessonText"), tr("Lesson"), tr("What to do or to watch."))
        tip = tr("Predict this, and see what happens.")
        self._options = [button("", tip, partial(tutor.predict, place)) for place in range(MOST_OPTIONS)]
        for place, option in enumerate(self._options):
            option.setObjectName(f"option{place}Button")
        self._edit = menu_button(
            tr("Edit"), tr("Add a step to this lesson, or change this one."), fill_edits, "link"
        )
        self._back = button(tr("Back"), tr("Go to the step before."), tutor.go_back, "link")
        self._next = button(tr("Next"), tr("Go on with the lesson."), tutor.go_on)
        close = button(tr("Close"), tr("Close the lesson."), tutor.close, "link")
        for name, widget in {"backStep": self._back, "nextStep": self._next, "closeLesson": close}.items():
            widget.setObjectName(f"{name}Button")
        heading = row(self._title, self._edit, self._back, self._next, close, stretch=self._title)
        body = row(self._passage, *self._options, stretch=self._passage)
        self.setLayout(layout := column(heading, body, gap=2))
        layout.setContentsMargins(12, 4, 8, 4)
        set_role(self, "note")
        tutor.changed.connect(self.refresh)

    def refresh(self) -> None:
        tutor, lesson, step = self._tutor, self._tutor.lesson, self._tutor.step
        self.setVisible(lesson is not None)
        if not (lesson and step):
            return
        words = str if lesson.path else translated
        count, options = len(lesson.steps), [*map(words, step.options)]
        title = words(lesson.title)
        if lesson in course():
            title = tr(
                "Lesson {number} of {count}: {title}",
                number=course().index(lesson) + 1,
                count=len(course()),
                title=title,
            )
        self._title.setText(f"{title} · " + tr("step {place} of {count}", place=tutor.place + 1, count=count))
        verdict = ""
        if (guess := tutor.guess) is not None and guess < len(options):
            verdict = tr("You predicted “{guess}”.", guess=options[guess])
            if step.answer == guess:
                verdict = tr("Right: “{guess}”.", guess=options[guess])
            elif step.answer is not None:
                verdict = tr(
                    "Not “{guess}”, but “{answer}”.", guess=options[guess], answer=options[step.answer]
                )
        self._passage.show_text(
            words(step.question) if tutor.is_asking else f"{verdict} {words(step.text)}".strip()
        )
        for place, option in enumerate(self._options):
            option.setVisible(tutor.is_asking and place < len(options))
            set_text(option, menu_text(options[place][:LONGEST_OPTION]) if place < len(options) else "")
        self._edit.setVisible(lesson.path is not None)
        self._back.setEnabled(tutor.place > 0)
        last = tr("Next lesson") if tutor.following else tr("Finish")
        set_text(
            self._next, tr("Show me") if tutor.is_asking else tr("Next") if tutor.place + 1 < count else last
        )
