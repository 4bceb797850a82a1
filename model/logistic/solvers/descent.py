"""Gradient descent on the whole batch: Θ ← Θ − rate · ∇J, under the usual `mean` rule."""

import numpy as np

from model.base.arrays import Floats
from model.logistic.hyperparameters import Hyperparameters
from model.logistic.objective import Objective
from model.logistic.solvers import Steps
from model.logistic.solvers.convergence import Convergence

# One descent has three spellings. They differ in how often they divide the gradient, summed over a batch,
# by the size of the batch: never in gradient ascent on the likelihood, once in most courses, twice in OpenCV.
DIVISIONS = {"sum": 0, "mean": 1, "opencv": 2}
CHECK_EVERY = 25  # steps; on a few examples, a check costs about one step, so this makes it 4% of the time


def solve(objective: Objective, hyperparameters: Hyperparameters, start: Floats) -> Steps:
    size = np.array(step_size(hyperparameters, objective.count), start.dtype)
    point = objective.evaluate(start)
    convergence = Convergence(objective, hyperparameters, point)
    yield 0, point.parameters, objective.mean_cost(point)
    proximal, evaluate = objective.penalty.proximal, objective.evaluate
    for step in range(1, hyperparameters.steps + 1):
        downhill: Floats = point.parameters - size * point.gradient
        point = evaluate(proximal(downhill, size))
        yield step, point.parameters, objective.mean_cost(point)
        if step % CHECK_EVERY == 0 and convergence.is_reached(point):
            return


def step_size(hyperparameters: Hyperparameters, batch_size: int) -> float:
    """What multiplies a gradient that is summed over the batch."""
    return float(hyperparameters.rate / batch_size ** DIVISIONS[hyperparameters.rate_rule])
