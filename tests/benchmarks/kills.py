"""python -m tests.benchmarks.kills [COUNT]: kill the window at random while it adds digits and saves."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from gui.state.session import read_preferences
from model.data.store import Store
from model.learning.model_file import open_model
from model.reading.sets import open_data

ROOT = Path(__file__).parents[2]


def add_and_save_for_ever(folder):
    from PySide6.QtWidgets import QApplication

    from gui.app import open_window
    from model.data.formats.npz import save_set
    from model.reading.ready_made import ready_made_reader
    from tests.handwriting import SEVEN, placed, sketch_of

    app = QApplication([])
    window = open_window(folder, folder)
    state = window.state
    while state.data.loader.busy:
        app.processEvents()
    state.training.stop()
    state.notices.told.connect(lambda notice: print(notice.message, flush=True))
    while True:
        state.subject.put(sketch_of(placed(SEVEN)).strokes)
        state.teaching.keep(7)
        state.model.keep(ready_made_reader().with_threshold(0.5))  # a new one each time, so that it is saved
        window.session.save()
        state.saver.queue(lambda _: save_set(state.data.store.mine(), folder / "set.npz"))
        app.processEvents()


def survives_kills(folder, count):
    """Gives how many digits were shown as added."""
    random, shown = np.random.default_rng(0), 0
    command = [sys.executable, "-m", "tests.benchmarks.kills", "--victim", folder]
    for _ in range(count):
        environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, cwd=ROOT, env=environment
        ) as victim:
            first = victim.stdout.readline()
            assert "Added" in first
            time.sleep(random.uniform(0, 0.15))
            victim.kill()
            shown += (first + victim.stdout.read()).count("Added")
        store = Store(folder / "digits.sqlite")
        store.check()
        assert len(store.mine().train) >= shown
        for name, read in (
            ("last-model.npz", open_model),
            ("preferences.json", read_preferences),
            ("set.npz", open_data),
        ):
            if (folder / name).exists():
                read(folder / name)
        assert not list(folder.glob("*set-aside*"))
    return shown


if __name__ == "__main__":
    if sys.argv[1:2] == ["--victim"]:
        add_and_save_for_ever(Path(sys.argv[2]))
    with tempfile.TemporaryDirectory() as scratch:
        kills = int(sys.argv[1]) if sys.argv[1:] else 200
        print(f"{kills} kills: all {survives_kills(Path(scratch), kills)} digits were kept, and files open")
