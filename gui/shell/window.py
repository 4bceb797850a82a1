"""The window: it puts the parts together, and again when the language or the look changes."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from gui.data.set_dialog import SetDialog
from gui.shared import theme
from gui.shared.dialogs import show_error
from gui.shared.language import use_language
from gui.shell.authoring import Authoring
from gui.shell.menus import Menus
from gui.shell.status import Status
from gui.shell.workspace import Workspace, from_text, to_text
from gui.state import State
from gui.state.session import Session
from model.data.store import OwnSet

if TYPE_CHECKING:
    from gui.shell.opening import Opening


class Window(QMainWindow):
    def __init__(self, state: State, session: Session) -> None:
        super().__init__()
        self.setWindowTitle("Digitlab")
        self.setAcceptDrops(True)
        self.state, self.session = state, session
        state.setParent(self)
        session.setParent(self)
        self._build()
        if not self.restoreGeometry(from_text(session.preferences.layout.get("window", ""))):
            self.resize(self.screen().availableSize().boundedTo(QSize(1280, 720)))
        state.notices.failed.connect(self._show_error)
        state.teaching.set_wanted.connect(self._ask_about_set)
        # Queued, because the menu that asks for it is among the things that it replaces.
        session.appearance_changed.connect(self._rebuild, Qt.ConnectionType.QueuedConnection)
        QApplication.styleHints().colorSchemeChanged.connect(self._rebuild)

    @cached_property
    def files(self) -> "Opening":
        from gui.shell.opening import Opening  # only now, so that the window starts without the file readers

        return Opening(self, self.state, self.session)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()) or event.mimeData().hasImage():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.files.take(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        self._remember_layout()
        self.state.training.stop()
        self.session.save()
        if self.state.finish_requests():
            self.state.close()
        else:
            event.ignore()  # so that the error can be read

    def _build(self) -> None:
        preferences = self.session.preferences
        use_language(preferences.language)
        with theme.applied(preferences.theme, preferences.text_size):
            self.workspace = Workspace(
                self.state,
                preferences.layout,
                lambda path: self.files.open(path),
                Authoring(self, self.state).fill_menu,
            )
            self.setCentralWidget(self.workspace)
            self.setMenuBar(Menus(self, self.workspace, self.state, self.session, lambda: self.files))
            self.setStatusBar(Status(self.state))
        self.workspace.draw.focus_canvas()

    def _rebuild(self) -> None:
        self._remember_layout()
        for worker in self.state.view_workers.values():
            worker.cancel()
        self._build()

    def _remember_layout(self) -> None:
        self.session.prefer(layout=self.workspace.arrangement() | {"window": to_text(self.saveGeometry())})

    def _ask_about_set(self, own: OwnSet | None) -> None:
        SetDialog(self, own, self.state.teaching.save_set, self.state.teaching.delete_set).open()

    def _show_error(self, error: BaseException) -> None:
        show_error(self, error)
