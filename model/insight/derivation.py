"""The numbers of one step, for showing the mathematics with real values in it."""

from dataclasses import dataclass

import numpy as np

from model.base.arrays import Floats, Integers
from model.base.names import Name
from model.learning.classifier import Classifier
from model.learning.problem import Problem
from model.learning.settings import Settings
from model.learning.training import Run
from model.logistic.losses import Softmax
from model.logistic.solvers.descent import step_size
from model.logistic.solvers.mini_batch import batch_step, batches, penalty_share


@dataclass(frozen=True)
class ImageNumbers:
    label: Name
    digit: Name  # whose row of weights this is
    weighted_sum: float
    bias: float
    score: float
    rival: Name | None  # under softmax, the other digit with the highest score
    odds: float  # of the digit against its rival, or else against all the others
    probability: float
    likelihood: float


@dataclass(frozen=True)
class LoneImage:
    x: float
    y: int
    p: float


@dataclass(frozen=True)
class StepNumbers:
    """For one weight: next = weight − factor · (data_slope + penalty_slope).

    It is the first of a few, so that it can be followed; and of many, the one that the data pulls hardest.
    Under L1 the penalty has no slope; the result moves towards zero by `shrinkage` instead.
    """

    image_count: int
    log_likelihood: float
    penalty: float
    cost: float
    digit: Name
    feature: int
    weight: float
    batch_size: int
    data_slope: float
    penalty_slope: float
    factor: float
    shrinkage: float
    next_weight: float
    lone: LoneImage | None  # where the batch is one image


def row_of(classifier: Classifier, digit: Name) -> tuple[int, Name]:
    """The row of weights that scores the digit, and the digit that the row stands for."""
    if len(classifier.classes) == 2:
        return len(classifier.parameters) - 1, classifier.classes[-1]
    return classifier.classes.index(digit), digit


def image_numbers(classifier: Classifier, features: Floats, label: Name) -> ImageNumbers:
    row, digit = row_of(classifier, label)
    scores = (classifier.parameters @ features)[:, None]
    score, bias = float(scores[row, 0]), float(classifier.bias[row])
    probability = float(classifier.loss.probabilities(scores)[row, 0])
    rival, log_odds = None, score
    if isinstance(classifier.loss, Softmax):
        best_other = next(int(other) for other in np.argsort(-scores[:, 0]) if other != row)
        rival, log_odds = classifier.classes[best_other], score - float(scores[best_other, 0])
    with np.errstate(over="ignore"):
        odds = float(np.exp(log_odds))
    likelihood = probability if label == digit else 1 - probability
    return ImageNumbers(label, digit, score - bias, bias, score, rival, odds, probability, likelihood)


def next_batch(settings: Settings, count: int, step: int) -> Integers | slice:
    """The training images that the step after `step` looks at."""
    return next(batches(settings, count, skip=step)) if settings.solver == "mini-batch" else slice(None)


@np.errstate(all="ignore")
def way_on(run: Run, parameters: Floats, step: int) -> tuple[Floats, Floats | None]:
    """The steepest way down from the parameters at `step`, and where a descent's next step ends."""
    objective, settings = run.objective, run.settings
    downhill = -objective.slope(objective.evaluate(parameters))
    if not settings.descends:
        return downhill, None
    return downhill, batch_step(objective, settings, parameters, next_batch(settings, objective.count, step))


@np.errstate(all="ignore")
def step_numbers(problem: Problem, classifier: Classifier, step: int, digit: Name) -> StepNumbers:
    """What the step after `step` does, where `classifier` holds the weights at `step`."""
    settings, parameters = classifier.settings, classifier.parameters
    objective = Run(problem, settings).objective
    count, cost = objective.count, objective.mean_cost(objective.evaluate(parameters))
    penalty = float(objective.penalty.value(parameters, objective.dot).sum()) / count
    rows = next_batch(settings, count, step)
    batch_size = len(objective.features[rows])
    size, share = step_size(settings, batch_size), penalty_share(settings, batch_size, count)

    row, digit = row_of(classifier, digit)
    data_slopes = objective.loss_gradient(parameters, rows)
    penalty_slopes = share * objective.penalty.gradient(parameters)
    moved = objective.penalty.proximal(parameters - size * (data_slopes + penalty_slopes), size * share)
    feature = 0 if classifier.kind.terms else int(np.abs(data_slopes[row, :-1]).argmax())
    lone = None
    if batch_size == 1:
        (features,), (label,) = objective.features[rows], problem.dataset.train[rows].classes
        p = image_numbers(classifier, features, digit).probability
        lone = LoneImage(float(features[feature]), int(label == digit), p)
    return StepNumbers(
        image_count=count,
        log_likelihood=(penalty - cost) * count,
        penalty=penalty,
        cost=cost,
        digit=digit,
        feature=feature,
        weight=float(parameters[row, feature]),
        batch_size=batch_size,
        data_slope=float(data_slopes[row, feature]) / batch_size,
        penalty_slope=float(penalty_slopes[row, feature]) / batch_size,
        factor=size * batch_size,
        shrinkage=size * share * settings.strength if settings.penalty == "l1" else 0,
        next_weight=float(moved[row, feature]),
        lone=lone,
    )
