"""Time to come within 0.1% of the minimum, against each of scikit-learn's solvers."""

import math
import time
import warnings
from dataclasses import replace

import cv2
import numpy as np
from scipy.special import logsumexp
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier

from model.data.bundled import mnist
from model.learning.advice import recommended
from model.learning.problem import Problem
from model.learning.settings import CHOICES
from model.learning.training import Run
from model.learning.training import minimum as minimum_of
from tests.benchmarks.measuring import ROOT, duration, row, seconds, table
from tests.tools import opencv_peer
from tests.training import on_test, run_of

PEERS = ("newton-cg", "lbfgs", "newton-cholesky", "sag", "saga", "liblinear")
# liblinear has no softmax, and a single step of newton-cholesky outlasts newton-cg's whole fit.
NOT_FOR_SOFTMAX = ("liblinear", "newton-cholesky")


def cost_of(weights, bias, problem, settings):
    """In float64, and with none of Digitlab's code."""
    scores = (problem.train[:, :-1] @ weights.T.astype(np.float32)).astype(float) + bias
    is_member = problem.dataset.train.labels[:, None] == problem.classes[-len(weights) :]
    is_softmax = settings.multiclass == "softmax" and len(weights) > 1
    total = (logsumexp(scores, 1) if is_softmax else np.logaddexp(0, scores)).sum() - scores[is_member].sum()
    return (total + settings.strength / 2 * (weights.astype(float) ** 2).sum()) / len(scores)


def peer_fit(solver, iterations, problem, settings):
    """Seconds and cost after exactly this many iterations."""
    features = np.ascontiguousarray(problem.train[:, :-1])
    peer = LogisticRegression(
        C=1 / settings.strength, solver=solver, max_iter=iterations, tol=1e-10, random_state=0
    )
    peer = OneVsRestClassifier(peer) if settings.multiclass == "ovr" else peer
    with warnings.catch_warnings(action="ignore"):
        elapsed = seconds(
            lambda: peer.fit(features, problem.dataset.train.labels),
            5 if len(features) <= 15_000 and solver == "newton-cg" else 1,
        )
    parts = getattr(peer, "estimators_", [peer])
    return elapsed, cost_of(
        np.vstack([part.coef_ for part in parts]),
        np.hstack([part.intercept_ for part in parts]),
        problem,
        settings,
    )


