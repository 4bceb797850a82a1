"""The menu bar, which gives every command a keyboard route."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from gui.shared.dialogs import show_about, show_shortcuts
from gui.shared.keys import class_keys
from gui.shared.language import LANGUAGES, tr
from gui.shared.theme import LARGE_TEXT, TEXT_SIZES
from gui.shared.widgets import menu_text, refilled
from gui.shell.authoring import Authoring
from gui.shell.saving import Saving
from gui.shell.workspace import Workspace
from gui.state import State
from gui.state.session import Session
from gui.train.comparisons import fill_comparisons
from gui.views.texts import view_texts
from model.base.errors import Message
from model.base.files import display_name
from model.base.names import Name

if TYPE_CHECKING:
    from gui.shell.opening import Opening

Key = QKeySequence.StandardKey


class Menus(QMenuBar):
    def __init__(
        self,
        window: QWidget,
        workspace: Workspace,
        state: State,
        session: Session,
        opening: Callable[[], "Opening"],
    ) -> None:
        super().__init__()
        self._window, self._workspace, self._state, self._session, self._opening = (
            window,
            workspace,
            state,
            session,
            opening,
        )
        self._commands: list[QAction] = []
        self._file(self.addMenu(tr("&File")))
        self._edit(self.addMenu(tr("&Edit")))
        self._train(self.addMenu(tr("&Train")))
        self._view(self.addMenu(tr("&View")))
        menu = self.addMenu(tr("&Help"))
        self._add(menu, tr("Keyboard shortcuts"), lambda: show_shortcuts(window, self._commands), "F1")
        self._add(menu, tr("About Digitlab"), partial(show_about, window))

    def _add(self, menu: QMenu, text: str, action: Callable[[], object], *keys: Key | str) -> QAction:
        command = QAction(text, self)
        command.triggered.connect(lambda: action())
        sequences = (
            QKeySequence.keyBindings(key) if isinstance(key, Key) else [QKeySequence(key)] for key in keys
        )
        command.setShortcuts(list({each.toString(): each for group in sequences for each in group}.values()))
        menu.addAction(command)
        self._commands.append(command)
        return command

    def _file(self, menu: QMenu) -> None:
        saving, workspace = Saving(self._window, self._state), self._workspace
        self._add(menu, tr("New set…"), partial(self._state.teaching.set_wanted.emit, None), Key.New)
        self._add(menu, tr("Open…"), lambda: self._opening().ask_for_file(), Key.Open)
        self._add(menu, tr("Open a folder…"), lambda: self._opening().ask_for_folder())
        refilled(menu.addMenu(tr("Open recent")), self._fill_recent)
        self._add(menu, tr("Merge into my set…"), lambda: self._opening().ask_for_sets())
        menu.addSeparator()
        self._add(menu, tr("Save the model…"), saving.model, Key.Save)
        authoring = Authoring(self._window, self._state)
        self._add(menu, tr("Save as a lesson…"), authoring.new_lesson)
        self._add(menu, tr("Add this set-up as a step…"), authoring.add_step)
        export = menu.addMenu(tr("Export"))
        self._add(export, tr("My digits…"), saving.my_digits)
        self._add(export, tr("This data set…"), saving.dataset)
        self._add(export, tr("The model, for OpenCV…"), saving.opencv_model)
        self._add(export, tr("The run, as Python…"), saving.script)
        export.addSeparator()
        for name, text in view_texts().items():
            self._add(export, text.export, partial(saving.view, name, workspace.view(name)))
        menu.addSeparator()
        self._add(menu, tr("Quit"), self._window.close, "Ctrl+Q")

    def _edit(self, menu: QMenu) -> None:
        state = self._state
        self._add(menu, tr("Undo"), state.undo.undo, Key.Undo)
        self._add(menu, tr("Redo"), state.undo.redo, Key.Redo, "Ctrl+Y")
        menu.addSeparator()
        self._add(menu, tr("Copy the text"), state.copy_text, Key.Copy)
        self._add(menu, tr("Paste a picture"), lambda: self._opening().paste(), Key.Paste)
        self._add(menu, tr("Clear the canvas"), state.subject.clear, "Ctrl+L")
        self._add(menu, tr("Eraser"), state.subject.toggle_eraser, "Ctrl+E")
        self._labels = menu.addMenu(tr("It was a…"))
        self._classes: tuple[Name, ...] = ()
        state.data.changed.connect(self._follow_classes)
        self._follow_classes()

    def _follow_classes(self) -> None:
        if self._classes != (classes := self._state.data.classes):
            self._classes = classes
            self._labels.clear()
            for name, key in class_keys(classes).items():
                action = self._labels.addAction(
                    menu_text(str(name)), QKeySequence(key), partial(self._state.label, name)
                )
                action.setAutoRepeat(False)

    def _train(self, menu: QMenu) -> None:
        state = self._state
        self._add(menu, tr("Train"), state.train, "Ctrl+T", "Ctrl+Return", "F5")
        self._add(menu, tr("Pause"), state.training.toggle_pause, "F6")
        self._add(menu, tr("One step"), state.step, "F7")
        self._add(menu, tr("Stop"), state.stop, "F8", "Ctrl+.")
        self._add(menu, tr("Reset"), state.reset, "Ctrl+R")
        menu.addSeparator()
        self._add(menu, tr("Choose a lesson"), self._workspace.train.choose_lesson, "Ctrl+K")
        self._add(menu, tr("Next step of the lesson"), state.tutor.go_on, "Alt+Right")
        self._add(menu, tr("Step before"), state.tutor.go_back, "Alt+Left")
        refilled(menu.addMenu(tr("Compare")), partial(fill_comparisons, state))

    def _view(self, menu: QMenu) -> None:
        for number, (name, text) in enumerate(view_texts().items(), 1):
            self._add(menu, text.title, partial(self._state.show_view, name), f"Ctrl+{number % 10}")
        menu.addSeparator()
        self._add(menu, tr("Fill the window"), self._state.toggle_enlarged, "F9")
        self._add(menu, tr("Back, or clear the canvas"), self._state.escape, "Esc")
        self._add(menu, tr("Larger text"), partial(self._resize_text, 1), "Ctrl++", "Ctrl+=")
        self._add(menu, tr("Smaller text"), partial(self._resize_text, -1), "Ctrl+-")
        self._add(menu, tr("Full screen"), self._toggle_full_screen, "F11")
        system = {"system": tr("Like the system")}
        session, themes = self._session, system | {"light": tr("Light"), "dark": tr("Dark")}
        self._choices(
            menu.addMenu(tr("Colours")),
            themes,
            session.preferences.theme,
            lambda name: session.prefer(theme=name),
        )
        self._choices(
            menu.addMenu(tr("Language")),
            system | LANGUAGES,
            session.preferences.language,
            lambda code: session.prefer(language=code),
        )

    def _choices(
        self, menu: QMenu, options: dict[str, str], chosen: str, choose: Callable[[str], None]
    ) -> None:
        group = QActionGroup(menu)
        for value, text in options.items():
            action = group.addAction(self._add(menu, text, partial(choose, value)))
            action.setCheckable(True)
            action.setChecked(value == chosen)

    def _fill_recent(self, menu: QMenu) -> None:
        for name in self._session.preferences.recent:
            menu.addAction(menu_text(display_name(Path(name))), partial(self._opening().open, Path(name)))
        if menu.isEmpty():
            menu.addAction(tr("Nothing yet")).setEnabled(False)

    def _resize_text(self, steps: int) -> None:
        place = TEXT_SIZES.index(self._session.preferences.text_size) + steps
        size, screen = TEXT_SIZES[min(max(place, 0), len(TEXT_SIZES) - 1)], self._window.screen().size()
        if steps > 0 and size > LARGE_TEXT * max(1, min(screen.width() / 1280, screen.height() / 720)):
            self._state.notices.tell(Message("Larger text would not fit this screen."))
        else:
            self._session.prefer(text_size=size)

    def _toggle_full_screen(self) -> None:
        self._window.setWindowState(self._window.windowState() ^ Qt.WindowState.WindowFullScreen)
