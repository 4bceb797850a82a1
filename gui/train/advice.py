"""The note under the curve: what went wrong, or what to try next."""

from PySide6.QtWidgets import QFrame

from gui.shared.language import said, tr
from gui.shared.passage import Passage
from gui.shared.widgets import button, described, row, set_role, set_text
from gui.state import State


class Advice(QFrame):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.setObjectName("advice")
        self._coach, self._tutor = state.coach, state.tutor
        self._passage = described(Passage(), tr("Advice"), tr("What to watch, or what to try next."))
        self._offer = button(tr("Use this rate"), tr("Train again at the rate that worked."), self._accept)
        self._offer.setObjectName("adviceButton")
        self.setLayout(layout := row(self._passage, self._offer, stretch=self._passage))
        layout.setContentsMargins(8, 4, 4, 4)
        set_role(self, "note")
        for signal in (self._coach.changed, self._tutor.changed):
            signal.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        """It keeps its room, so that the curve holds still. But a lesson has the say, and needs the room."""
        notice, is_free = self._coach.notice, self._tutor.lesson is None
        notice = notice if notice and (is_free or notice.offer) else None
        if (policy := self.sizePolicy()).retainSizeWhenHidden() != is_free:
            policy.setRetainSizeWhenHidden(is_free)
            self.setSizePolicy(policy)
        self._passage.show_text(said(notice.message) if notice else "")
        self.setVisible(notice is not None)
        self._offer.setVisible(bool(notice and notice.offer))
        if notice and notice.offer:
            set_text(self._offer, said(notice.offer))

    def _accept(self) -> None:
        if (notice := self._coach.notice) and notice.accept:
            notice.accept()
