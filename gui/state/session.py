"""What returns on the next start: the settings, the layout, recent files, pinned runs and the last model."""

import contextlib
import os
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, fields, replace
from pathlib import Path
from typing import Any, TypedDict, TypeVar, Unpack

from PySide6.QtCore import QObject, QTimer, Signal

from gui.shared.language import LANGUAGES
from gui.shared.theme import LARGE_TEXT, TEXT_SIZES, USUAL_TEXT
from gui.state import State
from gui.state.curves import MOST_PINNED
from gui.state.training import WATCHABLE_PACE
from model.base.errors import DigitlabError
from model.base.files import read_document, remove_unfinished, set_aside, write_document
from model.base.progress import Report
from model.data.selection import Selection
from model.learning.model_file import open_model, save_model
from model.learning.record_file import open_records, save_records
from model.learning.settings import Settings
from model.lessons import PACES, VIEWS

VERSION = 3
ADJUST_AFTER_MS = 250  # so that the window is up first
MOST_RECENT, MOST_LESSONS = 8, 30
BRUSHES = range(4, 61)
CHOICES = {
    "language": ("system", *LANGUAGES),
    "theme": ("system", "light", "dark"),
    "text_size": TEXT_SIZES,
    "view": VIEWS,
    "pace": PACES,
    "brush": BRUSHES,
}
Content = TypeVar("Content")


@dataclass(frozen=True)
class Preferences:
    language: str = "system"
    theme: str = "system"
    text_size: int = USUAL_TEXT
    layout: dict[str, str] = field(default_factory=dict)
    recent: list[str] = field(default_factory=list)


class PreferenceChanges(TypedDict, total=False):
    language: str
    theme: str
    text_size: int
    layout: dict[str, str]
    recent: list[str]


@dataclass(frozen=True)
class Stored(Preferences):
    """The file also holds these, which belong to the state while the window is open."""

    data: dict[str, Any] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)
    view: str = "weights"
    pace: int = WATCHABLE_PACE
    brush: int = 24
    log_scale: bool = False
    reader_learns: bool = True
    lessons: dict[str, str] = field(default_factory=dict)  # each opened one's path, and its title


def read_preferences(path: Path) -> Stored:
    document = read_document(path, VERSION)
    if document.pop("large_text", False):  # before version 3 there were two sizes
        document["text_size"] = LARGE_TEXT
    preferences, usual = Stored(**document), Stored()
    Selection.of(preferences.data)
    Settings.of(preferences.settings)
    for name in (each.name for each in fields(usual)):
        value = getattr(preferences, name)
        if type(value) is not type(getattr(usual, name)) or value not in CHOICES.get(name, [value]):
            raise TypeError(name)
    if not all(
        isinstance(text, str)
        for text in (*preferences.recent, *preferences.layout.values(), *preferences.lessons.values())
    ):
        raise TypeError
    return preferences


