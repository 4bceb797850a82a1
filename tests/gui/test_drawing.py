import json
import os
import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QImage, QMouseEvent, QPointingDevice
from PySide6.QtWidgets import QApplication

from model.data.bundled import mnist
from resources import FOLDER
from tests.gui.user import LEFT, turn
from tests.handwriting import ONE, SEVEN, THREE, ZERO, side_by_side
from tests.pictures import alpha_only, clean

CONTROL = Qt.KeyboardModifier.ControlModifier


def test_the_answer_follows_the_stroke_and_an_empty_canvas_has_none(user):
    assert (user["answer"].text(), user["readerAnswer"].text()) == ("", "")
    during = []
    user.draw(ZERO, on_move=lambda: (turn(), turn(), during.append(user["answer"].text())))
    assert set(during) == {"0", "1"} and user["answer"].text() == user["readerAnswer"].text() == "0"
    user.click("clearButton")
    assert user["answer"].text() == ""


@pytest.mark.parametrize("window_size", [(1280, 720), (1900, 1050)])
def test_the_same_answer_in_any_corner_of_any_window(user, window_size):
    user.window.resize(*window_size)
    turn()
    for strokes, digit in ((ZERO, "0"), (ONE, "1")):
        for centre in ((70, 70), (440, 70), (70, 440), (440, 440)):
            user.click("clearButton")
            user.draw(strokes, 120, centre)
            assert user["answer"].text() == digit


SCALED = """
import json, sys, pathlib
from PySide6.QtWidgets import QApplication
from tests.gui.user import User
from tests.handwriting import ZERO
app = QApplication([])
user = User(pathlib.Path(sys.argv[1]))
user.hurry()
user.draw(ZERO)
chance = user.state.subject.prediction.probabilities[0]
print(json.dumps([user.window.devicePixelRatioF(), user["answer"].text(), chance]))
user.type("steps", "9000000")
user.click("trainButton")
user.wait(0.1)
user.window.close()
"""


@pytest.mark.parametrize("scale", [1.5, 2])
def test_the_same_answer_at_any_screen_scale_and_a_clean_exit_in_mid_run(user, scale, tmp_path):
    user.draw(ZERO)
    environment = os.environ | {"QT_SCALE_FACTOR": str(scale)}
    result = subprocess.run(
        [sys.executable, "-c", SCALED, tmp_path],
        env=environment,
        cwd=FOLDER.parent,
        capture_output=True,
        timeout=60,
    )
    complaints = [line for line in result.stderr.splitlines() if b"This plugin" not in line]
    assert (result.returncode, complaints) == (0, [])
    assert json.loads(result.stdout) == [
        scale,
        "0",
        pytest.approx(user.state.subject.prediction.probabilities[0], abs=0.005),
    ]


def test_dot_eraser_undo_and_redo(user):
    blank = user["canvas"].grab().toImage().pixel(30, 30)
    user.click("canvas", QPointF(30, 30))
    assert user["canvas"].grab().toImage().pixel(30, 30) != blank and not user.state.subject.reading.sure
    user.press("z", CONTROL)
    user.draw(ONE)
    user.draw(ONE, button=Qt.MouseButton.RightButton)
    assert user["answer"].text() == ""
    user.press("z", CONTROL)
    assert user["answer"].text() == "1"
    user.press("y", CONTROL)
    assert user["answer"].text() == ""


def test_without_framing_a_corner_drawing_stays_in_its_corner(user):
    user.draw(ZERO, 120, (70, 70))
    assert user.state.subject.prediction.image[10:, 10:].any()
    user.state.subject.set_framing(False)
    assert not user.state.subject.prediction.image[10:, 10:].any()


def test_a_number_is_read_and_a_click_selects_one_of_its_digits(user):
    user.draw(side_by_side([THREE, ZERO, SEVEN], 0.3), 470)
    assert user["readerAnswer"].text() == "307" and user.state.subject.reader_prediction.digit == 3
    user.click("canvas")
    assert user.state.subject.reader_prediction.digit == 0 and len(user.state.subject.page) == 3
    user.press(Qt.Key.Key_Left)
    assert user.state.subject.reader_prediction.digit == 3


def test_a_digit_that_the_model_does_not_know_brings_an_offer(user):
    user.draw(ZERO)
    assert not user["tenDigitOffer"].isVisible()
    user.click("clearButton")
    user.draw(SEVEN)
    assert user["tenDigitOffer"].isVisible()


def test_pictures_are_dropped_and_pasted_and_undo_brings_the_drawing_back(user, tmp_path):
    user.draw(ONE)
    random, (five, _, four) = np.random.default_rng(0), mnist().train.images[:3]
    (tmp_path / "five.png").write_bytes(clean(five, random))
    user.drop(tmp_path / "five.png")
    assert user["readerAnswer"].text() == "5"
    QApplication.clipboard().setImage(QImage.fromData(alpha_only(four, random)))
    user.press("v", CONTROL)
    user.settle()
    assert user["readerAnswer"].text() == "4"
    for _ in range(2):
        user.press("z", CONTROL)
    assert user["readerAnswer"].text() == "1"


def test_an_unexpected_exception_shows_a_message_and_keeps_the_drawing(user):
    user.draw(ONE)
    user.state.opener.start(lambda _: 1 / 0, print)
    user.settle()
    (message,) = user.errors()
    assert "did not expect" in message and "ZeroDivisionError" in message and user["answer"].text() == "1"


@pytest.mark.parametrize("palm_lands_at", [0, 5])
def test_a_resting_palm_leaves_a_pen_stroke_alone(user, palm_lands_at):
    def send(kind, device, x, y):
        held = Qt.MouseButton.NoButton if kind == kinds.MouseButtonRelease else LEFT
        event = QMouseEvent(
            kind, QPointF(x, y), QPointF(x, y), LEFT, held, Qt.KeyboardModifier.NoModifier, device
        )
        QApplication.sendEvent(user["canvas"], event)

    kinds, devices, pointers = QEvent.Type, QPointingDevice.DeviceType, QPointingDevice.PointerType
    pen, palm = (
        QPointingDevice("", number, device, pointer, QPointingDevice.Capability.Position, 1, 1)
        for number, device, pointer in (
            (7, devices.Stylus, pointers.Pen),
            (8, devices.TouchScreen, pointers.Finger),
        )
    )
    for step in range(12):
        if step >= palm_lands_at and step <= 8:
            kind = {palm_lands_at: kinds.MouseButtonPress, 8: kinds.MouseButtonRelease}.get(
                step, kinds.MouseMove
            )
            send(kind, palm, 280 + step, 290)
        send(
            {0: kinds.MouseButtonPress, 11: kinds.MouseButtonRelease}.get(step, kinds.MouseMove),
            pen,
            100,
            30 + 20 * step,
        )
    (stroke,) = user.state.subject.page
    assert len(stroke.points) == 11 and len({x for x, _ in stroke.points}) == 1


def test_running_out_of_memory_is_said_plainly(user):
    user.state.opener.start(lambda _: np.ones(2**50), print)
    user.settle()
    assert user.errors() == [
        "There is not enough memory for this. Close other programs, or use fewer images."
    ]
