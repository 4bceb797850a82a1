"""Newton's method: Θ ← Θ − H⁻¹ ∇J, the bottom of the parabola that fits the cost at Θ.

Softmax on MNIST has a Hessian H of 7,850² numbers, too many to invert. So conjugate gradients find the step,
and only roughly: this is Newton-CG, or truncated Newton (section 7.1).
"""

import numpy as np

from model.base.arrays import Floats
from model.logistic.hyperparameters import Hyperparameters
from model.logistic.objective import Objective, Point
from model.logistic.penalties import Region
from model.logistic.solvers import Steps
from model.logistic.solvers.conjugate_gradients import conjugate_gradients
from model.logistic.solvers.line_search import minimise

# Of the squared error. The parabola is itself an approximation, so solving it exactly would be wasted.
# This leaves √0.02, a seventh, of the error: each step then gains about a figure near the minimum.
TOLERANCE = 0.02
# Where there may be no minimum, an exact step fits every example's quirks at once, and tests worse.
# On parts of MNIST, test accuracy rose with the tolerance up to this, and no further.
TOLERANCE_IF_SEPARABLE = 0.2
MOST_PRODUCTS = 25  # each is a pass over the examples; by then a fresh parabola is the better use of one


def solve(objective: Objective, hyperparameters: Hyperparameters, start: Floats) -> Steps:
    tolerance = TOLERANCE_IF_SEPARABLE if objective.may_lack_minimum else TOLERANCE

    def newton_direction(step: int, point: Point, slope: Floats, region: Region) -> Floats:
        hessian, rough_inverse = objective.hessian(point), objective.preconditioner(point, step)
        damping = objective.penalty.damping(np.sqrt(objective.dot(slope, slope)))
        return conjugate_gradients(
            hessian=lambda direction: region.restrict(hessian(direction)) + damping * direction,
            target=-slope,
            precondition=lambda residual: region.restrict(rough_inverse(residual)),
            dot=objective.dot,
            tolerance=tolerance,
            most_products=MOST_PRODUCTS,
        )

    # The step itself, Θ + length · direction, is taken in line_search.py.
    return minimise(objective, start, hyperparameters.steps, newton_direction)
