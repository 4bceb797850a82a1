"""Solving H d = b from products with H alone: preconditioned conjugate gradients (Algorithm 5.3)."""

from collections.abc import Callable

import numpy as np

from model.base.arrays import Floats
from model.logistic.losses import Dot
from model.logistic.objective import quotient

Linear = Callable[[Floats], Floats]


def conjugate_gradients(
    hessian: Linear,
    target: Floats,
    precondition: Linear,
    dot: Dot,
    tolerance: float,
    most_products: int,
) -> Floats:
    """`precondition` is a rough H⁻¹. A problem is solved once `tolerance` of its squared error is left."""
    solution, residual = np.zeros_like(target), target  # the residual is b − H d
    direction = precondition(residual)
    error = dot(residual, direction)
    small_enough = tolerance * error
    for _ in range(most_products):
        product = hessian(direction)
        # To the bottom of the parabola along this direction.
        length = quotient(error, dot(direction, product)) * (error > small_enough)
        solution, residual = solution + length * direction, residual - length * product
        correction = precondition(residual)
        error, last_error = dot(residual, correction), error
        if (error <= small_enough).all():
            break
        # Conjugate to those before, so that moving along it undoes none of their gain.
        direction = correction + quotient(error, last_error) * direction
    return solution
