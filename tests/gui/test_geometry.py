"""The plane, the landscape, and a view that fills the window."""

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtTest import QTest

from gui.shared import theme
from gui.views.texts import view_texts
from model.data.selection import Selection
from model.logistic import textbook
from tests.gui.test_pictures import painted
from tests.gui.user import LEFT
from tests.handwriting import ONE, ZERO


@pytest.fixture
def measuring(user):
    user.state.choose_data(Selection("mnist", (0, 1), 60))
    user.settle()
    user.state.training.choose(
        {"features": "measures", "measures": ("ink", "width"), "solver": "batch", "steps": 8}
    )
    for view in ("plane", "landscape"):
        user.state.show_view(view)
    user.rest()
    return user


def spot(plot, place):
    return plot.view.mapFromScene(plot.item.vb.mapViewToScene(QPointF(*place)))


def drag(user, plot, start, end):
    QTest.mousePress(plot.view.viewport(), LEFT, pos=spot(plot, start))
    QTest.mouseMove(plot.view.viewport(), spot(plot, end))
    QTest.mouseRelease(plot.view.viewport(), LEFT, pos=spot(plot, end))
    user.rest()


def textbook_terms(user):
    problem, model = user.state.model.assessment.problem, user.state.model.classifier
    y = problem.dataset.train.labels[:, None]
    return problem.train[:, :-1].astype(float), y, model.weights.T, model.bias, textbook.sigmoid


def test_the_painted_boundary_has_one_answer_on_each_side_and_moves_with_the_timeline(measuring):
    measuring.type("threshold", "0.6")
    measuring.train()
    plot, crossings = measuring["planeView"].plot, []
    for step in (2, 8):
        measuring["timeline"].setValue(step)
        measuring.rest()
        (ink, width), (bias,) = (
            measuring.state.model.classifier.weights[0],
            measuring.state.model.classifier.bias,
        )
        crossings.append((np.log(0.6 / 0.4) - bias + 0.3 * ink) / width)
        at, dark = spot(plot, (-0.3, crossings[-1])), painted(plot.view.viewport(), theme.colours.text)
        assert dark[at.y() - 1 : at.y() + 2, at.x() - 1 : at.x() + 2].any()
    assert abs(crossings[0] - crossings[1]) > 0.1


def test_a_dragged_boundary_gives_the_cost_shown_and_train_goes_on_from_it(measuring):
    plot = measuring["planeView"].plot
    low, high = plot.handles
    drag(measuring, plot, high, target := high + np.array([-0.8, 0]))
    X, y, W, b, link = textbook_terms(measuring)
    assert np.array([low, target]) @ W + b == pytest.approx(np.zeros((2, 1)), abs=0.06)
    cost = textbook.cost(X, y, W, b, link, l2=1 / 60)
    assert float(measuring["cost"].text()) == pytest.approx(cost, rel=1e-3)
    assert np.array_equal(measuring["mosaic"].answers, (X @ W + b > 0).ravel())
    landscape = measuring.state.terrain.survey.landscape
    assert landscape.parameters_at(measuring["landscapeView"].plot.here)[0] == pytest.approx(
        np.r_[W[:, 0], b], abs=1e-4
    )
    assert measuring["trainButton"].text() == "Train from here"
    for first in (cost, np.log(2)):
        measuring.train()
        assert measuring.state.training.snapshots[0].cost == pytest.approx(first, rel=1e-5)


def test_a_point_dragged_in_the_landscape_is_the_model_and_its_arrow_is_the_next_step(measuring):
    measuring.pick("secondMeasure", "No second")
    measuring.rest()
    plot = measuring["landscapeView"].plot
    drag(measuring, plot, (-1, 0), (-1, 0.8))
    X, y, W, b, link = textbook_terms(measuring)
    assert (W[0, 0], b[0]) == pytest.approx((-1, 0.8), abs=0.05)
    assert measuring["planeView"].plot.regions.boundary[..., 0] == pytest.approx(-b[0] / W[0, 0], abs=1e-4)
    measuring.type("rate", "4")
    measuring.rest()
    after = np.concatenate(textbook.descent_step(X, y, W, b, link, 4, l2=1 / 60), axis=None)
    assert plot.step == pytest.approx(np.array([(W[0, 0], b[0]), after]), abs=1e-4)
    tip = spot(plot, 0.9 * after + 0.1 * plot.step[0])
    assert painted(plot.view.viewport(), theme.colours.text)[tip.y(), tip.x()]


def test_only_runs_on_the_same_cost_are_paths(measuring):
    for name, value in (("strength", 5), ("strength", 1), ("rate", 0.1), ("solver", "newton")):
        measuring.state.training.set(name, value)
        measuring.train()
    measuring.rest()
    assert [curve.facts["strength"] for curve in measuring["landscapeView"].plot.paths] == [1, 1, 1]
    newton = measuring.state.curves.current
    assert measuring.state.terrain.survey.minimum.cost == pytest.approx(newton.train[-1][2], rel=1e-5)


