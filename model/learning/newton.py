"""Newton's method: Θ ← Θ − H⁻¹ ∇J, the minimum of the parabola that fits the cost at Θ.

Softmax on MNIST has a Hessian H of 7,850² numbers. Conjugate gradients solve H d = −∇J from products
with H alone, each of which is one pass over the images.
"""

from collections.abc import Iterator

import numpy as np

from model.base.arrays import Flags, Floats
from model.learning.line_search import minimise, ratio, restricted
from model.learning.objective import Objective, Point
from model.learning.preconditioner import Preconditioner
from model.learning.settings import Settings

MOST_PASSES = 25
RESIDUAL_LEFT = 0.02  # squared; the parabola is itself an approximation
RESIDUAL_LEFT_IF_SEPARABLE = 0.2  # there an exact step fits every image's quirks at once


def solve(objective: Objective, settings: Settings) -> Iterator[tuple[int, Point]]:
    left = RESIDUAL_LEFT_IF_SEPARABLE if objective.may_lack_minimum else RESIDUAL_LEFT

    def newton_step(step: int, point: Point, slope: Floats, free: Flags | None) -> Floats:
        precondition = Preconditioner(objective, point, step)
        curvatures = objective.curvatures(point)
        # L1 adds no curvature, so H can be singular. This damping vanishes with the slope.
        damping = np.sqrt(objective.dot(slope, slope))[:, None] * (objective.l1 > 0)
        solution, residual = objective.start, -slope
        direction = restricted(precondition(residual)[0], free)
        first_error = error = objective.dot(residual, direction)
        for _ in range(MOST_PASSES):
            bent = restricted(objective.hessian_times(curvatures, direction), free) + damping * direction
            length = ratio(error * (error > left * first_error), objective.dot(direction, bent))
            solution, residual = solution + length * direction, residual - length * bent
            correction = restricted(precondition(residual)[0], free)
            error, last_error = objective.dot(residual, correction), error
            if (error <= left * first_error).all():
                break
            direction = correction + ratio(error, last_error) * direction
        return solution

    return minimise(objective, settings.steps, newton_step)
