"""Whether the window keeps up. It uses the display if there is one, which is the truer test."""

import gc
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from functools import partial
from itertools import cycle
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtTest import QTest

from gui.app import application
from model.lessons import VIEWS
from tests.benchmarks.measuring import ROOT, duration, resident_megabytes, row, seconds, table
from tests.gui.user import LEFT, User, turn
from tests.handwriting import ONE, SEVEN, THREE, ZERO, scribble, side_by_side
from tests.training import run_of

SOLVERS = {"batch": "Whole batch", "mini-batch": "Mini-batch", "newton": "Newton", "lbfgs": "L-BFGS"}
# Both leave as soon as the window has been painted and has had a turn to itself.
LEAVE = """
import os
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication
class Leave(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Expose:
            QTimer.singleShot(0, lambda: os._exit(0))
        return False
def leave_when_painted(run=QApplication.exec):
    leave = Leave()
    for window in QApplication.topLevelWindows():
        window.installEventFilter(leave)
    run()
QApplication.exec = staticmethod(leave_when_painted)
"""
BARE = """
import pyqtgraph
app, plot = QApplication([]), pyqtgraph.PlotWidget()
plot.plot([1, 2])
plot.resize(1280, 720)
plot.show()
app.exec()
"""
OURS = "from gui.launch import main; main()"


@contextmanager
def new_user():
    if sys.platform == "linux" and "DISPLAY" not in os.environ:
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application()
    with tempfile.TemporaryDirectory() as folder:
        user = User(Path(folder))
        user.hurry()
        yield user
        user.quit()


def idle_until(condition, every_ms=5):
    """In Qt's own event loop, as the app waits."""
    loop, timer = QEventLoop(), QTimer(interval=every_ms)
    timer.timeout.connect(lambda: condition() and loop.quit())
    timer.start()
    loop.exec()


def spread(times):
    return duration(np.percentile(times, 99)), duration(max(times))


def start_up():
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | dict.fromkeys(
            ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "PYTHONPYCACHEPREFIX"), folder
        )
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # as for users, only the first start compiles
        times = [
            [
                seconds(
                    lambda code=code: subprocess.run(
                        [sys.executable, "-c", LEAVE + code],
                        env=environment,
                        cwd=ROOT,
                        check=True,
                        timeout=30,
                    )
                )
                for code in (BARE, OURS)
            ]
            for _ in range(11)
        ]
    bare, ours = np.median(times, axis=0)
    row(
        "Start to a painted window",
        duration(ours),
        f"{ours / bare:.2f}× a bare plot window's {duration(bare)}",
    )


def idling(user):
    before, until = time.process_time(), time.monotonic() + 5
    idle_until(lambda: time.monotonic() > until, 1000)
    row("Idle window", f"{(time.process_time() - before) / 5:.2%} of a core", "")


def against_command_line(user):
    def window():
        user.click("trainButton")
        idle_until(lambda: not user.state.training.running)

    def command_line():
        subprocess.run(
            [sys.executable, "-m", "model", "train", "mnist", "--json"], capture_output=True, check=True
        )

    user.load("MNIST")
    user.train()
    run = run_of(user.state.data.dataset)
    shown, unwatched, whole = np.median(
        [[seconds(work) for work in (window, run.finish, command_line)] for _ in range(5)], axis=0
    )
    ratios = f"{shown / whole:.2f}× the whole command, {shown / unwatched:.2f}× its solver alone"
    row("Training MNIST in the window", duration(shown), ratios)


def stopping(user):
    times = []
    for solver in SOLVERS.values():
        user.pick("solver", solver)
        for wait in (0.05, 0.2, 0.35, 0.5):
            user.click("trainButton")
            user.wait(wait)
            started, freed = time.perf_counter(), []
            user.click("stopButton")
            user.state.training.worker.queue(lambda _, freed=freed: freed.append(time.perf_counter()))
            user.until(lambda freed=freed: freed)
            times.append(freed[0] - started)
    row("Stop, until the solver's thread is free", duration(max(times)), "the worst of 16, over all solvers")


def drawing(user):
    answered = [0.0]

    def painted(stamps):
        turn()
        turn()
        stamps.append((answered[0], time.perf_counter()))

    def note_answer():
        answered[0] = time.perf_counter()

    user.state.subject.changed.connect(note_answer)  # last, so after the labels have their text
    user.pick("solver", "L-BFGS")
    user.pick("features", "Directions")
    user.train()
    random = np.random.default_rng(0)
    tangle = [stroke for _ in range(60) for stroke in scribble(random, "walk")]
    number = side_by_side([THREE, ZERO, SEVEN, ONE] * 2)
    for name, drawings in (
        ("digits", [ZERO, THREE, SEVEN] * 10),
        ("an 8-digit number", [number] * 4),
        ("one 2,400-point tangle", [tangle]),
    ):
        times = []
        for strokes in drawings:
            user.click("clearButton")
            stamps = []
            user.draw(strokes, 490, on_move=partial(painted, stamps))
            times += (np.array(stamps[1:]) - np.array(stamps[:-1])[:, 1:]).tolist()
        to_answers, to_screen = map(duration, np.percentile(times, 99, axis=0))
        row(f"Mouse move to updated answers: {name}", to_answers, f"99th percentile; painted by {to_screen}")
    user.state.subject.changed.disconnect(note_answer)
    user.click("clearButton")


