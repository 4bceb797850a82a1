import numpy as np
import pytest
from scipy.special import expit

from model.data.bundled import mnist, sample
from model.learning.history import History
from model.learning.problem import Problem
from model.learning.training import Run, working_rate
from model.logistic.fit import Ending
from tests.tools.opencv_records import CASES, RECORD, case
from tests.training import on_test, run_of, trained

COSTS = [0.69314718, 0.10587983, 0.02707075, 0.01531517, 0.01143295, 0.00930018]
COSTS += [0.00790327, 0.00690109, 0.00614030, 0.00553989, 0.00505233]


def test_opencv_s_example():
    run = run_of(sample())
    snapshots = list(run)
    classifier = run.classifier(snapshots[-1])
    assert [snapshot.cost for snapshot in snapshots] == pytest.approx(COSTS, abs=1e-6)
    assert classifier.bias[0] == pytest.approx(6.91463e-6, rel=1e-4)
    assert np.linalg.norm(classifier.weights) == pytest.approx(0.01653861, rel=1e-5)
    assert np.flatnonzero(on_test(run, snapshots[-1]).wrong).tolist() == [35 // 2]


@pytest.mark.parametrize("options", CASES)
def test_weights_match_those_recorded_from_cv2_ml(options):
    name, dataset, settings = case(*options)
    ours = np.roll(Run(Problem.of(dataset, "pixels"), settings).finish().parameters, 1, axis=1)
    theirs = np.load(RECORD)[name]
    assert np.linalg.norm(ours - theirs) <= 1e-5 * np.linalg.norm(theirs)


def test_the_three_rules_are_one_descent_at_scaled_rates():
    rates = {"mean": 0.1, "sum": 0.1 / 20, "opencv": 0.1 * 20}
    mean, *others = (
        trained(sample(), features="pixels", rate_rule=rule, rate=rate, steps=5)
        for rule, rate in rates.items()
    )
    for other in others:
        assert other.parameters == pytest.approx(mean.parameters, abs=1e-6)


def test_one_image_at_a_time_is_the_per_sample_rule():
    images, labels = sample().train.images.reshape(20, -1) / 255, sample().train.labels
    expected = np.zeros(785)
    for row in np.random.default_rng([3, 0]).permutation(20):
        x = np.append(images[row], 1)
        expected += 0.05 * (labels[row] - expit(expected @ x)) * x
    chosen = {"solver": "mini-batch", "batch_size": 1, "rate_rule": "sum", "penalty": "none", "seed": 3}
    assert trained(sample(), features="pixels", rate=0.05, steps=20, **chosen).parameters[0] == pytest.approx(
        expected, abs=1e-6
    )


def test_a_seed_repeats_a_run_and_another_does_not():
    first, again, other = (
        trained(mnist().first(300), solver="mini-batch", steps=20, seed=seed).parameters for seed in (1, 1, 2)
    )
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


@pytest.mark.parametrize("solver", ["batch", "mini-batch"])
@pytest.mark.parametrize("rate", [50.0, 1e9])
def test_too_high_a_rate_stays_finite_and_a_working_one_is_found(solver, rate):
    dataset = mnist().only((3, 8)).first(200)
    run = run_of(dataset, solver=solver, rate=rate, steps=40)
    assert all(np.isfinite(snapshot.parameters).all() and np.isfinite(snapshot.cost) for snapshot in run)
    assert run.ending is Ending.RATE_TOO_HIGH
    offered = working_rate(run.problem, run.settings)
    assert run_of(dataset, solver=solver, rate=offered, steps=40).finish().cost < 0.5


def test_a_cost_that_peaks_and_recovers_is_no_error():
    run = run_of(sample(), rate=0.01)
    assert max(snapshot.cost for snapshot in run) == pytest.approx(0.86, abs=0.01)
    assert run.ending is Ending.OUT_OF_STEPS


def test_a_tiny_rate_is_not_taken_for_convergence():
    assert run_of(sample(), rate_rule="mean", rate=1e-15, steps=100).finish().step == 100


@pytest.mark.parametrize("count", [1, 64, 65, 66, 1000, 54321])
def test_history_is_bounded_even_and_keeps_both_ends(count):
    history = History(64)
    for number in range(count):
        history.add(number)
    assert min(count, 32) <= len(history.entries) <= 64
    assert history.entries[:8] == list(range(min(count, 8)))
    assert history.entries[-1] == count - 1
    assert len(set(np.diff(history.entries[8:-1]))) <= 1


def test_the_recommended_rate_suits_one_image_at_a_time():
    costs = [
        snapshot.cost for snapshot in run_of(mnist().first(500), solver="mini-batch", batch_size=1, steps=300)
    ]
    assert max(costs) == costs[0] and costs[-1] < 1
