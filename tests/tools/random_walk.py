"""python -m tests.tools.random_walk [ACTIONS [SEED]]: use the window at random, also during runs."""

import faulthandler
import gc
import random
import shutil
import sys
import tempfile
import threading
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPointF, Qt, qInstallMessageHandler
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QDialog, QFileDialog, QMenu, QPushButton

from gui.app import application
from gui.shell.authoring import Authoring
from gui.train.comparisons import fill_comparisons
from gui.views.texts import view_texts
from model.data.bundled import mnist
from model.data.selection import Selection
from model.learning.settings import CHOICES
from model.lessons import AREAS
from tests.formats import write
from tests.gui.user import LEFT, User, turn
from tests.handwriting import ONE, SEVEN, THREE, ZERO, scribble, side_by_side
from tests.pictures import clean, encoded, page_of
from tests.tools.opencv_records import FIXTURES

NUMBERS = {
    "rate": ["1e-9", "0.001", "0.3", "50", "1e9"],
    "steps": ["0", "1", "30", "100000"],
    "strength": ["0", "1", "1e9"],
    "batch_size": ["1", "7", "999999"],
    "threshold": ["0.001", "0.5", "0.9"],
    "size": ["2", "3", "50", "400"],
}
BUTTONS = ["trainButton"] * 3 + ["pauseButton", "stepButton", "stopButton", "resetButton", "clearButton"]
BUTTONS += [
    "showTraining",
    "showTest",
    "showWrong",
    "adviceButton",
    "cancelButton",
    "noticeUndoButton",
    "thresholdButton",
    "nextStepButton",
    "backStepButton",
    "option0Button",
    "closeLessonButton",
    "useBestButton",
    "showCode",
    "scaled",
]


