"""The line at the foot of the window: the last notice, and the progress of long work."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QStatusBar, QWidget

from gui.shared import theme
from gui.shared.background import Worker
from gui.shared.language import said, tr
from gui.shared.widgets import button, label, row, set_text, yielding
from gui.state import State
from gui.state.notices import Notice
from model.learning.training import TRAINING

NOTICE_MS = 20_000


class Status(QStatusBar):
    def __init__(self, state: State) -> None:
        super().__init__(sizeGripEnabled=False)
        self._state = state
        self._workers = [
            state.opener,
            state.converter,
            state.data.loader,
            state.training.worker,
            state.sweeps.worker,
            state.coach.rate_finder,
            state.coach.minimiser,
        ]
        self._notice: Notice | None = None
        self._text, self._stage, self._bar = label(), label(role="muted"), QProgressBar(textVisible=False)
        self._text.setObjectName("notice")
        self._text.setMinimumWidth(1)
        self._offer = button(tr("Show"), tr("Follow up this notice."), self._accept, "link")
        self._undo = button(tr("Undo"), tr("Take this change back."), self._take_back, "link")
        self._undo.setObjectName("noticeUndoButton")
        self._cancel = button(tr("Cancel"), tr("Stop this work."), self._stop, "link")
        self._cancel.setObjectName("cancelButton")
        content = yielding(QWidget())
        content.setLayout(
            row(self._text, self._undo, self._offer, None, self._stage, self._bar, self._cancel)
        )
        content.setContentsMargins(12, 0, 8, 0)
        content.setFixedHeight(theme.font().pixelSize() + 10)
        self.addWidget(content, 1)
        self._fade = QTimer(self, singleShot=True, interval=NOTICE_MS)
        self._fade.timeout.connect(self._tell)
        state.notices.told.connect(self._tell)
        state.undo.indexChanged.connect(self._undo.hide)  # it would now undo something else
        for worker in self._workers:
            worker.changed.connect(self._show_progress)
        self._tell()
        self._show_progress()

    def _tell(self, notice: Notice | None = None) -> None:
        self._notice = notice
        self._text.setText(said(notice.message) if notice else "")
        set_text(self._offer, said(notice.offer) if notice and notice.offer else "")
        self._undo.setVisible(bool(notice and notice.undoable))
        self._offer.setVisible(bool(self._offer.text()))
        if notice:
            self._fade.start()

    def _accept(self) -> None:
        notice = self._notice
        self._tell()
        if notice and notice.accept:
            notice.accept()

    def _take_back(self) -> None:
        self._state.undo.undo()
        self._tell()

    def _stop(self) -> None:
        if worker := self._worker():
            self._state.cancel(worker)

    def _worker(self) -> Worker | None:
        """The one whose progress is on show. The curve is training's own progress bar."""
        return next(
            (each for each in self._workers if each.progress and each.progress[0] is not TRAINING), None
        )

    def _show_progress(self) -> None:
        worker = self._worker()
        progress = worker and worker.progress
        for widget in (self._stage, self._bar, self._cancel):
            widget.setVisible(progress is not None)
        if progress:
            self._stage.setText(said(progress[0]))
            self._bar.setValue(round(100 * progress[1]))
