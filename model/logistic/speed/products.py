"""The two matrix products that training spends its time in, for m examples of n features and K rows."""

import numpy as np

from model.base.arrays import Floats
from model.base.threads import blocks, spread

BLOCK = 1000  # examples: 3 MB of pixels, still in the cache when the second product needs them


def scores_of(parameters: Floats, features: Floats) -> Floats:
    """Θ Xᵀ, K × m."""
    scores: Floats = parameters.dot(features.T)
    return scores


def weighted_sum(residuals: Floats, features: Floats) -> Floats:
    """R X, K × n. BLAS is quicker at it transposed."""
    total: Floats = features.T.dot(residuals.T).T
    return total


def all_scores(parameters: Floats, features: Floats) -> Floats:
    """`scores_of` for a whole data set, which may be empty."""
    parts = spread(lambda rows: scores_of(parameters, features[rows]), blocks(len(features), BLOCK))
    return np.hstack([np.empty((len(parameters), 0), np.float32), *parts])
