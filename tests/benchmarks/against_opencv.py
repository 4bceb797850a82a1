"""A whole-batch descent step, ours with its cost and its snapshot, against `cv2.ml`'s."""

from model.data.bundled import mnist, sample
from model.learning.problem import Problem
from model.learning.settings import Settings
from model.learning.training import Run
from tests.benchmarks.measuring import duration, row, seconds, table
from tests.tools import opencv_peer


def main():
    table("One descent step, one-vs-rest", "Images", "`cv2.ml`", "Digitlab", "Ratio")
    for dataset, features, peer_steps, steps in (
        (sample(), "raw", 500, 5000),
        (mnist().first(1000), "pixels", 20, 500),
        (mnist().first(10_000), "pixels", 3, 100),
        (mnist(), "pixels", 2, 50),
    ):
        problem = Problem.of(dataset, features)
        peer = opencv_peer.ask(
            images=problem.train[:, :-1], labels=dataset.train.labels, steps=peer_steps, repeats=3
        )
        theirs = float(peer["seconds"]) / peer_steps
        ours = seconds(Run(problem, Settings(features=features, steps=steps)).finish, 5) / steps
        row(f"{len(dataset.train):,}", duration(theirs), duration(ours), f"{theirs / ours:.0f}×")
