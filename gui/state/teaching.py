"""Teaching by example: keeping drawings and pages, and the user's own sets."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from gui.state.current_model import CurrentModel
from gui.state.data import DataState
from gui.state.notices import Notices
from gui.state.subject import Example, Photo, SubjectState
from gui.state.training import TrainingState
from gui.state.undo import Undo
from model.base.errors import DigitlabError, Message
from model.base.names import Name, are_digits
from model.base.progress import Report
from model.data.bundled import DIGITS
from model.data.database import REMOVED, TRAIN
from model.data.dataset import Dataset, Split
from model.data.selection import Selection
from model.data.store import MY_DIGITS, OWN, SETS, Change, Edit, OwnSet


class Teaching(QObject):
    set_wanted = Signal(object)  # the window is to ask about this set, or for None a new one

    def __init__(
        self,
        data: DataState,
        subject: SubjectState,
        model: CurrentModel,
        training: TrainingState,
        undo: Undo,
        notices: Notices,
    ) -> None:
        super().__init__()
        self._data, self._subject, self._model, self._training = data, subject, model, training
        self._undo, self._notices = undo, notices
        self.saver = notices.worker()
        data.settled.connect(self._learn_own_set)

    @property
    def classes(self) -> tuple[Name, ...]:
        """That a drawing can be kept as."""
        return self._data.classes if self._data.own_set else DIGITS

    def keep(self, label: Name) -> None:
        """The selected digit joins the own set that is the data, or else My digits."""
        subject, own = self._subject, self._data.own_set
        subject.finish_looking()
        if label not in self.classes:
            self._notices.tell(
                Message("To teach other classes than digits, use File ▸ New set, or merge this file.")
            )
            return
        if isinstance(subject.page, Example) or not (count := len(subject.writing.digits)):
            self._notices.tell(Message("Draw first, and then say what it is."))
            return
        index = subject.selected
        change = self._data.store.add(
            [(subject.writing.images()[index], label, TRAIN)], own.id if own else MY_DIGITS
        )
        self._undo.beginMacro("")
        self._data.record(change)
        if index == count - 1:
            subject.clear()
        else:
            subject.select(index + 1)
        self._undo.endMacro()
        if own:
            self._notices.tell_of_edit(Message("Added to {set} as {label}.", set=own.name, label=label))
        else:
            self._offer_retraining(Message("Added to My digits as {label}.", label=label))

    def keep_page(self) -> None:
        """All its digits, as they now stand. Keeping it again adds nothing twice."""
        if isinstance(page := self._subject.page, Photo) and (digits := self._subject.reader_reading.digits):
            split = Split.of(page.writing.images(), [each.digit for each in digits])
            self.merge([Dataset(page.name, split, Split.empty())], is_page=True)

    def merge(self, datasets: list[Dataset], is_page: bool = False) -> None:
        """Into the own set that is the data; or else into My digits, or for other classes into a new set."""
        store, own = self._data.store, None if is_page else self._data.own_set
        is_digits = all(are_digits(each.train.classes + each.test.classes) for each in datasets)

        def merge(_: Report) -> tuple[int, Change]:
            if own or is_digits:
                return (set_id := own.id if own else MY_DIGITS), store.merge(datasets, set_id)
            set_id, making = store.save_set(None, Path(datasets[0].name).stem, [])
            try:
                return set_id, making + store.merge(datasets, set_id)
            except DigitlabError:
                store.change(making.backward)
                raise

        def announce(outcome: tuple[int, Change]) -> None:
            set_id, change = outcome
            if not change.forward:
                self._notices.tell(
                    Message("Nothing is new: those images are in the set, or were removed from it.")
                )
                return
            self._data.record(change)
            count = sum(edit.source == OWN for edit in change.forward)
            if set_id == MY_DIGITS:
                self._offer_retraining(Message("{count:,} new images joined My digits.", count=count))
            else:
                name = self._data.sets[set_id].name
                if not own:
                    self._data.choose(Selection.of_set(set_id))
                self._notices.tell_of_edit(
                    Message("{count:,} new images joined {set}.", count=count, set=name)
                )

        self.saver.queue(merge, announce)

    def save_set(self, own: OwnSet | None, name: str, classes: Sequence[tuple[int | None, Name]]) -> None:
        set_id, change = self._data.store.save_set(own and own.id, name, classes)
        self._data.record(change)
        if own:
            self._notices.tell_of_edit(Message("{set} is changed.", set=name))
        else:
            self._data.choose(Selection.of_set(set_id))
            self._notices.tell(Message("Draw an example, and press its class. A few of each will do."))

    def delete_set(self, own: OwnSet) -> None:
        self._data.record(self._data.store.change([Edit(SETS, own.id, "place", REMOVED)]))
        self._notices.tell_of_edit(Message("{set} is deleted.", set=own.name))

    def _offer_retraining(self, message: Message) -> None:
        self._notices.tell_of_edit(message, Message("Retrain your model with them"), self._retrain)

    def _retrain(self) -> None:
        wanted = self._data.wanted
        joins = are_digits(self._data.classes) and wanted.set_id is None
        self._data.choose(
            replace(wanted, mine="add") if joins else Selection.of_set(MY_DIGITS), self._training.train
        )

    def _learn_own_set(self) -> None:
        """At once, whenever it changes."""
        if self._data.own_set and not self._training.running:
            if len(self._data.dataset.train.classes) > 1:
                self._training.train()
            else:
                self._model.show(None)
