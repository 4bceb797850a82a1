"""A fair way to choose a setting: try each value, and judge it on images held out of the training set."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from model.base.errors import DigitlabError, Message
from model.base.progress import Report, silent
from model.data.dataset import TEST_EVERY, in_turns, kept_back
from model.insight.evaluation import Evaluation
from model.learning.advice import recommended
from model.learning.classifier import Classifier
from model.learning.problem import Problem
from model.learning.settings import RANGES, Settings
from model.learning.training import Run, rate_advice
from model.logistic.fit import Ending

SWEEPS = ("strength", "rate", "limit")
STRENGTHS = (0.001, 0.01, 0.1, 1.0, 10.0, 100.0, 1000.0)
RATE_FACTORS = (0.03, 0.1, 0.3, 1, 3, 10, 30)
USUAL_COUNT, MOST_VALUES = 7, 100
SWEEPING = Message("Sweeping")


class Trial(NamedTuple):
    value: float
    cost: float  # the one that was minimised
    train_loss: float  # without the penalty, so that it can be compared with the next
    validation_loss: float
    train_accuracy: float
    validation_accuracy: float
    has_failed: bool  # for too high a rate


@dataclass(frozen=True, eq=False)
class Sweep:
    over: str
    trials: tuple[Trial, ...]
    best: float
    chosen: dict[str, Any]  # the settings that train the winner
    validation_count: int
    test_accuracy: float | None


def fit_for_sweep(over: str, settings: Settings, chosen: Mapping[str, Any]) -> dict[str, Any]:
    """The chosen settings, with a penalty or a method for which the swept one means something."""
    needs = {"strength": {"penalty": "l2"}, "rate": {"solver": "batch"}}
    return dict(chosen) | (needs[over] if over in settings.unused(2) else {})


def sweep(
    problem: Problem,
    chosen: Mapping[str, Any],
    over: str,
    values: Sequence[float] = (),
    report: Report = silent,
) -> Sweep:
    """The test images are looked at once, at the end, by the winner alone."""
    dataset, is_held = problem.dataset, kept_back(problem.dataset.train)
    if not is_held.any():
        raise DigitlabError(
            "A sweep needs at least {count} different training images of a class.", count=TEST_EVERY
        )
    inner, validation = problem.part(~is_held), (problem.train[is_held], dataset.train[is_held])
    usual = recommended(dataset, chosen)
    values = _checked(over, values or _usual_values(over, inner, usual), len(inner.train))
    # The measures stay those that suit the whole set, whichever part a trial has.
    options = {name: getattr(usual, name) for name in problem.kind.options}

    def choices(value: float) -> dict[str, Any]:
        return dict(chosen) | ({} if over == "limit" else {over: value})

    def fitted(
        on: Problem, value: float, last: Classifier | None, done: int
    ) -> tuple[Run, Classifier, float]:
        settings = recommended(dataset if over == "rate" else on.dataset, options | choices(value))
        # Where a descent ends depends on where it starts. The other methods only get there sooner.
        start = last.parameters if last and over == "strength" and not settings.descends else None
        run = Run(on, settings, lambda _stage, _share: report(SWEEPING, done / (len(values) + 1)), start)
        end = run.finish()
        return run, run.classifier(end), end.cost

    trials, classifiers, classifier = {}, {}, None
    # From the highest, since a strong penalty's minimum is the nearest to zero.
    for done, value in enumerate(sorted(values, reverse=True)):
        on = inner.part(in_turns(inner.dataset.train.labels, int(value))) if over == "limit" else inner
        run, classifier, cost = fitted(on, value, classifier, done)
        seen, unseen = Evaluation.of(classifier, *on.parts[0]), Evaluation.of(classifier, *validation)
        results = (figure or 0.0 for figure in (seen.cost, unseen.cost, seen.accuracy, unseen.accuracy))
        trials[value] = Trial._make((value, cost, *results, run.ending is Ending.RATE_TOO_HIGH))
        classifiers[value] = classifier
    best = min(
        trials.values(), key=lambda each: (each.has_failed, -each.validation_accuracy, each.validation_loss)
    )
    if best.has_failed:
        raise DigitlabError("{cause}", cause=rate_advice(None))
    # Like any other run, the winner then learns from the validation images too.
    whole = problem.part(in_turns(dataset.train.labels, int(best.value))) if over == "limit" else problem
    _, winner, _ = fitted(whole, best.value, classifiers[best.value], len(values))
    accuracy = Evaluation.of(winner, *problem.parts[1]).accuracy
    in_order = tuple(trials[value] for value in values)
    return Sweep(over, in_order, best.value, choices(best.value), len(validation[0]), accuracy)


def _usual_values(over: str, inner: Problem, settings: Settings) -> Sequence[float]:
    if over == "strength":
        return STRENGTHS
    if over == "rate":
        low, high = RANGES["rate"]
        return [min(max(float(f"{settings.rate * factor:.3g}"), low), high) for factor in RATE_FACTORS]
    count = len(inner.train)
    sizes = np.geomspace(max(len(inner.classes), min(5 * len(inner.classes), count // 8)), count, USUAL_COUNT)
    return [*(int(np.clip(float(f"{size:.2g}"), len(inner.classes), count)) for size in sizes[:-1]), count]


def _checked(over: str, values: Sequence[float], count: int) -> list[float]:
    """Each once."""
    if len(values) > MOST_VALUES:
        raise DigitlabError("A sweep takes at most {count} values.", count=MOST_VALUES)
    for value in values:
        if over != "limit":
            Settings.of({over: value})
        elif not (2 <= value <= count and value == int(value)):
            raise DigitlabError(
                "The number of images must be from 2 to {count:,}, since a fifth are kept for validation.",
                count=count,
            )
    return [int(value) if over == "limit" else float(value) for value in dict.fromkeys(values)]
