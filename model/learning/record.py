"""What is kept of a run, to compare it with others and to bring it back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from model.base.names import Name
from model.data.selection import Selection
from model.learning.classifier import Classifier
from model.learning.settings import Settings
from model.logistic.fit import Snapshot

BY_HAND = "start"  # the fact that a run did not start from zero
WAY_DOWN = ("solver", "rate", "rate_rule", "steps", "batch_size", "seed", BY_HAND)  # none changes the cost
PATH_WEIGHTS = 500_000  # 2 MB for each run

Points = tuple[tuple[int, float, float], ...]  # step, seconds, cost


class Results(NamedTuple):
    steps: int
    seconds: float
    cost: float
    train_accuracy: float | None
    test_cost: float | None
    test_accuracy: float | None


@dataclass(frozen=True, eq=False)
class Record:
    facts: dict[str, Any]  # the data and the settings that made it
    selection: Selection = field(default_factory=Selection)
    train: Points = ()
    test: tuple[float | None, ...] = ()  # the cost at each of those points; None until it has been measured
    path: tuple[Snapshot, ...] = ()  # some of those points with their weights, and always the last
    classifier: Classifier | None = None  # at the last
    has_converged: bool = False
    accuracies: tuple[float | None, float | None] = (None, None)  # at the last, in training and test

    @property
    def results(self) -> Results:
        return Results(*self.train[-1], self.accuracies[0], self.test[-1], self.accuracies[1])


def facts_of(
    data: str, classes: tuple[Name, ...], size: int, edited: int, settings: Settings
) -> dict[str, Any]:
    in_use = settings.in_use(len(classes))
    in_use.pop("threshold", None)
    return {"data": data, "digits": classes, "size": size, "edits": edited} | in_use


def cost_facts(facts: dict[str, Any]) -> dict[str, Any]:
    """Runs that agree in these go down the same cost."""
    return {name: value for name, value in facts.items() if name not in WAY_DOWN}


def thinned(snapshots: Sequence[Snapshot]) -> tuple[Snapshot, ...]:
    """Closer together at the start, where the weights move most."""
    if not snapshots or len(snapshots) <= (most := max(2, PATH_WEIGHTS // snapshots[0].parameters.size)):
        return tuple(snapshots)
    places = np.unique(np.rint(np.linspace(0, 1, most) ** 2 * (len(snapshots) - 1)).astype(int))
    return tuple(snapshots[place] for place in places)