def peer_time(solver, problem, settings, target, limit):
    """The time of the fewest iterations that reach the target; infinity once a miss takes about `limit`."""
    too_few, enough, best = 0, None, math.inf
    iterations = 6 if solver in ("newton-cg", "lbfgs") else 1
    while enough is None or enough - too_few > max(1, enough // 20):
        elapsed, cost = peer_fit(solver, iterations, problem, settings)
        if cost <= target:
            enough, best = iterations, min(best, elapsed)
        elif elapsed > 0.9 * limit or iterations > 10_000:
            break
        else:
            too_few = iterations
        # Newton-CG's iterations get dearer as it goes. The others' cost the same, so they go to the limit.
        further = too_few + 2 if solver == "newton-cg" else max(too_few + 1, int(too_few * limit / elapsed))
        iterations = (too_few + enough) // 2 if enough else further
    return best


def our_time(problem, settings, target):
    def reach():
        next(snapshot for snapshot in Run(problem, settings) if snapshot.cost <= target)

    time.sleep(0.5)  # the peers' BLAS threads go on spinning for a moment
    return seconds(reach, 5)


def problems():
    whole = Problem.of(mnist(), "pixels")
    small = np.array(
        [cv2.resize(image, (16, 16), interpolation=cv2.INTER_AREA).ravel() for image in mnist().train.images]
    )
    yield "MNIST, softmax, λ = 1", whole, {}
    yield "3 against 8", Problem.of(mnist().only((3, 8)), "pixels"), {}
    yield "1,000 images", Problem.of(mnist().first(1000), "pixels"), {}
    yield "16×16", replace(whole, train=np.c_[small / 255, np.ones(len(small))].astype(np.float32)), {}
    yield "One-vs-rest", whole, {"multiclass": "ovr"}
    yield "λ = 0.01", whole, {"strength": 0.01}
    yield "λ = 100", whole, {"strength": 100}


def main(patience=20):
    """A peer is given up on once it has missed in the best time so far, or in `patience` times ours."""
    table(
        "To within 0.1% of the minimum", "Problem", "scikit-learn's fastest", "Its time", "Digitlab", "Ratio"
    )
    for name, problem, chosen in problems():
        settings = recommended(problem.dataset, chosen)
        target = 1.001 * minimum_of(problem, settings).cost
        ours, times = our_time(problem, settings, target), {}
        for solver in PEERS:
            is_softmax = len(problem.classes) > 2 and settings.multiclass == "softmax"
            if not (is_softmax and solver in NOT_FOR_SOFTMAX):
                times[solver] = peer_time(
                    solver, problem, settings, target, min([patience * ours, *times.values()])
                )
        best = min(times, key=times.get)
        if math.isinf(times[best]):
            row(
                name, "none arrived", f"over {duration(patience * ours)}", duration(ours), f"over {patience}×"
            )
        else:
            row(name, f"`{best}`", duration(times[best]), duration(ours), f"{times[best] / ours:.1f}×")
    _directions()


def _directions():
    table("From images to a trained model", "Model", "Time", "MNIST test")
    train, test = (
        (split.images.reshape(len(split), -1) / np.float32(255), split.labels)
        for split in (mnist().train, mnist().test)
    )
    with warnings.catch_warnings(action="ignore"):
        peer = LogisticRegression()
        row(
            "scikit-learn's default, pixels",
            duration(seconds(lambda: peer.fit(*train))),
            f"{peer.score(*test):.2%}",
        )
    started = time.perf_counter()
    run = run_of(mnist(), features="directions")
    last = run.finish()
    row(
        "Digitlab, directions (features included)",
        duration(time.perf_counter() - started),
        f"{on_test(run, last).accuracy:.2%}",
    )


def plot():
    """Writes docs/pictures/solvers.png."""
    from tests.benchmarks.plotting import save_plot

    problem, curves = Problem.of(mnist(), "pixels"), {}
    settings = recommended(mnist())
    minimum = minimum_of(problem, settings).cost
    for solver in CHOICES["solver"]:
        steps = {"batch": {"steps": 60}, "mini-batch": {"steps": 8000}}.get(solver, {})
        run = Run(problem, recommended(mnist(), {"solver": solver} | steps))
        curves[f"Digitlab {solver}"] = [(snapshot.seconds, snapshot.cost / minimum - 1) for snapshot in run]
    trials = {"newton-cg": (1, 4, 7), "lbfgs": (3, 20), "sag": (1,), "saga": (1,)}
    for solver, counts in trials.items():
        fits = (peer_fit(solver, count, problem, settings) for count in counts)
        curves[f"scikit-learn {solver}"] = [(elapsed, cost / minimum - 1) for elapsed, cost in fits]
    # OpenCV has no softmax, so it is measured against one-vs-rest's minimum.
    rest = replace(settings, multiclass="ovr")
    minimum, curves["cv2.ml (one-vs-rest)"] = minimum_of(problem, rest).cost, []
    for steps in (1,):
        peer = opencv_peer.ask(
            images=problem.train[:, :-1], labels=mnist().train.labels, steps=steps, rate=0.2 * 60_000
        )
        cost = cost_of(peer["thetas"][:, 1:], peer["thetas"][:, 0], problem, rest)
        curves["cv2.ml (one-vs-rest)"].append((float(peer["seconds"]), cost / minimum - 1))
    save_plot(curves, ROOT / "docs" / "pictures" / "solvers.png")
