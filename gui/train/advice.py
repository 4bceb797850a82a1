"""The note under the curve: what to watch in a lesson, or what to try next."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy

from gui.shared.language import said, tr, translated
from gui.shared.widgets import button, described, label, row, set_role, set_text
from gui.state import State

# Two lines are always kept, so that the curve holds still. A teacher's long text scrolls.
FEWEST_LINES, MOST_LINES = 2, 8


class Advice(QFrame):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.setObjectName("advice")
        self._coach = state.coach
        self._passage = described(Passage(), tr("Advice"), tr("What to watch, or what to try next."))
        self._offer = button(tr("Use this rate"), tr("Train again at the rate that worked."), self._accept)
        self._offer.setObjectName("adviceButton")
        self.setLayout(layout := row(self._passage, self._offer, stretch=self._passage))
        layout.setContentsMargins(8, 4, 4, 4)
        set_role(self, "note")
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.setSizePolicy(policy)
        self._coach.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        lesson, notice = self._coach.lesson, self._coach.notice
        text = said(notice.message) if notice else translated(lesson.text) if lesson else ""
        self._passage.show_text(text)
        self.setVisible(bool(text))
        self._offer.setVisible(bool(notice and notice.offer))
        if notice and notice.offer:
            set_text(self._offer, said(notice.offer))

    def _accept(self) -> None:
        if (notice := self._coach.notice) and notice.accept:
            notice.accept()


class Passage(QScrollArea):
    """As tall as its text needs at the width that it is given."""

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self._text = label(wraps=True)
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
