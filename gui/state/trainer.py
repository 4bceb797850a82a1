"""The part of a run that happens on a worker: it keeps to the pace, pauses, and records."""

from collections.abc import Sequence
from threading import Event
from time import perf_counter

from model.base.arrays import Floats
from model.base.progress import Report
from model.base.threads import blocks
from model.insight.evaluation import Evaluation, costs_of
from model.learning.history import History
from model.learning.problem import Problem
from model.learning.settings import Settings
from model.learning.training import TRAINING, Run
from model.logistic.fit import Ending, Snapshot

KEPT = 800
STEEP_STEPS = 4
TESTED_TOGETHER = 16  # snapshots; one pass over the test images serves them all
# After those, at full speed, test cost is taken while it has used less than this time plus share of the run.
FREE_SECONDS, WATCHING_SHARE = 0.015, 0.05


class Trainer:
    """The window reads the histories and calls the public methods; all else is the worker's."""

    def __init__(self, settings: Settings, pace: int, paused: bool, start: Floats | None) -> None:
        self.settings, self.pace, self.paused, self.start = settings, pace, paused, start
        self.run: Run | None = None
        self.snapshots = History[Snapshot](KEPT)
        self.test_costs: dict[int, float | None] = {}  # by step
        self._awaited_step = self._step = 0
        self._nudged = Event()

    def step(self) -> None:
        self._awaited_step, self.paused = max(self._awaited_step, self._step) + 1, True
        self.nudge()

    def nudge(self) -> None:
        """Call after changing `pace` or `paused`, or cancelling."""
        self._nudged.set()

    def train(self, problem: Problem, report: Report) -> Ending | None:
        self.run = run = Run(problem, self.settings, report, self.start)
        started, watching = perf_counter(), 0.0
        for taken, snapshot in enumerate(run):
            self._step = snapshot.step
            self.snapshots.add(snapshot)
            now = perf_counter()
            is_watched = self.pace or self.paused or taken < STEEP_STEPS
            if is_watched or watching <= FREE_SECONDS + WATCHING_SHARE * (now - started):
                self.test([snapshot], report)
                watching += perf_counter() - now
            if snapshot.step < self.settings.steps:
                self._wait(snapshot, now, report)
            run.is_stepping = self.paused
        return run.ending

    def test(self, snapshots: Sequence[Snapshot], report: Report) -> None:
        assert self.run
        for rows in blocks(len(snapshots), TESTED_TOGETHER):
            report(TRAINING, 1)
            costs = costs_of([*map(self.run.classifier, snapshots[rows])], *self.run.problem.parts[1])
            self.test_costs.update(zip((snapshot.step for snapshot in snapshots[rows]), costs, strict=True))
        if len(self.test_costs) > 2 * KEPT:
            kept = {snapshot.step for snapshot in list(self.snapshots.entries)}
            self.test_costs = {step: cost for step, cost in self.test_costs.copy().items() if step in kept}

    def conclude(self, snapshots: Sequence[Snapshot], report: Report) -> dict[str, object]:
        """What its record still lacks, once it has ended."""
        assert self.run
        self.test([snapshot for snapshot in snapshots if snapshot.step not in self.test_costs], report)
        last = self.run.classifier(snapshots[-1])
        return {
            "test": tuple(self.test_costs.get(snapshot.step) for snapshot in snapshots),
            "accuracies": tuple(Evaluation.of(last, *part).accuracy for part in self.run.problem.parts),
        }

    def _wait(self, snapshot: Snapshot, since: float, report: Report) -> None:
        while True:
            report(TRAINING, snapshot.step / self.settings.steps)
            if snapshot.step < self._awaited_step:
                return
            pace = self.pace
            left = None if self.paused else since + (1 / pace if pace else 0) - perf_counter()
            if left is not None and left <= 0:
                return
            self._nudged.wait(min(left or 1, 1))
            self._nudged.clear()