class Session(QObject):
    appearance_changed = Signal()

    def __init__(self, state: State, data_folder: Path, settings_folder: Path) -> None:
        super().__init__()
        self._state = state
        self._path, self._model_path = settings_folder / "preferences.json", data_folder / "last-model.npz"
        self._runs_path = data_folder / "pinned-runs.npz"
        self._problems: list[DigitlabError] = []
        self._unreadable: set[Path] = set()  # and not set aside either, so they must not be replaced
        self._failing: set[Path] = set()
        self._is_in_use = False  # until then, a file that failed to open must not cost the stored settings
        stored = self._recall(self._path, read_preferences)
        self._is_first = stored is None
        self._stored = stored = stored or Stored()
        self.preferences = Preferences(
            stored.language, stored.theme, stored.text_size, stored.layout, stored.recent
        )
        self._soon = QTimer(self, singleShot=True, interval=1000)
        self._soon.timeout.connect(self.save)
        state.subject.set_brush(stored.brush)
        state.curves.show_log_scale(stored.log_scale)
        state.look_at(view=stored.view)
        state.reader.let_learn(stored.reader_learns)
        state.tutor.opened = {Path(path): title for path, title in stored.lessons.items()}
        state.tutor.opened_changed.connect(self._soon.start)

    def resume(self, opens_something_else: bool) -> None:
        """Once the window can show what goes wrong."""
        state, preferences = self._state, self._stored
        state.data.open_store()
        for path in (self._path, self._model_path):
            remove_unfinished(path.parent, ".*.tmp")  # in Digitlab's own folders, every such file is its own
        self._saved_model = self._recall(self._model_path, open_model)
        state.model.keep(self._saved_model)
        state.model.show(self._saved_model)
        state.training.set_pace(preferences.pace)
        state.curves.add_pinned((self._recall(self._runs_path, open_records) or [])[:MOST_PINNED])
        self._saved_runs = state.curves.pinned
        state.curves.changed.connect(self._note_pins)

        def restore_settings() -> None:
            state.training.choose(preferences.settings)
            state.training.set_pace(preferences.pace)
            if self._is_first and not self._saved_model:
                state.training.train()

        if not opens_something_else:
            selection = Selection.of(preferences.data)
            is_gone = selection.set_id and selection.set_id not in state.data.sets
            state.choose_data(Selection() if is_gone else selection, restore_settings)
        QTimer.singleShot(ADJUST_AFTER_MS, state.reader, state.reader.adjust)
        for problem in self._problems:
            state.notices.fail(problem)
        for signal in (state.training.settings_changed, state.training.ended):
            signal.connect(self._note_use)

    def prefer(self, **changes: Unpack[PreferenceChanges]) -> None:
        self.preferences = replace(self.preferences, **changes)
        self._soon.start()
        if changes.keys() & {"language", "theme", "text_size"}:
            self.appearance_changed.emit()

    def remember(self, path: Path) -> None:
        recent = dict.fromkeys([str(path.absolute()), *self.preferences.recent])
        self.prefer(recent=list(recent)[:MOST_RECENT])

    def save(self) -> None:
        self._soon.stop()
        state, kept = self._state, self._state.model.kept
        stored = replace(
            self._stored,
            view=state.focus.view,
            brush=state.subject.brush,
            log_scale=state.curves.log_scale,
            reader_learns=state.reader.learns,
            lessons={str(path): title for path, title in [*state.tutor.opened.items()][-MOST_LESSONS:]},
        )
        if self._is_in_use and not state.data.loader.busy:
            training = state.training
            stored = replace(
                stored, data=state.data.selection.as_values(), settings=training.chosen, pace=training.pace
            )
        self._stored, document = stored, asdict(stored) | asdict(self.preferences)
        self._write(self._path, lambda: write_document(self._path, VERSION, document))
        path = self._model_path
        if kept is not self._saved_model or path in self._failing:
            self._saved_model = kept
            self._write(path, lambda: save_model(kept, path) if kept else path.unlink(missing_ok=True))

        if (runs := state.curves.pinned) != self._saved_runs or self._runs_path in self._failing:
            self._saved_runs = runs
            self._write(self._runs_path, lambda: save_records(runs, self._runs_path))

    def _note_pins(self) -> None:
        if self._state.curves.pinned != self._saved_runs:
            self._soon.start()

    def _note_use(self) -> None:
        self._is_in_use = True
        self._soon.start()

    def _write(self, path: Path, write: Callable[[], None]) -> None:
        def attempt(_: Report) -> None:
            with contextlib.suppress(OSError):  # writing then says what is wrong
                path.parent.mkdir(parents=True, exist_ok=True)
            try:
                write()
                self._failing.discard(path)
            except DigitlabError:
                if path not in self._failing:  # it is tried at every save, but the user is told once
                    self._failing.add(path)
                    raise

        if path not in self._unreadable:
            self._state.saver.queue(attempt)

    def _recall(self, path: Path, read: Callable[[Path], Content]) -> Content | None:
        try:
            try:
                return read(path) if os.path.exists(path) else None  # noqa: PTH110 (never raises)
            except (DigitlabError, TypeError):
                self._problems.append(DigitlabError("{cause}", cause=set_aside(path)))
        except DigitlabError as error:
            self._problems.append(error)
            self._unreadable.add(path)
        return None
