"""One history of what the user did, to the drawing and to the data."""

from collections import deque
from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

Action = Callable[[], None]
DEPTH = 300


class Undo(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.done: deque[tuple[Action, Action]] = deque(maxlen=DEPTH)
        self.undone: deque[tuple[Action, Action]] = deque()

    def record(self, undo: Action, redo: Action) -> None:
        """For something that has just been done."""
        self.done.append((undo, redo))
        self.undone.clear()
        self.changed.emit()

    def join_last_two(self) -> None:
        (undo_second, second), (undo_first, first) = self.done.pop(), self.done.pop()
        self.record(lambda: _each(undo_second, undo_first), lambda: _each(first, second))

    def undo(self) -> None:
        self._move(self.done, self.undone, 0)

    def discard(self) -> None:
        """Undo, and leave nothing to redo."""
        self.done.pop()[0]()
        self.changed.emit()

    def redo(self) -> None:
        self._move(self.undone, self.done, 1)

    def _move(
        self, source: deque[tuple[Action, Action]], target: deque[tuple[Action, Action]], which: int
    ) -> None:
        if source:
            source[-1][which]()  # first, so that one that fails stays where it is
            target.append(source.pop())
            self.changed.emit()


def _each(*actions: Action) -> None:
    for action in actions:
        action()
