"""A fit: a generator of snapshots, one for each step at which its solver takes the cost."""

import math
from collections.abc import Callable, Iterator
from contextvars import Context
from enum import Enum, auto
from time import perf_counter
from typing import NamedTuple

import numpy as np

from model.base.arrays import Floats, Integers
from model.base.threads import one_blas_thread
from model.logistic.hyperparameters import Hyperparameters
from model.logistic.losses import loss_for, one_hot
from model.logistic.objective import Objective
from model.logistic.penalties import penalty_for
from model.logistic.solvers import descent, lbfgs, mini_batch, newton

SOLVERS = {
    "batch": descent.solve,
    "mini-batch": mini_batch.solve,
    "newton": newton.solve,
    "lbfgs": lbfgs.solve,
}
ROUNDING = 1e-6  # eight roundings of float32; a cost that ends no more above its start has not risen


class Snapshot(NamedTuple):
    step: int
    seconds: float  # in the solver; time spent paused or watching does not count
    cost: float
    parameters: Floats


class Ending(Enum):
    OUT_OF_STEPS = auto()
    CONVERGED = auto()
    RATE_TOO_HIGH = auto()


def objective_for(
    features: Floats,
    labels: Integers,
    class_count: int,
    hyperparameters: Hyperparameters,
    checkpoint: Callable[[], None] = lambda: None,
    penalty_factors: Floats | float = 1.0,
) -> Objective:
    """The labels count from 0. `penalty_factors` can give each feature a λ of its own."""
    strengths = np.zeros((1, features.shape[1]), features.dtype)
    strengths[:, :-1] = hyperparameters.strength * penalty_factors  # the bias is free
    loss = loss_for(class_count, hyperparameters.multiclass)
    penalty = penalty_for(hyperparameters.penalty, strengths)
    return Objective(features, one_hot(labels, class_count), loss, penalty, checkpoint)


class Fit:
    """Iterate over it to train. Once that is over, `ending` says why."""

    def __init__(
        self, objective: Objective, hyperparameters: Hyperparameters, start: Floats | None = None
    ) -> None:
        self.objective, self._hyperparameters = objective, hyperparameters
        self._start = objective.zeros if start is None else start
        self.step = 0
        self.ending: Ending | None = None
        self.is_stepping = False  # then even mini-batch descent gives a snapshot of every step

    def __iter__(self) -> Iterator[Snapshot]:
        resumed, seconds = perf_counter(), 0.0
        objective, hyperparameters = self.objective, self._hyperparameters
        solver = SOLVERS[hyperparameters.solver](objective, hyperparameters, self._start)
        # Too high a rate overflows, which is noticed below. This silences NumPy for the solver alone.
        quietly = Context().run
        quietly(np.seterr, all="ignore")
        first_cost = last_cost = math.inf
        with one_blas_thread():
            if hyperparameters.steps:
                objective.expect_many_passes()
            while state := quietly(next, solver, None):
                self.step, parameters, cost = state
                if cost is None:
                    if not self.is_stepping:
                        continue
                    cost = objective.mean_cost(quietly(objective.evaluate, parameters))
                last_cost = cost
                if not math.isfinite(cost):
                    break
                if self.step == 0:
                    first_cost = cost
                seconds += perf_counter() - resumed
                yield Snapshot(self.step, seconds, cost, parameters)
                resumed = perf_counter()
        if not last_cost <= first_cost * (1 + ROUNDING):
            self.ending = Ending.RATE_TOO_HIGH
        else:
            self.ending = Ending.CONVERGED if self.step < hyperparameters.steps else Ending.OUT_OF_STEPS

    def finish(self) -> Snapshot:
        """Train to the end without watching."""
        for snapshot in self:  # noqa: B007
            self.objective.checkpoint()
        return snapshot
