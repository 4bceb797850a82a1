"""Settings that train a data set well."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from model.data.dataset import Dataset
from model.features import OPENCV_S
from model.learning.settings import RANGES, Settings
from model.logistic.solvers.descent import step_size

NOISY_BELOW = 20  # images in a batch; a gradient from fewer needs a rate that is lower in proportion
STEPS = {"batch": 200, "mini-batch": 3000, "newton": 100, "lbfgs": 1000}


def recommended(dataset: Dataset, chosen: Mapping[str, Any] | None = None) -> Settings:
    """The `chosen` settings, and for the others values that go well with them and with the data."""
    chosen = chosen or {}
    count = max(len(dataset.train), 1)
    is_example = dataset.is_example
    usual = {"solver": "lbfgs", "multiclass": "softmax", "rate_rule": "mean", "batch_size": 100}
    settings = Settings.of(
        {"features": dataset.usual_features} | ({} if is_example else usual) | dict(chosen)
    )
    if settings.kind.axes:
        plainly: dict[str, Any] = {"measures": dataset.best_measures, "rate_rule": "mean"}
        settings = replace(settings, **plainly | dict(chosen))
    if settings.descends and is_example and (settings.features, settings.rate_rule) == (OPENCV_S, "opencv"):
        return settings

    batch = min(settings.batch_size, count) if settings.solver == "mini-batch" else count
    mean_rate = settings.kind.steady_rate * min(1, batch / NOISY_BELOW)
    if settings.penalty == "l2" and settings.strength > 0:
        # A strong penalty is steep: at this rate, it alone halves the weights at each step.
        mean_rate = min(
            mean_rate, 0.5 * (batch if settings.rate_rule == "opencv" else count) / settings.strength
        )
    rate = mean_rate / batch / step_size(replace(settings, rate=1.0), batch)
    fitted: dict[str, Any] = {
        "rate": max(float(f"{rate:.0e}"), RANGES["rate"][0]),
        "steps": STEPS[settings.solver],
    }
    return replace(settings, **fitted | dict(chosen))


def departures(dataset: Dataset, settings: Settings) -> dict[str, Any]:
    """As few choices as make `recommended` give these settings."""
    chosen = settings.as_values()
    for name in [*chosen]:
        fewer = {other: value for other, value in chosen.items() if other != name}
        chosen = fewer if recommended(dataset, fewer).as_values() == settings.as_values() else chosen
    return chosen
