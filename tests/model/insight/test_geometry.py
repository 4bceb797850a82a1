from dataclasses import replace

import numpy as np
import pytest

from model.data.bundled import mnist
from model.insight.contours import contour
from model.insight.derivation import way_on
from model.insight.landscape import Landscape
from model.insight.plane import Plane
from model.learning.training import minimum
from model.logistic import textbook
from tests.training import run_of

MEASURES = {"features": "measures"}
CASES = [
    ((0, 1), MEASURES | {"measures": ["width"]}),
    ((0, 1), MEASURES | {"threshold": 0.8, "scaled": False}),
    ((3, 8), MEASURES | {"degree": 5, "penalty": "l1"}),
    ((0, 1, 7), MEASURES | {"degree": 2, "multiclass": "ovr"}),
    ((3, 8), {}),
    (tuple(range(10)), {}),
]


def run_on(digits, **chosen):
    return run_of(mnist().only(digits).balanced(300), **chosen)


def test_the_contour_of_a_cone_is_a_whole_circle():
    across, up = np.linspace(-2, 3, 80), np.linspace(-2, 2, 50)
    segments = contour(np.hypot(across - 1, up[:, None]), 1.5, across, up)
    assert np.linalg.norm(segments - (1, 0), axis=2) == pytest.approx(1.5, abs=1e-3)
    assert np.linalg.norm(np.diff(segments, axis=1), axis=2).sum() == pytest.approx(3 * np.pi, rel=1e-3)


@pytest.mark.parametrize(("digits", "chosen"), CASES)
def test_the_boundary_lies_where_the_answer_changes(digits, chosen):
    run = run_on(digits, **chosen)
    plane, classifier = Plane.of(run.problem), run.classifier(run.finish())
    cell = np.array([axis[1] - axis[0] for axis in plane.grid])
    segments = plane.regions(classifier).boundary

    def answers(places):
        ones = np.ones((len(places), 1))
        if plane.typical is None:
            features = np.hstack([run.problem.kind.at(places[:, : len(plane.axes)]), ones])
        else:
            features = np.hstack([places, ones]) @ plane.typical
        assert plane.places(features) == pytest.approx(places[:, : len(plane.axes)], abs=1e-2)
        return classifier.choices(classifier.parameters @ features.T)

    along = np.diff(segments, axis=1)[:, 0] / cell
    aside = along[:, ::-1] * (1, -1) / np.linalg.norm(along, axis=1, keepdims=True) * cell / 3
    assert len(segments) > 40
    assert np.mean(answers(segments.mean(1) + aside) != answers(segments.mean(1) - aside)) > 0.97


def test_a_projection_keeps_most_images_on_the_side_of_their_answer():
    run = run_on((3, 8))
    plane, classifier = Plane.of(run.problem), run.classifier(run.finish())
    shown = classifier.choices(plane.scores(classifier, plane.places(run.problem.test)))
    assert np.mean(shown == classifier.choices(classifier.parameters @ run.problem.test.T)) > 0.95


@pytest.mark.parametrize(("digits", "chosen"), CASES[:2])
def test_a_boundary_that_is_put_back_through_its_handles_stays_as_it_was(digits, chosen):
    run = run_on(digits, **chosen)
    plane, classifier = Plane.of(run.problem), run.classifier(run.finish())
    again = plane.through(*plane.handles(classifier), classifier.parameters, classifier.threshold_score)
    assert again == pytest.approx(classifier.parameters, rel=1e-4)


@pytest.mark.parametrize(("digits", "chosen"), CASES)
def test_the_landscape_s_values_are_the_textbook_s_cost(digits, chosen):
    run = run_on(digits, **chosen | {"solver": "batch", "steps": 20})
    lowest, settings = minimum(run.problem, run.settings), run.settings
    landscape = Landscape.of(run, lowest.parameters, [snapshot.parameters for snapshot in run])
    X, labels = run.problem.train[:, :-1].astype(float), run.problem.dataset.train.labels
    y = 1.0 * (labels[:, None] == np.array(digits))[:, len(digits) == 2 :]
    link = textbook.softmax if len(digits) > 2 and settings.multiclass == "softmax" else textbook.sigmoid
    side = len(landscape.up)
    for row, column in np.random.default_rng(0).integers(side // 2 - 4, side // 2 + 5, (12, 2)):
        theta = landscape.parameters_at(np.array([landscape.across[column], landscape.up[row]])).astype(float)
        cost = textbook.cost(X, y, theta[:, :-1].T, theta[:, -1], link, **{settings.penalty: 1 / len(X)})
        assert landscape.costs[row, column] == pytest.approx(cost, rel=1e-4)
    assert landscape.holds(lowest.parameters) and landscape.costs.min() > lowest.cost * 0.9999
    assert landscape.is_whole == (X.shape[1] == 1)


@pytest.mark.parametrize("solver", ["batch", "mini-batch"])
@pytest.mark.parametrize(("digits", "chosen"), CASES)
def test_the_way_on_is_the_step_that_the_run_takes(digits, chosen, solver):
    run = run_on(digits, **chosen | {"solver": solver, "steps": 4})
    *_, before, after = run
    assert way_on(run, before.parameters, 3)[1] == pytest.approx(after.parameters, rel=1e-4, abs=1e-7)


def test_a_run_goes_on_from_given_weights():
    run = run_on((0, 1), **MEASURES, solver="batch", steps=6)
    snapshots = list(run)
    rest = type(run)(run.problem, replace(run.settings, steps=2), start=snapshots[4].parameters)
    assert [each.cost for each in rest] == [each.cost for each in snapshots[4:]]
