"""The loop that Newton's method and L-BFGS share: find a direction, then how far to go along it.

L1 has a corner wherever a weight is zero. Between the corners the cost is smooth, so a step keeps every
weight on its own side of zero, and one that would cross stops there.
"""

from collections.abc import Callable, Iterator

import numpy as np

from model.base.arrays import Flags, Floats
from model.learning.objective import Objective, Point

# Takes the step's number, the point, its slope and which parameters may move; gives the way down.
Compass = Callable[[int, Point, Floats, Flags | None], Floats]

TOLERANCE = 1e-6  # of the cost; about where float32 can no longer tell two costs apart
NEGLIGIBLE_COST = 1e-9  # per image; without a penalty, separable data has no minimum to reach
PATIENCE = 3


def minimise(objective: Objective, steps: int, compass: Compass) -> Iterator[tuple[int, Point]]:
    point = objective.evaluate(objective.start)
    yield 0, point
    idle_steps = 0
    for step in range(1, steps + 1):
        slope = objective.slope(point)
        free = (point.parameters != 0) | (slope != 0) if objective.is_sparse else None
        enough = TOLERANCE * point.costs + NEGLIGIBLE_COST * objective.count
        found = _search(objective, point, slope, compass(step - 1, point, slope, free), enough)
        idle_steps = idle_steps + 1 if (point.costs - found.costs <= enough).all() else 0
        point = found
        yield step, point
        if idle_steps == PATIENCE * (3 if objective.is_sparse else 1):
            return


def _search(objective: Objective, point: Point, slope: Floats, direction: Floats, enough: Floats) -> Point:
    """Try the whole step, and shorten it for each problem whose cost does not fall as the slope promises."""
    promised = -objective.dot(slope, direction)
    lengths = (promised > 0).astype(np.float32)
    direction = np.where(lengths[:, None] > 0, direction, 0)
    while True:
        parameters = point.parameters + lengths[:, None] * direction
        if objective.is_sparse:
            side = np.sign(np.where(point.parameters == 0, -slope, point.parameters))
            parameters[(parameters * side <= 0) & (objective.l1 > 0)] = 0
        found = objective.evaluate(parameters)
        too_long = ~(found.costs <= point.costs - 1e-4 * lengths * promised) & (lengths > 0)
        if not too_long.any():
            return found
        lengths[too_long] *= 0.3
        lengths[too_long & ~(lengths * promised > 0.1 * enough)] = 0


def ratio(numerators: Floats | float, denominators: Floats) -> Floats:
    """One factor per problem, as a column; 0 for a problem that has nothing left to do."""
    return np.where(denominators > 1e-30, numerators / denominators, 0)[:, None]


def restricted(values: Floats, free: Flags | None) -> Floats:
    return values if free is None else values * free
