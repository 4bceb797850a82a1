"""The numbers of one step, for showing the mathematics with real values in it."""

from dataclasses import dataclass

import numpy as np

from model.base.arrays import Floats
from model.base.names import Name
from model.learning.classifier import Classifier
from model.learning.problem import Problem
from model.learning.training import Run
from model.logistic.losses import Softmax
from model.logistic.solvers.descent import step_size
from model.logistic.solvers.mini_batch import batches, penalty_share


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
class StepNumbers:
    """For the weight that the data pulls hardest: next = weight − factor · (data_slope + penalty_slope).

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


@np.errstate(all="ignore")
def step_numbers(problem: Problem, classifier: Classifier, step: int, digit: Name) -> StepNumbers:
    """What the step after `step` does, where `classifier` holds the weights at `step`."""
    settings, parameters = classifier.settings, classifier.parameters
    objective = Run(problem, settings).objective
    count, cost = objective.count, objective.mean_cost(objective.evaluate(parameters))
    penalty = float(objective.penalty.value(parameters, objective.dot).sum()) / count
    is_mini_batch = settings.solver == "mini-batch"
    rows = next(batches(settings, count, skip=step)) if is_mini_batch else slice(None)
    batch_size = len(objective.features[rows])
    size, share = step_size(settings, batch_size), penalty_share(settings, batch_size, count)

    row, digit = row_of(classifier, digit)
    data_slopes = objective.loss_gradient(parameters, rows)
    penalty_slopes = share * objective.penalty.gradient(parameters)
    moved = objective.penalty.proximal(parameters - size * (data_slopes + penalty_slopes), size * share)
    feature = int(np.abs(data_slopes[row, :-1]).argmax())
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
    )
