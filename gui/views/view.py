"""What the views share: each follows the state while it is visible, and does nothing while it is not."""

from PySide6.QtCore import QRectF, QTimer, SignalInstance
from PySide6.QtGui import QMouseEvent, QPainter, QShowEvent

from gui.shared import theme
from gui.shared.background import Worker
from gui.shared.language import tr
from gui.shared.painting import Painted, write
from gui.shared.widgets import Choice, described
from gui.shared.words import short
from gui.state import State
from model.base.names import Name
from model.learning.classifier import Classifier


class View(Painted):
    def __init__(self, state: State, *signals: SignalInstance, rest_ms: int = 0) -> None:
        """Changes that come within `rest_ms` of each other are shown together."""
        super().__init__()
        self.state = state
        self._soon = QTimer(self, singleShot=True, interval=rest_ms)
        self._soon.timeout.connect(self.refresh)
        self.setMinimumHeight(110)
        for signal in (*signals, state.focus_changed):
            signal.connect(self.invalidate)

    @property
    def worker(self) -> Worker:
        return self.state.view_workers[type(self)]

    def invalidate(self) -> None:
        if self.isVisible() and not self._soon.isActive():
            self._soon.start()

    def refresh(self) -> None:
        self.update()

    def missing(self) -> str | None:
        """What has to happen before there is something to show."""
        return None if self.state.model.classifier else tr("Press Train, and this view will follow the run.")

    def draw(self, painter: QPainter) -> None:
        """For views that are not made of other widgets."""

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)  # which takes back what the first click toggled
        event.ignore()  # for the tabs, which enlarge the view

    def paint(self, painter: QPainter) -> None:
        if text := self.missing():
            write(painter, QRectF(self.rect()).adjusted(20, 0, -20, 0), text, theme.colours.muted)
        else:
            self.draw(painter)


class RivalPicker(Choice):
    def __init__(self, state: State) -> None:
        super().__init__({}, lambda rival: state.look_at(rival=rival))
        self._state = state
        self.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        described(self, tr("Rival"), tr("The class to weigh the answer against."))

    def refresh(self, classifier: Classifier | None, pair: tuple[Name, Name] | None) -> None:
        rivals = [digit for digit in classifier.classes if digit != pair[0]] if classifier and pair else []
        self.offer(
            {None: tr("against the runner-up")}
            | {digit: tr("against {digit}", digit=short(digit)) for digit in rivals}
        )
        self.show_value(self._state.focus.rival if self._state.focus.rival in rivals else None)
        self.setVisible(len(rivals) > 1)
