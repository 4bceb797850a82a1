"""Gradient descent on a few examples at a time: noisy steps, but many more of them."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from model.base.arrays import Floats, Integers
from model.logistic.hyperparameters import Hyperparameters
from model.logistic.objective import Objective
from model.logistic.solvers import Steps
from model.logistic.solvers.convergence import Convergence
from model.logistic.solvers.descent import step_size

# The cost is that of all the examples, which a step never sees. It is taken about once for each pass's
# worth of work, so that most of the time goes to the steps, but often enough to make a curve.
STEP_OVERHEAD = 100  # a step's calls to NumPy take as long as this many more examples would
FEWEST_COSTS = 20  # with fewer points, a curve looks like a few straight lines


def solve(objective: Objective, hyperparameters: Hyperparameters, start: Floats) -> Steps:
    steps, parameters = hyperparameters.steps, start
    interval = max(
        1, min(objective.count // (hyperparameters.batch_size + STEP_OVERHEAD), steps // FEWEST_COSTS)
    )
    point = objective.evaluate(parameters)
    convergence = Convergence(objective, hyperparameters, point)
    yield 0, parameters, objective.mean_cost(point)
    for step, rows in zip(range(1, steps + 1), batches(hyperparameters, objective.count), strict=False):
        parameters = batch_step(objective, hyperparameters, parameters, rows)
        if step % interval and step < steps:
            yield step, parameters, None
            continue
        point = objective.evaluate(parameters)
        yield step, parameters, objective.mean_cost(point)
        if convergence.is_reached(point):
            return


def batch_step(
    objective: Objective, hyperparameters: Hyperparameters, parameters: Floats, rows: Integers | slice
) -> Floats:
    batch_size = objective.count if isinstance(rows, slice) else len(rows)
    size = step_size(hyperparameters, batch_size)
    share = penalty_share(hyperparameters, batch_size, objective.count)
    gradient = objective.loss_gradient(parameters, rows) + share * objective.penalty.gradient(parameters)
    return objective.penalty.proximal(parameters - size * gradient, size * share)


def penalty_share(hyperparameters: Hyperparameters, batch_size: int, example_count: int) -> float:
    """A batch carries its part of the penalty, except in OpenCV.

    There each carries all of it, which in effect multiplies λ by the number of batches.
    """
    return 1 if hyperparameters.follows_opencv else batch_size / example_count


def batches(hyperparameters: Hyperparameters, example_count: int, skip: int = 0) -> Iterator[Integers]:
    """The rows of each batch after the first `skip`. OpenCV takes them in order; we shuffle each pass."""
    starts = range(0, example_count, hyperparameters.batch_size)
    first_pass, skip = divmod(skip, len(starts))
    for number in count(first_pass):
        order = np.arange(example_count)
        if not hyperparameters.follows_opencv:
            np.random.default_rng([hyperparameters.seed, number]).shuffle(order)
        for start in starts[skip:]:
            yield order[start : start + hyperparameters.batch_size]
        skip = 0
