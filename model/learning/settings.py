"""A run's settings: the method's hyperparameters, what the model is shown, and where its answer changes."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from model.base.errors import DigitlabError, Message
from model.features import KINDS, OPENCV_S, measures
from model.features.kind import Kind
from model.logistic import hyperparameters
from model.logistic.hyperparameters import Hyperparameters, check

# For the form, the command line and the files alike.
CHOICES = {"features": tuple(KINDS)} | hyperparameters.CHOICES
RANGES: dict[str, tuple[float, float]] = hyperparameters.RANGES | {
    "threshold": (0.001, 0.999),
    "degree": (1, measures.HIGHEST_DEGREE),
}
OPTIONS = {name for kind in KINDS.values() for name in kind.options}  # those of only some kinds of features


@dataclass(frozen=True, kw_only=True)
class Settings(Hyperparameters):
    features: str = OPENCV_S
    threshold: float = 0.5
    measures: tuple[str, ...] = measures.USUAL
    degree: int = 1
    scaled: bool = True

    def __post_init__(self) -> None:
        check(vars(self), CHOICES, RANGES)
        if not (isinstance(self.measures, list | tuple) and isinstance(self.scaled, bool)):
            raise DigitlabError("measures must be a list, and scaled true or false.")
        object.__setattr__(self, "measures", tuple(self.measures))  # a file has them as a list
        measures.Measures(self.measures)  # which checks them

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        """From the names and values in a file."""
        if unknown := set(values) - {*CHOICES, *RANGES, *OPTIONS}:
            raise DigitlabError("There is no setting called {name}.", name=min(unknown))
        return cls(**values)

    @property
    def kind(self) -> Kind:
        kind = KINDS[self.features]
        return kind.shaped(**{name: getattr(self, name) for name in kind.options})

    @property
    def threshold_score(self) -> float:
        return math.log(self.threshold / (1 - self.threshold))

    def as_values(self) -> dict[str, Any]:
        """Without the options of other kinds of features."""
        foreign = OPTIONS - {*self.kind.options}
        return {name: value for name, value in vars(self).items() if name not in foreign}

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
            reasons["multiclass"] = Message("Two classes need only one sigmoid.")
        else:
            reasons["threshold"] = Message("With more than two classes, the highest score wins.")
        return reasons

    def in_use(self, class_count: int) -> dict[str, Any]:
        unused = self.unused(class_count)
        return {name: value for name, value in self.as_values().items() if name not in unused}