class Walker:
    def __init__(self, folder, seed):
        self.folder, self.random, self.user = folder, random.Random(seed), User(folder)
        few = mnist().train[:40]
        (folder / "digit.png").write_bytes(clean(few.images[0], None))
        (folder / "page.png").write_bytes(encoded(page_of("12 3.4\n567")))
        (folder / "broken.csv").write_text("<html>")
        self.files = [
            write("csv", folder, few.images, few.labels),
            folder / "digit.png",
            folder / "page.png",
            folder / "broken.csv",
        ]
        self.files += [
            FIXTURES / name
            for name in (
                "model-v2.npz",
                "set-v2.npz",
                "model-v1.npz",
                "directions-model-v1.npz",
                "model-v3.npz",
            )
        ]

        self.files += [
            Path(shutil.copy(FIXTURES / f"lesson-v{version}.lesson", folder)) for version in (1, 2)
        ]

    def act(self):
        often = [
            self.draw,
            self.press_button,
            self.press_button,
            self.set_number,
            self.choose,
            self.scrub,
            self.view,
            self.point,
        ]
        seldom = [self.switch_data, self.open_file, self.key, self.key, self.compare, self.pause]
        seldom += [self.teach, self.measure, self.pin]
        rare = [self.export, self.author, self.lesson, self.lesson, self.restyle, self.resize, self.reopen]
        self.random.choices(
            [*often, *seldom, *rare], [30] * len(often) + [12] * len(seldom) + [1] * len(rare)
        )[0]()
        turn()
        for text in self.user.errors():
            assert "Traceback" not in text, text
        for dialog in self.user.window.findChildren(QDialog):
            if isinstance(dialog, QFileDialog) and dialog.isVisible():
                dialog.reject()
            elif dialog.isVisible():
                self.random.choice(
                    [
                        button
                        for button in dialog.findChildren(QPushButton)
                        if button.isVisible() and "…" not in button.text()
                    ]
                ).click()

    def draw(self):
        junk = [scribble(np.random.default_rng(self.random.randrange(99)), "zigzag")[0]]
        strokes = self.random.choice([ZERO, ONE, SEVEN, junk, side_by_side([THREE, ONE])])
        button = self.random.choice([Qt.MouseButton.LeftButton] * 5 + [Qt.MouseButton.RightButton])
        self.user.draw(
            [stroke[:: len(stroke) // 8 + 1] for stroke in strokes],
            self.random.uniform(5, 600),
            button=button,
        )

    def press_button(self):
        if (button := self.user[self.random.choice(BUTTONS)]) and button.isVisible():
            self.user.click(button)

    def set_number(self):
        name = self.random.choice(list(NUMBERS))
        self.user.type(name, self.random.choice(NUMBERS[name]))

    def choose(self, *names):
        box = self.user[
            self.random.choice(
                names
                or (
                    "solver",
                    "features",
                    "penalty",
                    "multiclass",
                    "rate_rule",
                    "pace",
                    "mine",
                    "measures",
                    "secondMeasure",
                    "degree",
                )
            )
        ]
        self.user.pick(box.objectName(), box.itemText(self.random.randrange(box.count())))

    def scrub(self):
        self.user["timeline"].setValue(self.random.randint(0, self.user["timeline"].maximum()))

    def view(self):
        self.user.state.show_view(self.random.choice([*view_texts()]))
        self.user.state.look_at(
            is_enlarged=self.random.random() < 0.15,
            by_loss=self.random.random() < 0.3,
            rival=self.random.choice([None, 1, 8]),
        )

    def point(self):
        """A click or a drag, anywhere in a view on show."""
        name = getattr(self.user.state.focus, self.random.choice([*AREAS]))
        area = self.user.window.workspace.view(name)
        start, end = (
            QPointF(
                self.random.random() * area.width(), self.random.uniform(0.2, 1) * area.height()
            ).toPoint()
            for _ in range(2)
        )
        target = area.childAt(start) or area
        if not area.isVisible() or isinstance(target, QComboBox):
            return
        start, end = target.mapFrom(area, start), target.mapFrom(area, end)
        if name == "plane" and area.plot and area.plot.handles is not None and self.random.random() < 0.7:
            target, start = (
                area.plot.view.viewport(),
                area.plot.view.mapFromScene(
                    area.plot.item.vb.mapViewToScene(QPointF(*self.random.choice(area.plot.handles)))
                ),
            )
        QTest.mouseMove(target, start)
        QTest.mousePress(target, LEFT, pos=start)
        if self.random.random() < 0.5:
            QTest.mouseMove(target, start := end)
        QTest.mouseRelease(target, LEFT, pos=start)

    def measure(self):
        self.user.state.training.choose(
            {"features": "measures", "solver": self.random.choice([*CHOICES["solver"]])}
        )
        for view in ("plane", "landscape"):
            self.user.state.show_view(view)
        self.pause()

    def pin(self):
        state = self.user.state
        if runs := [curve for curve in state.curves.all if len(curve.train) > 1]:
            curve = self.random.choice(runs)
            may_toggle = curve.pinned or state.curves.can_pin
            self.random.choice([state.bring_back, state.remove_run, *[state.curves.toggle_pin] * may_toggle])(
                curve
            )

    def export(self):
        text = self.random.choice([*(each.export for each in view_texts().values()), "The run, as Python…"])
        if (
            self.user.window.session.preferences.language != "zh_CN"
            and len(self.user.state.data.dataset.train) < 3000
        ):
            self.user.command(text)
            self.pause()
            if self.user.window.findChild(QFileDialog):
                self.user.choose_file(self.folder / f"out{self.random.getrandbits(40)}")

    def author(self):
        Authoring(self.user.window, self.user.state).add_step()

    def switch_data(self):
        digits = self.random.choice([(), (3, 8), (0, 1, 7), (5,)])
        self.user.state.choose_data(
            Selection(
                self.random.choice(["sample", "mnist", "mine"]), digits, self.random.choice([2, 60, 500])
            )
        )

    def teach(self):
        state = self.user.state
        match self.random.randrange(5):
            case 0 if len(state.data.sets) < 4:
                state.teaching.save_set(None, "own", [(None, name) for name in ("○", "✕", 7)])
            case 1 if state.data.sets:
                state.choose_data(Selection.of_set(self.random.choice(list(state.data.sets))))
            case 2:
                state.teaching.set_wanted.emit(state.data.own_set)
            case 3:
                state.teaching.keep_page()
            case _:
                state.reader.let_learn(self.random.random() < 0.7)

    def open_file(self):
        self.user.window.files.open(self.random.choice(self.files))

    def key(self):
        plain = [
            (key, Qt.KeyboardModifier.NoModifier)
            for key in (
                "0",
                "1",
                "2",
                "7",
                Qt.Key.Key_Delete,
                Qt.Key.Key_Right,
                Qt.Key.Key_Up,
                Qt.Key.Key_Escape,
                Qt.Key.Key_F9,
            )
        ]
        self.user.press(
            *self.random.choice(plain + [(key, Qt.KeyboardModifier.ControlModifier) for key in "zzzye"])
        )

    def compare(self):
        menu = QMenu()
        fill_comparisons(self.user.state, menu)
        actions = [action for each in (menu, *menu.findChildren(QMenu)) for action in each.actions()]
        self.random.choice(actions).trigger()
        self.user.state.curves.show_log_scale(self.random.random() < 0.5)
        menu.deleteLater()

    def pause(self):
        self.user.wait(0.06)

    def lesson(self):
        self.choose("lessonPicker")

    def restyle(self):
        choices = {"language": ["en", "zh_CN"], "theme": ["light", "dark"], "text_size": [11, 13, 16, 24]}
        self.user.window.session.prefer(
            **{name: self.random.choice(values) for name, values in choices.items()}
        )

    def resize(self):
        self.user.window.resize(self.random.randint(900, 1900), self.random.randint(500, 1000))

    def reopen(self):
        self.user.quit()
        self.user = User(self.folder)


def walk(folder, count, seed, watch=lambda done: None):
    walker = Walker(folder, seed)
    try:
        for done in range(count):
            watch(done)
            walker.act()
    finally:
        walker.user.quit()


def main(count=20_000, seed=0):
    from tests.benchmarks.measuring import allocated_megabytes, resident_megabytes

    problems = []

    def watch(done):
        faulthandler.dump_traceback_later(60, exit=True)
        assert not problems, (done, problems)
        if done % (count // 10) == 0:
            gc.collect()
            memory = f"{allocated_megabytes():.0f} MB allocated, {resident_megabytes():.0f} MB resident"
            print(
                f"{done:6} actions: {memory}, {threading.active_count()} threads",
                flush=True,
            )

    application()
    qInstallMessageHandler(lambda _kind, _context, text: "This plugin" in text or problems.append(text))
    sys.excepthook = lambda *error: (problems.append(error), sys.__excepthook__(*error))
    with tempfile.TemporaryDirectory() as folder:
        walk(Path(folder), count, seed, watch)
    faulthandler.cancel_dump_traceback_later()
    print(
        f"{count} actions without an exception or a warning. Threads left:",
        [thread.name for thread in threading.enumerate()],
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
