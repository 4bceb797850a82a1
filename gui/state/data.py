"""The data set in the window, and the user's changes to it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from threading import Lock
from typing import NamedTuple
from weakref import WeakSet

import numpy as np
from PySide6.QtCore import QObject, Signal

from gui.state.head_start import HeadStart
from gui.state.notices import Notices
from gui.state.undo import Undo
from model.base.errors import DigitlabError, Message
from model.base.files import DamagedError, set_aside
from model.base.names import Name, are_digits, in_order
from model.base.progress import Report
from model.data.bundled import DIGITS, sample
from model.data.database import REMOVED, TEST, TRAIN
from model.data.dataset import Dataset, Split
from model.data.edits import Original
from model.data.selection import Selection
from model.data.store import CLASSES, MY_DIGITS, OWN, SETS, TABLES, Change, Edit, Field, OwnSet, Store
from model.features.kind import Kind
from model.learning.problem import Problem

ALL_DIGITS = Selection("digits")
MOVES = {
    TRAIN: lambda count: Message("{count:,} moved to training.", count=count),
    TEST: lambda count: Message("{count:,} moved to test.", count=count),
    REMOVED: lambda count: Message("{count:,} removed.", count=count),
}


class Loaded(NamedTuple):
    selection: Selection
    original: Original
    dataset: Dataset
    edited: int = 0  # how many images differ from the original
    edits_left_out: bool = False
    problem: Problem | None = None  # if its features were computed ahead


class DataState(QObject):
    """On `leaving`, each part of the state lets go of its own facts about the old data, which is still here.
    So by `changed` all that is derived agrees, in whichever order the listeners are called.
    """

    leaving = Signal(object, bool)  # for this data set, and whether it is from another source
    changed = Signal()
    wanted_changed = Signal()
    settled = Signal()  # after `changed`, and after all that was waiting for the data
    drawings_changed = Signal()  # in the store, whether or not they are the data

    def __init__(self, store: Store, undo: Undo, notices: Notices) -> None:
        super().__init__()
        self.store, self._undo, self._notices = store, undo, notices
        example = Original.of(sample(), Selection().source)
        self.loaded = Loaded(Selection(), example, example.dataset)
        self._wanted = self.selection
        self._sequels: list[Callable[[], None]] = []
        self.sets: dict[int, OwnSet] = {}
        self._problem: Problem | None = None
        self._problems = WeakSet[Problem]()
        self._preparing = Lock()
        self.head_start = HeadStart(self._load_all_digits, notices, self)
        self.loader = notices.worker()
        self.loader.changed.connect(self.wanted_changed)

    @property
    def dataset(self) -> Dataset:
        return self.loaded.dataset

    @property
    def selection(self) -> Selection:
        return self.loaded.selection

    @property
    def own_set(self) -> OwnSet | None:
        """The set with named classes, if one is the data."""
        return self.sets.get(self.selection.set_id or MY_DIGITS)

    @property
    def classes(self) -> tuple[Name, ...]:
        """That an image of this data can be said to be."""
        if self.own_set:
            return tuple(self.own_set.classes.values())
        whole = self.loaded.original.dataset
        return (
            DIGITS if are_digits(whole.train.classes) else in_order(whole.train.classes + whole.test.classes)
        )

    @property
    def wanted(self) -> Selection:
        """What is being loaded, or else what is here."""
        return self._wanted if self.loader.busy else self.selection

    def open_store(self) -> None:
        try:
            try:
                self.store.check()
            except DamagedError:
                self._notices.fail(DigitlabError("{cause}", cause=set_aside(self.store.path)))
            self.sets = self.store.sets()
        except DigitlabError as error:
            self._notices.fail(error)

    def choose(
        self,
        selection: Selection,
        then: Callable[[], None] | None = None,
        whole: Dataset | None = None,
        as_it_came: bool = False,
    ) -> None:
        """If loading fails or is cancelled, the window keeps what it had."""
        if whole is None and selection.whole == self.selection.whole:
            whole = self.loaded.original.dataset
        self._wanted, self._sequels = selection, [then] if then else []
        self.loader.start(lambda report: self._load(selection, whole, as_it_came, report), self._arrive)

    def choose_all_digits(self, then: Callable[[], None]) -> None:
        self._wanted, self._sequels = ALL_DIGITS, [then]
        self.loader.start(self.head_start.take, self._arrive)

    def _load_all_digits(self, report: Report) -> Loaded:
        loaded = self._load(ALL_DIGITS, None, False, report)
        return loaded._replace(problem=Problem.of(loaded.dataset, loaded.dataset.usual_features, report))

    def when_ready(self, action: Callable[[], None]) -> None:
        if self.loader.busy:
            self._sequels.append(action)
        else:
            action()

    def _arrive(self, loaded: Loaded) -> None:
        if loaded.edits_left_out:
            note = Message("The lesson uses the images as they came. Your edits are kept.")
            self._notices.tell(note, Message("Use them"), lambda: self.choose(self.wanted))
        elif loaded.selection != self.selection:
            for note in loaded.dataset.notes[len(loaded.original.dataset.notes) :]:
                self._notices.tell(note)
        self.leaving.emit(loaded.dataset, loaded.selection.whole != self.selection.whole)
        last = self._problem
        self._problem = loaded.problem or (
            last if last and _shares_images(last.dataset, loaded.dataset) else None
        )
        self.loaded = loaded._replace(problem=None)
        self.head_start.drop()
        self.changed.emit()
        for action in self._sequels:
            action()
        self.settled.emit()

    def problem(self, dataset: Dataset, kind: Kind, report: Report) -> Problem:
        """For workers. The latest is kept, and any still in use is shared, so features are computed once."""
        with self._preparing:
            last = self._problem  # read once, since the window's thread may replace it
            known = (each for each in (last, *self._problems) if each and each.dataset is dataset)
            problem = next((each for each in known if kind in (each.asked, each.kind)), None)
            if not (last and last.asked == kind):
                last = self._problem = None  # frees the old features before the new are made
            problem = self._problem = problem or Problem.of(dataset, kind, report, last)
            self._problems.add(problem)
            return problem

    def relabel(self, images: Split, label: Name) -> None:
        self._edit(images, "label", self.own_set.id_of(label) if self.own_set else label)
        self._notices.tell_of_edit(
            Message("{count:,} relabelled as {label}.", count=len(images), label=label)
        )

    def move(self, images: Split, place: int) -> None:
        self._edit(images, "place", place)
        self._notices.tell_of_edit(MOVES[place](len(images)))

    def revert(self) -> None:
        edits = self.store.edits(self.loaded.original.source)
        self.record(self.store.change([edit._replace(value=None) for edit in edits]))
        self._notices.tell_of_edit(Message("The original is restored."))

    def record(self, change: Change) -> None:
        """For a change that the store has just made."""
        self._undo.record(lambda: self._make(change.backward), lambda: self._make(change.forward))
        self._refresh(change.forward)

    def _edit(self, images: Split, field: Field, value: Name) -> None:
        assert images.origins is not None
        self.record(self.store.change(self.loaded.original.edits_of(images.origins, field, value)))

    def _make(self, edits: Sequence[Edit]) -> None:
        self.store.change(edits)
        self._refresh(edits)

    def _refresh(self, edits: Sequence[Edit]) -> None:
        wanted = self.wanted
        if any(edit.source in (SETS, CLASSES) for edit in edits):
            self.sets = self.store.sets()
            self.wanted_changed.emit()
        if any(edit.source == OWN for edit in edits):
            self.drawings_changed.emit()
        if wanted.set_id and wanted.set_id not in self.sets:
            self.choose(Selection())
            return
        uses_mine = wanted.set_id is not None or wanted.mine != "none"
        # Other data that is on its way is left to come, as it was asked for.
        source = self.loaded.original.source.name if wanted.source == self.selection.source else None
        if any(uses_mine if edit.source in TABLES else edit.source.name == source for edit in edits):
            sequels = self._sequels if self.loader.busy else []
            self.choose(wanted)
            self._sequels = sequels

    def _load(self, selection: Selection, whole: Dataset | None, as_it_came: bool, report: Report) -> Loaded:
        if selection.set_id is not None:
            mine = self.store.mine(selection.set_id)
            present = mine.train.classes + mine.test.classes  # a chosen class may have been renamed
            selection = replace(selection, digits=tuple(name for name in selection.digits if name in present))
            return Loaded(selection, Original(mine, OWN, np.empty(0, np.int64)), selection.apply(mine))
        original, edits = Original.of(whole or _whole(selection, report), selection.source), []
        with suppress(DigitlabError):  # an unusable store was reported at the start, and bars no other data
            edits = original.stored_edits(self.store)
        dataset, count = original.edited(edits)
        mine_or_none = None if selection.mine == "none" else self.store.mine()
        if as_it_came:
            return Loaded(selection, original, selection.apply(original.dataset, mine_or_none), 0, count > 0)
        return Loaded(selection, original, selection.apply(dataset, mine_or_none), count)


def _shares_images(one: Dataset, other: Dataset) -> bool:
    return one.train.images is other.train.images or one.test.images is other.test.images


def _whole(selection: Selection, report: Report) -> Dataset:
    from model.reading.sets import load  # only now, so that the window starts without the file readers

    return load(selection, report)
