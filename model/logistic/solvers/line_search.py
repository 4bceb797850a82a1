"""The loop that Newton's method and L-BFGS share: find a direction, then how far to go along it."""

from collections.abc import Callable

import numpy as np

from model.base.arrays import Floats
from model.logistic.objective import Objective, Point
from model.logistic.penalties import Region
from model.logistic.solvers import Steps

# From the number of steps taken, the point, its slope and where it may move, to the way down.
FindDirection = Callable[[int, Point, Floats, Region], Floats]

# A gain is too small to count below this share of the cost: eight roundings of float32, or ten figures.
TOLERANCE = {np.float32: 1e-6, np.float64: 1e-10}
# For each example, one chance in a billion of being wrong. It ends a cost that would otherwise fall for ever.
NEGLIGIBLE_COST = 1e-9
LONG_RUN, CREEP = (
    60,
    100,
)  # after so many steps, two figures fewer will do: in float32, the four that are shown
SUFFICIENT_DECREASE = 1e-4  # Armijo's c₁, at its usual value (section 3.1): nearly any fall will do
BACKTRACK = 0.3  # less than the usual half, since every trial is a pass over all the examples
HOPELESS = 0.1  # a step that promises a tenth of the least gain is lost in rounding, so it is given up


def minimise(objective: Objective, start: Floats, steps: int, find_direction: FindDirection) -> Steps:
    point, idle_steps = objective.evaluate(start), 0
    costs = [objective.mean_cost(point)]
    yield 0, point.parameters, costs[0]
    for step in range(1, steps + 1):
        slope = objective.slope(point)
        region = objective.penalty.region(point.parameters, slope)
        direction = find_direction(step - 1, point, slope, region)
        last, point = point, backtrack(objective, point, slope, direction, region)
        costs.append(objective.mean_cost(point))
        yield step, point.parameters, costs[-1]
        idle_steps = idle_steps + 1 if (last.costs - point.costs <= _least_gain(objective, last)).all() else 0
        if idle_steps == objective.penalty.patience or _is_creeping(costs, TOLERANCE[start.dtype.type]):
            return


def backtrack(objective: Objective, point: Point, slope: Floats, direction: Floats, region: Region) -> Point:
    """Try the whole step, and shorten it until the cost falls by enough of what the slope promises.

    That is the Armijo condition (Algorithm 3.1). Each problem has a length of its own.
    """
    promised = -objective.dot(slope, direction)
    lengths = (promised > 0).astype(slope.dtype)  # 0 where the direction does not lead down
    direction = np.where(lengths > 0, direction, 0)
    while True:
        stepped = region.project(point.parameters + lengths * direction)
        found = objective.evaluate(stepped)
        meets_armijo = found.costs <= point.costs - SUFFICIENT_DECREASE * lengths * promised
        too_long = ~meets_armijo & (lengths > 0)
        if not too_long.any():
            return found
        lengths[too_long] *= BACKTRACK
        has_hope = lengths * promised > HOPELESS * _least_gain(objective, point)  # and is not NaN
        lengths[too_long & ~has_hope] = 0


def _is_creeping(costs: list[float], tolerance: float) -> bool:
    """What a long run has left to gain is about what it gained in its last fifth."""
    return len(costs) > LONG_RUN and costs[-len(costs) // 5] - costs[-1] <= CREEP * tolerance * costs[-1]


def _least_gain(objective: Objective, point: Point) -> Floats:
    gains: Floats = TOLERANCE[objective.zeros.dtype.type] * point.costs + NEGLIGIBLE_COST * objective.count
    return gains
