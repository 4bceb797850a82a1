"""L-BFGS: Newton's step at the price of a gradient.

It starts from the preconditioner's rough inverse Hessian, and corrects it with what the last few steps
showed of the curvature: how the gradient changed over each move.
"""

from collections import deque
from collections.abc import Iterator

from model.base.arrays import Flags, Floats
from model.learning.line_search import minimise, ratio, restricted
from model.learning.objective import Objective, Point
from model.learning.preconditioner import MANY_IMAGES, Preconditioner
from model.learning.settings import Settings

MEMORY = 7
# The curvature changes most early on, while the probabilities do.
REFRESH_AT, FEW_IMAGES_REFRESH_AT = (3, 8, 20), (5,)
REFRESH_EVERY = 40


def solve(objective: Objective, settings: Settings) -> Iterator[tuple[int, Point]]:
    return minimise(objective, settings.steps, _Memory(objective).direction)


class _Memory:
    _precondition: Preconditioner
    _last: Point

    def __init__(self, objective: Objective) -> None:
        self._objective = objective
        self._pairs: deque[tuple[Floats, Floats, Floats]] = deque(maxlen=MEMORY)

    def direction(self, step: int, point: Point, slope: Floats, free: Flags | None) -> Floats:
        dot = self._objective.dot
        early = REFRESH_AT if self._objective.count >= MANY_IMAGES else FEW_IMAGES_REFRESH_AT
        if step in early or step % (10 if self._objective.is_sparse else REFRESH_EVERY) == 0:
            self._precondition = Preconditioner(self._objective, point, step)
        if step:
            move = point.parameters - self._last.parameters
            change = restricted(point.gradient - self._last.gradient, free)
            self._pairs.append((move, change, ratio(1, dot(move, change))))
        self._last = point

        direction, shares = -slope, []
        for move, change, scale in reversed(self._pairs):
            shares.append(scale * dot(move, direction)[:, None])
            direction -= shares[-1] * change
        if not self._pairs:
            return restricted(self._precondition(restricted(direction, free))[0], free)
        # The preconditioner is scaled to agree with the last step.
        move, change, _ = self._pairs[-1]
        direction, expected_move = self._precondition(restricted(direction, free), change)
        fit = ratio(dot(move, change), dot(change, expected_move))
        direction *= fit + (fit <= 0)
        for move, change, scale in self._pairs:
            direction += (shares.pop() - scale * dot(change, direction)[:, None]) * move
        return restricted(direction, free)
