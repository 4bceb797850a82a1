"""What is kept of a run, to compare it with others and to bring it back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from model.data.dataset import Dataset
from model.data.selection import Selection
from model.learning.classifier import Classifier
from model.learning.settings import Settings
from model.logistic.fit import Snapshot

BY_HAND = "start"  # the fact that a run did not start from zero
WAY_DOWN = ("solver", "rate", "rate_rule", "steps", "batch_size", "seed", BY_HAND)  # none changes the cost
PATH_WEIGHTS = 500_000  # 2 MB for each run

Points = tuple[tuple[int, float, float], ...]  # step, seconds, cost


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


def facts_of(dataset: Dataset, edited: int, settings: Settings) -> dict[str, Any]:
    in_use = settings.in_use(len(dataset.train.classes))
    in_use.pop("threshold", None)
    data = {"data": dataset.name, "digits": dataset.train.classes, "size": len(dataset.train)}
    return data | {"edits": edited} | in_use


def cost_facts(facts: dict[str, Any]) -> dict[str, Any]:
    """Runs that agree in these go down the same cost."""
    return {name: value for name, value in facts.items() if name not in WAY_DOWN}


def thinned(snapshots: Sequence[Snapshot]) -> tuple[Snapshot, ...]:
    """Closer together at the start, where the weights move most."""
    if not snapshots or len(snapshots) <= (most := max(2, PATH_WEIGHTS // snapshots[0].parameters.size)):
        return tuple(snapshots)
    places = np.unique(np.rint(np.linspace(0, 1, most) ** 2 * (len(snapshots) - 1)).astype(int))
    return tuple(snapshots[place] for place in places)
