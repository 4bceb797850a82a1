"""When descent has arrived."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from model.learning import lbfgs
from model.learning.line_search import NEGLIGIBLE_COST
from model.learning.objective import Objective, Point
from model.learning.settings import Settings

FLAT = 1e-4  # of the first slope
NEAR = 1e-4  # of the minimum
MOST_STEPS = 5000  # far more than L-BFGS needs


class Convergence:
    """A still cost proves nothing, since a tiny rate gives that too. Nor does a flat slope: the floor of a
    narrow valley is flat long before its end. So a flat slope only prompts a look at the true minimum.
    """

    def __init__(self, objective: Objective, settings: Settings, first: Point) -> None:
        self._objective, self._settings = objective, settings
        self._first_slope, self._first_cost = self._slope(first), first.costs.sum()

    def is_reached(self, point: Point) -> bool:
        if self._settings.rate_rule == "opencv":  # which never stops early
            return False
        cost = point.costs.sum()
        return bool(
            self._slope(point) <= FLAT * self._first_slope * min(1, cost / self._first_cost)
            and cost <= (1 + NEAR) * self._minimum + NEGLIGIBLE_COST * self._objective.count
        )

    def _slope(self, point: Point) -> float:
        return float(np.linalg.norm(self._objective.slope(point)))

    @cached_property
    def _minimum(self) -> float:
        points = lbfgs.solve(self._objective, replace(self._settings, steps=MOST_STEPS))
        return min(float(point.costs.sum()) for _, point in points)
