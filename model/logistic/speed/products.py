"""The two matrix products that training spends its time in, for m examples of n features and K rows.

With few classes they are thin, and BLAS would spend longer repacking the examples than multiplying them.
It skips the repacking for small matrices, so many examples are multiplied as a stack of tiles.
"""

import numpy as np

from model.base.arrays import Floats
from model.base.threads import blocks, spread

TILE = 80  # OpenBLAS counts a million multiplications as small, and 80 × 10 classes × 785 is safely so
MOST_THIN = 32  # rows of weights; with more, the repacking pays for itself
BLOCK = 25 * TILE  # 6 MB of pixels, still in the shared (L3) cache when the second product needs them


def scores_of(parameters: Floats, features: Floats) -> Floats:
    """Θ Xᵀ, K × m."""
    if len(features) <= TILE or not 1 < len(parameters) <= MOST_THIN:
        scores: Floats = parameters.dot(features.T)
        return scores
    tiles, rest = _tiled(features)
    tiled = (tiles @ parameters.T).reshape(-1, len(parameters))
    return np.concatenate([tiled, rest @ parameters.T]).T.copy()


def weighted_sum(residuals: Floats, features: Floats) -> Floats:
    """R X, K × n."""
    if len(features) <= TILE or len(residuals) == 1:
        total: Floats = residuals.dot(features)
    else:
        (tiles, rest), (residual_tiles, residual_rest) = _tiled(features), _tiled(residuals.T)
        total = (residual_tiles.transpose(0, 2, 1) @ tiles).sum(0) + residual_rest.T @ rest
    return total


def all_scores(parameters: Floats, features: Floats) -> Floats:
    """`scores_of` for a whole data set, which may be empty."""
    parts = spread(lambda rows: scores_of(parameters, features[rows]), blocks(len(features), BLOCK))
    return np.hstack([np.empty((len(parameters), 0), np.float32), *parts])


def _tiled(rows: Floats) -> tuple[Floats, Floats]:
    whole = len(rows) - len(rows) % TILE
    return rows[:whole].reshape(-1, TILE, rows.shape[1]), rows[whole:]
