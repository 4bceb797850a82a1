"""One history of what the user did, to the drawing and to the data."""

from collections.abc import Callable

from PySide6.QtGui import QUndoCommand, QUndoStack

Action = Callable[[], None]
DEPTH = 300


class Undo(QUndoStack):
    def __init__(self) -> None:
        super().__init__(undoLimit=DEPTH)

    def record(self, undo: Action, redo: Action) -> None:
        """For something that has just been done."""
        self.push(_Done(undo, redo))

    def forget_last(self) -> None:
        self.command(self.index() - 1).setObsolete(True)
        self.undo()  # which only drops an obsolete command


class _Done(QUndoCommand):
    def __init__(self, undo: Action, redo: Action) -> None:
        super().__init__()
        self._undo, self._redo, self._is_undone = undo, redo, False

    def undo(self) -> None:
        self._is_undone = True
        self._undo()

    def redo(self) -> None:
        if self._is_undone:  # Qt also calls this on pushing
            self._redo()
