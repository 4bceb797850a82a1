"""The table of runs, sweeps, a teacher's lessons, and the way to code."""

import csv
import runpy
import shutil

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QDialog

from model.data.bundled import mnist
from model.learning.record_file import open_records
from model.lessons import open_lesson
from tests.tools.opencv_records import FIXTURES
from tests.training import on_test, run_of

STRENGTHS = (0.01, 1, 100)


@pytest.fixture
def experimenter(user):
    user.load("MNIST", 200)
    user.state.show_view("runs")
    for strength in STRENGTHS:
        user.type("strength", str(strength))
        user.train()
    user.rest()
    return user


def click_row(user, row, x=80):
    table = user["runsTable"]
    user.click(table.viewport(), QPoint(x, table.rowViewportPosition(row) + table.rowHeight(row) // 2))
    user.rest()


def true_end(strength):
    run = run_of(mnist().balanced(200), strength=strength)
    return run, run.finish()


def test_each_run_has_its_figures_and_its_test_curve_and_they_export(experimenter, tmp_path):
    experimenter.command("The runs…")
    experimenter.choose_file(tmp_path / "runs.csv")
    experimenter.settle()
    experimenter.state.show_view("curve")
    rows = [*csv.DictReader((tmp_path / "runs.csv").read_text("utf-8-sig").splitlines())]
    plot, table = experimenter["costCurve"], experimenter["runsTable"]
    lines = [plot.earlier_lines[0][1], plot.earlier_lines[1][1], plot.test_line]
    for place, (strength, row, line) in enumerate(zip(STRENGTHS, rows, lines, strict=True)):
        run, end = true_end(strength)
        test = on_test(run, end)
        found = [float(row[name]) for name in ("strength", "steps", "cost", "test_cost", "test_accuracy")]
        assert found == pytest.approx([strength, end.step, end.cost, test.cost, test.accuracy], rel=1e-4)
        assert (
            line.getData()[1][-1] == pytest.approx(test.cost, rel=1e-4)
            and np.isfinite(line.getData()[1]).all()
        )
        assert table.item(place, 0).text() == f"Strength λ {strength}"
        assert float(table.item(place, 6).text()[:-1]) == pytest.approx(100 * test.accuracy)


def test_choosing_a_row_brings_back_its_model_its_settings_and_its_data(experimenter):
    experimenter.type("size", "50")
    experimenter.settle()
    experimenter.train()
    experimenter.rest()
    click_row(experimenter, 0)
    run, end = true_end(0.01)
    assert np.array_equal(experimenter.state.model.classifier.parameters, end.parameters)
    assert [experimenter[name].text() for name in ("strength", "images", "step")] == [
        "0.01",
        "200",
        str(end.step),
    ]
    assert experimenter.state.model.assessment.test.accuracy == on_test(run, end).accuracy
    experimenter["timeline"].setValue(0)
    assert experimenter["cost"].text() == "2.303" and experimenter["runsTable"].rowCount() == 4


def test_a_pinned_run_survives_a_restart_and_a_removed_one_can_be_had_back(experimenter, launch):
    click_row(experimenter, 1, x=9)
    click_row(experimenter, 0)
    experimenter["runsTable"].setFocus()
    experimenter.press(Qt.Key.Key_Delete)
    assert len(experimenter.state.curves.all) == 2
    experimenter.click("noticeUndoButton")
    (before,) = experimenter.state.curves.pinned
    assert len(experimenter.state.curves.all) == 3
    experimenter.load("OpenCV's 20 images")
    experimenter.quit()
    user = launch()
    (after,) = user.state.curves.pinned
    assert (after.facts, after.train, after.test, after.accuracies) == (
        before.facts,
        before.train,
        before.test,
        before.accuracies,
    )
    user.state.bring_back(after)
    user.settle()
    assert np.array_equal(user.state.model.classifier.parameters, true_end(1)[1].parameters)
    assert user["dataPicker"].currentText() == "MNIST"


def test_version_1_of_the_pinned_runs_opens_whole():
    (record,) = open_records(FIXTURES / "pinned-runs-v1.npz")
    assert record.results[2:] == pytest.approx((0.00505233, 1, 0.2472, 0.95), rel=0.01)
    assert (record.facts["rate"], len(record.path), len(record.test)) == (0.001, 11, 11)


@pytest.mark.parametrize(("over", "field"), [("strength", "strength"), ("rate", "rate"), ("limit", "size")])
def test_a_sweep_offers_its_best_which_then_tests_as_it_said(user, over, field):
    user.load("MNIST", 200)
    user.state.sweep(over)
    user.rest()
    found, validation = user.state.sweeps.found, user["runsView"].plots.lines[0][1].getData()
    assert validation[1][np.isclose(validation[0], np.log10(found.best))] == validation[1].max()
    user.click("useBestButton")
    user.rest()
    assert float(user[field].text()) == found.best
    assert user.state.model.assessment.test.accuracy == pytest.approx(found.test_accuracy, abs=5e-4)


def test_a_lesson_stays_through_any_change_until_it_is_closed_and_back_restores_its_set_up(user):
    user.pick("lessonPicker", "The gradient and the rate")
    for _ in range(2):
        user.rest()
        user.click("nextStepButton")
        user.until(lambda: not user.state.data.loader.busy)
        user.hurry()
    text = user["lessonText"].text()
    user.type("rate", "9")
    user.load("OpenCV's 20 images")
    user.train()
    assert user["lessonText"].isVisible() and user["lessonText"].text() == text
    user.click("backStepButton")
    user.rest()
    assert [user[name].text() for name in ("images", "rate", "step")] == ["200", "2", "0"]
    user.click("closeLessonButton")
    assert not user["lessonText"].isVisible()


def test_a_teacher_builds_a_lesson_with_all_its_runs_and_it_stays_in_the_list(experimenter, launch, tmp_path):
    user, path = experimenter, tmp_path / "class.lesson"
    user.command("Save as a lesson…")
    user["stepText"].setPlainText("<b>Compare</b>")
    user.window.findChild(QDialog).accept()
    user.choose_file(path)
    user.settle()
    user.load("OpenCV's 20 images")
    user.train()
    user.command("Add this set-up as a step…")
    user["question"].setText("Which?")
    user["options"].setPlainText("A & B\n* C\n")
    user.window.findChild(QDialog).accept()
    user.settle()
    first, second = open_lesson(path).steps
    assert [run["strength"] for run in first.runs] == [*STRENGTHS] and first.views[-1] == "runs"
    assert (second.data.source, second.options, second.answer) == ("sample", ("A & B", "C"), 1)
    user.state.undo.undo()
    user.settle()
    assert open_lesson(path).steps == (first,)
    user.quit()
    user = launch()
    user.pick("lessonPicker", "My lesson")
    user.rest()
    assert user["lessonText"].text() == "<b>Compare</b>" and user["runsTable"].rowCount() == 3


@pytest.mark.parametrize(("version", "step"), [(1, "200"), (2, "4")])
def test_a_lesson_of_each_version_runs(user, version, step, tmp_path):
    user.open(shutil.copy(FIXTURES / f"lesson-v{version}.lesson", tmp_path))
    if version == 2:
        user.click("option0Button")
        assert user["lessonText"].text() == "Not “Up”, but “Down”. It falls."
    user.rest()
    assert user["step"].text() == step and not user.errors()


def test_maths_shows_the_textbook_s_lines_when_asked(user):
    user.state.show_view("maths")
    user.rest()
    assert "X.T" not in user["mathsView"].page.toPlainText()
    user.click("showCode", QPoint(6, 8))
    user.until(lambda: "return X.T @ (p - y) / len(X) + l2 * W" in user["mathsView"].page.toPlainText(), 5)


def test_the_exported_script_s_model_opens_and_answers_alike(user, tmp_path):
    user.command("The run, as Python…")
    user.choose_file(tmp_path / "mine")
    user.settle()
    before = user.state.model.classifier
    with np.errstate():
        runpy.run_path(str(tmp_path / "mine.py"))
    user.open(tmp_path / "mine-model.npz")
    assert user.state.model.classifier is not before
    assert user.state.model.classifier.parameters == pytest.approx(before.parameters, abs=1e-8)
