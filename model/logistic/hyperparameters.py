"""The choices that shape a fit. Each one's range is declared here, once."""

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral, Real

from model.base.errors import DigitlabError

CHOICES = {
    "solver": ("batch", "mini-batch", "newton", "lbfgs"),
    "multiclass": ("ovr", "softmax"),
    "penalty": ("none", "l1", "l2"),
    "rate_rule": ("mean", "sum", "opencv"),
}
# Wide enough to watch each go wrong. The lowest rate is below what raw pixels need under the `sum` rule with
# two million images; at the highest rate and strength, a first step is still finite in float32.
# Whole-number bounds mark one that takes whole numbers.
RANGES: dict[str, tuple[float, float]] = {
    "strength": (0.0, 1e9),
    "rate": (1e-18, 1e9),
    "steps": (0, 10_000_000),
    "batch_size": (1, 1_000_000),
    "seed": (0, 2**31 - 1),
}


@dataclass(frozen=True, kw_only=True)
class Hyperparameters:
    """The defaults are those of OpenCV's example."""

    solver: str = "batch"
    multiclass: str = "ovr"  # one-vs-rest: a sigmoid for each class
    penalty: str = "l2"
    strength: float = 1.0  # λ, which is scikit-learn's 1/C
    rate: float = 0.001
    rate_rule: str = "opencv"  # how the rate is scaled (solvers/descent.py), and see `follows_opencv`
    steps: int = 10  # at most
    batch_size: int = 1
    seed: int = 0  # for shuffling the mini-batches

    def __post_init__(self) -> None:
        check(vars(self), CHOICES, RANGES)

    @property
    def follows_opencv(self) -> bool:
        """Then batches come in order, each carries the whole penalty, and descent never stops early."""
        return self.rate_rule == "opencv"

    @property
    def descends(self) -> bool:
        return self.solver in ("batch", "mini-batch")


def check(
    values: Mapping[str, object],
    choices: Mapping[str, tuple[str, ...]],
    ranges: Mapping[str, tuple[float, float]],
) -> None:
    for name, options in choices.items():
        if values[name] not in options:
            raise DigitlabError("{name} must be one of {choices}.", name=name, choices=", ".join(options))
    for name, (low, high) in ranges.items():
        value = values[name]
        if not (
            isinstance(value, Integral if isinstance(low, int) else Real) and low <= float(value) <= high
        ):
            raise DigitlabError(
                "{name} must be a number from {low:,} to {high:,}.", name=name, low=low, high=high
            )
