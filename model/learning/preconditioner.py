"""A cheap likeness of the inverse Hessian.

Neighbouring pixels rise and fall together, so the cost is a long, narrow valley. Multiplying a gradient
by the inverse of XᵀDX + λI, where D holds each image's p(1 − p), makes the valley nearly round. The
matrix need only be roughly right, so it is built from a sample of the images.
"""

from typing import NamedTuple

import numpy as np

from model.base.arrays import Flags, Floats, Integers
from model.base.threads import spread
from model.learning.objective import Objective, Point
from model.learning.products import scores_of

MANY_IMAGES = 4000  # with fewer, a matrix costs as much as several steps, so one serves all classes
STEPS_BEFORE_ONE_PER_CLASS = 3  # until then the classes have much the same D
DENSE_ABOVE = 0.4  # of the penalty's curvature


class Inverse(NamedTuple):
    """Dense for the features that have much curvature, and diagonal for the rest."""

    columns: Integers
    dense: Floats
    diagonal: Floats

    def times(self, rows: Floats) -> Floats:
        product = rows * self.diagonal
        product[:, self.columns] = scores_of(rows.take(self.columns, 1), self.dense)
        return product


class Preconditioner:
    def __init__(self, objective: Objective, point: Point, step: int) -> None:
        objective.pulse()
        self._centres = objective.is_coupled and not objective.is_sparse
        curvatures = np.hstack([block.diagonal for block in objective.curvatures(point)]) + 1e-12
        movable = (point.parameters != 0) | (objective.l1 == 0)
        is_large = objective.count >= MANY_IMAGES and step >= STEPS_BEFORE_ONE_PER_CLASS
        if not (is_large or objective.is_sparse):
            curvatures = curvatures.mean(0, keepdims=True)
        self._inverses = []
        for inverse in spread(
            lambda row: _inverse(objective, curvatures[row], movable[row]), range(len(curvatures))
        ):
            self._inverses.append(inverse)
            objective.pulse()

    def __call__(self, *gradients: Floats) -> Floats:
        """One direction for each gradient. Several at once read the matrices only once."""
        stack = np.array(gradients)
        if len(self._inverses) == 1:
            directions = self._inverses[0].times(stack.reshape(-1, stack.shape[2])).reshape(stack.shape)
        else:
            directions = np.stack([own.times(stack[:, row]) for row, own in enumerate(self._inverses)], 1)
        # Adding the same to every class changes no softmax probability, so steps stay out of that direction.
        return directions - directions.mean(1, keepdims=True) if self._centres else directions


def _inverse(objective: Objective, curvatures: Floats, movable: Flags) -> Inverse:
    sample_size = int(12 * objective.count**0.5) + 200
    sample = _weighted_sample(objective.features, curvatures, sample_size)
    diagonal = np.einsum("ij,ij->j", sample, sample)
    # The damping stands for the images left out of the sample, and keeps the matrix invertible.
    damping = max(3 / sample_size, 3e-4)
    if objective.may_lack_minimum:
        # Separable images have no minimum, so the way down decides the model. A perfectly round valley
        # would give a pixel that one image touches as much say as one that they all share.
        damping += 2 * len(diagonal) / objective.count
    ridge = objective.l2[0] + damping * (diagonal.mean() if diagonal[:-1].any() else 1)
    ridge[-1] = damping * diagonal[-1]
    columns = np.flatnonzero((diagonal > DENSE_ABOVE * ridge) & movable)
    sample = sample.take(columns, 1)
    hessian = sample.T @ sample
    hessian[np.diag_indices(len(columns))] += ridge[columns]
    root = _inverse_root(hessian)
    # The other features overlap with their neighbours too, so alone each must move less than it could.
    return Inverse(columns, root.T @ root, 1 / (8 * diagonal + ridge))


def _weighted_sample(features: Floats, curvatures: Floats, size: int) -> Floats:
    """Rows S with SᵀS ≈ XᵀDX. Images that the model is unsure of are the likeliest to be among them."""
    running_total = np.cumsum(curvatures, dtype=np.float64)
    share = running_total[-1] / size
    rows, repeats = np.unique(
        np.searchsorted(running_total, (np.arange(size) + 0.5) * share), return_counts=True
    )
    sample: Floats = features[rows]
    sample *= np.sqrt(repeats * share, dtype=np.float32)[:, None]
    return sample


def _inverse_root(matrix: Floats) -> Floats:
    """The Cholesky factor's inverse. By halves it is mostly float32 products, which outrun LAPACK."""
    if len(matrix) <= 48:
        return np.linalg.inv(np.linalg.cholesky(matrix)).astype(np.float32, copy=False)
    half = len(matrix) // 2
    root = np.zeros_like(matrix)
    root[:half, :half] = first = _inverse_root(matrix[:half, :half])
    coupling = matrix[half:, :half] @ first.T
    root[half:, half:] = second = _inverse_root(matrix[half:, half:] - coupling @ coupling.T)
    root[half:, :half] = -(second @ coupling) @ first
    return root
