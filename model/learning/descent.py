"""Gradient descent on the whole batch: Θ ← Θ − rate · ∇J."""

from collections.abc import Iterator

import numpy as np

from model.arrays import Floats
from model.learning.objective import Objective, Point, soft_threshold
from model.learning.settings import Settings

# The rules differ in how often they divide the gradient, summed over a batch, by the size of the batch.
DIVISIONS = {"sum": 0, "mean": 1, "opencv": 2}
CHECK_EVERY = 25


def solve(objective: Objective, settings: Settings) -> Iterator[tuple[int, Point]]:
    size = np.array(step_size(settings, objective.count), np.float32)
    first = point = objective.evaluate(objective.start)
    yield 0, point
    for step in range(1, settings.steps + 1):
        point = objective.evaluate(stepped(objective, point.parameters, point.gradient, size))
        yield step, point
        if step % CHECK_EVERY == 0 and has_converged(objective, settings, first, point):
            return


def step_size(settings: Settings, batch_size: int) -> float:
    return settings.rate / float(batch_size ** DIVISIONS[settings.rate_rule])


def stepped(
    objective: Objective, parameters: Floats, gradient: Floats, size: float | Floats, penalty_share: float = 1
) -> Floats:
    moved = parameters - size * gradient
    return soft_threshold(moved, size * penalty_share * objective.l1) if objective.is_sparse else moved


def has_converged(objective: Objective, settings: Settings, first: Point, point: Point) -> bool:
    """Judged by the slope, because a tiny rate also makes the cost stand still. OpenCV never stops early."""
    if settings.rate_rule == "opencv":
        return False
    first_slope, slope = (np.linalg.norm(objective.slope(at)) for at in (first, point))
    return bool(slope <= 1e-4 * first_slope * min(1, point.costs.sum() / first.costs.sum()))
