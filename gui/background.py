"""Work that must not hold up the window."""

import os
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from model.errors import Message
from model.progress import Report

Result = TypeVar("Result")
REPORT_EVERY = 0.1


class CancelledError(Exception):
    pass


@dataclass(eq=False)
class _Job:
    work: Callable[[Report], Any]
    done: Callable[[Any], None]


class Worker(QObject):
    """One job at a time, on one thread. A job that was cancelled or replaced is never heard from again."""

    changed = Signal()  # `busy` or `progress`
    failed = Signal(object)
    _heard = Signal(object, object)  # a job, and what to do about it on the window's thread

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.progress: tuple[Message, float] | None = None
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="worker", initializer=_give_way)
        self._job: _Job | None = None
        self._next: _Job | None = None
        self._is_closed = False
        self._heard.connect(self._hear, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(self, work: Callable[[Report], Result], done: Callable[[Result], None]) -> None:
        self._begin(_Job(work, done))

    def follow(self, work: Callable[[Report], Result], done: Callable[[Result], None]) -> None:
        """Let the job in hand finish first, so that a stream of requests still gives results."""
        if self.busy:
            self._next = _Job(work, done)
        else:
            self.start(work, done)

    def cancel(self) -> None:
        self._begin(None)

    def see_through(self, work: Callable[[], object], done: Callable[[], None] = lambda: None) -> None:
        """For saving: nothing that comes later, not even closing, cancels it or hides its failure."""

        def finish(future: Future[object]) -> None:
            error = future.exception()
            self._heard.emit(None, partial(self.failed.emit, error) if error else done)

        if not self._is_closed:
            self._thread.submit(work).add_done_callback(finish)

    def close(self) -> None:
        self._job, self._next, self._is_closed = None, None, True
        self._thread.shutdown()

    def _begin(self, job: _Job | None) -> None:
        if self._is_closed:
            return
        self._job, self._next, self.progress = job, None, None
        if job:
            self._thread.submit(self._run, job)
        self.changed.emit()

    def _run(self, job: _Job) -> None:
        reported = monotonic()

        def report(stage: Message, fraction: float) -> None:
            nonlocal reported
            if job is not self._job:
                raise CancelledError
            if monotonic() - reported > REPORT_EVERY:
                reported = monotonic()
                self._heard.emit(job, lambda: self._show(stage, fraction))

        try:
            if job is self._job:
                result = job.work(report)
                self._heard.emit(job, lambda: self._finish(job.done, result))
        except CancelledError:
            pass
        except Exception as error:
            self._heard.emit(job, lambda error=error: self._finish(self.failed.emit, error))

    def _hear(self, job: _Job | None, action: Callable[[], None]) -> None:
        if job in (None, self._job) and not self._is_closed:
            action()

    def _show(self, stage: Message, fraction: float) -> None:
        self.progress = stage, fraction
        self.changed.emit()

    def _finish(self, deliver: Callable[[Any], object], outcome: object) -> None:
        self._begin(self._next)
        deliver(outcome)


def _give_way() -> None:
    """Linux keeps a priority for each thread, and the threads that this one starts inherit it."""
    if sys.platform == "linux":
        os.nice(5)
