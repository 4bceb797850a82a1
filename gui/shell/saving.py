"""Whatever is saved or exported. The content is taken when the name is chosen, and written on a worker."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from gui.shared.dialogs import ask_where_to_save
from gui.shared.language import tr
from gui.shell.slides import as_png, as_svg
from gui.state import State
from gui.train.cost_curve import curve_name
from model.base.errors import DigitlabError, Message
from model.base.files import display_name, writing
from model.base.progress import Report
from model.base.tables import write_table
from model.data.formats.npz import save_set
from model.learning.classifier import Classifier
from model.learning.model_file import save_model
from model.learning.opencv_export import check_exportable, export_to_opencv
from model.learning.record import BY_HAND, Results
from model.learning.script import GOES_FURTHER, save_script


class Saving:
    def __init__(self, window: QWidget, state: State) -> None:
        self._window, self._state = window, state

    def model(self) -> None:
        if classifier := self._classifier():
            self._ask(
                tr("Save the model"), "model", ("npz",), lambda path: partial(save_model, classifier, path)
            )

    def opencv_model(self) -> None:
        if classifier := self._classifier(check_exportable):
            self._ask(
                tr("Export for OpenCV"),
                "model",
                ("xml", "yml", "yaml", "json"),
                lambda path: partial(export_to_opencv, classifier, path),
            )

    def my_digits(self) -> None:
        store = self._state.data.store
        self._ask(
            tr("Export My digits"), "digits", ("npz",), lambda path: lambda: save_set(store.mine(), path)
        )

    def dataset(self) -> None:
        self._ask(
            tr("Export this data set"),
            "data",
            ("npz",),
            lambda path: partial(save_set, self._state.data.dataset, path),
        )

    def view(self, name: str, widget: QWidget) -> None:
        """It is put on show first, so that it is up to date by the time that a name has been chosen."""
        tables = {"curve": self._curve_table, "runs": self._runs_table}

        def prepare(path: Path) -> Callable[[], None]:
            if path.suffix.lower() == ".csv":
                return partial(write_table, path, *tables[name]())
            return partial(_write, path, as_svg(widget) if path.suffix.lower() == ".svg" else as_png(widget))

        self._state.show_view(name)
        self._ask(tr("Export this view"), name, ("png", "svg", *["csv"] * (name in tables)), prepare)

    def script(self) -> None:
        state, curve = self._state, self._state.curves.current
        if not (curve and curve.classifier and state.training.is_of_this_data(curve)):
            state.notices.fail(DigitlabError("There is no run on this data yet. Press Train first."))
            return
        classifier, dataset = (
            curve.classifier.with_threshold(state.training.settings.threshold),
            state.data.dataset,
        )
        start = curve.path[0].parameters if BY_HAND in curve.facts else None
        is_short = not (classifier.settings.descends or curve.has_converged)

        def write(path: Path, report: Report) -> None:
            save_script(
                state.data.problem(dataset, classifier.kind, report),
                classifier,
                curve.path[-1].step,
                start,
                path,
            )

        def save(path: Path) -> None:
            saved = Message("Saved {file}, with its data beside it.", file=display_name(path))
            note = Message("{first} {second}", first=saved, second=GOES_FURTHER) if is_short else saved
            state.converter.queue(partial(write, path), lambda _: state.notices.tell(note))

        ask_where_to_save(self._window, tr("Export as Python"), "run", ("py",), save)

    def _classifier(self, check: Callable[[Classifier], None] | None = None) -> Classifier | None:
        try:
            if not (classifier := self._state.model.classifier):
                raise DigitlabError("There is no model yet. Press Train first.")
            if check:
                check(classifier)
        except DigitlabError as error:
            self._state.notices.fail(error)
            return None
        return classifier

    def _ask(
        self, title: str, name: str, suffixes: tuple[str, ...], prepare: Callable[[Path], Callable[[], None]]
    ) -> None:
        def save(path: Path) -> None:
            saved = Message("Saved {file}.", file=display_name(path))
            write = prepare(path)
            self._state.saver.queue(lambda _: write(), lambda _: self._state.notices.tell(saved))

        ask_where_to_save(self._window, title, name, suffixes, save)

    def _curve_table(self) -> tuple[tuple[str, ...], list[tuple[object, ...]]]:
        curves, rows = self._state.curves, list[tuple[object, ...]]()
        for curve in filter(None, (curves.current, *curves.earlier)):
            name = curve_name(curves, curve)
            rows += [(name, *point, test) for point, test in zip(curve.train, curve.test, strict=True)]
        return ("run", "step", "seconds", "cost", "test_cost"), rows

    def _runs_table(self) -> tuple[tuple[str, ...], list[tuple[object, ...]]]:
        curves = self._state.curves
        runs = [curve for curve in curves.all if len(curve.train) > 1]
        facts = dict.fromkeys(name for curve in runs for name in curve.facts)
        renamed = {"digits": "classes", "size": "images", "steps": "most_steps"}
        rows = [
            (curve_name(curves, curve), *curve.results, *(_cell(curve.facts.get(name)) for name in facts))
            for curve in runs
        ]
        return ("run", *Results._fields, *(renamed.get(name, name) for name in facts)), rows


def _cell(fact: object) -> object:
    return " ".join(map(str, fact)) if isinstance(fact, tuple) else fact


def _write(path: Path, content: bytes) -> None:
    with writing(path) as file:
        file.write(content)
