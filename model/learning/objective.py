"""The cost that every solver minimises, and its derivatives.

    J = (1/m) [Σ loss + (λ/2) ‖w‖²]      L2
    J = (1/m) [Σ loss + λ ‖w‖₁]          L1

X is m × n: one row of features per image, ending in a 1. The parameters Θ are K × n: one row of weights
per class, ending in its bias, which the penalty leaves alone. Everything here is the sum in the brackets,
m·J, which saves each step its divisions.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from model.base.arrays import Flags, Floats, Integers
from model.base.threads import blocks, spread
from model.learning.losses import Curvature, Loss, Softmax
from model.learning.products import BLOCK, scores_of, weighted_sum
from model.learning.settings import Settings

HALF = np.array(0.5, np.float32)
SEPARABLE_BELOW = 10  # images for each feature; with more, some of the digits overlap


class Point(NamedTuple):
    parameters: Floats
    costs: Floats  # one per separate problem: K for one-vs-rest, otherwise 1
    gradient: Floats  # leaves L1 out, which has no slope at zero
    scores: list[Floats]  # by block of images


class Objective:
    def __init__(
        self, features: Floats, is_member: Flags, loss: Loss, settings: Settings, pulse: Callable[[], None]
    ) -> None:
        """`pulse` is called before each long pass over the images, and may raise to end the work."""
        self.features, self.loss, self.pulse = features, loss, pulse
        self.targets = loss.targets(is_member)
        self.count, width = features.shape
        self.start = np.zeros((len(is_member), width), np.float32)
        self.is_coupled = isinstance(loss, Softmax)
        self._blocks = blocks(self.count, BLOCK)

        strength = np.full_like(self.start, settings.strength)
        strength[:, -1] = 0
        self.is_sparse = settings.penalty == "l1" and settings.strength > 0
        self.l1 = strength * self.is_sparse
        self.l2 = strength * (settings.penalty == "l2")
        self.may_lack_minimum = not (self.is_sparse or self.l2.any()) and self.count < SEPARABLE_BELOW * width

    def evaluate(self, parameters: Floats) -> Point:
        if len(self._blocks) == 1:
            losses, gradient, block_scores = self._fit(parameters, self.features, self.targets)
            scores = [block_scores]
        else:
            self.pulse()
            losses, gradient, scores = np.zeros(1, np.float32), self.start, []
            for block_losses, block_gradient, block_scores in spread(
                lambda rows: self._fit(parameters, self.features[rows], self.targets[:, rows]), self._blocks
            ):
                losses, gradient = losses + block_losses, gradient + block_gradient
                scores.append(block_scores)
        if self.is_sparse:
            return Point(parameters, losses + self.dot(self.l1, np.abs(parameters)), gradient, scores)
        shrinkage = self.l2 * parameters
        return Point(
            parameters, losses + HALF * self.dot(shrinkage, parameters), gradient + shrinkage, scores
        )

    def batch_gradient(self, parameters: Floats, rows: Integers | slice, penalty_share: float) -> Floats:
        _, gradient, _ = self._fit(parameters, self.features[rows], self.targets[:, rows])
        return gradient + penalty_share * self.l2 * parameters

    def curvatures(self, point: Point) -> list[Curvature]:
        """By block of images."""
        return list(spread(self.loss.curvature, point.scores))

    def hessian_times(self, curvatures: list[Curvature], direction: Floats) -> Floats:
        """How the gradient changes along `direction`, without ever forming the Kn × Kn Hessian."""

        def of_block(index: int) -> Floats:
            features = self.features[self._blocks[index]]
            return weighted_sum(curvatures[index].times(scores_of(direction, features)), features)

        self.pulse()
        return sum(spread(of_block, range(len(curvatures))), self.l2 * direction)

    def slope(self, point: Point) -> Floats:
        """The gradient with L1 in it. A weight at zero has none until the data pulls harder than λ."""
        if not self.is_sparse:
            return point.gradient
        signs = np.sign(point.parameters)
        return np.where(signs == 0, soft_threshold(point.gradient, self.l1), point.gradient + self.l1 * signs)

    def dot(self, left: Floats, right: Floats) -> Floats:
        """One inner product per separate problem, so that each can take its own step."""
        if self.is_coupled:
            left, right = left.reshape(1, -1), right.reshape(1, -1)
        products: Floats = np.vecdot(left, right)
        return products

    def _fit(self, parameters: Floats, features: Floats, targets: Floats) -> tuple[Floats, Floats, Floats]:
        scores = scores_of(parameters, features)
        losses, residuals = self.loss.evaluate(scores, targets)
        return losses, weighted_sum(residuals, features), scores


def soft_threshold(values: Floats, amount: Floats) -> Floats:
    """Move each value towards zero by `amount`, and leave it there if it arrives."""
    return values - np.minimum(np.maximum(values, -amount), amount)
