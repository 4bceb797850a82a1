"""The working code gives what the textbook's page gives, on arrays of any width and either precision."""

import subprocess
import sys
from itertools import islice

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from model.logistic import textbook
from model.logistic.fit import Ending, Fit, objective_for
from model.logistic.hyperparameters import Hyperparameters
from model.logistic.losses import Softmax
from model.logistic.solvers.conjugate_gradients import conjugate_gradients
from model.logistic.solvers.lbfgs import Pair, two_loop_recursion
from model.logistic.solvers.line_search import backtrack
from model.logistic.solvers.mini_batch import batches
from tests.benchmarks.measuring import ROOT

KINDS = {"binary": (2, textbook.sigmoid), "ovr": (4, textbook.sigmoid), "softmax": (4, textbook.softmax)}
PRECISIONS = {np.float32: 2e-5, np.float64: 1e-11}


class Case:
    def __init__(self, kind, dtype=np.float64, seed=0, **chosen):
        (class_count, self.link), random = KINDS[kind], np.random.default_rng(seed)
        count, width = random.integers(60, 200), random.integers(1, 9)
        self.X = random.normal(size=(count, width)).astype(dtype).astype(float)
        noisy_scores = self.X @ random.normal(size=(width, class_count)) + random.gumbel(
            size=(count, class_count)
        )
        self.labels = noisy_scores.argmax(1)
        self.y = np.eye(class_count)[self.labels][:, 1 if kind == "binary" else 0 :]
        usual = {
            "multiclass": "softmax" if kind == "softmax" else "ovr",
            "rate_rule": "mean",
            "strength": 3.0,
        }
        self.chosen = Hyperparameters(**usual | chosen)
        features = np.c_[self.X, np.ones(count)].astype(dtype)
        self.objective = objective_for(features, self.labels, class_count, self.chosen)
        self.penalty = {self.chosen.penalty: 3 / count} if self.chosen.penalty != "none" else {}
        self.somewhere = random.normal(0, 0.5, self.objective.zeros.shape).astype(dtype)

    def at(self, parameters):
        return self.X, self.y, parameters[:, :-1].T.astype(float), parameters[:, -1].astype(float), self.link


def joined(weights, bias):
    return np.vstack([weights, bias]).T


@pytest.mark.parametrize("dtype", PRECISIONS)
@pytest.mark.parametrize("penalty", ["none", "l1", "l2"])
@pytest.mark.parametrize("solver", ["batch", "mini-batch"])
@pytest.mark.parametrize("kind", KINDS)
def test_the_descents_take_the_textbook_s_steps(kind, solver, penalty, dtype):
    for seed in range(3):
        case = Case(kind, dtype, seed, solver=solver, penalty=penalty, rate=0.4, steps=20, batch_size=16)
        count, last = len(case.X), Fit(case.objective, case.chosen).finish()
        rows = [np.arange(count)] * 20 if solver == "batch" else islice(batches(case.chosen, count), 20)
        expected = joined(*textbook.descend(case.X, case.y, case.link, 0.4, rows, **case.penalty))
        assert last.parameters.dtype == dtype
        assert last.parameters == pytest.approx(expected, abs=PRECISIONS[dtype])
        assert last.cost == pytest.approx(
            textbook.cost(*case.at(expected), **case.penalty), abs=PRECISIONS[dtype]
        )


@pytest.mark.parametrize("kind", KINDS)
def test_conjugate_gradients_on_the_hessian_give_the_textbook_s_newton_step(kind):
    case = Case(kind)
    objective, point = case.objective, case.objective.evaluate(case.somewhere)
    step = conjugate_gradients(
        objective.hessian(point), -point.gradient, lambda r: r, objective.dot, 1e-20, 200
    )
    expected = joined(*textbook.newton_step(*case.at(case.somewhere), **case.penalty))
    assert case.somewhere + step == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize("dtype", PRECISIONS)
@pytest.mark.parametrize("solver", ["newton", "lbfgs"])
@pytest.mark.parametrize("kind", KINDS)
def test_the_fast_solvers_end_where_the_textbook_s_newton_does(kind, solver, dtype):
    case = Case(kind, dtype, solver=solver, steps=200)
    parameters, fit = np.zeros(case.somewhere.shape), Fit(case.objective, case.chosen)
    for _ in range(12):
        parameters = joined(*textbook.newton_step(*case.at(parameters), **case.penalty))
    last = fit.finish()
    assert fit.ending is Ending.CONVERGED and last.parameters.dtype == dtype
    assert last.parameters == pytest.approx(parameters, abs=PRECISIONS[dtype] ** 0.45)


@pytest.mark.parametrize("kind", ["binary", "softmax"])
def test_the_textbook_s_minimum_is_scikit_learn_s(kind):
    case = Case(kind)
    peer = LogisticRegression(C=1 / 3, tol=1e-12, solver="newton-cg").fit(case.X, case.labels)
    for slope in textbook.gradient(*case.at(np.c_[peer.coef_, peer.intercept_]), **case.penalty):
        assert slope == pytest.approx(0, abs=1e-8)


def test_the_two_loop_recursion_is_the_bfgs_update():
    random, inverse, pairs = np.random.default_rng(0), np.eye(5) / 2, []
    for move in random.normal(size=(3, 5)):
        change = move * np.arange(1, 6)
        rho = 1 / (move @ change)
        shear = np.eye(5) - rho * np.outer(move, change)
        inverse = shear @ inverse @ shear.T + rho * np.outer(move, move)
        pairs.append(Pair(move, change, rho))
    vector = random.normal(size=5)
    assert two_loop_recursion(vector, pairs, lambda v: v / 2, np.dot) == pytest.approx(inverse @ vector)


def test_the_line_search_shortens_only_the_problem_that_overshoots():
    objective = Case("ovr").objective
    point = objective.evaluate(objective.zeros)
    direction = -point.gradient * np.array([[1e-3], [100], [1e-3], [-1e-3]])
    region = objective.penalty.region(point.parameters, point.gradient)
    found = backtrack(objective, point, point.gradient, direction, region)
    lengths = (found.parameters / direction)[:, 0]
    assert lengths[[0, 2, 3]] == pytest.approx([1, 1, 0]) and 0 < lengths[1] < 0.01
    assert (found.costs[:3] < point.costs[:3]).all()


def test_the_method_imports_nothing_heavier_than_numpy():
    code = "import sys, model.logistic.fit; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert "numpy" in loaded and not {"cv2", "PIL", "scipy", "sklearn", "PySide6", "tqdm"} & set(loaded)


def test_conjugate_gradients_solve_for_n_unknowns_in_n_products():
    curvatures, target = np.array([[1.0, 10, 100, 1000]]), np.ones((1, 4))
    found = conjugate_gradients(lambda d: curvatures * d, target, lambda r: r, Softmax().dot, 0, 4)
    assert found == pytest.approx(1 / curvatures)
