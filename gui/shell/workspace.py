"""The four panels, side by side."""

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QSplitter, QWidget

from gui.data.panel import DataPanel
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
        self.setLayout(column(columns))
        self.setContentsMargins(GAP, 2, GAP, 0)

    def arrangement(self) -> dict[str, str]:
        return {name: to_text(splitter.saveState()) for name, splitter in self._splitters.items()}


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
