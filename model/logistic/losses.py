"""From scores to probabilities, and what a wrong probability costs.

The loss is −ln(the probability given to the label). For the sigmoid and for softmax alike, its slope with
respect to a score is the residual p − y.

Nothing here takes 1 − p by subtraction when p may be near 1. In float32 that is exactly 0 once the score
passes 17, and an example that is well classified would seem to have no slope and no curvature at all.
"""

from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np

from model.base.arrays import Flags, Floats
from model.logistic.speed.elementwise import exp, exp_clamped_below, softplus

Dot = Callable[[Floats, Floats], Floats]


class Curvature(NamedTuple):
    """The loss's second derivative with respect to the scores."""

    diagonal: Floats  # p(1 − p)
    times: Callable[[Floats], Floats]  # how the residuals move when the scores move by this much


class Loss(Protocol):
    is_shift_invariant: bool  # whether adding the same to every class's score changes nothing

    def probabilities(self, scores: Floats) -> Floats: ...

    def targets(self, y: Flags) -> Floats:
        """y in the form that `evaluate` takes."""

    def evaluate(self, scores: Floats, targets: Floats) -> tuple[Floats, Floats]:
        """Each problem's loss, summed over the examples, and the residuals p − y."""

    def curvature(self, scores: Floats) -> Curvature: ...

    def dot(self, left: Floats, right: Floats) -> Floats:
        """Each problem's inner product of two K × n arrays."""


class Sigmoid:
    """p = 1 / (1 + e^−z), and the loss is −y ln p − (1 − y) ln(1 − p). Each row is a problem of its own."""

    is_shift_invariant = False

    def probabilities(self, scores: Floats) -> Floats:
        odds = exp(scores)
        return odds / (1 + odds)

    def targets(self, y: Flags) -> Floats:
        """The sign of p − y: +1 where y = 0, and −1 where y = 1."""
        return np.where(y, np.float32(-1), np.float32(1))

    def evaluate(self, scores: Floats, targets: Floats) -> tuple[Floats, Floats]:
        signs = targets
        log_odds_wrong = signs * scores  # z where y = 0, and −z where y = 1
        losses = softplus(log_odds_wrong)  # ln(1 + odds of being wrong) = −ln(chance of being right)
        p_wrong = np.exp(log_odds_wrong - losses)  # p where y = 0, and 1 − p where y = 1
        p_minus_y = signs * p_wrong
        return np.add.reduce(losses, axis=1, keepdims=True), p_minus_y

    def curvature(self, scores: Floats) -> Curvature:
        smaller = self.probabilities(-np.abs(scores))  # of p and 1 − p
        diagonal = smaller * (1 - smaller)
        return Curvature(diagonal, lambda change: diagonal * change)

    def dot(self, left: Floats, right: Floats) -> Floats:
        by_row: Floats = np.vecdot(left, right)
        return by_row[:, None]


class Softmax:
    """p = e^z / Σ e^z, and the loss is ln Σ e^z − z of the label's class. All the rows make one problem."""

    is_shift_invariant = True

    def probabilities(self, scores: Floats) -> Floats:
        shares = exp_clamped_below(scores - scores.max(0))
        p: Floats = shares / shares.sum(0)
        return p

    def targets(self, y: Flags) -> Floats:
        return y.astype(np.float32)

    def evaluate(self, scores: Floats, targets: Floats) -> tuple[Floats, Floats]:
        y, z = targets, scores - scores.max(0)  # the highest score is now 0, so Σ e^z is at least 1
        own_score = (y * z).sum(0)
        rival_shares = (1 - y) * exp_clamped_below(z)
        rivals = rival_shares.sum(0)
        excess = rivals + np.expm1(own_score)  # Σ e^z − 1
        losses = np.log1p(excess) - own_score
        # A rival's p − y is its p. The label's own is −(1 − p), which is minus the sum of its rivals'.
        p_minus_y = (rival_shares - y * rivals) / (1 + excess)
        return losses.sum().reshape(1, 1), p_minus_y

    def curvature(self, scores: Floats) -> Curvature:
        """diag(p) − p pᵀ for each example."""
        p = self.probabilities(scores)
        leads = p > 0.5  # only there can 1 − p be lost, and then it is the sum of the others
        one_minus_p = np.where(leads, (p * ~leads).sum(0), 1 - p)

        def times(change: Floats) -> Floats:
            change = change - (change * leads).sum(0)  # a shift, which changes nothing but the rounding
            moved: Floats = p * (change - (p * change).sum(0))
            return moved

        return Curvature(p * one_minus_p, times)

    def dot(self, left: Floats, right: Floats) -> Floats:
        return np.array(np.vdot(left, right), ndmin=2)


def loss_for(class_count: int, multiclass: str) -> Loss:
    return Softmax() if class_count > 2 and multiclass == "softmax" else Sigmoid()


def class_probabilities(loss: Loss, scores: Floats) -> Floats:
    """A row for every class, with each column adding up to 1."""
    if len(scores) == 1:
        return loss.probabilities(np.vstack([-scores, scores]))
    # One-vs-rest's sigmoids are divided by their sum. A softmax of their logs does it without underflow.
    return Softmax().probabilities(scores if loss.is_shift_invariant else -np.logaddexp(0, -scores))


def one_hot(labels: np.ndarray, class_count: int) -> Flags:
    """y, from labels that count from 0. Two classes need only the second's row."""
    y: Flags = np.arange(1 if class_count == 2 else 0, class_count)[:, None] == labels
    return y
