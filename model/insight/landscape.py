"""The cost over a plane of weights: all of it where there are only w and b, and otherwise a slice."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from model.base.arrays import Floats, as_floats
from model.base.threads import spread
from model.insight.contours import contour
from model.learning.training import Run
from model.logistic.objective import Objective
from model.logistic.speed.products import all_scores

# The grid has as many points as this many losses pay for, which is a fraction of a second's work.
LOSSES, FEWEST_POINTS, MOST_POINTS = 25_000_000, 13, 81
LOSSES_AT_ONCE = 200_000
MARGIN = 0.3  # of the paths' range, at each side
OVERHANG = 1.6  # the grid is this much larger again, to fill a view of any usual shape
RUNAWAY = 2.5  # a path is followed until it is this many times as far out as the minimum
UNEVEN = 3  # axes along which the scores change at rates this unlike get scales of their own
CONTOURS = 14
FINE = 160  # points along each side from which the contours are drawn


@dataclass(frozen=True, eq=False)
class Landscape:
    """The place (a, b) stands for the parameters a·U + b·V, where U and V are at right angles."""

    axes: Floats  # U and V, each K × n
    core: Floats  # the lowest and the highest corner of what has to be seen
    is_even: bool  # whether a step across should look as long as a step up
    across: Floats
    up: Floats
    costs: Floats  # J, with a row for each of `up`

    @classmethod
    def of(cls, run: Run, aim: Floats, path: Sequence[Floats], others: Sequence[Floats] = ()) -> Self:
        """A slice holds zero, `aim` and as much of `path` as it can. The `others` are kept in sight."""
        objective, farthest = run.objective, RUNAWAY * float(np.linalg.norm(aim)) or np.inf
        shown = np.array([0 * aim, aim, *(each for each in others if np.linalg.norm(each) <= farthest)])
        near = [each for each in path if len(path) == 1 or np.linalg.norm(each) <= farthest]
        axes = _axes(aim, near, run.problem.train[-1] - run.problem.train[0])
        scores = all_scores(np.vstack(list(axes)), objective.features).reshape(2, len(aim), -1)
        places = _places(axes, np.array([*shown, *near]))
        # Each axis spans at least half of the other's change of score.
        steepness = np.maximum(np.sqrt(np.mean(np.square(scores, dtype=float), axis=(1, 2))), 1e-30)
        is_even = bool(steepness.max() < UNEVEN * steepness.min())
        changes = np.ptp(places, axis=0) * steepness
        reach = (0.5 + MARGIN) * np.maximum(changes, changes.max() / 2 or 4) / steepness
        middle = (places.min(0) + places.max(0)) / 2
        outer = OVERHANG * np.array([max(reach[0], 1.3 * reach[1]), max(reach[1], reach[0] / 1.6)])
        side = int(np.clip(np.sqrt(LOSSES / scores[0].size), FEWEST_POINTS, MOST_POINTS))
        across, up = (middle + np.linspace(-1, 1, side)[:, None] * (outer if is_even else reach)).T
        costs = _costs(objective, axes, scores, np.stack(np.meshgrid(across, up), -1).reshape(-1, 2))
        return cls(
            axes, np.array([middle - reach, middle + reach]), is_even, across, up, costs.reshape(side, -1)
        )

    @property
    def is_whole(self) -> bool:
        return self.axes.shape[1:] == (1, 2)

    def places(self, parameters: Sequence[Floats]) -> Floats:
        """The nearest in the plane."""
        return _places(self.axes, np.array(parameters))

    def parameters_at(self, place: Floats) -> Floats:
        return as_floats(np.tensordot(place, self.axes, 1))

    def holds(self, parameters: Floats) -> bool:
        """Whether they lie in the plane itself."""
        nearest = self.parameters_at(self.places([parameters])[0])
        return bool(np.linalg.norm(nearest - parameters) <= 1e-4 * np.linalg.norm(parameters))

    @cached_property
    def heights(self) -> Floats:
        """On a fine grid, from 0 to 1, on a log scale on which the floor of the bowl has contours too."""
        cubic = _cubic_weights(len(self.costs))
        logs = cubic @ np.log(np.nan_to_num(self.costs, nan=1e30).clip(1e-12, 1e30)) @ cubic.T
        return as_floats(np.sqrt((logs - logs.min()) / max(float(np.ptp(logs)), 1e-12)))

    @cached_property
    def contours(self) -> Floats:
        across, up = (np.linspace(axis[0], axis[-1], FINE) for axis in (self.across, self.up))
        levels = np.arange(1, CONTOURS) / CONTOURS
        return np.concatenate([contour(self.heights, level, across, up) for level in levels])


def _cubic_weights(count: int) -> Floats:
    """FINE × count: Lagrange's interpolation through the four nearest points."""
    weights, fine = np.zeros((FINE, count)), np.linspace(0, count - 1, FINE)
    first = np.clip(fine.astype(int) - 1, 0, count - 4)
    four = np.vander(fine - first, 4) @ np.linalg.inv(np.vander(np.arange(4), 4))
    np.put_along_axis(weights, first[:, None] + np.arange(4), four, 1)
    return weights


def _places(axes: Floats, parameters: Floats) -> Floats:
    places: Floats = parameters.reshape(len(parameters), axes[0].size).astype(float) @ axes.reshape(2, -1).T
    return places


def _axes(aim: Floats, path: Sequence[Floats], spare: Floats) -> Floats:
    """Towards the aim, and the way in which the path strays furthest from that line."""
    if aim.size == 2:
        return np.eye(2, dtype=np.float32).reshape(2, 1, 2)
    points = np.array([*path], float).reshape(len(path), aim.size)
    # Until there is an aim or a bend, any direction will do.
    any_way = np.zeros(aim.shape)
    any_way[-1] = spare
    any_way[-1, -1] = 1
    first = _unit(aim.ravel() if aim.any() else np.roll(any_way.ravel(), 1))
    strays = points - np.outer(points @ first, first)
    strays = np.vstack([strays, 1e-6 * (any_way.ravel() - (any_way.ravel() @ first) * first)])
    second = strays[np.vecdot(strays, strays).argmax()]
    return as_floats([first, _unit(second - (second @ first) * first)]).reshape(2, *aim.shape)


def _unit(vector: Floats) -> Floats:
    unit: Floats = vector.astype(float) / max(float(np.linalg.norm(vector.astype(float))), 1e-300)
    return unit


def _costs(objective: Objective, axes: Floats, scores: Floats, places: Floats) -> Floats:
    """Scores are linear in the weights, so those along U and V give them everywhere with no more products."""

    def costs_at(some: Floats) -> Floats:
        objective.checkpoint()
        parameters, own_scores = np.tensordot(some, axes, 1), np.tensordot(some, scores, 1)
        if axes.shape[1] == 1:  # then each place is just another sigmoid
            return objective.costs_from(parameters[:, 0], own_scores[:, 0]).ravel()
        return np.array(
            [objective.costs_from(*each).sum() for each in zip(parameters, own_scores, strict=True)]
        )

    parts = np.array_split(
        as_floats(places), min(len(places), len(places) * scores[0].size // LOSSES_AT_ONCE + 1)
    )
    return np.concatenate(list(spread(costs_at, parts)))
