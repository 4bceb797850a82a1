import numpy as np
import pytest

from model.vision.ink import percentiles


@pytest.mark.parametrize("seed", range(10))
def test_percentiles_are_numpy_s(seed):
    random = np.random.default_rng(seed)
    levels = random.integers(random.integers(1, 257), size=random.integers(1, 20, 2), dtype=np.uint8)
    assert percentiles(levels, 0, 5, 35, 100) == pytest.approx(np.percentile(levels, (0, 5, 35, 100)))
