"""Everything that the window shows. Panels talk to this, and never to each other."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from PySide6.QtCore import QEventLoop, QObject, Signal
from PySide6.QtGui import QGuiApplication

from gui.shared.background import Worker
from gui.state.coach import Coach
from gui.state.current_model import CurrentModel
from gui.state.curves import Curve, Curves
from gui.state.data import DataState
from gui.state.focus import Focus, FocusChanges
from gui.state.gallery import Gallery
from gui.state.notices import Notices
from gui.state.reader import Reader
from gui.state.set_up import SetUp
from gui.state.subject import SubjectState
from gui.state.sweeps import Sweeps
from gui.state.teaching import Teaching
from gui.state.terrain import Terrain
from gui.state.training import TrainingState
from gui.state.tutor import Tutor
from gui.state.undo import Undo
from model.base.errors import Message
from model.base.names import Name
from model.data.bundled import DIGITS
from model.data.dataset import Dataset
from model.data.selection import Selection
from model.data.store import Store
from model.learning.classifier import Classifier
from model.lessons import AREAS, Step
from model.reading.prediction import Prediction


class State(QObject):
    focus_changed = Signal()

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.notices, self.undo, self.curves, self.focus = Notices(), Undo(), Curves(), Focus()
        self.data = DataState(Store(folder / "digits.sqlite"), self.undo, self.notices)
        self.model = CurrentModel(self.data, self.notices)
        self.training = TrainingState(self.data, self.model, self.curves, self.notices)
        self.reader = Reader(self.data, self.notices)
        self.subject = SubjectState(self.data, self.model, self.reader, self.undo, self.notices)
        self.teaching = Teaching(self.data, self.subject, self.model, self.training, self.undo, self.notices)
        self.gallery = Gallery(self.data, self.model, self.subject, lambda: self.focus)
        self.coach = Coach(self.data, self.training, self.curves, self.notices)
        self.opener, self.converter, self.saver = (
            self.notices.worker(),
            self.notices.worker(),
            self.teaching.saver,
        )
        self.terrain = Terrain(self.data, self.training, self.curves, self.notices)
        self.sweeps = Sweeps(self.data, self.training, self.notices)
        self._set_up = SetUp(self.data, self.training, self.curves, self.sweeps, self.notices)
        self.tutor = Tutor(self._set_up.apply, self._show_step)
        self.view_workers = defaultdict[type, Worker](self.notices.worker)  # one for each kind of view
        # Owned by Qt, or Python's collector could destroy their timers from a worker's thread.
        for part in vars(self).values():
            if isinstance(part, QObject) and part.parent() is None:
                part.setParent(self)
        self.focus_changed.connect(self.gallery.changed)
        self.data.leaving.connect(self._leave_data)

    @property
    def workers(self) -> list[Worker]:
        return self.notices.findChildren(Worker)

    @property
    def classes(self) -> tuple[Name, ...]:
        """In the order that gives each its colour: the model's, if it is a model of this data."""
        classifier, own = self.model.classifier, self.data.dataset.train.classes
        return classifier.classes if classifier and set(own) <= set(classifier.classes) else own

    def pair(self, classifier: Classifier | None, prediction: Prediction | None) -> tuple[Name, Name] | None:
        """The digit that a view explains, and the rival that it weighs it against."""
        if not classifier:
            return None
        digit, rival = (prediction.digit, prediction.runner_up) if prediction else classifier.classes[1::-1]
        return digit, self.focus.rival if self.focus.rival in set(classifier.classes) - {digit} else rival

    def look_at(self, **changes: Unpack[FocusChanges]) -> None:
        self.focus = replace(self.focus, **changes)
        self.focus_changed.emit()

    def show_view(self, name: str) -> None:
        area = next(area for area, views in AREAS.items() if name in views)
        changes: Any = {area: name, "area": area}
        self.look_at(**changes)

    def toggle_enlarged(self, area: str | None = None) -> None:
        self.look_at(area=area or self.focus.area, is_enlarged=not self.focus.is_enlarged)

    def escape(self) -> None:
        self.toggle_enlarged() if self.focus.is_enlarged else self.subject.clear()

    def explain(self, index: int) -> None:
        """This digit of the page, in a view that can."""
        self.subject.select(index)
        if self.focus.view in ("weights", "confusion"):
            self.look_at(view="why")

    def copy_text(self) -> None:
        if text := self.subject.reader_reading.text:
            QGuiApplication.clipboard().setText(text)
            self.notices.tell(Message("The text is copied."))

    def choose_data(
        self,
        selection: Selection,
        then: Callable[[], None] | None = None,
        whole: Dataset | None = None,
    ) -> None:
        self.training.stop()
        self.data.choose(selection, then, whole)

    def train(self) -> None:
        self.data.when_ready(self.training.train)

    def learn_all_digits(self) -> None:
        def train() -> None:
            self.training.choose({})
            self.training.train()

        self.training.stop()
        self.data.choose_all_digits(train)

    def step(self) -> None:
        self.data.when_ready(self.training.step)

    def try_rates(self) -> None:
        self.data.when_ready(self.training.try_rates)

    def reset(self) -> None:
        self.training.reset()
        self.model.keep(None)

    def stop(self) -> None:
        was_running = self.training.running
        self.training.stop()
        if was_running:
            self.training.keep_latest()
        for worker in (self.data.loader, self.coach.rate_finder, self.coach.minimiser, self.sweeps.worker):
            worker.cancel()

    def cancel(self, worker: Worker) -> None:
        """What this worker is doing now."""
        if worker in (self.opener, self.converter):
            worker.skip()
            self.notices.tell(Message("Cancelled."))
        else:
            self.stop()

    def finish_requests(self) -> bool:
        """Wait, with the window alive, for all that is to be written. Gives whether all of it went well."""
        loop, failures = QEventLoop(), list[BaseException]()
        writers = (self.converter, self.saver)
        listening = self.notices.failed.connect(failures.append)
        for worker in writers:
            worker.changed.connect(loop.quit)
        if self.converter.busy:
            self.notices.tell(Message("Digitlab will close when this is done."))
        while any(worker.busy for worker in writers):
            loop.exec()
        self.notices.failed.disconnect(listening)
        return not failures

    def use_model(self, classifier: Classifier) -> None:
        self.training.put_away()
        self.model.show(classifier)
        self.model.keep(classifier)
        self.training.set("threshold", classifier.settings.threshold)

    def sweep(self, over: str) -> None:
        self.show_view("runs")
        self.data.when_ready(lambda: self.sweeps.start(over))

    def bring_back(self, curve: Curve) -> None:
        if curve.selection == self.data.selection:
            self.training.bring_back(curve)
        else:
            self.choose_data(curve.selection, lambda: self.training.bring_back(curve))

    def remove_run(self, curve: Curve) -> None:
        if self.curves.current and self.curves.current.number == curve.number:
            self.training.put_away()
        self.curves.remove(curve)
        self.undo.record(lambda: self.curves.restore(curve), lambda: self.curves.remove(curve))
        self.notices.tell_of_edit(Message("The run is removed."))

    def as_step(self, words: Step) -> Step:
        """With the present set-up."""
        page, focus = self.subject.page, self.focus
        return replace(
            self._set_up.taken(words),
            views=tuple(getattr(focus, area) for area in sorted(AREAS, key=lambda area: area == focus.area)),
            enlarged=focus.is_enlarged,
            tests=focus.tests,
            code=focus.shows_code,
            drawing=page if isinstance(page, tuple) else (),
            framing=self.subject.framing,
        )

    def _show_step(self, step: Step) -> None:
        def show() -> None:
            for view in step.views:
                self.show_view(view)
            self.look_at(
                is_enlarged=step.enlarged, tests=step.tests, shows_code=step.code, only_wrong=False, cell=None
            )
            self.subject.set_framing(step.framing)
            if step.drawing:
                self.subject.put(step.drawing)

        self.data.when_ready(show)

    def label(self, label: Name) -> None:
        """The selected images if there are any, and otherwise the drawing or the page's selected digit."""
        if self.gallery.selected:
            self.gallery.relabel(label)
        elif self.subject.large_page and label in DIGITS:
            self.subject.correct(label)
        else:
            self.teaching.keep(label)

    def close(self) -> None:
        self.training.stop()
        self.undo.blockSignals(True)  # it would announce its own emptying as it is destroyed
        for worker in self.workers:
            worker.close()

    def _leave_data(self, _new: Dataset, is_new_source: bool) -> None:
        if is_new_source:
            self.look_at(cell=None, tests=False, only_wrong=False)
