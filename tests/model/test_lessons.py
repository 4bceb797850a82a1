"""What each lesson tells the learner to watch really happens."""

import math
from dataclasses import replace

import numpy as np
import pytest

from model.data.bundled import sample
from model.lessons import built_in_lessons, open_lesson, save_lesson
from model.reading.finding import writing_on_canvas
from model.reading.prediction import read, read_unframed
from model.reading.sets import load
from model.vision.sketch import Sketch
from tests.training import on_test, run_of

LESSONS = {lesson.title: lesson for lesson in built_in_lessons()}


def runs_of(title, **changes):
    lesson = LESSONS[title]
    runs = [run_of(lesson.data.apply(load(lesson.data)), **chosen | changes) for chosen in lesson.runs]
    return [(run, list(run)) for run in runs]


def costs_of(title):
    return [np.array([snapshot.cost for snapshot in snapshots]) for _, snapshots in runs_of(title)]


def test_example():
    ((run, snapshots),) = runs_of("OpenCV's example")
    assert snapshots[0].cost == pytest.approx(math.log(2)) and snapshots[1].cost < snapshots[0].cost / 2
    (missed,) = sample().test.images[on_test(run, snapshots[-1]).wrong]
    assert abs(np.nonzero(missed)[1].mean() - 14) > 5


def test_rates():
    small, large, good = costs_of("Rate too small, rate too large")
    assert small[-1] > 0.9 * small[0]
    assert large.max() > 2 * large[0] > 2 * large[-1]
    assert (np.diff(good) < 0).all() and good[-1] < good[0] / 2


def test_batches():
    whole, single, twenty = costs_of("Batch, mini-batch, one image")
    jitter = [np.diff(costs).clip(0).sum() for costs in (whole, twenty, single)]
    assert jitter[0] < jitter[1] < jitter[2]
    assert twenty[-1] < 1.1 * whole[-1]


def test_newton():
    descent, newton = costs_of("Descent against Newton")
    assert len(descent) == 61 and descent[-1] < descent[-2]
    assert newton[5] < descent[-1] and len(newton) < 20


def test_overfitting():
    ((run, snapshots),), ((tamed, tamed_snapshots),) = (
        runs_of("Overfitting and L2"),
        runs_of("Overfitting and L2", penalty="l2"),
    )
    tests = [on_test(run, snapshot).cost for snapshot in snapshots]
    assert snapshots[-1].cost < 1e-6 and tests[-1] > 2 * min(tests) and min(tests) < tests[0]
    # Overfitting makes the model too sure, little by little. It does not wreck it.
    assert max(np.diff(tests)) < 0.1 and on_test(run, snapshots[-1]).accuracy > 0.85
    assert on_test(tamed, tamed_snapshots[-1]).cost < tests[-1] / 2


def test_l1():
    ((run, snapshots),) = runs_of("L1 makes zeros")
    assert (run.classifier(snapshots[-1]).weights == 0).mean() > 0.8
    assert on_test(run, snapshots[-1]).accuracy > 0.94


def test_softmax():
    runs = runs_of("One-vs-rest and softmax")
    assert [snapshots[0].cost for _, snapshots in runs] == pytest.approx([10 * math.log(2), math.log(10)])
    assert np.ptp([on_test(run, snapshots[-1]).accuracy for run, snapshots in runs]) < 0.01


def test_centring():
    ((run, snapshots),) = runs_of("Why centring matters")
    classifier, sketch = run.classifier(snapshots[-1]), Sketch(LESSONS["Why centring matters"].drawing)
    assert read_unframed(classifier, sketch.ink).text != "3"
    assert read(classifier, writing_on_canvas(sketch.trace)).text == "3"


def test_directions():
    pixels, directions = (
        on_test(run, snapshots[-1]).accuracy for run, snapshots in runs_of("Pixels against directions")
    )
    assert pixels < 0.9 and directions > 0.97


def test_a_saved_lesson_travels_with_its_own_data(tmp_path):
    lesson = replace(LESSONS["Why centring matters"], title="<b>第一课</b>")
    (tmp_path / "teacher").mkdir()
    save_lesson(lesson, tmp_path / "teacher" / "one.lesson", sample())
    opened = open_lesson((tmp_path / "teacher").rename(tmp_path / "learner") / "one.lesson")
    assert replace(opened, data=lesson.data) == lesson
    assert np.array_equal(load(opened.data).train.images, sample().train.images)
