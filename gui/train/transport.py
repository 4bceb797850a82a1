"""The controls that stay at hand when a view fills the window."""

from PySide6.QtCore import QObject, QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider, QWidget

from gui.shared.language import tr
from gui.shared.widgets import button, described, set_text
from gui.state import State


class Transport(QObject):
    """It only owns them; whoever makes it lays them out."""

    def __init__(self, state: State, parent: QWidget) -> None:
        super().__init__(parent)
        self._training = training = state.training
        tip = tr("Train with these settings, from zero weights or from those that you set by hand.")
        self.train = button(tr("Train"), tip, state.train, "primary")
        self.pause = button(tr("Pause"), tr("Hold the run, or let it go on."), training.toggle_pause)
        self.pause.setCheckable(True)
        self.step = button(tr("One step"), tr("Take one step and wait."), state.step)
        tip = tr("Drag along the curve to go back to an earlier step.")
        self.timeline = described(QSlider(Qt.Orientation.Horizontal), tr("Timeline"), tip)
        self.timeline.valueChanged.connect(training.rewind)
        training.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        training = self._training
        set_text(self.train, tr("Train") if training.start is None else tr("Train from here"))
        self.pause.setEnabled(training.running)
        self.pause.setChecked(training.paused)
        with QSignalBlocker(self.timeline):
            self.timeline.setEnabled(len(training.snapshots) > 1)
            self.timeline.setMaximum(max(len(training.snapshots) - 1, 0))
            self.timeline.setValue(training.shown_index)
