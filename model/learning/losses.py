"""From scores to probabilities, and what a wrong probability costs.

With m images and K rows of weights, scores z, targets y and probabilities p are all K × m. The slope of
either loss with respect to a score is the residual p − y.

K sigmoids are K separate problems, so their loss has K entries; softmax is one problem with one entry.
"""

from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np

from model.base.arrays import Flags, Floats, as_floats

# e^±60 is far beyond float32's precision, yet clear of overflow and of slow subnormal numbers.
# They are arrays because NumPy would convert a Python number again at every step.
HIGHEST, LOWEST, ZERO, ONE = (np.array(value, np.float32) for value in (60, -60, 0, 1))


class Curvature(NamedTuple):
    """The loss's second derivative with respect to the scores."""

    diagonal: Floats  # p(1 − p)
    times: Callable[[Floats], Floats]  # how the residuals move when the scores move by this much


class Loss(Protocol):
    def targets(self, is_member: Flags) -> Floats:
        """Which image belongs to which row's class, in the form that `evaluate` takes."""

    def probabilities(self, scores: Floats) -> Floats: ...

    def evaluate(self, scores: Floats, targets: Floats) -> tuple[Floats, Floats]:
        """The loss summed over the images, and the residuals."""

    def curvature(self, scores: Floats) -> Curvature:
        """It must not take 1 − p by subtraction: float32 rounds that to 0 once the score passes 17, and
        Newton's step along a direction that seems to have no curvature has no end.
        """


class Sigmoid:
    """p = 1 / (1 + e^−z), and the loss is ln(1 + e^z) − y z."""

    def targets(self, is_member: Flags) -> Floats:
        return np.where(is_member, -ONE, ONE)

    def probabilities(self, scores: Floats) -> Floats:
        odds = np.exp(np.clip(scores, LOWEST, HIGHEST))
        return as_floats(odds / (ONE + odds))

    def evaluate(self, scores: Floats, targets: Floats) -> tuple[Floats, Floats]:
        # In terms of the log-odds of being wrong, ∓z, no small loss is a difference of large numbers.
        wrong = scores * targets
        losses = _softplus(wrong)
        return np.add.reduce(losses, 1), targets * np.exp(wrong - losses)

    def curvature(self, scores: Floats) -> Curvature:
        smaller = self.probabilities(-np.abs(scores))  # of p and 1 − p
        diagonal = smaller * (ONE - smaller)
        return Curvature(diagonal, lambda change: diagonal * change)


class Softmax:
    """p = e^z / Σ e^z, and the loss is ln Σ e^z − z of the true class."""

    def targets(self, is_member: Flags) -> Floats:
        return is_member.astype(np.float32)

    def probabilities(self, scores: Floats) -> Floats:
        shares = np.exp(np.maximum(scores - scores.max(0), LOWEST))
        probabilities: Floats = shares / shares.sum(0)
        return probabilities

    def evaluate(self, scores: Floats, targets: Floats) -> tuple[Floats, Floats]:
        # The true class is kept apart from its rivals, so that a small loss is not rounded to zero.
        scores = scores - scores.max(0)
        own_score = (scores * targets).sum(0)
        shares = np.exp(np.maximum(scores, LOWEST)) * (ONE - targets)
        rivals = shares.sum(0)
        excess = rivals + np.expm1(own_score)
        losses = np.log1p(excess) - own_score
        return losses.sum(keepdims=True), (shares - targets * rivals) / (ONE + excess)

    def curvature(self, scores: Floats) -> Curvature:
        probabilities = self.probabilities(scores)
        leads = probabilities > 0.5
        rivals = (probabilities * ~leads).sum(0)

        def times(change: Floats) -> Floats:
            # Only differences of scores matter, and measured from the leader's none is lost to rounding.
            change = change - (change * leads).sum(0)
            return as_floats(probabilities * (change - (probabilities * change).sum(0)))

        return Curvature(probabilities * np.where(leads, rivals, ONE - probabilities), times)


def _softplus(values: Floats) -> Floats:
    """ln(1 + e^x). NumPy's own is one call, which is best for a few values, but it is not vectorised."""
    if values.size < 100:
        return as_floats(np.logaddexp(ZERO, values))
    return np.maximum(np.log1p(np.exp(np.clip(values, LOWEST, HIGHEST))), values)
