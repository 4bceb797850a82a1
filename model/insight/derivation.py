"""The numbers of one step, for showing the mathematics with real values in it."""

from dataclasses import dataclass

import numpy as np

from model.base.arrays import Floats, Integers
from model.learning.classifier import Classifier
from model.learning.descent import step_size, stepped
from model.learning.losses import Softmax
from model.learning.mini_batch import batches, penalty_share
from model.learning.problem import Problem
from model.learning.training import objective_for


@dataclass(frozen=True)
class ImageNumbers:
    label: int
    digit: int  # whose row of weights this is
    weighted_sum: float
    bias: float
    score: float
    rival: int | None  # under softmax, the other digit with the highest score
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
    digit: int
    feature: int
    weight: float
    batch_size: int
    data_slope: float
    penalty_slope: float
    factor: float
    shrinkage: float
    next_weight: float


def row_of(classifier: Classifier, digit: int) -> tuple[int, int]:
    """The row of weights that scores the digit, and the digit that the row stands for."""
    if len(classifier.classes) == 2:
        return len(classifier.parameters) - 1, classifier.classes[-1]
    return classifier.classes.index(digit), digit


def image_numbers(classifier: Classifier, features: Floats, label: int) -> ImageNumbers:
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
def step_numbers(problem: Problem, classifier: Classifier, step: int, digit: int) -> StepNumbers:
    """What the step after `step` does, where `classifier` holds the weights at `step`."""
    settings, parameters = classifier.settings, classifier.parameters
    objective = objective_for(problem, settings)
    count, point = objective.count, objective.evaluate(parameters)
    weights = parameters.astype(float)
    penalty = float((objective.l1 * np.abs(weights) + objective.l2 * weights**2 / 2).sum())

    rows: Integers | slice = slice(None)
    size, share, gradient = count, 1.0, point.gradient
    if settings.solver == "mini-batch":
        rows = next(batches(settings, count, skip=step))
        size, share = len(rows), penalty_share(settings, len(rows), count)
        gradient = objective.batch_gradient(parameters, rows, share)
    row, digit = row_of(classifier, digit)
    penalty_slopes = share * objective.l2[row] * parameters[row]
    data_slopes = objective.batch_gradient(parameters, rows, penalty_share=0)[row]
    feature = int(np.abs(data_slopes[:-1]).argmax())
    moved = stepped(objective, parameters, gradient, step_size(settings, size), share)
    return StepNumbers(
        image_count=count,
        log_likelihood=penalty - float(point.costs.sum()),
        penalty=penalty / count,
        cost=float(point.costs.sum()) / count,
        digit=digit,
        feature=feature,
        weight=float(parameters[row, feature]),
        batch_size=size,
        data_slope=float(data_slopes[feature]) / size,
        penalty_slope=float(penalty_slopes[feature]) / size,
        factor=step_size(settings, size) * size,
        shrinkage=step_size(settings, size) * share * float(objective.l1[row, feature]),
        next_weight=float(moved[row, feature]),
    )