def scrubbing(user):
    user.draw(THREE)
    for features in ("Pixels 0–1", "Directions"):
        user.pick("features", features)
        user.train()
        times = []
        for view in VIEWS:
            user.state.look_at(view=view)
            user.wait(0.3)
            for index in [*range(20), *range(20, 0, -1)]:
                times.append(seconds(lambda index=index: (user["timeline"].setValue(index), turn())))
                # What follows on timers and from workers must not block a frame either.
                until = time.perf_counter() + 0.03
                while time.perf_counter() < until:
                    times[-1] = max(times[-1], seconds(turn))
                    time.sleep(0.001)
        row(
            f"A timeline frame on MNIST, every view: {features}",
            duration(np.percentile(times, 99)),
            f"99th percentile; worst {duration(max(times))}",
        )


def geometry(user):
    """With Plane, Landscape and Maths all on show. A frame is the longest that the event loop is held."""

    def frames_while(is_done, each_tick=lambda: None):
        stamps, ticks, moves = (
            [],
            QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer),
            QTimer(interval=33),
        )
        ticks.timeout.connect(lambda: stamps.append(time.perf_counter()))
        moves.timeout.connect(each_tick)
        ticks.start()
        moves.start()
        idle_until(is_done)
        ticks.stop()
        moves.stop()
        gaps = np.diff(stamps)
        return [
            gaps[np.array(stamps[1:]) // 0.033 == frame].max()
            for frame in np.unique(np.array(stamps[1:]) // 0.033)
        ]

    training = user.state.training
    user.draw(THREE)
    for data, features, pace in (
        ("OpenCV's 20 images", "raw", 20),
        ("OpenCV's 20 images", "measures", 20),
        ("MNIST", "pixels", 0),
        ("MNIST", "measures", 20),
    ):
        user.load(data)
        training.choose({"features": features, "solver": "batch", "steps": 100})
        training.set_pace(pace)
        for view in ("plane", "landscape", "maths"):
            user.state.show_view(view)
        user.rest()
        user["trainButton"].click()
        trained = frames_while(lambda: not training.running)
        user.rest()
        places, until = cycle([*range(40), *range(40, 0, -1)]), time.monotonic() + 6
        dragged = frames_while(
            lambda until=until: time.monotonic() > until,
            lambda places=places: user["timeline"].setValue(next(places)),
        )
        figures = (duration(np.percentile(each, 99)) for each in (trained, dragged))
        row(
            f"A frame with Plane, Landscape and Maths: {data}, {features}",
            "; ".join(figures),
            "training; dragging",
        )
    for view in ("mosaic", "curve", "weights"):
        user.state.show_view(view)


def long_run(user):
    user.load("OpenCV's 20 images")
    user.type("steps", "1000000")
    user.pick("pace", "Full speed")
    user.click("trainButton")
    sizes = []
    for step in (100_000, 1_000_000):
        idle_until(lambda step=step: user.state.training.shown and user.state.training.shown.step >= step, 50)
        gc.collect()
        sizes.append(resident_megabytes())
    row("Memory over 1,000,000 steps", f"{sizes[1]:.0f} MB at the end", f"{sizes[0]:.0f} MB at step 100,000")


def gaps_while_training(user, solver, view):
    """MNIST loads and trains while a circle is drawn at 125 moves a second."""
    from model.data.bundled import mnist

    user.load("OpenCV's 20 images")
    mnist.cache_clear()
    user.click("clearButton")
    user.state.look_at(view=view)
    user.wait(0.3)
    canvas, stamps = user["canvas"], []
    points = cycle(QPoint(*(ZERO[0][index] * 250 + 40).astype(int).tolist()) for index in range(32))
    mouse, ticks = (
        QTimer(interval=8, timerType=Qt.TimerType.PreciseTimer),
        QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer),
    )
    mouse.timeout.connect(lambda: QTest.mouseMove(canvas, next(points)))
    ticks.timeout.connect(lambda: stamps.append(time.perf_counter()))
    QTest.mousePress(canvas, LEFT, pos=next(points))
    mouse.start()
    ticks.start()
    user.pick("dataPicker", "MNIST")
    idle_until(lambda: not user.state.data.loader.busy)
    user.pick("solver", solver)
    user["trainButton"].click()
    until = time.monotonic() + 3
    idle_until(lambda: not user.state.training.running or time.monotonic() > until)
    mouse.stop()
    ticks.stop()
    QTest.mouseRelease(canvas, LEFT)
    return np.diff(stamps)


def main():
    with new_user() as user:
        table("The window", "What", "Measured", "")
        start_up()
        for measure in (idling, against_command_line, stopping, drawing, scrubbing, geometry, long_run):
            measure(user)
        table(
            "Gaps between event-loop turns, the worst of the five views",
            "Solver",
            "99th percentile",
            "Longest",
        )
        for solver in SOLVERS.values():
            gaps = [gaps_while_training(user, solver, view) for view in VIEWS]
            row(
                solver, duration(max(np.percentile(each, 99) for each in gaps)), duration(max(map(max, gaps)))
            )
