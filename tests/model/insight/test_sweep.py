from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

from model.base.errors import DigitlabError
from model.data.bundled import mnist
from model.data.dataset import kept_back
from model.insight.sweep import SWEEPS, sweep
from model.insight.thresholds import Thresholds
from tests.training import run_of

FEW = mnist().only((2, 7, 9)).balanced(150)


def swept(dataset, over, values=(), **chosen):
    return sweep(run_of(dataset, **chosen).problem, chosen, over, values)


@pytest.mark.parametrize("features", ["pixels", "measures"])
@pytest.mark.parametrize("over", SWEEPS)
def test_scrambled_test_labels_change_only_the_winner_s_test_figure(over, features):
    labels = np.random.default_rng(0).permutation(FEW.test.labels)
    true, scrambled = (
        swept(dataset, over, features=features, solver="batch" if over == "rate" else "lbfgs")
        for dataset in (FEW, replace(FEW, test=replace(FEW.test, labels=labels)))
    )
    assert (true.trials, true.best) == (scrambled.trials, scrambled.best) and len(true.trials) == 7
    assert scrambled.test_accuracy < 0.4 and true.test_accuracy > 0.65


def test_each_trial_is_scikit_learn_s_fit_on_the_same_split():
    found, is_held = swept(FEW, "strength", (100, 0.1, 3)), kept_back(FEW.train)
    X, y = FEW.train.images.reshape(150, -1) / 255, FEW.train.labels
    assert [trial.value for trial in found.trials] == [100, 0.1, 3] and found.validation_count == 30
    for trial in found.trials:
        peer = LogisticRegression(C=1 / trial.value, tol=1e-8, max_iter=999).fit(X[~is_held], y[~is_held])
        assert trial.validation_accuracy == peer.score(X[is_held], y[is_held])
        assert trial.validation_loss == pytest.approx(
            metrics.log_loss(y[is_held], peer.predict_proba(X[is_held])), rel=0.01
        )


def test_a_sweep_keeps_the_measures_that_suit_the_whole_set():
    found = swept(mnist().only((2, 7)).balanced(60), "strength", features="measures")
    assert min(trial.train_accuracy for trial in found.trials) > 0.85


@pytest.mark.parametrize(
    ("size", "over", "values"),
    [(6, "strength", ()), (150, "limit", (121,)), (150, "limit", (2.5,)), (150, "strength", (-1,))],
)
def test_a_sweep_that_cannot_be_made_is_refused(size, over, values):
    with pytest.raises(DigitlabError):
        swept(FEW.balanced(size), over, values)


@pytest.mark.parametrize("seed", range(20))
def test_the_areas_and_the_threshold_s_point_are_scikit_learn_s(seed):
    random = np.random.default_rng(seed)
    is_positive = np.r_[True, False, random.random(random.integers(0, 400)) < random.random()]
    scores = np.float32(random.normal(is_positive, 1).round(seed % 4))  # so that many are equal
    found = Thresholds.of(scores, is_positive)
    assert found.roc_area == pytest.approx(metrics.roc_auc_score(is_positive, scores), abs=1e-9)
    assert found.average_precision == pytest.approx(
        metrics.average_precision_score(is_positive, scores), abs=1e-9
    )
    place = found.place_of(0)
    assert found.recalls[place] == metrics.recall_score(is_positive, scores > 0)
    assert found.precisions[place] == metrics.precision_score(is_positive, scores > 0, zero_division=1)
