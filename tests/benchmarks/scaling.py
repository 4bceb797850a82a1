"""Ten times the data: training, and opening a CSV."""

import tempfile
from pathlib import Path

import numpy as np

from model.data.bundled import mnist
from model.data.dataset import Dataset, Split
from model.reading.sets import open_data
from tests.benchmarks.measuring import duration, in_fresh_process, row, seconds, table
from tests.formats import write
from tests.training import run_of


def step_seconds(copies, solver):
    train = Split(np.tile(mnist().train.images, (copies, 1, 1)), np.tile(mnist().train.labels, copies))
    # With λ in proportion, the larger set poses the same problem.
    run = run_of(
        Dataset("copies", train, mnist().test),
        solver=solver,
        steps=12 if solver != "newton" else 6,
        strength=copies,
    )
    first, *_, last = run
    return (last.seconds - first.seconds) / last.step


def opening_seconds(path):
    return seconds(lambda: open_data(Path(path)).dataset())


def loadtxt_seconds(path):
    return seconds(lambda: np.loadtxt(path, np.uint8, delimiter=",", skiprows=1))


def main():
    table(
        "Training on 600,000 images",
        "Solver",
        "Step at 60,000",
        "At 600,000",
        "Ratio",
        "Peak memory",
        "Allowed",
    )
    allowed = (1.5 * 600_000 * 784 * 4 + 600_000 * 784) / 2**20
    for solver in ("batch", "newton", "lbfgs"):
        (small, _), (large, peak) = (in_fresh_process(step_seconds, copies, solver) for copies in (1, 10))
        row(
            solver,
            duration(small),
            duration(large),
            f"{large / small:.1f}×",
            f"{peak:,.0f} MB",
            f"{allowed:,.0f} MB",
        )

    table("Opening a CSV", "Reader", "Rows", "Time", "Peak memory")
    with tempfile.TemporaryDirectory() as folder:
        path = write("csv", Path(folder), mnist().train.images, mnist().train.labels)
        header, body = path.read_bytes().split(b"\n", 1)
        (large := Path(folder, "large.csv")).write_bytes(header + b"\n" + 10 * body)
        for name, reader, file, rows in (
            ("`numpy.loadtxt`", loadtxt_seconds, path, 60_000),
            ("Digitlab", opening_seconds, path, 60_000),
            ("Digitlab", opening_seconds, large, 600_000),
        ):
            elapsed, peak = np.median([in_fresh_process(reader, str(file)) for _ in range(3)], axis=0)
            row(name, f"{rows:,}", duration(elapsed), f"{peak:,.0f} MB")
