"""What the screen says is true, and can be read."""

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QLocale, QPointF
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest

from model.data.bundled import mnist, sample
from model.learning.model_file import save_model
from tests.gui.user import LEFT
from tests.handwriting import ONE, SEVEN, ZERO, side_by_side
from tests.training import on_test, run_of, trained


def maths(user, awaited):
    user.state.look_at(view="maths")
    user.until(lambda: awaited in user["mathsView"].page.toPlainText(), 10)
    return " ".join(user["mathsView"].page.toPlainText().split())


def s_curve(user):
    user.state.look_at(view="sigmoid", tests=True)
    user.wait(0.1)
    user.settle()
    plot = user["sigmoidView"].plots.curve
    return plot.view.viewport(), lambda y: plot.view.mapFromScene(plot.item.vb.mapViewToScene(QPointF(0, y)))


def test_the_test_curve_has_the_true_cost_at_every_step(user):
    user.load("MNIST", 2000)
    user.train()
    run = run_of(user.state.data.dataset)
    truth = np.array([(snapshot.step, on_test(run, snapshot).cost) for snapshot in run])
    assert np.interp(truth[:, 0], *user["costCurve"].test_line.getData()) == pytest.approx(
        truth[:, 1], rel=1e-4
    )


def test_one_step_is_one_step_with_mini_batches(user):
    user.load("MNIST", 3000)
    user.pick("solver", "Mini-batch")
    for step in (1, 2, 3):
        user.click("stepButton")
        user.until(lambda step=step: user.state.training.shown and user.state.training.shown.step >= step)
        assert user["step"].text() == str(step)


def test_a_click_on_the_s_curve_leaves_the_threshold_alone(user):
    viewport, at = s_curve(user)
    user.click(viewport, at(0.9))
    assert user.state.model.classifier.settings.threshold == 0.5


def test_a_dragged_threshold_is_in_sight_wherever_it_counts_until_it_is_put_back(user):
    viewport, at = s_curve(user)
    QTest.mousePress(viewport, LEFT, pos=at(0.5))
    QTest.mouseMove(viewport, at(0.6))
    QTest.mouseRelease(viewport, LEFT, pos=at(0.6))
    user.until(lambda: "2 wrong, precision 100%, recall 80%" in user["thresholdFigures"].text())
    threshold = user.state.model.classifier.settings.threshold
    user.train()
    user.draw(ZERO)
    user.state.look_at(view="why")
    assert threshold == pytest.approx(0.6, abs=0.02) and user["thresholdButton"].isVisible()
    assert all(
        f"{threshold:g}" in text for text in (user["thresholdButton"].text(), user["whyView"].meaning())
    )
    user.click("thresholdButton")
    assert user.state.model.classifier.settings.threshold == 0.5 and not user["thresholdButton"].isVisible()


def test_an_opened_model_keeps_its_threshold_on_other_data(user, tmp_path):
    save_model(trained(sample(), threshold=0.9), tmp_path / "model.npz")
    user.open(tmp_path / "model.npz")
    user.load("MNIST", 100)
    assert user.state.model.classifier.settings.threshold == 0.9


def test_an_answer_that_only_the_threshold_gives_is_not_sure(user):
    user.type("threshold", "0.999")
    user.draw(ONE)
    prediction = user.state.subject.prediction
    assert (prediction.digit, prediction.sure) == (0, False) and prediction.probabilities[1] > 0.6


def test_maths_under_softmax_is_softmax_s_own(user):
    user.load("MNIST", 500)
    user.pick("penalty", "None")
    user.train()
    user.draw(SEVEN)
    text, prediction = maths(user, "on the canvas"), user.state.subject.prediction
    odds = prediction.probabilities[7] / prediction.probabilities[prediction.runner_up]
    assert not [words for words in ("Bernoulli", "λ", "p (1 − p)", "penalty") if words in text]
    assert "categorical" in text and "diag p" in text and "the answer, 7" in text
    shown = text.split(f"exp(z7 − z{prediction.runner_up}) = ")[1].split()[0].replace("·10", "e")
    assert float(shown) == pytest.approx(odds, rel=2e-3)


@pytest.mark.parametrize(("penalty", "count"), [("None", 0), ("L1", 1), ("L2", 3)])
def test_maths_shows_lambda_only_where_it_acts(user, penalty, count):
    user.pick("penalty", penalty)
    user.train()
    text = maths(user, "Bernoulli")
    assert text.count("λ") == count and "in the score for 1" in text


def test_overlap_in_a_file_s_own_split_is_told_beside_the_test_accuracy(user, tmp_path):
    train, test = mnist().train[:40], mnist().train[33:50]
    np.savez(
        tmp_path / "set", x_train=train.images, y_train=train.labels, x_test=test.images, y_test=test.labels
    )
    user.open(tmp_path / "set.npz")
    user.train()
    assert (
        "7 of the test images" in user["notice"].text() and "7 seen" in user["testAccuracy"].accessibleName()
    )


def test_a_hover_readout_neither_outlives_its_model_nor_is_exported(user, tmp_path):
    def exported(name):
        user.command("The weights…")
        user.choose_file(tmp_path / name)
        user.until(lambda: name in user["notice"].text())
        return np.asarray(Image.open(tmp_path / name))

    view, plain = user["weightsView"], exported("plain.png")
    QTest.mouseMove(view, view.rect().center())
    assert np.array_equal(exported("hovered.png"), plain)
    QTest.mouseMove(view, view.rect().center() * 0.9)
    before = view.readout()
    user["timeline"].setValue(0)
    assert not before.endswith(": 0") and view.readout() == before.split(":")[0] + ": 0"


def test_a_suggestion_that_was_followed_is_not_made_again(user):
    assert "0.01" in str(user.state.coach.notice.message)
    user.type("rate", "0.01")
    user.train()
    assert "0.01" not in str(user.state.coach.notice.message)


@pytest.mark.parametrize(("name", "text"), [("cost", "2.728888e−0"), ("answer", "1234567890" * 3)])
def test_the_end_of_a_long_figure_is_on_show(user, name, text):
    def picture(last):
        user[name].setText(text + last)
        user.wait(0.02)
        return user[name].grab().toImage()

    user.draw(side_by_side([ONE] * 7, 0.5), 500)
    assert picture("8") != picture("7")


@pytest.mark.parametrize(
    ("locale", "name", "typed", "meant"),
    [
        ("en_GB", "strength", "1,000", 1000),
        ("en_GB", "strength", "12,500.5", 12500.5),
        ("en_GB", "strength", "0,001", 0.001),
        ("en_GB", "strength", "1,5", 1.5),
        ("de_DE", "strength", "1,500", 1.5),
        ("de_DE", "steps", "1.000", 1000),
        ("fr_FR", "steps", "10 000", 10_000),
    ],
)
def test_a_typed_number_is_what_was_meant(user, locale, name, typed, meant):
    QLocale.setDefault(QLocale(locale))
    user.type(name, typed)
    QLocale.setDefault(QLocale.system())
    assert getattr(user.state.training.settings, name) == meant


def test_a_screen_reader_gets_the_values(user):
    user.draw(ZERO)
    spoken = [
        QAccessible.queryAccessibleInterface(user[name]).text(QAccessible.Text.Name)
        for name in ("answer", "readerAnswer", "testAccuracy", "showWrong", "images")
    ]
    assert spoken == ["Answer: 0", "Ten-digit reader: 0", "Test accuracy: 95%", "0 wrong", "Images: 20"]
