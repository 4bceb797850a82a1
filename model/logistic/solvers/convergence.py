"""When descent has arrived."""

from functools import cached_property

import numpy as np

from model.logistic.hyperparameters import Hyperparameters
from model.logistic.objective import Objective, Point
from model.logistic.solvers.lbfgs import lowest_cost
from model.logistic.solvers.line_search import NEGLIGIBLE_COST

FLAT = 1e-4  # of the first slope; float32's rounding leaves a slope not much less than this
NEAR = 1e-4  # of the minimum: the four figures of the cost that the window shows


class Convergence:
    """A still cost proves nothing, since a tiny rate gives that too. Nor does a flat slope: the floor of a
    narrow valley is flat long before its end. So once the slope is flat, L-BFGS is run, once, to find the
    true minimum. That counts in the descent's time, but is short beside the many steps that came before.
    """

    def __init__(self, objective: Objective, hyperparameters: Hyperparameters, first: Point) -> None:
        self._objective, self._may_stop = (
            objective,
            not hyperparameters.follows_opencv,
        )  # OpenCV never does
        self._first_steepness, self._first_cost = self._steepness(first), objective.mean_cost(first)

    def is_reached(self, point: Point) -> bool:
        if not self._may_stop:
            return False
        cost = self._objective.mean_cost(point)
        # A cost that is heading for zero takes its slope with it, so the bar falls too.
        is_flat = self._steepness(point) <= FLAT * self._first_steepness * min(1, cost / self._first_cost)
        return is_flat and cost <= (1 + NEAR) * self._minimum + NEGLIGIBLE_COST

    def _steepness(self, point: Point) -> float:
        return float(np.linalg.norm(self._objective.slope(point)))

    @cached_property
    def _minimum(self) -> float:
        return lowest_cost(self._objective)
