"""Every user action, small and large: from the click until all that it set off has finished."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from gui.shell.slides import as_png
from model.data.bundled import mnist
from model.data.formats.npz import save_set
from model.data.selection import Selection
from model.learning.model_file import save_model
from model.learning.script import save_script
from model.lessons import AREAS
from tests.benchmarks.accuracy import pictured
from tests.benchmarks.measuring import duration, row, seconds, table
from tests.benchmarks.responsiveness import SOLVERS, new_user
from tests.formats import write
from tests.gui.user import turn
from tests.handwriting import THREE
from tests.pictures import clean, shaded_photo

SIZES = (1000, 60_000)


def through_the_window(user, size, folder):
    def timed(action):
        return seconds(lambda: (action(), user.settle()))

    def scroll():
        bar = user["mosaic"].verticalScrollBar()
        return seconds(lambda: (bar.setValue((bar.value() + 997) % bar.maximum()), turn()), 30)

    state, digits = user.state, mnist().train[:size]
    for kind in ("xml", "idx.gz", "csv", "npz", "folder", "zip"):
        (home := folder / f"{size}{kind}").mkdir()
        path = write(kind, home, digits.images, digits.labels)
        yield f"Open {kind}", timed(lambda path=path: user.window.files.open_argument(str(path)))
    for source in ("digits", "mnist"):
        mnist.cache_clear()
        yield (
            f"Switch to {source}",
            timed(lambda source=source: state.choose_data(Selection(source, size=size))),
        )
    user.draw(THREE)
    for features in ("directions", "measures", "pixels"):
        state.training.choose({"features": features, "steps": 0})
        yield f"Features: {features}", timed(state.train)
    for solver, name in SOLVERS.items():
        state.training.choose({"solver": solver})
        yield f"Train: {name}", timed(state.train)
    for views in AREAS.values():
        for view in views[::-1]:
            yield f"Show {view}", timed(lambda view=view: (state.show_view(view), user.wait(0.002)))
            user.rest()
    yield "Fill the window", timed(state.toggle_enlarged)
    state.toggle_enlarged()
    yield "Bring back a run", timed(lambda: state.bring_back(state.curves.earlier[-1]))
    yield "Export a view", seconds(lambda: as_png(user.window.workspace.view("curve")))
    state.training.choose({})
    yield "Sweep λ", timed(lambda: state.sweep("strength"))
    state.show_view("curve")
    user.train()
    yield "Scroll the mosaic", scroll()
    yield "Scrub, with marks and accuracy", timed(lambda: user["timeline"].setValue(3))
    user["timeline"].setValue(user["timeline"].maximum())
    user.settle()
    yield "Sort by loss", timed(lambda: state.look_at(by_loss=True))
    yield "Relabel an image", timed(lambda: state.data.relabel(state.gallery.images[:1], 1))
    yield "Keep a drawing", timed(lambda: state.teaching.keep(3))
    yield "Save the model", seconds(lambda: save_model(state.model.classifier, folder / "model.npz"))
    model, problem = state.model.classifier, state.model.assessment.problem
    yield "Export as Python", seconds(lambda: save_script(problem, model, 1, None, folder / "run.py"))
    yield "Export the set", seconds(lambda: save_set(state.data.dataset, folder / "set.npz"))


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder, columns = Path(scratch), []
        for size in SIZES:
            with new_user() as user:
                columns.append(dict(through_the_window(user, size, folder)))
        table("Actions", "Action", *(f"{size:,} images" for size in SIZES))
        for action in columns[0]:
            row(action, *(duration(column[action]) for column in columns))

        table("Reading pictures", "What", "Time")
        for number, image in enumerate(mnist().test.images):
            (folder / f"{number}.png").write_bytes(clean(image, None))
        for count in (1, 10_000):
            command = [
                sys.executable,
                "-m",
                "model",
                "predict",
                *(f"{number}.png" for number in range(count)),
            ]
            elapsed = seconds(
                lambda command=command: subprocess.run(command, cwd=folder, capture_output=True, check=True)
            )
            row(f"`digitlab-cli predict`, {count:,} of 224×224", duration(elapsed))
        photo = shaded_photo(mnist().test.images[0], np.random.default_rng(0), ruled=True, shape=(3000, 4000))
        row("A noisy 12-megapixel JPEG of ruled paper", duration(seconds(lambda: pictured(photo), 5)))
