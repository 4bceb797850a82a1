from functools import cache
from itertools import product

import cv2
import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from model.base.errors import DigitlabError
from model.data.bundled import mnist, sample
from model.data.dataset import Dataset, Split
from model.features.pixels import SCALED
from model.learning.problem import Problem
from model.learning.settings import CHOICES, Settings
from model.learning.training import Run
from model.logistic.fit import Ending
from model.vision.framing import Framing
from tests.training import on_test, run_of

DIGITS = {"binary": (3, 8), "ovr": (3, 5, 8), "softmax": (3, 5, 8)}


@cache
def small_problem(kind):
    """7×7 images, on which scikit-learn's saga converges quickly."""
    dataset = mnist().only(DIGITS[kind]).first(150)
    shrunk = [
        cv2.resize(image, (7, 7), interpolation=cv2.INTER_AREA).ravel() / 255
        for image in dataset.train.images
    ]
    features = np.c_[shrunk, np.ones(150)].astype(np.float32)
    return Problem(dataset, SCALED, SCALED, DIGITS[kind], Framing(), features, features[:0])


@cache
def peer_cost(kind, penalty, strength):
    problem = small_problem(kind)
    features, labels = problem.train[:, :-1].astype(float), problem.dataset.train.labels
    total = 0
    for targets in [labels == digit for digit in DIGITS[kind]] if kind == "ovr" else [labels]:
        options = (
            {"solver": "saga", "l1_ratio": 1, "random_state": 0}
            if penalty == "l1"
            else {"solver": "newton-cg"}
        )
        peer = LogisticRegression(C=1 / strength, tol=1e-7, max_iter=100_000, **options).fit(
            features, targets
        )
        size = np.abs(peer.coef_).sum() if penalty == "l1" else (peer.coef_**2).sum() / 2
        total += log_loss(targets, peer.predict_proba(features)) + strength * size / len(labels)
    return total


@pytest.mark.parametrize("solver", ["newton", "lbfgs", "batch"])
@pytest.mark.parametrize("strength", [0.3, 2])
@pytest.mark.parametrize("penalty", ["l1", "l2"])
@pytest.mark.parametrize("kind", DIGITS)
def test_converged_cost_matches_scikit_learn(kind, penalty, strength, solver):
    multiclass = "softmax" if kind == "softmax" else "ovr"
    run = Run(
        small_problem(kind),
        Settings(
            solver=solver,
            multiclass=multiclass,
            penalty=penalty,
            strength=strength,
            rate=1.5,
            rate_rule="mean",
            steps=100_000,
        ),
    )
    last = run.finish()
    assert last.cost == pytest.approx(peer_cost(kind, penalty, strength), rel=1e-4)
    assert run.ending is Ending.CONVERGED
    assert penalty == "l2" or (last.parameters == 0).mean() > 0.5


@pytest.mark.parametrize("features", CHOICES["features"])
@pytest.mark.parametrize("solver", CHOICES["solver"])
def test_every_combination_lowers_the_cost_with_the_recommended_rate(features, solver):
    dataset = mnist().only((1, 4, 7)).first(60)
    dataset = Dataset("small", dataset.train, Split.empty())
    rules = CHOICES["rate_rule"] if "batch" in solver else ["mean"]
    for multiclass, penalty, rule in product(CHOICES["multiclass"], CHOICES["penalty"], rules):
        chosen = {"multiclass": multiclass, "penalty": penalty, "rate_rule": rule, "batch_size": 20}
        costs = [
            snapshot.cost
            for snapshot in run_of(dataset, features=features, solver=solver, steps=25, **chosen)
        ]
        assert costs[-1] < 0.9 * costs[0], chosen


def awkward_splits():
    ten = mnist().balanced(10).train
    return {
        "separable": sample().train,
        "one image per class": ten,
        "two images": ten[:2],
        "duplicated": ten + ten + ten,
        "contradictory": Split(ten.images[[0, 0, 1]], np.array([0, 1, 1])),
        "blank": Split(np.zeros_like(ten.images), ten.labels),
        "constant": Split(np.full_like(ten.images, 255), np.arange(10) // 7),
    }


@pytest.mark.parametrize("name", awkward_splits())
@pytest.mark.parametrize("solver", ["newton", "lbfgs"])
def test_awkward_data_ends_cleanly(solver, name):
    for features, penalty in product(CHOICES["features"], CHOICES["penalty"]):
        run = run_of(
            Dataset(name, awkward_splits()[name], Split.empty()),
            solver=solver,
            features=features,
            penalty=penalty,
            steps=40,
        )
        costs = [snapshot.cost for snapshot in run]
        assert np.isfinite(costs).all() and (np.diff(costs) <= 1e-7).all()
        assert run.ending is not Ending.RATE_TOO_HIGH
        if name == "separable" and penalty == "none":
            assert run.ending is Ending.CONVERGED and costs[-1] < 1e-6


def test_a_single_class_is_a_clear_error():
    with pytest.raises(DigitlabError, match="two different classes"):
        run_of(sample().only([1]))


def test_lbfgs_reaches_mnist_s_known_minimum_in_few_steps():
    last = run_of(mnist()).finish()
    assert last.cost == pytest.approx(0.2321177, rel=1e-5)
    assert last.step < 45


@pytest.mark.parametrize(
    "wrong", [{"rate": 0}, {"rate": float("nan")}, {"steps": 1.5}, {"solver": "magic"}, {"size": 1}]
)
def test_settings_out_of_range_are_refused(wrong):
    with pytest.raises(DigitlabError, match=next(iter(wrong))):
        Settings.of(wrong)


@pytest.mark.parametrize("seed", range(20))
def test_without_a_minimum_newton_and_lbfgs_still_reach_like_models(seed):
    random = np.random.default_rng(seed)
    chosen = mnist().only(random.choice(10, random.choice((2, 2, 3, 5, 10)), replace=False).tolist())
    rows = random.permutation(len(chosen.train))[: random.choice((50, 100, 200, 400))]
    dataset = Dataset("separable", chosen.train[rows], chosen.test[:1500])
    options = {"features": ("raw", "pixels", "directions"), "multiclass": CHOICES["multiclass"]}
    settings = {name: str(random.choice(values)) for name, values in options.items()}
    runs = [run_of(dataset, solver=solver, penalty="none", **settings) for solver in ("newton", "lbfgs")]
    ends = [run.finish() for run in runs]
    newton, lbfgs = (on_test(run, end).accuracy for run, end in zip(runs, ends, strict=True))
    assert max(end.cost for end in ends) < 1e-6 and abs(newton - lbfgs) <= 0.03


@pytest.mark.parametrize("solver", ["newton", "lbfgs"])
def test_without_a_penalty_the_model_is_about_as_good_as_scikit_learn_s(solver):
    run = run_of(mnist().first(500), solver=solver, penalty="none")
    train, test = ((features, images.labels) for features, images in run.problem.parts)
    peer = LogisticRegression(C=np.inf, max_iter=1000).fit(*train)
    assert on_test(run, run.finish()).accuracy > peer.score(*test) - 0.04


def test_descent_on_the_flat_floor_of_a_valley_has_not_converged():
    chosen = {"features": "raw", "multiclass": "ovr", "strength": 1e5}
    minimum = run_of(mnist().first(100), **chosen).finish().cost
    run = run_of(mnist().first(100), solver="batch", steps=3000, **chosen)
    assert run.finish().cost > 1.1 * minimum and run.ending is Ending.OUT_OF_STEPS
