import numpy as np
import pytest
from scipy.special import expit

from model.data.bundled import mnist
from model.insight.derivation import image_numbers, step_numbers
from model.insight.evaluation import Evaluation
from model.insight.explanation import evidence
from model.reading.prediction import read_image
from tests.training import run_of, trained


def small(digits):
    dataset = mnist().only(digits).first(90)
    return type(dataset)("small", dataset.train, dataset.test[:60])


@pytest.mark.parametrize("features", ["raw", "pixels", "directions", "measures"])
@pytest.mark.parametrize("digits", [(3, 8), (3, 5, 8)])
def test_evidence_sums_to_the_score_difference(features, digits):
    classifier = trained(small(digits), features=features)
    for image in [*small(digits).test.images[:5], np.zeros((28, 28), np.uint8)]:
        scores = classifier.scores(image[None])[:, 0]
        expected = -scores[0] if len(digits) == 2 else scores[0] - scores[2]
        found = evidence(classifier, image, 3, 8)
        assert found.by_pixel.sum() + found.bias == pytest.approx(expected, abs=2e-4)
        assert found.total == pytest.approx(expected, abs=2e-4)


@pytest.mark.parametrize("rule", ["mean", "sum", "opencv"])
@pytest.mark.parametrize("penalty", ["none", "l1", "l2"])
@pytest.mark.parametrize("solver", ["batch", "mini-batch"])
@pytest.mark.parametrize("digits", [(3, 8), (3, 5, 8)])
def test_the_numbers_reproduce_the_next_step(digits, solver, penalty, rule):
    run = run_of(
        small(digits), solver=solver, penalty=penalty, rate_rule=rule, batch_size=40, steps=6, strength=0.5
    )
    *_, before, after = run
    step = step_numbers(run.problem, run.classifier(before), before.step, 8)
    moved = step.weight - step.factor * (step.data_slope + step.penalty_slope)
    by_hand = np.sign(moved) * max(abs(moved) - step.shrinkage, 0)
    assert by_hand == pytest.approx(after.parameters[-1, step.feature], rel=1e-4, abs=1e-8)
    assert step.next_weight == after.parameters[-1, step.feature]
    assert -step.log_likelihood / step.image_count + step.penalty == pytest.approx(before.cost, rel=1e-5)


def test_one_image_s_numbers_agree_with_each_other_and_with_the_answer():
    classifier = trained(small((3, 8)))
    prediction = read_image(classifier, small((3, 8)).test.images[0]).digits[0]
    numbers = image_numbers(classifier, prediction.features, 3)
    assert numbers.probability == pytest.approx(expit(numbers.weighted_sum + numbers.bias), rel=1e-4)
    assert numbers.odds == pytest.approx(numbers.probability / (1 - numbers.probability), rel=1e-3)
    assert numbers.likelihood == pytest.approx(prediction.probabilities[3], rel=1e-4)


def test_evaluation_matches_scikit_learn_s_metrics():
    from sklearn import metrics

    run = run_of(small((3, 8)))
    classifier = run.classifier(run.finish()).with_threshold(0.8)
    (features, images), labels = run.problem.parts[1], run.problem.dataset.test.labels
    evaluation, chances = (
        Evaluation.of(classifier, features, images),
        expit(features @ classifier.parameters[0]),
    )
    answers = np.where(chances > 0.8, 8, 3)
    assert np.array_equal(evaluation.confusion, metrics.confusion_matrix(labels, answers))
    assert evaluation.cost == pytest.approx(metrics.log_loss(labels, chances), rel=1e-4)
    expected = [
        score(labels, answers, pos_label=8) for score in (metrics.precision_score, metrics.recall_score)
    ]
    assert evaluation.precision_and_recall(8) == pytest.approx(expected)
