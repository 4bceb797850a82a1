"""Digitlab's solvers as a scikit-learn estimator, for a table of numbers. It needs the `sklearn` extra."""

import warnings
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from model.base.arrays import Floats
from model.base.errors import DigitlabError
from model.logistic.fit import Ending, Fit, objective_for
from model.logistic.hyperparameters import RANGES, Hyperparameters
from model.logistic.losses import class_probabilities, loss_for
from model.logistic.solvers.descent import step_size

PRECISIONS = (np.float64, np.float32)  # any other table is converted to the first


class LogisticRegression(ClassifierMixin, BaseEstimator):  # type: ignore[misc]  # scikit-learn has no types
    """The parameters are the command line's settings. `strength` is λ, which is scikit-learn's 1/C.

    A `rate` of None is one at which whole-batch descent is sure to fall.

    After `fit` it has `classes_`, `coef_`, `intercept_` and `n_iter_`, and `costs_`: the cost J at each of
    `steps_`, which are all the steps from 0, or for mini-batch descent those at which it took the cost.
    """

    def __init__(
        self,
        *,
        strength: float = 1.0,
        penalty: str | None = "l2",
        solver: str = "lbfgs",
        multiclass: str = "softmax",
        steps: int = 1000,
        rate: float | None = None,
        rate_rule: str = "mean",
        batch_size: int = 100,
        seed: int = 0,
    ) -> None:
        self.strength = strength
        self.penalty = penalty
        self.solver = solver
        self.multiclass = multiclass
        self.steps = steps
        self.rate = rate
        self.rate_rule = rate_rule
        self.batch_size = batch_size
        self.seed = seed

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        table, y = validate_data(self, X, y, dtype=PRECISIONS)
        check_classification_targets(y)
        classes, labels = np.unique(y, return_inverse=True)
        if len(classes) < 2:
            raise ValueError("Training needs at least two classes, and y has only one class.")
        chosen = self._hyperparameters(table)

        # Columns in unlike units make a valley too narrow for any solver. Newton and L-BFGS are given them
        # standardised, with each one's λ rescaled to match, which is the same cost in other coordinates.
        # A descent's path is the point of it, so it gets the table as it is.
        centres, scales = (0.0, 1.0) if chosen.descends else _standardisation(table, chosen)
        features = np.ones((len(table), table.shape[1] + 1), table.dtype)
        features[:, :-1] = (table - centres) / scales
        factors = 1 / np.power(scales, 2 if chosen.penalty == "l2" else 1)
        fit = Fit(objective_for(features, labels, len(classes), chosen, penalty_factors=factors), chosen)
        history = []
        for last in fit:
            history.append((last.step, last.cost))
        if fit.ending is Ending.RATE_TOO_HIGH:
            raise ValueError(f"The rate {chosen.rate:g} is too high: the cost rose instead of falling.")
        if fit.ending is Ending.OUT_OF_STEPS and not chosen.descends:
            warnings.warn(
                f"It had not converged after {chosen.steps} steps.", ConvergenceWarning, stacklevel=2
            )

        self.classes_, self.n_iter_ = classes, last.step
        self.steps_, self.costs_ = (np.array(column) for column in zip(*history, strict=True))
        self.coef_ = (last.parameters[:, :-1] / scales).astype(table.dtype)
        self.intercept_ = (last.parameters[:, -1] - (self.coef_ * centres).sum(1)).astype(table.dtype)
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """The scores: a column for each class, or with two classes the second's log-odds."""
        scores = self._scores(X)
        return scores[0] if len(scores) == 1 else scores.T

    def predict_proba(self, X: ArrayLike) -> Floats:
        scores = self._scores(X)
        return class_probabilities(loss_for(len(self.classes_), self.multiclass), scores).T

    def predict(self, X: ArrayLike) -> np.ndarray:
        scores = self._scores(X)
        answers: np.ndarray = self.classes_[
            (scores[0] > 0).astype(int) if len(scores) == 1 else scores.argmax(0)
        ]
        return answers

    def _scores(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        table = validate_data(self, X, dtype=PRECISIONS, reset=False)
        scores: Floats = self.coef_ @ table.T + self.intercept_[:, None]
        return scores

    def _hyperparameters(self, table: Floats) -> Hyperparameters:
        values = self.get_params() | {"penalty": self.penalty or "none"}
        try:
            chosen = Hyperparameters(**values | {"rate": 1.0 if self.rate is None else self.rate})
        except DigitlabError as error:
            raise ValueError(str(error)) from None
        if self.rate is None and chosen.descends:
            return Hyperparameters(**values | {"rate": _steady_rate(table, chosen)})
        return chosen


def _standardisation(table: Floats, chosen: Hyperparameters) -> tuple[Floats, Floats]:
    """Each column's centre and scale. L2 adds λ/m to every weight's curvature, as more variance would."""
    variances = table.var(0, dtype=np.float64) * (np.ptp(table, axis=0) > 0)
    variances += chosen.strength / len(table) * (chosen.penalty == "l2")
    return table.mean(0, dtype=np.float64), np.sqrt(np.where(variances > 0, variances, 1))


def _steady_rate(table: Floats, chosen: Hyperparameters) -> float:
    """One over a bound on J's curvature, for a `chosen` whose rate is 1. No loss here curves by over ½."""
    batch = min(chosen.batch_size, len(table)) if chosen.solver == "mini-batch" else len(table)
    mean_square = float(np.vecdot(table, table).mean(dtype=np.float64)) + 1
    penalty = chosen.strength / (batch if chosen.rate_rule == "opencv" else len(table))
    rate = 1 / (mean_square / 2 + penalty) / (batch * step_size(chosen, batch))
    return float(np.clip(rate, *RANGES["rate"]))
