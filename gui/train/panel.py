"""The training area: the forms, the buttons, the curve and its timeline."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFrame

from gui.shared.language import tr, translated
from gui.shared.widgets import (
    Choice,
    button,
    card,
    described,
    label,
    menu_button,
    row,
    set_text,
    yielding,
)
from gui.shared.words import threshold_text
from gui.state import State
from gui.train.advice import Advice
from gui.train.comparisons import fill_comparisons
from gui.train.cost_curve import CurveView
from gui.train.figures import Figures
from gui.train.forms import SettingsForm
from gui.train.landscape import LandscapeView
from gui.train.runs import RunsView
from gui.train.transport import Transport
from gui.views.tabs import Seat, Tabs
from model.lessons import PACES, course


class TrainPanel(QFrame):
    def __init__(self, state: State, open_lesson: Callable[[Path], None]) -> None:
        super().__init__()
        self._state, training = state, state.training
        self._open_lesson, self._picker = open_lesson, Choice({}, self._start_lesson)
        self._picker.setPlaceholderText(tr("Choose a lesson"))
        described(
            yielding(self._picker),
            tr("Lesson"),
            tr("A course of about an hour, in steps that set up an experiment and say what to watch."),
            "lessonPicker",
        )
        form = SettingsForm(state)

        transport = Transport(state, self)
        self._stop = button(
            tr("Stop"), tr("End the run, and keep the weights that it has reached."), state.stop
        )
        reset = button(tr("Reset"), tr("Forget the model and the curves that are not pinned."), state.reset)
        buttons = {"train": transport.train, "pause": transport.pause, "step": transport.step}
        buttons |= {"stop": self._stop, "reset": reset}
        for name, widget in buttons.items():
            widget.setObjectName(f"{name}Button")
        transport.timeline.setObjectName("timeline")
        paces = {pace: tr("{count} a second", count=pace) if pace else tr("Full speed") for pace in PACES}
        self._pace = described(
            Choice(paces, training.set_pace), tr("Pace"), tr("How many steps to show each second."), "pace"
        )

        compare = menu_button(
            tr("Compare"),
            tr("Sweeps, a range of rates, and the true minimum."),
            partial(fill_comparisons, state),
            "quiet",
        )
        self._threshold = button(
            tr("Threshold"),
            tr("The answers and accuracies use this threshold. Click to put it back to 0.5."),
            partial(training.set, "threshold", 0.5),
            "link",
        )
        self._threshold.setObjectName("thresholdButton")
        views = {"curve": CurveView(state), "landscape": LandscapeView(state), "runs": RunsView(state)}
        self.seat = Seat(Tabs(state, "train_view", views, after=[compare]))
        card(
            self,
            row(label(tr("Train"), "heading"), self._picker, form.more, stretch=self._picker, gap=12),
            form,
            row(*buttons.values(), stretch=transport.train, gap=5),
            self.seat,
            row(transport.timeline, self._threshold, self._pace, stretch=transport.timeline),
            Figures(state),
            Advice(state),
            stretch=self.seat,
        )
        for signal in (
            state.coach.changed,
            state.tutor.changed,
            state.data.wanted_changed,
            state.model.changed,
        ):
            signal.connect(self._refresh)
        self._refresh()

    def choose_lesson(self) -> None:
        self._picker.showPopup()

    def _start_lesson(self, key: int | Path) -> None:
        self._open_lesson(key) if isinstance(key, Path) else self._state.tutor.start(course()[key])
        self._refresh()

    def _refresh(self) -> None:
        training, tutor = self._state.training, self._state.tutor
        titles: dict[int | Path, str] = {
            place: translated(lesson.title) for place, lesson in enumerate(course())
        }
        self._picker.offer(titles | tutor.opened)
        self._picker.show_value(tutor.lesson and (tutor.lesson.path or course().index(tutor.lesson)))
        classifier = self._state.model.classifier
        if threshold := classifier and classifier.moved_threshold:
            set_text(self._threshold, f"{threshold_text(threshold)} ×")
        self._threshold.setVisible(bool(threshold))
        self._stop.setEnabled(training.running or self._state.data.loader.busy)
        self._pace.show_value(training.pace)
