"""The course, followed in the window. Each `yield` goes to the next step, whose claims are then checked."""

import math

import numpy as np
import pytest
from PySide6.QtWidgets import QScrollArea

from model.lessons import course


class Learner:
    def __init__(self, user):
        self.user, self.state = user, user.state

    def says(self, *claims):
        """Each is made from what the window shows."""
        assert not [claim for claim in claims if claim not in self.user["lessonText"].text()]

    def was_right(self, option):
        self.says(f"Right: “{option}”")

    @property
    def model(self):
        return self.state.model.classifier

    @property
    def train(self):
        return self.state.model.assessment.train

    @property
    def test(self):
        return self.state.model.assessment.test

    @property
    def cost(self):
        return float(self.user["cost"].text())

    @property
    def curves(self):
        """Each run's costs, in the order of running."""
        return [np.array(curve.train)[:, 2] for curve in self.state.curves.all]

    @property
    def plotted(self):
        plot = self.user["costCurve"]
        lines = [line for line, _ in plot.earlier_lines[: len(self.state.curves.earlier)]]
        return [line.getData()[1] for line in (*lines, plot.train_line)]

    @property
    def paths(self):
        """In the landscape, as seen from its minimum."""
        survey = self.state.terrain.survey
        lowest = survey.landscape.places([survey.minimum.parameters])
        return [path - lowest for path in self.user["landscapeView"].plot.paths.values()]

    @property
    def left(self):
        """For each path, the share of the way to the minimum that is left."""
        return [np.linalg.norm(path[-1]) / np.linalg.norm(path[0]) for path in self.paths]

    def probability_at(self, x):
        plot = self.user["planeView"].plot
        return np.interp(x, plot.scene.plane.grid[0], plot.regions.probabilities[1, 0])

    @property
    def boundary(self):
        return self.user["planeView"].plot.regions.boundary.reshape(-1, 2)

    def column(self, place):
        table = self.user["runsTable"]
        return [float(table.item(row, place).text().rstrip("%")) for row in range(table.rowCount())]


def crookedness(points):
    return np.linalg.svd(points - points.mean(0), compute_uv=False)[1] / len(points) ** 0.5


def example(it):
    (costs,) = it.plotted
    it.says(f"starts at {costs[0]:.2f}", f"the {len(it.user['mosaic'].rows)} images")
    assert len(costs) == 11 and costs[1] < costs[0] / 2
    yield
    mosaic = it.user["mosaic"]
    (missed,) = np.flatnonzero(mosaic.answers != mosaic.labels)
    assert mosaic.caption(missed) == "1→0" and abs(np.nonzero(mosaic.images[missed])[1].mean() - 14) > 5
    yield
    it.says(f"here, for {it.user['answer'].text()}")
    assert it.user["whyView"].evidence.total > 0


def odds(it):
    scores, labels = it.train.scores[0], it.train.images.labels
    assert it.probability_at(0) == pytest.approx(0.5, abs=1e-3) and np.mean((scores > 0) == labels) > 0.9
    yield
    it.was_right(f"{it.probability_at(-1):.0%}")
    yield
    it.says(f"gives {it.probability_at(-1):.0%}")
    assert it.boundary[:, 0] == pytest.approx(0, abs=1e-6)


def likelihood(it):
    it.says(f"{it.cost:.2f} here")
    cost, answers = it.cost, it.train.answers
    yield
    it.was_right("It rises")
    assert it.cost > 2 * cost and np.array_equal(it.train.answers, answers)
    assert (
        it.user["planeView"].plot.rings_wrong
        and it.train.losses[it.train.wrong].sum() > 0.95 * it.train.losses.sum()
    )
    yield
    it.says(f"w = −{-it.model.weights[0, 0]:.1f}", f"cost of {it.cost:.2f}")
    assert it.left[0] < 0.02 and it.train.accuracy < np.mean(answers == it.train.images.named)


def boundary(it):
    assert it.train.accuracy < 0.75 and it.user["planeView"].plot.handles is not None
    cost, plane, costs = it.cost, it.user["planeView"].plot.scene.plane, []
    for turned in np.exp(1j * np.linspace(0, 2 * np.pi, 30)):  # by hand, which leaves the steepness as it is
        along = np.array([turned.real, turned.imag])
        it.state.training.place(plane.problem, plane.through(-along, along, it.model.parameters, 0))
        costs.append(it.cost)
    assert min(costs) < 0.29
    yield
    it.says(f"cost of {it.cost:.2f}")
    assert it.curves[0][0] == pytest.approx(cost, rel=1e-3) and it.train.accuracy < 1


def rate(it):
    lengths = np.linalg.norm(np.diff(it.paths[0], axis=0), axis=1)
    assert (np.diff(lengths) < 0).all() and it.user["step"].text() == "0"
    yield
    it.was_right("Rate 3")
    (small, large, good), across = it.left, it.paths[1][:, 0]
    assert small > 0.9 and good < 0.05 and large > 1 and np.count_nonzero(np.diff(np.sign(across))) > 3
    assert it.curves[1][-1] > it.curves[0][-1] > it.curves[2][-1]
    yield
    small, large, _ = it.plotted
    assert 0.85 * small[0] < small[-1] < small[0] < large[1] and large[-1] > small[-1]


def batches(it):
    (row,), now, after = it.user["planeView"].plot.scene.marked, it.model, it.state.training.snapshots[3]
    x, y = it.state.model.assessment.problem.train[row], it.train.images.named[row] == 9
    p = 1 / (1 + math.exp(-now.parameters[0] @ x))
    assert after.parameters[0] - now.parameters[0] == pytest.approx((y - p) * x, abs=1e-5)
    yield
    it.was_right("Almost as low")
    whole, single, twenty = it.plotted
    jitter = [np.diff(costs).clip(0).sum() for costs in (whole, twenty, single)]
    assert jitter[0] < jitter[1] < jitter[2] and twenty[-1] < 1.1 * whole[-1]


