"""The four panels, side by side."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QMenu, QSplitter, QWidget

from gui.data.panel import DataPanel
from gui.draw.page import PagePanel
from gui.draw.panel import DrawPanel
from gui.inspect.panel import InspectPanel
from gui.shared.theme import GAP
from gui.shared.widgets import column
from gui.shell.lesson_bar import LessonBar
from gui.shell.stage import Stage
from gui.state import State
from gui.train.panel import TrainPanel


class Workspace(QWidget):
    def __init__(
        self,
        state: State,
        layout: dict[str, str],
        open_lesson: Callable[[Path], None],
        fill_edits: Callable[[QMenu], None],
    ) -> None:
        super().__init__()
        self.draw, self.train, self.data, self.inspect = (
            DrawPanel(state),
            TrainPanel(state, open_lesson),
            DataPanel(state),
            InspectPanel(state),
        )
        right = _splitter(Qt.Orientation.Vertical, {self.data: 57, self.inspect: 43})
        columns = _splitter(Qt.Orientation.Horizontal, {self.draw: 28, self.train: 37, right: 35})
        self._splitters = {"columns": columns, "right": right}
        for name, splitter in self._splitters.items():
            splitter.restoreState(from_text(layout.get(name, "")))
        self._state, self._columns, self._right = state, columns, right
        self._seats = {panel.seat.tabs.area: panel.seat for panel in (self.train, self.data, self.inspect)}
        self._page: PagePanel | None = None
        self._stage: Stage | None = None
        self._usual_sizes = QByteArray()  # while a page or the stage is open
        lesson = LessonBar(state, fill_edits)
        self.setLayout(column(columns, lesson, stretch=columns))
        lesson.refresh()
        self.setContentsMargins(GAP, 2, GAP, 0)
        for signal in (state.subject.page_changed, state.focus_changed):
            signal.connect(self._arrange)
        self._arrange()

    def view(self, name: str) -> QWidget:
        return next(seat.tabs.views[name] for seat in self._seats.values() if name in seat.tabs.views)

    def arrangement(self) -> dict[str, str]:
        states = {name: splitter.saveState() for name, splitter in self._splitters.items()}
        states |= {"columns": self._usual_sizes} if self._page or self._stage else {}
        return {name: to_text(state) for name, state in states.items()}

    def _arrange(self) -> None:
        """A page of writing takes the room of the canvas and the training panel.

        The stage takes all but the canvas's.
        """
        state, columns = self._state, self._columns
        has_page, has_stage = state.subject.large_page is not None, state.focus.is_enlarged
        before = (self._page is not None, self._stage is not None)
        if not any(before):
            self._usual_sizes = columns.saveState()
        if has_page and not self._page:
            columns.insertWidget(0, page := PagePanel(state))
            self._page = page
        if has_stage and not self._stage:
            columns.addWidget(stage := Stage(state))
            self._stage = stage
        if self._stage:
            self._stage.borrow(self._seats[state.focus.area] if has_stage else None)
        if before == (has_page, has_stage):
            return
        for gone in (None if has_page else self._page, None if has_stage else self._stage):
            if gone:
                gone.setParent(None)
                gone.deleteLater()
        self._page, self._stage = self._page if has_page else None, self._stage if has_stage else None
        self.draw.setVisible(not has_page)
        self.train.setVisible(not (has_page or has_stage))
        self._right.setVisible(not has_stage)
        if has_page or has_stage:
            shares: dict[QWidget | None, int] = {
                self._page: 40 if has_stage else 65,
                self.draw: 25,
                self._right: 35,
                self._stage: 75,
            }
            columns.setSizes([100 * shares.get(columns.widget(place), 0) for place in range(columns.count())])
        else:
            columns.restoreState(self._usual_sizes)
        if not has_page:
            self.draw.focus_canvas()


def to_text(data: QByteArray) -> str:
    return data.toBase64().toStdString()


def from_text(text: str) -> QByteArray:
    return QByteArray.fromBase64(text.encode(errors="replace"))


def _splitter(orientation: Qt.Orientation, shares: dict[QWidget, int]) -> QSplitter:
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=GAP)
    for widget in shares:
        splitter.addWidget(widget)
    splitter.setSizes([100 * share for share in shares.values()])
    return splitter
