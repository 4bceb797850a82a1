"""L-BFGS: Newton's step at the price of a gradient (section 7.2). Under L1 it is a form of OWL-QN.

It starts from a rough inverse Hessian, and corrects it with what the last few steps showed of the curvature:
how the gradient changed over each move.
"""

from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from model.base.arrays import Floats
from model.logistic.hyperparameters import Hyperparameters
from model.logistic.losses import Dot
from model.logistic.objective import Objective, Point, quotient
from model.logistic.penalties import Region
from model.logistic.solvers import Steps
from model.logistic.solvers.line_search import minimise
from model.logistic.speed.preconditioner import Preconditioner, is_early_rebuild

MEMORY = 7  # steps; 3 to 20 is usual, and older ones describe a curvature that has since changed
AMPLE_STEPS = 5000  # MNIST without a penalty, the hardest problem tried, takes a few hundred


class Pair(NamedTuple):
    """What one step showed of the curvature: H · move ≈ change."""

    move: Floats  # s, of the parameters
    change: Floats  # y, of the gradient
    rho: Floats  # 1 / (s·y)


def solve(objective: Objective, hyperparameters: Hyperparameters, start: Floats) -> Steps:
    # The step itself, Θ + length · direction, is taken in line_search.py.
    return minimise(objective, start, hyperparameters.steps, Memory(objective).direction)


def lowest_cost(objective: Objective) -> float:
    steps = minimise(objective, objective.zeros, AMPLE_STEPS, Memory(objective).direction)
    return min(cost for _, _, cost in steps if cost is not None)


def two_loop_recursion(
    vector: Floats,
    pairs: Sequence[Pair],
    first_guess: Callable[[Floats], Floats],
    dot: Dot,
) -> Floats:
    """H⁻¹ · vector, for the H⁻¹ that is `first_guess` made to agree with each pair (Algorithm 7.4)."""
    alphas = []
    for move, change, rho in reversed(pairs):
        alphas.append(rho * dot(move, vector))
        vector = vector - alphas[-1] * change
    vector = first_guess(vector)
    for move, change, rho in pairs:
        vector = vector + (alphas.pop() - rho * dot(change, vector)) * move
    return vector


class Memory:
    _rough_inverse: Preconditioner
    _last: Point

    def __init__(self, objective: Objective) -> None:
        self._objective = objective
        self._pairs: deque[Pair] = deque(maxlen=MEMORY)

    def direction(self, step: int, point: Point, slope: Floats, region: Region) -> Floats:
        objective, dot = self._objective, self._objective.dot
        if step % objective.penalty.curvature_lifetime == 0 or is_early_rebuild(objective.count, step):
            self._rough_inverse = objective.preconditioner(point, step)
        if step > 0:
            move = point.parameters - self._last.parameters
            change = region.restrict(point.gradient - self._last.gradient)
            self._pairs.append(Pair(move, change, rho=quotient(1, dot(move, change))))
        self._last = point
        return region.restrict(
            two_loop_recursion(
                -slope, self._pairs, lambda vector: self._first_guess(region.restrict(vector)), dot
            )
        )

    def _first_guess(self, vector: Floats) -> Floats:
        """The rough inverse, scaled to agree with the last step (the γ of equation 7.20)."""
        if not self._pairs:
            return self._rough_inverse(vector)
        (move, change, _), dot = self._pairs[-1], self._objective.dot
        guess, expected_move = self._rough_inverse.each(vector, change)
        gamma = quotient(dot(move, change), dot(change, expected_move))
        return guess * np.where(gamma > 0, gamma, 1)
