"""What the window has to tell the user."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from gui.shared.background import Worker
from model.base.errors import Message


class Notice(NamedTuple):
    message: Message
    offer: Message | None = None  # the text of a button
    accept: Callable[[], None] | None = None
    undoable: bool = False  # it tells of the last thing in the undo history


class Notices(QObject):
    told = Signal(object)
    failed = Signal(object)

    def tell(
        self, message: Message, offer: Message | None = None, accept: Callable[[], None] | None = None
    ) -> None:
        self.told.emit(Notice(message, offer, accept))

    def tell_of_edit(
        self, message: Message, offer: Message | None = None, accept: Callable[[], None] | None = None
    ) -> None:
        self.told.emit(Notice(message, offer, accept, undoable=True))

    def fail(self, error: BaseException) -> None:
        self.failed.emit(error)

    def worker(self) -> Worker:
        """A worker whose failures reach the user, and which is closed with the window."""
        worker = Worker(self)
        worker.failed.connect(self.fail)
        return worker
