"""The ways down. Each goes from its `start`, yields after every step, and returns once it has converged.

descent.py, mini_batch.py   step against the gradient, by a rate; convergence.py says when to stop
newton.py, lbfgs.py         bend the gradient by the curvature; line_search.py says how far to go
"""

from collections.abc import Iterator

from model.base.arrays import Floats

# The step's number, the parameters after it, and their cost J if the solver has taken it.
Steps = Iterator[tuple[int, Floats, float | None]]
