import numpy as np
import pytest
from scipy.special import expit, logsumexp, softmax

from model.logistic.losses import Sigmoid, Softmax
from model.logistic.objective import Objective
from model.logistic.penalties import penalty_for
from model.logistic.speed import passes
from model.logistic.speed.products import BLOCK, all_scores, weighted_sum

KINDS = [(Sigmoid, 1), (Sigmoid, 4), (Softmax, 4)]


def textbook_cost(loss, parameters, features, is_member, penalty, strength):
    scores, weights = parameters @ features.T.astype(float), parameters[:, :-1]
    total = (logsumexp(scores, 0) if loss is Softmax else np.logaddexp(0, scores)).sum() - scores[
        is_member
    ].sum()
    return total + strength * {"none": 0, "l1": np.abs(weights).sum(), "l2": (weights**2).sum() / 2}[penalty]


def random_case(loss, rows, count, penalty):
    random = np.random.default_rng(count)
    features = np.c_[random.normal(size=(count, 5)), np.ones(count)].astype(np.float32)
    is_member = np.arange(rows)[:, None] == random.integers(max(rows, 2), size=count)
    objective = Objective(features, is_member, loss(), penalty_for(penalty, np.float32([[2.5] * 5 + [0]])))
    parameters = random.normal(size=(rows, 6)).astype(np.float32)
    return objective, parameters, lambda at: textbook_cost(loss, at, features, is_member, penalty, 2.5)


@pytest.mark.parametrize("count", [7, 801, 2 * BLOCK + 80])
@pytest.mark.parametrize("penalty", ["none", "l1", "l2"])
@pytest.mark.parametrize(("loss", "rows"), KINDS)
def test_cost_is_the_textbook_s_and_gradient_matches_finite_differences(loss, rows, penalty, count):
    objective, parameters, cost = random_case(loss, rows, count, penalty)
    point, at = objective.evaluate(parameters), parameters.astype(float)
    nudges = 1e-6 * np.eye(at.size).reshape(-1, *at.shape)
    differences = np.reshape([(cost(at + nudge) - cost(at - nudge)) / 2e-6 for nudge in nudges], at.shape)
    assert point.costs.sum() == pytest.approx(cost(at), rel=1e-5)
    assert objective.slope(point) == pytest.approx(differences, abs=1e-5 * count + 1e-4)


@pytest.mark.parametrize(("loss", "rows"), KINDS)
def test_hessian_product_matches_second_differences(loss, rows):
    objective, parameters, cost = random_case(loss, rows, 300, "l2")
    direction = np.random.default_rng(1).normal(size=parameters.shape).astype(np.float32)
    product = objective.hessian(objective.evaluate(parameters))(direction)
    at, nudge = parameters.astype(float), 1e-3 * direction.astype(float)
    assert (product * direction).sum() == pytest.approx(
        (cost(at + nudge) - 2 * cost(at) + cost(at - nudge)) / 1e-6, rel=1e-3
    )


@pytest.mark.parametrize("score", [-1e30, -1e4, -89, -20, 0, 20, 89, 1e4, 1e30])
@pytest.mark.parametrize("loss", [Sigmoid(), Softmax()])
def test_loss_and_residual_are_finite_and_right_at_any_score(loss, score):
    scores = np.array([[score], [0]], np.float32)
    losses, residuals = loss.evaluate(scores, loss.targets(np.array([[True], [False]])))
    assert losses[0, 0] == pytest.approx(np.logaddexp(0, -score), rel=1e-5, abs=1e-24)
    assert residuals[0, 0] == pytest.approx(-expit(-score), rel=1e-5, abs=1e-24)


def test_probabilities_match_scipy():
    scores = np.random.default_rng(0).normal(0, 20, (5, 50)).astype(np.float32)
    assert Softmax().probabilities(scores) == pytest.approx(softmax(scores, 0), abs=1e-6)
    assert Sigmoid().probabilities(scores) == pytest.approx(expit(scores), abs=1e-6)


@pytest.mark.parametrize("count", [0, 1, 163, BLOCK + 1])
def test_blocked_products_equal_plain_ones(count):
    random = np.random.default_rng(count)
    features, parameters, residuals = (
        random.normal(size=shape).astype(np.float32) for shape in ((count, 9), (3, 9), (3, count))
    )
    assert all_scores(parameters, features) == pytest.approx(parameters @ features.T, abs=1e-4)
    assert weighted_sum(residuals, features) == pytest.approx(residuals @ features, abs=1e-3)


@pytest.mark.parametrize("score", [-40, -20, 0, 20, 40])
@pytest.mark.parametrize("loss", [Sigmoid(), Softmax()])
def test_curvature_survives_a_probability_that_rounds_to_one(loss, score):
    curvature, expected = loss.curvature(np.array([[score], [0]], np.float32)), expit(score) * expit(-score)
    assert curvature.diagonal[0, 0] == pytest.approx(expected, rel=1e-5, abs=0)
    assert curvature.times(np.array([[1], [0]], np.float32))[0, 0] == pytest.approx(expected, rel=1e-5, abs=0)


@pytest.mark.parametrize("most_packed", [300_000, 2**29])
@pytest.mark.parametrize("loss", [Sigmoid, Softmax])
def test_packing_changes_no_cost_gradient_or_curvature(loss, most_packed, monkeypatch):
    monkeypatch.setattr(passes, "MOST_PACKED", most_packed)
    random = np.random.default_rng(0)
    labels = random.integers(4, size=2501)
    is_used = random.random((4, 30))[labels] < 0.4  # each class leaves some features blank
    features = np.c_[random.random((2501, 30)) * is_used, np.ones(2501)]
    parameters, direction = random.normal(size=(2, 4, 31))
    results = []
    for packs in (False, True):
        objective = Objective(
            features, np.arange(4)[:, None] == labels, loss(), penalty_for("l2", np.ones((1, 31)))
        )
        if packs:
            objective.expect_many_passes()
        point = objective.evaluate(parameters)
        assert (objective._passes._blocks[0].features.shape[1] < 31) == packs
        results.append(
            [
                point.costs,
                point.gradient,
                objective.hessian(point)(direction),
                objective.preconditioner(point, 0)(direction),
            ]
        )
    for plain, packed in zip(*results, strict=True):
        assert packed == pytest.approx(plain, rel=1e-7)
