"""A training run: a generator of snapshots, one for each step of its solver."""

import math
from collections.abc import Callable, Iterator
from contextvars import Context
from dataclasses import dataclass, replace
from enum import Enum, auto
from time import perf_counter

import numpy as np

from model.base.arrays import Floats
from model.base.errors import DigitlabError, Message
from model.base.progress import Report, silent
from model.base.threads import one_blas_thread
from model.learning import descent, lbfgs, mini_batch, newton
from model.learning.classifier import Classifier, loss_for, membership
from model.learning.objective import Objective
from model.learning.problem import Problem
from model.learning.settings import Settings

SOLVERS = {"batch": descent.solve, "newton": newton.solve, "lbfgs": lbfgs.solve}
TRAINING = Message("Training")


@dataclass(frozen=True, slots=True, eq=False)
class Snapshot:
    step: int
    seconds: float  # in the solver, its set-up included; time spent paused or watching is not
    cost: float
    parameters: Floats


class Ending(Enum):
    OUT_OF_STEPS = auto()
    CONVERGED = auto()
    RATE_TOO_HIGH = auto()


class Run:
    """Iterate over it to train. Once that is over, `ending` says why."""

    def __init__(self, problem: Problem, settings: Settings, report: Report = silent) -> None:
        if len(problem.classes) < 2:
            raise DigitlabError("Training needs images of at least two different digits.")
        self.problem, self.settings, self._report = problem, settings, report
        self.ending: Ending | None = None
        self.is_stepping = False  # then mini-batch descent also gives a snapshot of every step
        self._step = 0

    def __iter__(self) -> Iterator[Snapshot]:
        resumed, seconds = perf_counter(), 0.0
        objective = objective_for(self.problem, self.settings, self._pulse)
        solver = (
            mini_batch.solve(objective, self.settings, lambda: self.is_stepping)
            if self.settings.solver == "mini-batch"
            else SOLVERS[self.settings.solver](objective, self.settings)
        )
        # Overflow is noticed below. Its own context silences NumPy for the solver but not for the caller.
        quietly = Context().run
        quietly(np.seterr, all="ignore")
        first_cost = cost = math.inf
        with one_blas_thread():
            while state := quietly(next, solver, None):
                self._step, point = state
                cost = sum(point.costs.tolist()) / objective.count
                if not math.isfinite(cost):
                    break
                if self._step == 0:
                    first_cost = cost
                seconds += perf_counter() - resumed
                yield Snapshot(self._step, seconds, cost, point.parameters)
                resumed = perf_counter()
        if not cost <= first_cost * (1 + 1e-6):
            self.ending = Ending.RATE_TOO_HIGH
        else:
            self.ending = Ending.CONVERGED if self._step < self.settings.steps else Ending.OUT_OF_STEPS

    def finish(self) -> Snapshot:
        """Train to the end without watching."""
        for snapshot in self:  # noqa: B007
            self._pulse()
        return snapshot

    def classifier(self, snapshot: Snapshot) -> Classifier:
        return Classifier(snapshot.parameters, self.problem.classes, self.settings, self.problem.framing)

    def _pulse(self) -> None:
        self._report(TRAINING, self._step / max(self.settings.steps, 1))


def objective_for(
    problem: Problem, settings: Settings, pulse: Callable[[], None] = lambda: None
) -> Objective:
    is_member = membership(problem.classes, problem.dataset.train.labels)
    return Objective(problem.train, is_member, loss_for(problem.classes, settings), settings, pulse)


def lowest_cost(problem: Problem, settings: Settings, report: Report = silent) -> float:
    """The minimum of the cost that `settings` define, whichever solver they name."""
    return Run(problem, replace(settings, solver="lbfgs", steps=5000), report).finish().cost


def working_rate(problem: Problem, settings: Settings, report: Report = silent) -> float | None:
    """The highest lower power of ten at which a trial's cost falls and never passes its start."""
    for exponent in range(math.ceil(math.log10(settings.rate)) - 1, -19, -1):
        rate = float(f"1e{exponent}")
        snapshots = iter(Run(problem, replace(settings, rate=rate, steps=min(settings.steps, 300)), report))
        start = cost = next(snapshots).cost
        step = 0
        for snapshot in snapshots:
            report(Message("Trying lower rates"), snapshot.step / min(settings.steps, 300))
            step, cost = snapshot.step, snapshot.cost
            if cost > start:
                break
        if step and cost < start:
            return rate
    return None


def rate_advice(rate: float | None) -> Message:
    if rate is None:
        return Message("The learning rate is too high: the cost rose instead of falling.")
    return Message("The learning rate is too high. A trial at {rate:g} worked.", rate=rate)
