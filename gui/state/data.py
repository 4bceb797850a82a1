"""The data set in the window, and the user's changes to it."""

from collections.abc import Callable, Sequence
from threading import Lock
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from gui.state.notices import Notices
from gui.state.undo import Undo
from model.arrays import Pixels
from model.data.bundled import sample
from model.data.dataset import Dataset, Split
from model.data.selection import Selection, edited, fingerprint, original
from model.data.store import MINE, REMOVED, TRAIN, Entry, Store
from model.errors import DigitlabError
from model.files import DamagedError, set_aside
from model.learning.problem import Problem
from model.progress import Report


class Loaded(NamedTuple):
    selection: Selection
    whole: Dataset  # the source as it came
    dataset: Dataset
    edits: tuple[Entry, ...] = ()  # those that make it differ from the source


class DataState(QObject):
    changed = Signal()
    wanted_changed = Signal()

    def __init__(self, store: Store, undo: Undo, notices: Notices) -> None:
        super().__init__()
        self.store, self._undo, self._notices = store, undo, notices
        self.loaded = Loaded(Selection(), sample(), edited(sample(), []))
        self._wanted = self.selection
        self._sequels: list[Callable[[], None]] = []
        self._has_store = False
        self._problem: Problem | None = None
        self._preparing = Lock()
        self.loader = notices.worker()
        self.loader.changed.connect(self.wanted_changed)

    @property
    def dataset(self) -> Dataset:
        return self.loaded.dataset

    @property
    def selection(self) -> Selection:
        return self.loaded.selection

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
            self._has_store = True
        except DigitlabError as error:
            self._notices.fail(error)

    def choose(
        self, selection: Selection, then: Callable[[], None] | None = None, whole: Dataset | None = None
    ) -> None:
        """If loading fails or is cancelled, the window keeps what it had."""
        if whole is None and selection.whole == self.selection.whole:
            whole = self.loaded.whole
        self._wanted, self._sequels = selection, [then] if then else []
        self.loader.start(lambda report: self._load(selection, whole, report), self._arrive)

    def when_ready(self, action: Callable[[], None]) -> None:
        if self.loader.busy:
            self._sequels.append(action)
        else:
            action()

    def _arrive(self, loaded: Loaded) -> None:
        self.loaded, self._problem = loaded, None
        self.changed.emit()
        for action in self._sequels:
            action()

    def problem(self, dataset: Dataset, features: str, report: Report) -> Problem:
        """For workers. The latest is kept, so that the features are computed once."""
        with self._preparing:
            problem = self._problem
            if not (problem and problem.dataset is dataset and problem.features == features):
                problem = self._problem = None  # frees the old features before the new are made
                problem = self._problem = Problem.of(dataset, features, report)
            return problem

    def add_mine(self, image: Pixels, label: int) -> None:
        self.note_added(self.store.add([(image, label, TRAIN)]))

    def note_added(self, entries: list[Entry]) -> None:
        self._record([entry._replace(place=REMOVED) for entry in entries], entries)

    def edit(self, images: Split, label: int | None = None, place: int | None = None) -> None:
        assert images.origins is not None
        source, mine = (
            fingerprint(self.loaded.whole),
            self.store.edits(MINE) if min(images.origins) < 0 else [],
        )
        known = {entry.origin: entry for entry in (*self.loaded.edits, *mine)}
        before = [
            known.get(origin) or original(self.loaded.whole, source, origin)
            for origin in images.origins.tolist()
        ]
        after = [
            entry._replace(
                label=entry.label if label is None else label, place=entry.place if place is None else place
            )
            for entry in before
        ]
        self.store.put(after)
        self._record(before, after)

    def revert(self) -> None:
        before = self.loaded.edits
        after = [original(self.loaded.whole, entry.source, entry.origin) for entry in before]
        self.store.put(after)
        self._record(before, after)

    def _record(self, before: Sequence[Entry], after: Sequence[Entry]) -> None:
        self._undo.record(lambda: self._put(before), lambda: self._put(after))
        self._refresh(after)

    def _put(self, entries: Sequence[Entry]) -> None:
        self.store.put(entries)
        self._refresh(entries)

    def _refresh(self, entries: Sequence[Entry]) -> None:
        uses_mine = self.wanted.source == MINE or self.wanted.mine != "none"
        if any(uses_mine or entry.source != MINE for entry in entries):
            sequels = self._sequels if self.loader.busy else []
            self.choose(self.wanted)
            self._sequels = sequels

    def _load(self, selection: Selection, whole: Dataset | None, report: Report) -> Loaded:
        if selection.source == MINE:
            mine = self.store.mine()
            return Loaded(selection, mine, selection.apply(mine))
        whole = whole or selection.load(report)
        source = fingerprint(whole)
        stored = self.store.edits(source) if self._has_store else []
        edits = [entry for entry in stored if entry != original(whole, source, entry.origin)]
        dataset = selection.apply(
            edited(whole, edits), None if selection.mine == "none" else self.store.mine()
        )
        return Loaded(selection, whole, dataset, tuple(edits))
