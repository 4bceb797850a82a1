import numpy as np
import pytest
from scipy.special import logsumexp
from sklearn import datasets, linear_model
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV
from sklearn.utils.estimator_checks import parametrize_with_checks

from model.estimator import LogisticRegression
from model.logistic import textbook

TABLES = {
    name: getattr(datasets, f"load_{name}")(return_X_y=True)
    for name in ("iris", "wine", "breast_cancer", "digits")
}


@parametrize_with_checks(
    [LogisticRegression(), LogisticRegression(solver="newton", penalty="l1", multiclass="ovr")]
)
def test_scikit_learn_s_own_checks(estimator, check):
    check(estimator)


def cost(model, table, labels, strength):
    scores, weights = table @ model.coef_.T.astype(float) + model.intercept_, model.coef_.astype(float)
    scores = np.c_[0 * scores, scores] if scores.shape[1] == 1 else scores
    losses = logsumexp(scores, 1) - scores[np.arange(len(labels)), labels]
    return losses.mean() + strength / 2 * (weights**2).sum() / len(labels)


@pytest.mark.parametrize("strength", [0.01, 1, 100])
@pytest.mark.parametrize("name", TABLES)
def test_it_reaches_scikit_learn_s_minimum_on_unscaled_tables(name, strength):
    table, labels = TABLES[name]
    peer = linear_model.LogisticRegression(C=1 / strength, solver="newton-cholesky", tol=1e-11, max_iter=200)
    minimum = cost(peer.fit(table, labels), table, labels, strength)
    for solver, dtype in (("lbfgs", np.float64), ("newton", np.float64), ("lbfgs", np.float32)):
        ours = LogisticRegression(strength=strength, solver=solver).fit(table.astype(dtype), labels)
        assert cost(ours, table, labels, strength) == pytest.approx(minimum, rel=1e-4)
        assert ours.costs_[-1] == pytest.approx(minimum, rel=1e-4) and len(ours.costs_) == ours.n_iter_ + 1
        assert ours.predict_proba(table) == pytest.approx(peer.predict_proba(table), abs=0.01)


@pytest.mark.parametrize("solver", ["lbfgs", "newton"])
@pytest.mark.parametrize("name", TABLES)
def test_under_l1_it_meets_the_conditions_for_a_minimum(name, solver):
    table, labels = TABLES[name]
    ours = LogisticRegression(penalty="l1", solver=solver).fit(table, labels)
    residuals = ours.predict_proba(table) - np.eye(len(ours.classes_))[labels]
    pull = (residuals.T @ (table - table.mean(0)))[-len(ours.coef_) :]
    is_zero = ours.coef_ == 0
    assert is_zero.any() and (np.abs(pull[is_zero]) <= 1.02).all()
    assert pull[~is_zero] == pytest.approx(-np.sign(ours.coef_[~is_zero]), abs=0.05)


def test_a_descent_takes_the_textbook_s_steps_on_the_table_as_it_is():
    table, labels = TABLES["iris"]
    ours = LogisticRegression(solver="batch", rate=0.01, steps=30).fit(table, labels)
    weights, bias = textbook.descend(
        table, np.eye(3)[labels], textbook.softmax, 0.01, [slice(None)] * 30, l2=1 / 150
    )
    assert ours.coef_ == pytest.approx(weights.T) and ours.intercept_ == pytest.approx(bias)


@pytest.mark.parametrize("rule", ["mean", "sum", "opencv"])
@pytest.mark.parametrize("name", ["iris", "breast_cancer"])
def test_its_own_rate_makes_the_cost_fall_at_every_step(name, rule):
    costs = LogisticRegression(solver="batch", rate_rule=rule, steps=50).fit(*TABLES[name]).costs_
    assert (np.diff(costs) < 0).all() and costs[-1] < 0.95 * costs[0]


def test_a_fit_that_fails_or_falls_short_says_so():
    for wrong, cause in (
        ({"solver": "batch", "rate": 1e6, "steps": 5}, "too high"),
        ({"strength": -1}, "strength"),
    ):
        with pytest.raises(ValueError, match=cause):
            LogisticRegression(**wrong).fit(*TABLES["iris"])
    with pytest.warns(ConvergenceWarning):
        LogisticRegression(steps=2).fit(*TABLES["iris"])


def test_it_can_be_searched_over_with_named_classes():
    table, labels = TABLES["wine"]
    grid = {"strength": np.logspace(0, 7, 2), "steps": np.array([300])}
    search = GridSearchCV(LogisticRegression(), grid).fit(table, np.array(["a", "b", "c"])[labels])
    assert search.best_params_["strength"] == 1 and search.best_score_ > 0.94
