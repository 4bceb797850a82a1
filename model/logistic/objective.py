"""The cost that every solver minimises, and its derivatives.

    J = (Σ loss + penalty) / m

The solvers work with the sum m·J, which has the same minimum and saves each step its divisions.
Only OpenCV's mini-batches minimise something else; see `penalty_share` in solvers/mini_batch.py.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from model.base.arrays import Flags, Floats, Integers
from model.base.threads import shared
from model.logistic.losses import Curvature, Loss
from model.logistic.penalties import Penalty
from model.logistic.speed.passes import Block, Passes
from model.logistic.speed.preconditioner import Preconditioner, Valley
from model.logistic.speed.products import scores_of, weighted_sum

# A plane can part two examples for each feature whatever their labels (Cover, 1965). Real classes part more
# easily: MNIST's still do at six or seven. Beyond this many, they are taken to overlap.
SEPARABLE_BELOW = 10
SEPARABLE_LEAN = 2  # of 1 and 2, the one at which Newton and L-BFGS agreed best on random parts of MNIST


class Point(NamedTuple):
    parameters: Floats
    costs: Floats  # m·J of each problem
    gradient: Floats  # of all that is smooth in m·J
    scores: list[Floats]  # of each block of examples, kept for the Hessian


class Objective:
    def __init__(
        self,
        features: Floats,
        y: Flags,
        loss: Loss,
        penalty: Penalty,
        checkpoint: Callable[[], None] = lambda: None,
    ) -> None:
        """`checkpoint` is called before each long pass over the examples, and may raise to end the work."""
        self.features, self.loss, self.penalty, self.checkpoint = features, loss, penalty, checkpoint
        self.dot = loss.dot
        self.count, width = len(features), features.shape[1]
        self.zeros = np.zeros((len(y), width), features.dtype)
        # With separable examples and no penalty, the cost falls for ever as the weights grow.
        self.may_lack_minimum = not penalty.strengths.any() and self.count < SEPARABLE_BELOW * width
        self._y, self._targets = y, loss.targets(y).astype(features.dtype, copy=False)
        self._passes = Passes(features, self._targets, checkpoint)

    def expect_many_passes(self) -> None:
        self._passes.pack(self._y)

    def evaluate(self, parameters: Floats) -> Point:
        gradient, others = self._passes.add_up(self._gradient_and_loss, parameters)
        costs = self.penalty.value(parameters, self.dot)
        for losses, _ in others:
            costs = costs + losses
        return Point(parameters, costs, gradient + self.penalty.gradient(parameters), [z for _, z in others])

    def _gradient_and_loss(self, parameters: Floats, block: Block) -> tuple[Floats, tuple[Floats, Floats]]:
        scores = scores_of(parameters, block.features)  # z = Θ Xᵀ
        losses, p_minus_y = self.loss.evaluate(scores, block.targets)
        return weighted_sum(p_minus_y, block.features), (losses, scores)  # the gradient is (p − y) X

    def loss_gradient(self, parameters: Floats, rows: Integers | slice) -> Floats:
        """(p − y) X of these examples, without the penalty. A slice stands for all of them."""
        if isinstance(rows, slice):
            return self._passes.add_up(self._gradient_and_loss, parameters)[0]
        return self._gradient_and_loss(parameters, Block(self.features[rows], self._targets[:, rows], rows))[
            0
        ]

    def mean_cost(self, point: Point) -> float:
        """J, over all the problems."""
        return math.fsum(point.costs.ravel().tolist()) / self.count

    def costs_from(self, parameters: Floats, scores: Floats) -> Floats:
        """Each problem's J, for parameters whose scores are known already."""
        losses, _ = self.loss.evaluate(scores, self._targets)
        return (losses + self.penalty.value(parameters, self.dot)) / self.count

    def slope(self, point: Point) -> Floats:
        """The steepest way up. It is the gradient, unless the penalty has corners."""
        return self.penalty.slope(point.parameters, point.gradient)

    def hessian(self, point: Point) -> Callable[[Floats], Floats]:
        """Multiplies a direction by H, without ever forming its Kn × Kn entries.

        H = Σ p(1 − p) x xᵀ, with diag(p) − p pᵀ for p(1 − p) under softmax. L2 adds λ for each weight.
        """
        curvatures = self._curvatures(point)

        def of_block(direction: Floats, block: Block) -> tuple[Floats, None]:
            change_of_scores = scores_of(direction, block.features)
            return weighted_sum(curvatures[block.number].times(change_of_scores), block.features), None

        def times(direction: Floats) -> Floats:
            of_loss, _ = self._passes.add_up(of_block, direction)
            return of_loss + self.penalty.curvature * direction

        return times

    def preconditioner(self, point: Point, step: int) -> Preconditioner:
        """Multiplies by a rough H⁻¹. Any leads to the same minimum; a good one does so in fewer steps."""
        valley = Valley(
            self.features,
            curvatures=self._passes.in_order([block.diagonal for block in self._curvatures(point)]),
            ridges=self.penalty.stiffness(point.parameters),
            in_play=self.penalty.in_play(point.parameters),
            # Steps stay out of the direction that changes no probability, unless the penalty gains by it.
            is_centred=self.loss.is_shift_invariant and self.penalty.favours_centring,
            lean_to_descent=self.lean_to_descent(),
        )
        return Preconditioner(valley, step, self.checkpoint)

    def lean_to_descent(self) -> float:
        """With no minimum, the way down decides the model. A perfectly round valley would give a pixel that
        one image touches as much say as one that all share, which lost 8 points of test accuracy on MNIST.
        So the fewer the examples, the more the steps lean towards plain descent's.
        """
        return SEPARABLE_LEAN * self.features.shape[1] / self.count if self.may_lack_minimum else 0

    def _curvatures(self, point: Point) -> list[Curvature]:
        """The loss's, for each block of examples."""
        return shared(self.loss.curvature, point.scores)


def quotient(numerators: Floats | float, denominators: Floats) -> Floats:
    """For each problem; 0 for one that is solved, whose denominator has shrunk to nothing."""
    is_open = denominators > 1e-30  # still clear of where float32 underflows, at 1e-38
    result: Floats = np.divide(numerators, denominators, out=np.zeros_like(denominators), where=is_open)
    return result
