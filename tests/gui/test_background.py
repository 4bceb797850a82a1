import threading
import time

import pytest
from PySide6.QtCore import QObject

from gui.shared.background import Worker
from tests.gui.user import turn


@pytest.fixture
def worker(qapp):
    owner = QObject()
    yield (worker := Worker(owner))
    worker.close()


def drain(worker):
    while worker.busy:
        time.sleep(0.001)
        turn()


def test_a_result_that_was_ready_but_is_replaced_before_it_arrives_is_never_heard(worker):
    heard, began_next = [], threading.Event()
    worker.start(lambda _: "stale", heard.append)
    worker.queue(lambda _: began_next.set())
    assert began_next.wait(5)  # so the first result is already in the window's queue
    worker.start(lambda _: "fresh", heard.append)
    drain(worker)
    assert heard == ["fresh"]


def test_a_replaced_job_is_stopped_at_its_next_report(worker):
    began, reports = threading.Event(), []

    def long_job(report):
        began.set()
        for number in range(2000):
            reports.append(number)
            report(None, 0)
            time.sleep(0.001)

    worker.start(long_job, print)
    assert began.wait(5)
    worker.start(lambda _: None, lambda _: None)
    drain(worker)
    assert len(reports) < 2000


@pytest.mark.parametrize(("how", "expected"), [("queue", [0, 1, 2]), ("follow", [0, 2]), ("start", [2])])
def test_which_of_three_requests_are_answered(worker, how, expected):
    heard = []
    for number in range(3):
        getattr(worker, how)(lambda _, number=number: number, heard.append)
    drain(worker)
    assert heard == expected


def test_skipping_or_failing_costs_only_the_job_in_hand(worker):
    heard = []
    worker.failed.connect(lambda error: heard.append(type(error)))
    for work in (lambda _: "skipped", lambda _: 1 / 0, lambda _: "last"):
        worker.queue(work, heard.append)
    worker.skip()
    drain(worker)
    assert heard == [ZeroDivisionError, "last"]
