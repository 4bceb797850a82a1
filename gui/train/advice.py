"""The note under the curve: what to watch in a lesson, or what to try next."""

from PySide6.QtCore import QMargins, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea

from gui import theme
from gui.language import said, tr, translated
from gui.state import State
from gui.widgets import button, described, label, row, set_role, set_text

MARGINS = QMargins(8, 4, 4, 4)
MOST_LINES = 8


class Advice(QFrame):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.setObjectName("advice")
        self._coach = state.coach
        self._text = label(wraps=True)
        self._scroll = described(
            QScrollArea(widgetResizable=True), tr("Advice"), tr("What to watch, or what to try next.")
        )
        self._scroll.setWidget(self._text)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for layer in (self._text, self._scroll.viewport()):
            layer.setAutoFillBackground(False)
        self._offer = button(tr("Use this rate"), tr("Train again at the rate that worked."), self._accept)
        self._offer.setObjectName("adviceButton")
        self.setLayout(layout := row(self._scroll, self._offer, stretch=self._scroll))
        layout.setContentsMargins(MARGINS)
        set_role(self, "note")
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.setSizePolicy(policy)
        self._coach.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        lesson, notice = self._coach.lesson, self._coach.notice
        self._text.setText(said(notice.message) if notice else translated(lesson.text) if lesson else "")
        self.setVisible(bool(self._text.text()))
        self._offer.setVisible(bool(notice and notice.offer))
        if notice and notice.offer:
            set_text(self._offer, said(notice.offer))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """Two lines are always kept, so that the curve holds still. A teacher's long text scrolls."""
        self._text.ensurePolished()
        line, bar = (
            self._text.fontMetrics().lineSpacing(),
            self._scroll.verticalScrollBar().sizeHint().width(),
        )
        offer = 0 if self._offer.isHidden() else self._offer.sizeHint().width() + theme.GAP
        margins = MARGINS.left() + MARGINS.right(), MARGINS.top() + MARGINS.bottom()
        needed = self._text.heightForWidth(self.width() - margins[0] - bar - offer)
        self.setFixedHeight(min(max(needed, 2 * line), MOST_LINES * line) + margins[1] + 2)

    def _accept(self) -> None:
        if (notice := self._coach.notice) and notice.accept:
            notice.accept()
