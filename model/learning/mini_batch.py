"""Gradient descent on a few images at a time: noisy steps, but many more of them."""

from collections.abc import Callable, Iterator
from itertools import count

import numpy as np

from model.base.arrays import Floats, Integers
from model.learning.convergence import Convergence
from model.learning.descent import step_size, stepped
from model.learning.objective import Objective, Point
from model.learning.settings import Settings


def solve(
    objective: Objective, settings: Settings, is_stepping: Callable[[], bool]
) -> Iterator[tuple[int, Point]]:
    # The curve is the cost of all the images. Taking it this seldom leaves most of the time to the steps.
    interval = max(1, min(objective.count // (settings.batch_size + 100), settings.steps // 20))
    first = objective.evaluate(parameters := objective.start)
    convergence = Convergence(objective, settings, first)
    yield 0, first
    for step, rows in zip(range(1, settings.steps + 1), batches(settings, objective.count), strict=False):
        parameters = batch_step(objective, settings, parameters, rows)
        if step % interval == 0 or step == settings.steps:
            point = objective.evaluate(parameters)
            yield step, point
            if convergence.is_reached(point):
                return
        elif is_stepping():
            yield step, objective.evaluate(parameters)


def batch_step(objective: Objective, settings: Settings, parameters: Floats, rows: Integers) -> Floats:
    share = penalty_share(settings, len(rows), objective.count)
    gradient = objective.batch_gradient(parameters, rows, share)
    return stepped(objective, parameters, gradient, step_size(settings, len(rows)), share)


def penalty_share(settings: Settings, batch_size: int, image_count: int) -> float:
    """A batch carries its part of the penalty, except in OpenCV, where each carries all of it."""
    return 1 if settings.rate_rule == "opencv" else batch_size / image_count


def batches(settings: Settings, image_count: int, skip: int = 0) -> Iterator[Integers]:
    """The rows of each batch after the first `skip`. Each pass is shuffled from its own seed."""
    starts = range(0, image_count, settings.batch_size)
    first_pass, skip = divmod(skip, len(starts))
    for number in count(first_pass):
        order = np.arange(image_count)
        if settings.rate_rule != "opencv":
            np.random.default_rng([settings.seed, number]).shuffle(order)
        for start in starts[skip:]:
            yield order[start : start + settings.batch_size]
        skip = 0
