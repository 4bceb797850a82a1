"""The part of a run that happens on a worker: it keeps to the pace, pauses, and records."""

from dataclasses import dataclass
from threading import Event
from time import perf_counter

from model.evaluation import Evaluation
from model.learning.history import History
from model.learning.problem import Problem
from model.learning.settings import Settings
from model.learning.training import TRAINING, Ending, Run, Snapshot
from model.progress import Report

KEPT = 800
STEEP_STEPS = 4
# After those, at full speed, test cost is taken while it has used less than this time plus share of the run.
FREE_SECONDS, WATCHING_SHARE = 0.015, 0.05


@dataclass(frozen=True)
class TestCost:
    step: int
    seconds: float
    cost: float


class Trainer:
    """The window reads the histories and calls the public methods; all else is the worker's."""

    def __init__(self, settings: Settings, pace: int, paused: bool) -> None:
        self.settings, self.pace, self.paused = settings, pace, paused
        self.run: Run | None = None
        self.snapshots, self.test_costs = History[Snapshot](KEPT), History[TestCost](KEPT)
        self._steps_allowed, self._steps_taken = 0, 0
        self._nudged = Event()

    def step(self) -> None:
        self._steps_allowed, self.paused = max(self._steps_allowed, self._steps_taken) + 1, True
        self.nudge()

    def nudge(self) -> None:
        """Call after changing `pace` or `paused`, or cancelling."""
        self._nudged.set()

    def train(self, problem: Problem, report: Report) -> Ending | None:
        self.run = run = Run(problem, self.settings, report)
        started, watching = perf_counter(), 0.0
        for self._steps_taken, snapshot in enumerate(run):
            self.snapshots.add(snapshot)
            now = perf_counter()
            is_watched = self.pace or self.paused or self._steps_taken < STEEP_STEPS
            if is_tested := is_watched or watching <= FREE_SECONDS + WATCHING_SHARE * (now - started):
                self._test(run, snapshot)
                watching += perf_counter() - now
            if snapshot.step < self.settings.steps:
                self._wait(snapshot, now, report)
        if not is_tested:
            self._test(run, snapshot)
        return run.ending

    def _test(self, run: Run, snapshot: Snapshot) -> None:
        cost = Evaluation.of(run.classifier(snapshot), *run.problem.parts[1]).cost
        if cost is not None:
            self.test_costs.add(TestCost(snapshot.step, snapshot.seconds, cost))

    def _wait(self, snapshot: Snapshot, since: float, report: Report) -> None:
        while True:
            report(TRAINING, snapshot.step / self.settings.steps)
            if self._steps_taken < self._steps_allowed:
                return
            pace = self.pace
            left = None if self.paused else since + (1 / pace if pace else 0) - perf_counter()
            if left is not None and left <= 0:
                return
            self._nudged.wait(min(left or 1, 1))
            self._nudged.clear()
