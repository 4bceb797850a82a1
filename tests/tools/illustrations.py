"""python -m tests.tools.illustrations: the screenshots and the recording in docs/. Run it on idle cores."""

import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image
from PySide6.QtCore import QPointF, QTimer
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from model.data.selection import Selection
from model.lessons import course
from tests.benchmarks.measuring import ROOT
from tests.benchmarks.responsiveness import new_user
from tests.gui.user import LEFT, control
from tests.handwriting import ONE, SEVEN, THREE, ZERO
from tests.pictures import encoded, page_of

FOLDER = ROOT / "docs" / "pictures"
FRAME_MS, TOUR_SIZE = 100, (960, 540)
PAGE = "3.14159 26535\n2718 28182 84\n1.414 21356 23\n60 70 80 90"


def picture(widget):
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGBX8888)
    return Image.frombytes("RGBX", image.size().toTuple(), bytes(image.constBits())).convert("RGB")


def shoot(user, name):
    user.wait(0.3)
    user.rest()
    picture(user.window).save(FOLDER / f"{name}.png", optimize=True)


def train(user, selection, *runs):
    user.state.choose_data(selection)
    user.settle()
    user.state.reset()
    for chosen in runs:
        user.state.training.choose(chosen)
        user.train()


def show(user, *views):
    for view in views:
        user.state.show_view(view)


def open_page(user):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "page.png")).write_bytes(encoded(page_of(PAGE)))
        user.open(path)


def screenshots(user):
    user.draw(ZERO)
    shoot(user, "window")
    user.click("clearButton")
    train(user, Selection("mnist", size=10_000), {"features": "directions"})
    user.draw(THREE)
    user.state.look_at(view="why", tests=True, only_wrong=True)
    shoot(user, "why")
    user.state.look_at(view="weights", tests=False, only_wrong=False)
    open_page(user)
    user.state.explain(2)
    shoot(user, "page")
    user.state.subject.clear()
    descents = [
        {"features": "measures", "measures": ("top", "left"), "solver": "batch", "rate": rate, "steps": 15}
        for rate in (25, 2)
    ]
    train(user, Selection("mnist", (6, 9), 100), *descents)
    user["timeline"].setValue(2)
    show(user, "maths", "plane", "landscape")
    shoot(user, "geometry")
    train(user, Selection("mnist", (4, 9), 300), *({"strength": strength} for strength in (0.01, 1, 100)))
    show(user, "sigmoid", "mosaic", "runs")
    shoot(user, "runs")
    user.state.tutor.start(course()[8])
    for _ in range(2):
        user.rest()
        user.state.tutor.go_on()
    shoot(user, "lesson")
    user.state.tutor.close()
    user.state.look_at(is_enlarged=False, view="weights", train_view="curve", data_view="mosaic")
    user.state.teaching.save_set(None, "Shapes", [(None, "ring"), (None, "cross")])
    user.rest()
    cross = [np.linspace((0, 0), (0.9, 1), 9), np.linspace((0.9, 0), (0, 1), 9)]
    random = np.random.default_rng(0)
    for name, strokes in [("ring", ZERO), ("cross", cross)] * 5:
        warp = np.diag((1.3 if name == "ring" else 1, 1)) + random.normal(0, 0.15, (2, 2))
        user.draw([stroke @ warp for stroke in strokes])
        user.state.label(name)
        user.rest()
    user.draw(cross)
    shoot(user, "teaching")


def tour(user):
    """In real time."""

    def draw(strokes):
        user.click("clearButton")
        user.draw(strokes, on_move=lambda: user.wait(0.03))
        user.wait(1.2)

    frames, camera = [], QTimer(interval=FRAME_MS)
    camera.timeout.connect(lambda: frames.append((time.monotonic(), picture(user.window))))
    user.state.training.set_pace(5)
    camera.start()
    user.train()
    draw(ZERO)
    user.pick("features", "Measures")
    show(user, "plane", "landscape")
    user.wait(0.8)
    plot = user["planeView"].plot
    spots = [
        plot.view.mapFromScene(plot.item.vb.mapViewToScene(QPointF(*place)))
        for place in np.linspace(plot.handles[1], plot.handles[1] + (1.5, -0.5), 20)
    ]
    QTest.mousePress(plot.view.viewport(), LEFT, pos=spots[0])
    for spot in spots:
        QTest.mouseMove(plot.view.viewport(), spot)
        user.wait(0.06)
    QTest.mouseRelease(plot.view.viewport(), LEFT, pos=spots[-1])
    user.type("steps", "18")
    user.train()
    draw(ONE)
    show(user, "mosaic", "curve")
    draw(SEVEN)
    user.wait(1.5)
    user.click(control(user["tenDigitOffer"], QPushButton, "Train on all ten digits"))
    user.rest()
    user.wait(2)
    open_page(user)
    user.state.explain(2)
    user.wait(3.5)
    camera.stop()
    times, pictures = zip(*frames, strict=True)
    small = [each.resize(TOUR_SIZE, Image.Resampling.LANCZOS) for each in pictures]
    palette = Image.fromarray(np.vstack(small[:: len(small) // 12])).quantize(255)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in small)
    durations = (1000 * np.append(np.diff(times), 1)).tolist()
    first.save(
        FOLDER / "tour.gif", save_all=True, append_images=rest, duration=durations, loop=0, optimize=True
    )


if __name__ == "__main__":
    for make in (screenshots, tour):
        with new_user() as user:
            make(user)
