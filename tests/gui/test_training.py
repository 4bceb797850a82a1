import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QMenu

from gui.train.comparisons import fill_comparisons
from model.data.bundled import sample
from tests.handwriting import ZERO
from tests.training import run_of, trained


def test_the_first_launch_trains_the_example_slowly_enough_to_watch(launch):
    user, seen = launch(), set()
    user.until(lambda: seen.add(user["step"].text()) or not user.state.training.running)
    user.settle()
    assert len(seen) > 5
    assert [user[name].text() for name in ("step", "cost", "trainAccuracy", "testAccuracy")] == [
        "10",
        "0.005052",
        "100%",
        "95%",
    ]
    assert user["advice"].isVisible() and len(user["costCurve"].train_line.getData()[0]) == 11


def test_step_pause_stop_and_reset(user):
    user.type("steps", "9000000")
    for step in (1, 2):
        user.click("stepButton")
        user.until(lambda step=step: user["step"].text() == str(step))
    user.wait(0.15)
    assert user["step"].text() == "2"
    user.click("pauseButton")
    user.until(lambda: user.state.training.shown.step > 2000)
    user.click("stopButton")
    stopped_at = user["step"].text()
    user.wait(0.15)
    assert user["step"].text() == stopped_at and len(user.state.training.snapshots) <= 800
    user.click("resetButton")
    assert user.state.model.classifier is None and user["trainAccuracy"].text() == "–"


def test_changes_during_a_run_never_mislabel_its_result(user):
    user.click("stepButton")
    user.type("rate", "0.5")
    user.click("pauseButton")
    user.settle()
    assert user.state.model.classifier.settings.rate == user.state.curves.current.facts["rate"] == 0.001
    assert np.array_equal(user.state.model.classifier.parameters, trained(sample()).parameters)
    assert "earlier settings" in str(user.state.coach.notice.message)
    user.click("stepButton")
    user.load("MNIST", 100)
    assert user.state.curves.current is None and user["testAccuracy"].text() == "–"


def test_too_high_a_rate_offers_one_that_works(user):
    user.type("rate", "1e9")
    user.train()
    assert "too high" in str(user.state.coach.notice.message)
    user.click("adviceButton")
    user.settle()
    assert user.state.training.shown.cost < 0.69


def test_a_setting_without_meaning_is_disabled_with_the_reason(user):
    user.pick("solver", "Newton")
    assert not user["rate"].isEnabled() and "own step size" in user["rate"].toolTip()


@pytest.mark.parametrize("solver", ["Whole batch", "Mini-batch", "L-BFGS"])
def test_the_timeline_at_a_kept_step_shows_what_a_run_of_that_many_steps_gives(user, solver):
    user.load("MNIST", 300)
    user.pick("solver", solver)
    user.draw(ZERO)
    user.train()
    final = user.state.subject.prediction.probabilities[0]
    user["timeline"].setValue(2)
    user.settle()
    state = user.state
    run = run_of(state.data.dataset, **state.training.chosen | {"steps": state.training.shown.step})
    expected = run.classifier(run.finish())
    assert np.array_equal(state.model.classifier.parameters, expected.parameters)
    assert np.array_equal(
        user["mosaic"].answers, expected.labels(expected.scores(state.gallery.images.images))
    )
    assert state.subject.prediction.probabilities[0] != final


def test_dragging_along_the_curve_rewinds(user):
    plot = user["costCurve"]
    user.click(plot.view.viewport(), plot.view.mapFromScene(plot.item.vb.mapViewToScene(QPointF(3, 0.3))))
    assert (user["step"].text(), user["timeline"].value()) == ("3", 3)


def test_comparing_rates_pinning_and_the_true_minimum(user):
    def choose(text):
        fill_comparisons(user.state, menu := QMenu())
        next(action for action in menu.actions() if action.text() == text).trigger()
        user.settle()

    choose("Try a range of rates")
    curves = user.state.curves
    assert [curves.differences(curve) for curve in curves.earlier] == [
        {"rate": rate} for rate in (1e-5, 1e-4, 0.01, 0.1)
    ]
    curves.toggle_pin(curves.earlier[2])
    choose("Remove all but the pinned")
    choose("Show the true minimum")
    assert [curve.facts["rate"] for curve in curves.earlier] == [0.01]
    assert 0 < curves.minimum < curves.current.train[-1][2]


def test_the_mosaic_marks_and_classifies(user):
    user.click("showTest")
    assert [user["mosaic"].caption(row) for row in (0, 13, 17)] == ["0", "1 blank", "1→0"]
    user.click_image(17)
    assert user["answer"].text() == "0"
    assert np.array_equal(user.state.subject.prediction.image, sample().test.images[17])


def test_a_confusion_cell_and_sorting_by_loss_choose_the_mosaic_s_images(user):
    user.state.look_at(view="confusion", tests=True)
    user.click("confusionView", user["confusionView"].cell(1, 0).center())
    assert user["mosaic"].rows.tolist() == [17]
    user.state.look_at(cell=None, by_loss=True)
    assert user["mosaic"].rows[:2].tolist() == [17, 13]


def test_views_follow_the_run_only_while_they_are_seen(user):
    user.draw(ZERO)
    user.wait(0.05)
    assert user["whyView"].evidence is None and not user["mathsView"].page.toPlainText()
    user.press("2", Qt.KeyboardModifier.ControlModifier)
    assert user["whyView"].evidence.total == pytest.approx(-user.state.subject.prediction.scores[0], rel=1e-4)
    user.press("5", Qt.KeyboardModifier.ControlModifier)
    user.until(lambda: "0.0050523" in user["mathsView"].page.toPlainText())


def test_a_run_that_is_repeated_leaves_no_second_curve(user):
    user.train()
    assert user.state.curves.earlier == []


def test_other_data_starts_from_its_own_settings_but_fewer_images_keep_the_chosen(user):
    user.type("steps", "7")
    user.type("size", "10")
    user.settle()
    assert user["steps"].text() == "7"
    user.load("MNIST")
    assert (user["steps"].text(), user["pace"].currentText()) == ("1000", "Full speed")


def test_the_log_scale_plots_powers_of_ten(user):
    user.state.curves.show_log_scale(True)
    assert 10 ** user["costCurve"].train_line.getData()[1][-1] == pytest.approx(0.00505233, rel=1e-4)
