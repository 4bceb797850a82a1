"""A training run: the method, fitted to a data set's features."""

import math
from dataclasses import replace

from model.base.arrays import Floats
from model.base.errors import DigitlabError, Message
from model.base.progress import Report, silent
from model.learning.classifier import Classifier
from model.learning.problem import Problem
from model.learning.settings import RANGES, Settings
from model.logistic.fit import Fit, Snapshot, objective_for
from model.logistic.solvers.lbfgs import AMPLE_STEPS

TRAINING = Message("Training")
TRIAL_STEPS = 300  # a rate that is too high shows itself long before


class Run(Fit):
    def __init__(
        self, problem: Problem, settings: Settings, report: Report = silent, start: Floats | None = None
    ) -> None:
        if len(problem.classes) < 2:
            raise DigitlabError("Training needs images of at least two different classes.")
        if settings.kind.options and settings.kind != problem.asked:  # a kind's name alone loses its options
            problem = Problem.of(problem.dataset, settings.kind, report)
        self.problem, self.settings = problem, settings
        labels = problem.dataset.train.labels_among(problem.classes)
        objective = objective_for(
            problem.train,
            labels,
            len(problem.classes),
            settings,
            checkpoint=lambda: report(TRAINING, self.step / max(settings.steps, 1)),
        )
        super().__init__(objective, settings, start)

    def classifier(self, snapshot: Snapshot) -> Classifier:
        problem = self.problem
        return Classifier(
            snapshot.parameters, problem.classes, self.settings, problem.framing, problem.kind.scaling
        )


def minimum(problem: Problem, settings: Settings, report: Report = silent) -> Snapshot:
    """The minimum of the cost that `settings` define, whichever solver they name."""
    return Run(problem, replace(settings, solver="lbfgs", steps=AMPLE_STEPS), report).finish()


def working_rate(problem: Problem, settings: Settings, report: Report = silent) -> float | None:
    """The highest lower power of ten at which a trial's cost falls and never passes its start."""
    for exponent in range(
        math.ceil(math.log10(settings.rate)) - 1, round(math.log10(RANGES["rate"][0])) - 1, -1
    ):
        rate = float(f"1e{exponent}")
        snapshots = iter(
            Run(problem, replace(settings, rate=rate, steps=min(settings.steps, TRIAL_STEPS)), report)
        )
        start = cost = next(snapshots).cost
        step = 0
        for snapshot in snapshots:
            report(Message("Trying lower rates"), snapshot.step / min(settings.steps, TRIAL_STEPS))
            step, cost = snapshot.step, snapshot.cost
            if cost > start:
                break
        if step and cost < start:
            return rate
    return None


def rate_advice(rate: float | None) -> Message:
    if rate is None:
        return Message("The learning rate is too high: the cost rose instead of falling.")
    return Message("The learning rate is too high. A trial at {rate:g} worked.", rate=rate)
