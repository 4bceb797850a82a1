"""python -m tests.tools.random_walk [ACTIONS [SEED]]: use the window at random, also during runs."""

import faulthandler
import gc
import random
import sys
import tempfile
import threading
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPointF, Qt, qInstallMessageHandler
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QMenu, QPushButton

from gui.app import application
from gui.train.comparisons import fill_comparisons
from model.data.bundled import mnist
from model.data.selection import Selection
from model.lessons import VIEWS
from tests.formats import write
from tests.gui.user import User, turn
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
                "lesson-v1.lesson",
            )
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
        seldom.append(self.teach)
        rare = [self.lesson, self.restyle, self.resize, self.reopen]
        self.random.choices(
            [*often, *seldom, *rare], [30] * len(often) + [12] * len(seldom) + [1] * len(rare)
        )[0]()
        turn()
        for text in self.user.errors():
            assert "Traceback" not in text, text
        for dialog in self.user.window.findChildren(QDialog):
            if dialog.isVisible():
                self.random.choice(
                    [button for button in dialog.findChildren(QPushButton) if "…" not in button.text()]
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
        if (button := self.user[self.random.choice(BUTTONS)]).isVisible():
            self.user.click(button)

    def set_number(self):
        name = self.random.choice(list(NUMBERS))
        self.user.type(name, self.random.choice(NUMBERS[name]))

    def choose(self, *names):
        box = self.user[
            self.random.choice(
                names or ("solver", "features", "penalty", "multiclass", "rate_rule", "pace", "mine")
            )
        ]
        self.user.pick(box.objectName(), box.itemText(self.random.randrange(box.count())))

    def scrub(self):
        self.user["timeline"].setValue(self.random.randint(0, self.user["timeline"].maximum()))

    def view(self):
        self.user.state.look_at(
            view=self.random.choice(VIEWS),
            by_loss=self.random.random() < 0.3,
            rival=self.random.choice([None, 1, 8]),
        )

    def point(self):
        """Anywhere in the curve, the mosaic or the view on show."""
        area = self.user[self.random.choice(["costCurve", "mosaic", f"{self.user.state.focus.view}View"])]
        place = QPointF(
            self.random.random() * area.width(), self.random.uniform(0.25, 1) * area.height()
        ).toPoint()
        target = area.childAt(place) or area
        QTest.mouseMove(target, target.mapFrom(area, place))
        self.user.click(target, target.mapFrom(area, place))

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
            for key in ("0", "1", "2", "7", Qt.Key.Key_Delete, Qt.Key.Key_Right)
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
