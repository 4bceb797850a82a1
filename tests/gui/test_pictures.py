"""What the views paint, read back from their pixels."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage

from gui.shared import theme
from model.base.arrays import SIDE
from model.data.bundled import mnist, sample
from model.features import banks
from model.learning.model_file import open_model
from tests.handwriting import ONE, SEVEN
from tests.tools.opencv_records import FIXTURES
from tests.training import trained


def painted(widget, colour, rect=None):
    """Rows × columns: where the widget has about this colour."""
    image = (
        (widget.grab(rect.toRect()) if rect else widget.grab())
        .toImage()
        .convertToFormat(QImage.Format.Format_RGBA8888)
    )
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)[..., :3]
    return np.abs(pixels.astype(int) - QColor(colour).getRgb()[:3]).max(2) < 60


def centre(mask):
    """As shares of its height and width."""
    return tuple((np.argwhere(mask).mean(0) + 0.5) / mask.shape)


def show_weights(user, classifier, weights):
    user.state.use_model(replace(classifier, parameters=np.float32([[*weights.ravel(), 0]])))
    user.wait(0.05)
    return user["weightsView"].tiles(user.state.model.classifier)[0][2]


def test_a_positive_weight_is_blue_and_a_negative_one_orange_each_in_its_place(user):
    weights = np.zeros((SIDE, SIDE))
    weights[3, 20], weights[24, 10] = 1, -1
    tile = show_weights(user, trained(sample()), weights)
    for colour, place in ((theme.colours.accent, (3.5, 20.5)), (theme.colours.contrary, (24.5, 10.5))):
        assert centre(painted(user["weightsView"], colour, tile)) == pytest.approx(
            np.divide(place, SIDE), abs=0.02
        )


def test_the_weight_of_an_upright_edge_is_an_upright_dash_in_its_place(user):
    classifier = open_model(FIXTURES / "directions-model-v1.npz")
    weights = np.zeros(classifier.weights.size)
    banks.by_bank(weights)[0][1, 5, 0] = 1  # with the ink to its right
    dash = painted(user["weightsView"], theme.colours.accent, show_weights(user, classifier, weights))
    assert (
        centre(dash) == pytest.approx((1.5 / 7, 5.36 / 7), abs=0.02)
        and dash.any(1).sum() > 3 * dash.any(0).sum()
    )


def test_why_lays_the_evidence_for_the_answer_along_the_stroke(user):
    user.draw(ONE)
    user.state.look_at(view="why")
    view = user["whyView"]
    blue = painted(view, theme.colours.accent)[:, : view.width() // 2]
    assert blue.any(1).sum() > 3 * blue.any(0).sum() > 0
    assert not painted(view, theme.colours.contrary)[:, : view.width() // 2].any()


def test_the_mosaic_shows_each_image_upright_and_outlines_only_the_wrong(user):
    user.click("showTest")
    mosaic = user["mosaic"]
    outlined = [
        painted(mosaic.viewport(), theme.colours.alert, mosaic.tile(place)).any() for place in range(20)
    ]
    assert np.flatnonzero(outlined).tolist() == [17]
    user.load("MNIST")
    ink = painted(mosaic.viewport(), theme.colours.text, mosaic.tile(2))
    scale = len(ink) // SIDE
    assert np.mean(ink[::scale, ::scale] == (mnist().train.images[2] > 185)) > 0.99


def test_the_bar_of_the_answer_is_filled_to_its_probability(user):
    user["timeline"].setValue(1)
    user.draw(ONE)
    user.state.subject.set_framing(False)
    bars, prediction = user["bars"], user.state.subject.prediction
    bar, line = painted(bars, theme.class_colour(prediction.digit, (0, 1))), bars.fontMetrics().height()
    assert bar.any(0).sum() / (bars.width() - 4 * line) == pytest.approx(
        prediction.probabilities[prediction.digit], abs=0.02
    )
    assert (centre(bar)[0] > 0.5) == (prediction.digit == 1)


def test_the_confusion_matrix_has_labels_down_and_answers_across(user):
    user.state.look_at(view="confusion", tests=True)
    view = user["confusionView"]
    shade = theme.blend(theme.colours.paper, theme.colours.alert, 0.45)
    shares = [painted(view, shade, view.cell(*cell)).mean() for cell in ((1, 0), (0, 1))]
    assert shares[0] > 0.8 and shares[1] < 0.1


def test_the_s_curve_puts_each_digit_on_its_side(user):
    user.state.look_at(view="sigmoid")
    user.wait(0.1)
    user.settle()
    plot = user["sigmoidView"].plots.curve
    ones, zeros = (centre(painted(plot, colour)) for colour in (theme.colours.accent, theme.colours.contrary))
    assert ones[0] < 0.2 < 0.5 < zeros[0] and ones[1] > zeros[1]


def test_every_view_shows_a_model_of_named_classes_and_a_name_stays_text(user, tmp_path):
    few = mnist().only((0, 1, 7)).train[:90]
    names = np.array(["<i>ring", "x_{1}", "七"])[np.searchsorted((0, 1, 7), few.labels)]
    np.savez(tmp_path / "named", X=few.images, y=names)
    user.open(tmp_path / "named.npz")
    user.train()
    user.draw(SEVEN)
    for view in ("weights", "why", "sigmoid", "confusion", "maths"):
        user.state.look_at(view=view)
        user.wait(0.1)
        user.settle()
    assert user["answer"].text() == "七" and user["mosaic"].caption(0) == "<i>ring"
    user.click_image(0)
    user.until(lambda: "P(<i>ring)" in user["mathsView"].page.toPlainText(), 10)
    user.window.files.merge_files([tmp_path / "named.npz"])
    user.settle()
    assert user["dataPicker"].currentText() == "named" and not user.state.data.store.mine().train
