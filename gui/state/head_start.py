"""Data that is loaded unseen, with its features, while the offer to train on it stands."""

from collections.abc import Callable
from contextlib import suppress
from threading import Lock
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QTimer

from gui.state.notices import Notices
from model.base.errors import Message
from model.base.progress import Report

BEGIN_AFTER_MS = 300  # an offer that comes and goes between two strokes starts nothing
KEEP_MS = 120_000  # it holds half a gigabyte
PREPARING = Message("Preparing the images")

Prepared = TypeVar("Prepared")


class HeadStart(QObject, Generic[Prepared]):
    def __init__(self, prepare: Callable[[Report], Prepared], notices: Notices, parent: QObject) -> None:
        super().__init__(parent)
        self._prepare, self._worker, self._lock = prepare, notices.worker(), Lock()
        self._prepared: Prepared | None = None
        self._soon = QTimer(self, singleShot=True, interval=BEGIN_AFTER_MS)
        self._soon.timeout.connect(self._begin)
        self._later = QTimer(self, singleShot=True, interval=KEEP_MS)
        self._later.timeout.connect(self.drop)

    def offer(self, stands: bool) -> None:
        if not stands:
            self._soon.stop()
        elif not (self._soon.isActive() or self._later.isActive()):
            self._soon.start()

    def take(self, report: Report) -> Prepared:
        """For a worker. It waits for what has been begun, or else does it now."""
        while not self._lock.acquire(timeout=0.02):
            report(*self._worker.progress or (PREPARING, 0))
        try:
            return self._prepared or self._prepare(report)
        finally:
            self._lock.release()

    def drop(self) -> None:
        self._soon.stop()
        self._later.stop()
        self._worker.cancel()
        self._prepared = None

    def _begin(self) -> None:
        def prepare(report: Report) -> None:
            with self._lock, suppress(MemoryError):  # nobody has asked for it yet
                self._prepared = self._prepare(report)

        self._later.start()
        self._worker.start(prepare, lambda _: None)
