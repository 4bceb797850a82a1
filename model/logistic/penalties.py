"""The price of large weights. A solver asks the penalty what to do, and never which one it is."""

from typing import Protocol

import numpy as np

from model.base.arrays import Flags, Floats
from model.logistic.losses import Dot

# For L1's `stiffness`, by timing on MNIST: a factor on it, and the share of the mean weight that counts as
# none.
STIFFER, SMALL = 3, 0.1


class Region(Protocol):
    """Where the next step may go, for the cost to stay smooth along it."""

    def restrict(self, direction: Floats) -> Floats:
        """Without its parts along the weights that have to stay where they are."""

    def project(self, parameters: Floats) -> Floats:
        """The nearest point within the region."""


class Penalty(Protocol):
    """L2 is smooth, and simply joins the gradient. L1 has a corner wherever a weight is zero. Descent meets
    that with a proximal step after its own; Newton and L-BFGS by keeping each step between the corners.
    """

    # For every solver.
    strengths: Floats  # 1 × n: λ for each weight, and 0 for the bias

    def value(self, parameters: Floats, dot: Dot) -> Floats:
        """For each problem."""

    def gradient(self, parameters: Floats) -> Floats:
        """Of its smooth part."""

    def slope(self, parameters: Floats, gradient: Floats) -> Floats:
        """The steepest way up the whole cost, given the gradient of all that is smooth in it."""

    # For the descents.
    def proximal(self, parameters: Floats, step_size: float | Floats) -> Floats:
        """What its other part does to the parameters, after a step."""

    # For Newton's method and L-BFGS.
    curvature: Floats  # 1 × n: its second derivative
    patience: int  # how many steps in a row must gain next to nothing, for the solver to have converged

    def region(self, parameters: Floats, slope: Floats) -> Region:
        """Where the next step may go."""

    def damping(self, steepness: Floats) -> Floats:
        """What Newton's method should add to the Hessian's diagonal, given the length of the slope."""

    # For their preconditioner, and so only for speed. The lifetimes were found by timing on MNIST.
    favours_centring: bool  # whether moving each feature's weights to a mean of 0 can only lower it
    curvature_lifetime: int  # for how many steps an estimate of the cost's curvature stays good enough

    def in_play(self, parameters: Floats) -> Flags:
        """The parameters that it is not holding at zero."""

    def stiffness(self, parameters: Floats) -> Floats:
        """The curvature that the preconditioner should take it to have: 1 × n, or K × n."""


class L2:
    """(λ/2) Σ w², or ridge. It is smooth, so its gradient λw says everything."""

    favours_centring = True
    patience = 3  # one or two idle steps may only be badly aimed
    curvature_lifetime = 40  # near the minimum the probabilities, and so the curvature, hardly change

    def __init__(self, strengths: Floats) -> None:
        self.strengths = self.curvature = strengths
        self._half_strengths = strengths / 2

    def value(self, parameters: Floats, dot: Dot) -> Floats:
        return dot(self._half_strengths * parameters, parameters)

    def gradient(self, parameters: Floats) -> Floats:
        return self.strengths * parameters

    def proximal(self, parameters: Floats, step_size: float | Floats) -> Floats:
        return parameters

    def slope(self, parameters: Floats, gradient: Floats) -> Floats:
        return gradient

    def region(self, parameters: Floats, slope: Floats) -> Region:
        return Everywhere()

    def in_play(self, parameters: Floats) -> Flags:
        return np.ones(parameters.shape, bool)

    def stiffness(self, parameters: Floats) -> Floats:
        return self.curvature

    def damping(self, steepness: Floats) -> Floats:
        return np.zeros_like(steepness)


class L1:
    """λ Σ |w|, or lasso. It has a corner wherever a weight is zero, and so it makes exact zeros."""

    favours_centring = False  # it favours a median of 0
    patience = 3 * L2.patience  # a step that is cut short at a corner gains little, even far from the minimum
    curvature_lifetime = 10  # weights keep leaving zero and returning to it

    def __init__(self, strengths: Floats) -> None:
        self.strengths, self.curvature = strengths, np.zeros_like(strengths)

    def value(self, parameters: Floats, dot: Dot) -> Floats:
        return dot(self.strengths * np.sign(parameters), parameters)

    def gradient(self, parameters: Floats) -> Floats:
        return np.zeros_like(parameters)

    def proximal(self, parameters: Floats, step_size: float | Floats) -> Floats:
        return soft_threshold(parameters, step_size * self.strengths)

    def slope(self, parameters: Floats, gradient: Floats) -> Floats:
        """The pseudo-gradient: a weight at zero has no slope until the data pulls harder than λ."""
        signs = np.sign(parameters)
        return np.where(
            signs == 0, soft_threshold(gradient, self.strengths), gradient + self.strengths * signs
        )

    def region(self, parameters: Floats, slope: Floats) -> Region:
        return Orthant(np.sign(np.where(parameters == 0, -slope, parameters)), self.strengths == 0)

    def in_play(self, parameters: Floats) -> Flags:
        flags: Flags = (parameters != 0) | (self.strengths == 0)
        return flags

    def stiffness(self, parameters: Floats) -> Floats:
        """The parabola that touches λ|w| from above curves by λ/|w|. With that, a small weight takes small
        steps, and few are cut short at zero. It saves five passes in six on MNIST.
        """
        sizes = np.abs(parameters)
        weights = sizes[(sizes > 0) & (self.strengths > 0)]
        return STIFFER * self.strengths / (sizes + SMALL * weights.mean()) if weights.size else self.curvature

    def damping(self, steepness: Floats) -> Floats:
        """L1 adds no curvature, so H can be singular. Levenberg's cure for that fades with the slope."""
        return steepness * (self.strengths > 0)


class Everywhere:
    def restrict(self, direction: Floats) -> Floats:
        return direction

    def project(self, parameters: Floats) -> Floats:
        return parameters


class Orthant:
    """The weights keep their signs, and one that would cross zero stops there. Within that, L1 is smooth.

    With the pseudo-gradient, this turns L-BFGS into a form of OWL-QN, the orthant-wise limited-memory
    quasi-Newton method (Andrew and Gao, 2007). It serves Newton's method likewise.
    """

    def __init__(self, signs: Floats, is_unpenalised: Flags) -> None:
        self._signs, self._is_unpenalised = signs, is_unpenalised
        self._may_move = (signs != 0) | is_unpenalised

    def restrict(self, direction: Floats) -> Floats:
        restricted: Floats = direction * self._may_move
        return restricted

    def project(self, parameters: Floats) -> Floats:
        return np.where((parameters * self._signs > 0) | self._is_unpenalised, parameters, 0)


def soft_threshold(values: Floats, amount: Floats) -> Floats:
    """Move each value towards zero by `amount`, and leave it there if it arrives."""
    moved: Floats = values - np.minimum(np.maximum(values, -amount), amount)
    return moved


def penalty_for(name: str, strengths: Floats) -> Penalty:
    """No penalty is L2 at no strength."""
    if name == "l1" and strengths.any():
        return L1(strengths)
    return L2(strengths if name == "l2" else np.zeros_like(strengths))
