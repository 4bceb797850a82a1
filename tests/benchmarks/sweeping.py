"""A sweep of seven λ on MNIST, against scikit-learn's `LogisticRegressionCV` on the same split."""

import time
import warnings
from dataclasses import replace

import numpy as np
from sklearn.linear_model import LogisticRegressionCV

from model.data.bundled import mnist
from model.data.dataset import kept_back
from model.insight.sweep import STRENGTHS, sweep
from model.learning.advice import recommended
from model.learning.problem import Problem
from tests.benchmarks.against_sklearn import cost_of
from tests.benchmarks.measuring import duration, row, table


def main():
    """The peer is at its default tolerance. Its other solvers are slower still; see against_sklearn.py."""
    started = time.perf_counter()
    problem = Problem.of(mnist(), "pixels")
    found = sweep(problem, {}, "strength")
    ours, is_held = time.perf_counter() - started, kept_back(mnist().train)
    inner, features = problem.part(~is_held), np.ascontiguousarray(problem.train[:, :-1])
    table("A sweep of seven λ", "Solver", "Time", "Ratio", "Its costs above Digitlab's, least and most")
    row("Digitlab", duration(ours), "", "")
    for solver in ("newton-cg", "lbfgs"):
        split = [(np.flatnonzero(~is_held), np.flatnonzero(is_held))]
        peer = LogisticRegressionCV(
            Cs=[1 / each for each in STRENGTHS[::-1]], cv=split, solver=solver, max_iter=5000
        )
        started = time.perf_counter()
        with warnings.catch_warnings(action="ignore"):
            peer.fit(features, mnist().train.labels)
        theirs, path = time.perf_counter() - started, peer.coefs_paths_
        path = (
            np.stack([path[digit][0] for digit in range(10)], 1) if isinstance(path, dict) else path[0, :, 0]
        )
        excess = [
            cost_of(each[:, :-1], each[:, -1], inner, replace(recommended(mnist()), strength=trial.value))
            - trial.cost
            for each, trial in zip(path[::-1], found.trials, strict=True)
        ]
        row(f"`{solver}`", duration(theirs), f"{theirs / ours:.1f}×", f"{min(excess):.1e}, {max(excess):.1e}")