def test_a_click_on_a_point_classifies_its_image_and_a_drawing_is_a_point(measuring):
    measuring.train()
    measuring.rest()
    plot, problem = measuring["planeView"].plot, measuring.state.model.assessment.problem
    row = problem.train[:, 0].argmax()
    measuring.click(plot.view.viewport(), spot(plot, problem.train[row, :2]))
    assert np.array_equal(measuring.state.subject.prediction.image, problem.dataset.train.images[row])
    widths = []
    for strokes in (ONE, ZERO):
        measuring.click("clearButton")
        measuring.draw(strokes)
        measuring.rest()
        at = spot(plot, measuring.state.subject.prediction.features[:2])
        widths.append(plot.scene.subject[1])
        assert painted(plot.view.viewport(), theme.colours.text)[at.y() - 8 : at.y() + 8, at.x()].sum() > 5
    assert widths[0] < 0 < widths[1]


def test_with_a_batch_of_one_its_image_is_marked_and_maths_shows_its_step(measuring):
    measuring.state.training.choose(
        measuring.state.training.chosen | {"solver": "mini-batch", "batch_size": 1, "penalty": "none"}
    )
    measuring.state.show_view("maths")
    measuring.train()
    measuring["timeline"].setValue(3)
    measuring.until(lambda: measuring.state.model.assessment.step == 3)
    measuring.wait(0.3)
    measuring.rest()
    (row,) = measuring["mosaic"].marked
    X, y, W, b, link = textbook_terms(measuring)
    after, _ = textbook.descent_step(X[[row]], y[[row]], W, b, link, measuring.state.training.settings.rate)
    assert pytest.approx(measuring.state.training.snapshots[4].parameters[:, :-1], rel=1e-4) == after.T
    assert measuring["planeView"].plot.scene.marked.tolist() == [row]
    text, feature = (
        measuring["mathsView"].page.toPlainText().replace("−", "-").replace("\xa0", " "),
        np.abs(X[row]).argmax(),
    )
    for words in (
        f"x = {X[row, feature]:.5g}",
        f"y = {y[row, 0]}",
        f"= {after[feature, 0]:.5g}",
        "σ′(z) = p (1 - p)",
    ):
        assert words in text


def test_hidden_views_do_no_work(user):
    user.state.training.choose({"features": "measures"})
    user.train()
    user.rest()
    assert not (user["planeView"].plot or user["landscapeView"].plot or user.state.terrain.survey)


def test_a_view_fills_the_window_with_the_canvas_and_the_timeline_at_hand(user):
    user.draw(ZERO)
    view, before = user["weightsView"], user["weightsView"].size()
    QTest.mouseDClick(user.window.windowHandle(), LEFT, pos=view.mapTo(user.window, QPoint(5, 60)))
    user.rest()
    assert view.width() > 850 and view.height() > 500 and user["canvas"].isVisible()
    assert not user["mosaic"].isVisible() and user["stage"].findChild(type(user["timeline"])).maximum() == 10
    user.press("8", Qt.KeyboardModifier.ControlModifier)
    assert user["mosaic"].width() > 850 and not view.isVisible()
    user.press(Qt.Key.Key_Escape)
    user.rest()
    assert view.size() == before and user["answer"].text() == "0"
    user.press(Qt.Key.Key_Escape)
    assert not user.state.subject.page


def test_text_grows_and_shrinks_by_steps_while_it_fits(user):
    sizes = []
    for command in ["Smaller text"] * 3 + ["Larger text"] * 5:
        user.command(command)
        user.wait(0.02)
        sizes.append(user["trainButton"].font().pixelSize())
    assert sizes == [12, 11, 11, 12, 13, 14, 16, 16] and "would not fit" in user["notice"].text()


def test_every_view_exports_as_a_slide_and_is_explained_in_three_sentences(measuring, tmp_path):
    measuring.draw(ZERO)
    measuring.train()
    for name, text in view_texts().items():
        assert text.explanation.count(". ") == 2
        for suffix in ("png", "svg"):
            measuring.command(text.export)
            measuring.rest()
            size = measuring.window.workspace.view(name).size()
            measuring.choose_file(tmp_path / f"{name}.{suffix}")
            measuring.rest()
            assert measuring.window.workspace.view(name).size() == size
        ink = np.asarray(Image.open(tmp_path / f"{name}.png").convert("L")) < 230
        assert ink.shape == (1080, 1920) and np.ptp(np.argwhere(ink), axis=0).min() > (
            100 if name == "runs" else 700
        ), name
        assert QSvgRenderer(str(tmp_path / f"{name}.svg")).defaultSize().width() > 1000


def test_direction_weights_show_as_their_digits(user):
    user.load("MNIST", 500)
    user.pick("features", "Directions")
    user.train()
    user.rest()
    pictures = {
        name: picture.values for name, picture, _ in user["weightsView"].tiles(user.state.model.classifier)
    }
    zero, one = (np.abs(pictures[name])[10:22].sum(0) for name in (0, 1))
    assert one[10:22].sum() > 0.6 * one.sum() and zero[14:18].sum() < 0.1 * zero.sum()


def test_the_true_minimum_follows_the_penalty_while_the_weights_are_set_by_hand(measuring):
    drag(measuring, measuring["landscapeView"].plot, (0.5, 0), (1, 0))
    measuring.state.curves.show_minimum(True)
    measuring.type("strength", "50")
    measuring.rest()
    assert measuring.state.curves.minimum == pytest.approx(
        measuring.state.terrain.survey.minimum.cost, rel=1e-4
    )
