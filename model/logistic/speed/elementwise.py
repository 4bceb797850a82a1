"""e^x and ln(1 + e^x), kept clear of overflow and of NumPy's slow paths."""

import numpy as np

from model.base.arrays import Floats

# e^±60 is far beyond float32's precision, yet clear of overflow and of subnormal numbers, which are slow.
# They are arrays because NumPy would convert a Python number again at every call.
HIGHEST, LOWEST, ZERO, ONE = (np.array(value, np.float32) for value in (60, -60, 0, 1))
FEW_VALUES = 100  # below this, the number of calls to NumPy costs more than the arithmetic


def exp(values: Floats) -> Floats:
    return exp_clamped_below(np.minimum(values, HIGHEST))


def exp_clamped_below(values: Floats) -> Floats:
    powers: Floats = np.exp(np.maximum(values, LOWEST))
    return powers


def softplus(values: Floats) -> Floats:
    """ln(1 + e^x). NumPy's own is one call, but neither it nor log1p is vectorised on most processors."""
    if values.size < FEW_VALUES:
        few: Floats = np.logaddexp(ZERO, values)
        return few
    odds = exp(values)
    rounded = odds + ONE
    lost = (odds - (rounded - ONE)) / rounded  # what adding 1 rounded away
    many: Floats = np.maximum(np.log(rounded) + lost, values)
    return many