def scaling(it):
    it.says(f"the cost is {it.cost:.2f}")
    assert it.left[0] > 0.5 and 3.5 < it.state.model.assessment.problem.train[:, 0].mean() < 4.5
    yield
    it.was_right("Zigzag")
    assert it.left[1] < it.left[0] and it.curves[1][-1] > it.curves[0][-1]
    turns = np.diff(np.sign(np.diff(it.paths[1][:, 0])))
    assert np.count_nonzero(turns) > 30 and np.mean(np.diff(it.curves[1]) > 0) > 0.25
    yield
    assert it.left[0] < 0.02 and (np.diff(it.curves[0]) < 0).all()


def newton(it):
    assert len(it.curves[0]) == 101 and it.left[0] > 0.5
    yield
    descent, newton = it.curves
    it.was_right(np.argmax(newton < descent[-1]))
    it.says(f"under {descent[-1]:.2f}")
    assert len(newton) <= 11 and it.left[1] < 1e-3
    yield
    descent, newton = it.plotted
    assert len(descent) == 61 and descent[-1] < descent[-2] and newton[5] < descent[-1]


def overfitting(it):
    it.says(f"reads {it.train.accuracy:.0%}", f"and {it.test.accuracy:.0%} of the test")
    assert crookedness(it.boundary) < 1e-3
    yield
    it.was_right("It falls")
    it.says(f"reaches {it.train.accuracy:.0%}", f"about {it.test.accuracy:.0%}")
    assert crookedness(it.boundary) > 0.2
    length = len(it.boundary)
    yield
    it.says(f"back at {it.column(6)[2]:.0f}%")
    assert np.argmin(it.column(3)) == np.argmin(it.column(6)) == 1 and len(it.boundary) < length
    yield
    train, validation = (line.getData()[1] for line in it.user["runsView"].plots.lines[1])
    assert (np.diff(train) > 0).all() and 1 < validation.argmin() < 5


def l1(it):
    it.says(f"about {it.test.accuracy:.0%}")
    assert np.mean(it.model.weights == 0) < 1 / 3
    yield
    it.was_right("Over 80%")
    assert np.mean(it.model.weights == 0) > 0.8 and it.test.accuracy > 0.94


def threshold(it):
    def point():
        return [values[0] for values in it.user["sigmoidView"].plots.precision.point.getData()]

    it.says(f"right, here {point()[1]:.0%}", f"found, here {point()[0]:.0%}")
    weights = it.model.parameters
    yield
    it.was_right("It falls")
    it.says(f"falls to {point()[0]:.0%}", f"rises to {point()[1]:.0%}")
    assert np.array_equal(it.model.parameters, weights)
    yield
    plots = it.user["sigmoidView"].plots
    it.says(f"that curve, {np.trapezoid(*plots.roc.line.getData()[::-1]):.2f}")
    assert plots.roc.isVisible() and plots.precision.isVisible()


def classes(it):
    it.says(
        "give {:.0%}, {:.0%} and {:.0%}".format(*it.model.probabilities(np.float32([[2], [1], [0]]))[:, 0])
    )
    assert len(np.unique(it.user["planeView"].plot.regions.choices)) == 3
    yield
    it.was_right("About the same")
    assert np.ptp(it.column(6)) < 1 and it.curves[0][0] == pytest.approx(10 * math.log(2))
    yield
    assert set(np.argsort(it.state.gallery.evaluation.confusion[9])[-3:-1]) == {4, 7} and it.state.focus.tests


def features(it):
    assert it.user["answer"].text() not in ("3", "")
    it.state.subject.set_framing(True)
    assert it.user["answer"].text() == "3"
    yield
    it.was_right("Over 97%")
    assert it.column(6)[0] < 90 and it.column(6)[1] > 97


CHECKS = (
    example,
    odds,
    likelihood,
    boundary,
    rate,
    batches,
    scaling,
    newton,
    overfitting,
    l1,
    threshold,
    classes,
    features,
)


@pytest.mark.parametrize(
    ("lesson", "check"), [*zip(course(), CHECKS, strict=True)], ids=[each.__name__ for each in CHECKS]
)
def test_each_step_shows_what_it_says(user, lesson, check):
    user.pick("lessonPicker", lesson.title)
    claims = check(Learner(user))
    for step in lesson.steps:
        user.until(lambda: not user.state.data.loader.busy)
        if step.question:
            assert user["lessonText"].text() == step.question and (
                not step.data or user.state.tutor._in_place is not step or not user.state.curves.all
            )
            user.click(f"option{step.answer}Button")
            user.until(lambda: not user.state.data.loader.busy)
        user.hurry()
        user.rest()
        user.wait(0.07)
        user.rest()
        assert next(claims, "over") == ("over" if step is lesson.steps[-1] else None)
        assert user.window.workspace.view(step.views[-1]).isVisible() and not user.errors()
        user.click("nextStepButton")


@pytest.mark.parametrize("size", [13, 16])
def test_no_step_s_text_needs_scrolling(user, size):
    user.window.session.prefer(text_size=size)
    user.state.training.choose({"features": "measures"})
    user.wait(0.05)
    for lesson in course():
        for place in range(len(lesson.steps)):
            for guesses in ({}, {place: 0} if lesson.steps[place].options else {}):
                user.state.tutor._guesses = guesses
                user.state.tutor.adopt(lesson, place)
                user.wait(0.005)
                user.until(
                    lambda: user["lessonBar"].findChild(QScrollArea).verticalScrollBar().maximum() == 0, 5
                )
                assert user.window.height() <= 720
