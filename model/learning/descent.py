"""Gradient descent on the whole batch: Θ ← Θ − rate · ∇J."""

from collections.abc import Iterator

import numpy as np

from model.base.arrays import Floats
from model.learning.convergence import Convergence
from model.learning.objective import Objective, Point, soft_threshold
from model.learning.settings import Settings

# The rules differ in how often they divide the gradient, summed over a batch, by the size of the batch.
DIVISIONS = {"sum": 0, "mean": 1, "opencv": 2}
CHECK_EVERY = 25


def solve(objective: Objective, settings: Settings) -> Iterator[tuple[int, Point]]:
    size = np.array(step_size(settings, objective.count), np.float32)
    point = objective.evaluate(objective.start)
    convergence = Convergence(objective, settings, point)
    yield 0, point
    for step in range(1, settings.steps + 1):
        point = objective.evaluate(stepped(objective, point.parameters, point.gradient, size))
        yield step, point
        if step % CHECK_EVERY == 0 and convergence.is_reached(point):
            return


def step_size(settings: Settings, batch_size: int) -> float:
    return settings.rate / float(batch_size ** DIVISIONS[settings.rate_rule])


def stepped(
    objective: Objective, parameters: Floats, gradient: Floats, size: float | Floats, penalty_share: float = 1
) -> Floats:
    moved = parameters - size * gradient
    return soft_threshold(moved, size * penalty_share * objective.l1) if objective.is_sparse else moved
