"""A cheap likeness of the inverse Hessian, from which Newton's method and L-BFGS start.

Neighbouring pixels rise and fall together, so the cost is a long, narrow valley. Multiplying a gradient
by the inverse of XᵀDX + λI, where D holds each example's p(1 − p), makes the valley nearly round. The
matrix need only be roughly right, so it is built from a sample of the examples.

The constants trade the time spent here against the steps saved. They were found by timing the problems of
docs/performance.md, and any near them would serve.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from model.base.arrays import Flags, Floats, Integers
from model.base.threads import spread
from model.logistic.speed.products import scores_of

MANY_EXAMPLES = (
    4000  # with fewer, a matrix costs as much as several steps, so the classes share one if they can
)
STEPS_BEFORE_ONE_PER_CLASS = 3  # until then the classes have much the same D
# The curvature changes most early on, while the probabilities do.
EARLY_REBUILDS, FEW_EXAMPLES_EARLY_REBUILDS = (4, 14), (5,)
# A sample's error falls as its square root, and a step's price rises with m, so the sample grows as √m.
SAMPLE_PER_ROOT, SMALLEST_SAMPLE = 12, 200
LONG_RUN, LONG_RUN_EFFORT = (
    30,
    3,
)  # a run that lasts so many steps will last many more, and repays a larger one
# Added to the diagonal, in units of its mean. It stands for the examples left out, as if this many more had
# been drawn; and it is never less than float32 needs to factor the matrix.
UNSEEN_EXAMPLES, LEAST_DAMPING = 3, 3e-4
DENSE_ABOVE = 0.4  # a feature is left out of the matrix if its curvature is under this share of what is added
OVERLAP = 8  # such a pixel still moves with its eight neighbours, so alone it takes that much less of a step
MOST_DENSE_ENTRIES = 2**25  # over all the matrices: 128 MB of float32
LEAST_CURVATURE = 1e-12  # so that a class whose every example is certain can still be sampled
SMALL_MATRIX = 48  # LAPACK is quicker up to this size


class Inverse(NamedTuple):
    """Dense for the features that have much curvature, and diagonal for the rest."""

    columns: Integers
    dense: Floats
    diagonal: Floats

    def times(self, rows: Floats) -> Floats:
        product = rows * self.diagonal
        product[:, self.columns] = scores_of(rows.take(self.columns, 1), self.dense)
        return product


class Valley(NamedTuple):
    """What the Hessian is made of, at one point."""

    features: Floats  # X
    curvatures: Floats  # K × m: each row's D
    ridges: Floats  # 1 × n or K × n: the penalty's curvature
    in_play: Flags  # K × n: the parameters that are not held at zero
    is_centred: bool  # whether each feature's weights should keep a mean of 0 over the classes
    lean_to_descent: float  # more damping, in units of the diagonal's mean


class Preconditioner:
    def __init__(self, valley: Valley, step: int, checkpoint: Callable[[], None]) -> None:
        self._centres, curvatures = valley.is_centred, valley.curvatures + LEAST_CURVATURE
        (count, width), in_play = valley.features.shape, valley.in_play
        pays = count >= MANY_EXAMPLES and step >= STEPS_BEFORE_ONE_PER_CLASS
        can_share = in_play.all() and len(valley.ridges) == 1  # else the penalty differs between classes
        if can_share and not (pays and in_play.size * width <= MOST_DENSE_ENTRIES):
            curvatures = curvatures.mean(0, keepdims=True)
        most_dense = int((MOST_DENSE_ENTRIES / len(curvatures)) ** 0.5)
        self._inverses = []
        checkpoint()
        for inverse in spread(
            lambda row: _inverse(valley, curvatures[row], row, step, most_dense), range(len(curvatures))
        ):
            self._inverses.append(inverse)
            checkpoint()

    def __call__(self, gradient: Floats) -> Floats:
        return self.each(gradient)[0]

    def each(self, *gradients: Floats) -> list[Floats]:
        """Several at once read the matrices only once."""
        stack = np.array(gradients)
        if len(self._inverses) == 1:
            directions = self._inverses[0].times(stack.reshape(-1, stack.shape[2])).reshape(stack.shape)
        else:
            directions = np.stack([own.times(stack[:, row]) for row, own in enumerate(self._inverses)], 1)
        return list(directions - directions.mean(1, keepdims=True) if self._centres else directions)


def is_early_rebuild(example_count: int, step: int) -> bool:
    return step in (EARLY_REBUILDS if example_count >= MANY_EXAMPLES else FEW_EXAMPLES_EARLY_REBUILDS)


def _inverse(valley: Valley, curvatures: Floats, row: int, step: int, most_dense: int) -> Inverse:
    in_play = valley.in_play[row]
    effort = 1 if step < LONG_RUN else LONG_RUN_EFFORT
    sample_size = int(effort * SAMPLE_PER_ROOT * len(valley.features) ** 0.5) + SMALLEST_SAMPLE
    sample = _weighted_sample(valley.features, curvatures, sample_size)
    diagonal = np.einsum("ij,ij->j", sample, sample)
    damping = max(UNSEEN_EXAMPLES / sample_size, LEAST_DAMPING) + valley.lean_to_descent
    ridge = valley.ridges[row % len(valley.ridges)] + damping * (
        diagonal.mean() if diagonal[:-1].any() else 1
    )
    ridge[-1] = damping * diagonal[-1]  # the bias has a scale of its own
    columns = np.flatnonzero((diagonal > DENSE_ABOVE * ridge) & in_play)
    if len(columns) > most_dense:
        columns = np.sort(columns[np.argsort(-(diagonal / ridge)[columns])[:most_dense]])
    sample = sample.take(columns, 1)
    hessian = sample.T @ sample
    hessian[np.diag_indices(len(columns))] += ridge[columns]
    root = _inverse_root(hessian)
    return Inverse(columns, root.T @ root, 1 / (OVERLAP * diagonal + ridge))


def _weighted_sample(features: Floats, curvatures: Floats, size: int) -> Floats:
    """Rows S with SᵀS ≈ XᵀDX. Examples that the model is unsure of are the likeliest to be among them."""
    running_total = np.cumsum(curvatures, dtype=np.float64)
    share = running_total[-1] / size
    rows, repeats = np.unique(
        np.searchsorted(running_total, (np.arange(size) + 0.5) * share), return_counts=True
    )
    sample: Floats = features[rows]
    sample *= np.sqrt(repeats * share, dtype=features.dtype)[:, None]
    return sample


def _inverse_root(matrix: Floats) -> Floats:
    """The Cholesky factor's inverse. By halves it is mostly matrix products, which outrun LAPACK."""
    if len(matrix) <= SMALL_MATRIX:
        return np.linalg.inv(np.linalg.cholesky(matrix)).astype(matrix.dtype, copy=False)
    half = len(matrix) // 2
    root = np.zeros_like(matrix)
    root[:half, :half] = first = _inverse_root(matrix[:half, :half])
    coupling = matrix[half:, :half] @ first.T
    root[half:, half:] = second = _inverse_root(matrix[half:, half:] - coupling @ coupling.T)
    root[half:, :half] = -(second @ coupling) @ first
    return root
