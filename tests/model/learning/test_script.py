"""Exported scripts. Each runs with Digitlab's packages barred."""

import runpy
import sys
from dataclasses import replace

import numpy as np
import pytest

from model.data.bundled import mnist
from model.data.dataset import Split
from model.learning.model_file import open_model
from model.learning.script import save_script
from model.learning.training import Run
from tests.training import run_of

DESCENTS = [
    {"solver": solver, "rate_rule": rule, "batch_size": 16, "steps": 45}
    for solver in ("batch", "mini-batch")
    for rule in ("mean", "sum", "opencv")
]


@pytest.fixture
def repeat(tmp_path, monkeypatch, capsys):
    def repeated(run, start=None):
        end = run.finish()
        save_script(run.problem, run.classifier(end), end.step, start, path := tmp_path / "it's 一.py")
        with monkeypatch.context() as patch, np.errstate():
            for name in [name for name in sys.modules if name.split(".")[0] in ("model", "gui", "resources")]:
                patch.setitem(sys.modules, name, None)
            runpy.run_path(str(path))
        costs = [float(line.split()[-1]) for line in capsys.readouterr().out.splitlines() if "cost" in line]
        assert costs[-1] == pytest.approx(end.cost, abs=1e-4)
        ours, theirs, images = (
            run.classifier(end),
            open_model(tmp_path / "it's 一-model.npz"),
            run.problem.dataset.train.images,
        )
        assert np.mean(ours.labels(ours.scores(images)) == theirs.labels(theirs.scores(images))) > 0.98
        return path.read_text("utf-8")

    return repeated


def few(digits):
    dataset = mnist().only(digits).balanced(75)
    return replace(dataset, test=dataset.test[:20])


@pytest.mark.parametrize("method", [*DESCENTS, {"solver": "newton"}, {"solver": "lbfgs"}], ids=str)
@pytest.mark.parametrize("penalty", ["none", "l1", "l2"])
@pytest.mark.parametrize(
    ("digits", "multiclass"), [((3, 8), "ovr"), ((3, 5, 8), "ovr"), ((3, 5, 8), "softmax")]
)
def test_a_script_ends_at_the_run_s_cost(repeat, digits, multiclass, penalty, method):
    features = "pixels" if "steps" in method else "measures"
    repeat(
        run_of(few(digits), features=features, multiclass=multiclass, penalty=penalty, strength=0.5, **method)
    )


@pytest.mark.parametrize("features", ["raw", "pixels", "directions"])
@pytest.mark.parametrize("solver", ["batch", "lbfgs"])
def test_names_of_classes_stay_out_of_the_script(repeat, features, solver):
    train = few((3, 8)).train
    dataset = replace(
        few((3, 8)),
        train=Split.of(train.images, np.where(train.labels == 3, '"""; boom()', "é")),
        test=Split.empty(),
    )
    assert "boom" not in repeat(run_of(dataset, features=features, solver=solver))


def test_a_script_starts_from_weights_that_were_set_by_hand(repeat):
    run, start = run_of(few((3, 8)), features="measures", solver="batch", steps=3), np.float32([[2, -1, 0.5]])
    repeat(Run(run.problem, run.settings, start=start), start)
