"""A few lines of plain text."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QScrollArea, QSizePolicy

from gui.shared.widgets import label

# Two lines are always kept, so that what is beside it holds still. A teacher's long text scrolls.
FEWEST_LINES, MOST_LINES = 2, 6


class Passage(QScrollArea):
    """As tall as its text needs at the width that it is given."""

    def __init__(self, text_name: str = "") -> None:
        super().__init__(widgetResizable=True)
        self._text = label(wraps=True)
        self._text.setObjectName(text_name)
        self.setWidget(self._text)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        for layer in (self._text, self.viewport()):
            layer.setAutoFillBackground(False)

    def show_text(self, text: str) -> None:
        if text != self._text.text():
            self._text.setText(text)
            self.updateGeometry()

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        line = self._text.fontMetrics().lineSpacing() + 1
        needed = self._text.heightForWidth(width - self.verticalScrollBar().sizeHint().width())
        return min(max(needed, FEWEST_LINES * line), MOST_LINES * line)

    def minimumSizeHint(self) -> QSize:
        return QSize(1, FEWEST_LINES * self._text.fontMetrics().lineSpacing())
