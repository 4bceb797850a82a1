"""The four panels, side by side."""

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QSplitter, QWidget

from gui.data.panel import DataPanel
from gui.draw.page import PagePanel
from gui.draw.panel import DrawPanel
from gui.inspect.panel import InspectPanel
from gui.shared.theme import GAP
from gui.shared.widgets import column
from gui.state import State
from gui.train.panel import TrainPanel


class Workspace(QWidget):
    def __init__(self, state: State, layout: dict[str, str]) -> None:
        super().__init__()
        self.draw, self.train, self.data, self.inspect = (
            DrawPanel(state),
            TrainPanel(state),
            DataPanel(state),
            InspectPanel(state),
        )
        right = _splitter(Qt.Orientation.Vertical, {self.data: 55, self.inspect: 45})
        columns = _splitter(Qt.Orientation.Horizontal, {self.draw: 28, self.train: 37, right: 35})
        self._splitters = {"columns": columns, "right": right}
        for name, splitter in self._splitters.items():
            splitter.restoreState(from_text(layout.get(name, "")))
        self._state, self._columns = state, columns
        self._page: PagePanel | None = None
        self._sizes_without_page = QByteArray()
        state.subject.page_changed.connect(self._follow_page)
        self._follow_page()
        self.setLayout(column(columns))
        self.setContentsMargins(GAP, 2, GAP, 0)

    def arrangement(self) -> dict[str, str]:
        states = {name: splitter.saveState() for name, splitter in self._splitters.items()}
        return {
            name: to_text(state)
            for name, state in (
                states | {"columns": self._sizes_without_page} if self._page else states
            ).items()
        }

    def _follow_page(self) -> None:
        """A page of writing takes the room of the canvas and the training panel, while it is open."""
        is_open = self._state.subject.large_page is not None
        if is_open == (self._page is not None):
            return
        if self._page:
            self._page.setParent(None)
            self._page.deleteLater()
            self._page = None
        else:
            self._sizes_without_page, (draw, train, right) = self._columns.saveState(), self._columns.sizes()
            self._page = PagePanel(self._state)
            self._columns.insertWidget(0, self._page)
        for panel in (self.draw, self.train):
            panel.setVisible(not is_open)
        if is_open:
            self._columns.setSizes([draw + train + GAP, 0, 0, right])
        else:
            self._columns.restoreState(self._sizes_without_page)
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
