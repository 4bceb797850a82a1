"""The hyperparameters. Their ranges are declared here once, for the form, the command line and the files."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Self

from model.base.errors import DigitlabError, Message

CHOICES = {
    "features": ("raw", "pixels", "directions"),
    "solver": ("batch", "mini-batch", "newton", "lbfgs"),
    "multiclass": ("ovr", "softmax"),
    "penalty": ("none", "l1", "l2"),
    "rate_rule": ("mean", "sum", "opencv"),
}
# Whole-number bounds mark a setting that takes whole numbers.
RANGES: dict[str, tuple[float, float]] = {
    "strength": (0.0, 1e9),
    "rate": (1e-18, 1e9),
    "steps": (0, 10_000_000),
    "batch_size": (1, 1_000_000),
    "threshold": (0.001, 0.999),
    "seed": (0, 2**31 - 1),
}


@dataclass(frozen=True)
class Settings:
    """The defaults are OpenCV's example."""

    features: str = "raw"
    solver: str = "batch"
    multiclass: str = "ovr"
    penalty: str = "l2"
    strength: float = 1.0
    rate: float = 0.001
    rate_rule: str = "opencv"
    steps: int = 10
    batch_size: int = 1
    threshold: float = 0.5
    seed: int = 0

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if getattr(self, name) not in choices:
                raise DigitlabError("{name} must be one of {choices}.", name=name, choices=", ".join(choices))
        for name, (low, high) in RANGES.items():
            value = getattr(self, name)
            if not isinstance(value, (int, type(low))) or not low <= value <= high:
                raise DigitlabError(
                    "{name} must be a number from {low:,} to {high:,}.", name=name, low=low, high=high
                )

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        """From the names and values in a file."""
        if unknown := set(values) - {*CHOICES, *RANGES}:
            raise DigitlabError("There is no setting called {name}.", name=min(unknown))
        return cls(**values)

    @property
    def descends(self) -> bool:
        return self.solver in ("batch", "mini-batch")

    def unused(self, class_count: int) -> dict[str, Message]:
        """The settings that mean nothing beside the others, each with the reason."""
        reasons = {}
        if not self.descends:
            reasons["rate"] = reasons["rate_rule"] = Message("This method finds its own step size.")
        if self.solver != "mini-batch":
            reasons["batch_size"] = reasons["seed"] = Message("Only mini-batch descent picks batches.")
        elif self.rate_rule == "opencv":
            reasons["seed"] = Message("OpenCV's rule takes the images in order.")
        if self.penalty == "none":
            reasons["strength"] = Message("There is no penalty to weigh.")
        if class_count == 2:
            reasons["multiclass"] = Message("Two digits need only one sigmoid.")
        else:
            reasons["threshold"] = Message("With more than two digits, the highest score wins.")
        return reasons

    def in_use(self, class_count: int) -> dict[str, Any]:
        unused = self.unused(class_count)
        return {name: value for name, value in asdict(self).items() if name not in unused}
