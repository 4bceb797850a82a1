"""Work that must not hold up the window."""

import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from time import monotonic
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from model.base.errors import Message
from model.base.progress import Report

Result = TypeVar("Result")
REPORT_EVERY = 0.1


class CancelledError(Exception):
    pass


@dataclass(eq=False)
class _Job:
    work: Callable[[Report], Any]
    done: Callable[[Any], None]


class Worker(QObject):
    """One job at a time, in order, on one thread. One that was cancelled or replaced is never heard from."""

    changed = Signal()  # `busy` or `progress`
    failed = Signal(object)
    _heard = Signal(object, object)  # a job, and what to do about it on the window's thread

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.progress: tuple[Message, float] | None = None
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="worker", initializer=_give_way)
        self._jobs: tuple[_Job, ...] = ()
        self._is_closed = False
        self._heard.connect(self._hear, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def queue(
        self, work: Callable[[Report], Result], done: Callable[[Result], None] = lambda _: None
    ) -> None:
        """For work that the user asked for: it waits its turn."""
        self._keep(self._jobs, _Job(work, done))

    def start(self, work: Callable[[Report], Result], done: Callable[[Result], None]) -> None:
        """For work that only updates a view: it replaces all other."""
        self._keep((), _Job(work, done))

    def follow(self, work: Callable[[Report], Result], done: Callable[[Result], None]) -> None:
        """Like `start`, but the job in hand finishes, so that a stream of requests still gives results."""
        self._keep(self._jobs[:1], _Job(work, done))

    def skip(self) -> None:
        """Cancel only the job in hand."""
        self._keep(self._jobs[1:])

    def cancel(self) -> None:
        self._keep(())

    def close(self) -> None:
        self._jobs, self._is_closed = (), True
        self._thread.shutdown()

    def _keep(self, jobs: tuple[_Job, ...], new: _Job | None = None) -> None:
        if self._is_closed:
            return
        if jobs[:1] != self._jobs[:1]:
            self.progress = None
        self._jobs = (*jobs, new) if new else jobs
        if new:
            self._thread.submit(self._run, new)
        self.changed.emit()

    def _run(self, job: _Job) -> None:
        reported = monotonic()

        def report(stage: Message, fraction: float) -> None:
            nonlocal reported
            if job not in self._jobs:
                raise CancelledError
            if monotonic() - reported > REPORT_EVERY:
                reported = monotonic()
                self._heard.emit(job, lambda: self._show(stage, fraction))

        try:
            if job in self._jobs:
                result = job.work(report)
                self._heard.emit(job, lambda: self._finish(job.done, result))
        except CancelledError:
            pass
        except Exception as error:
            self._heard.emit(job, lambda error=error: self._finish(self.failed.emit, error))

    def _hear(self, job: _Job, action: Callable[[], None]) -> None:
        if job in self._jobs:
            action()

    def _show(self, stage: Message, fraction: float) -> None:
        self.progress = stage, fraction
        self.changed.emit()

    def _finish(self, deliver: Callable[[Any], object], outcome: object) -> None:
        self.skip()
        deliver(outcome)


def _give_way() -> None:
    """Linux keeps a priority for each thread, and the threads that this one starts inherit it."""
    if sys.platform == "linux":
        os.nice(5)
