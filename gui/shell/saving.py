"""Whatever is saved or exported. The content is taken when the name is chosen, and written on a worker."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from gui.shared.dialogs import ask_for_lesson, ask_where_to_save
from gui.shared.language import tr
from gui.shell.slides import as_png, as_svg
from gui.state import State
from gui.train.cost_curve import curve_name
from model.base.errors import DigitlabError, Message
from model.base.files import display_name, writing
from model.base.tables import write_table
from model.data.bundled import CREDITS
from model.data.formats.npz import save_set
from model.learning.classifier import Classifier
from model.learning.model_file import save_model
from model.learning.opencv_export import check_exportable, export_to_opencv
from model.lessons import save_lesson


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
        tables = {"curve": self._curve_table}

        def prepare(path: Path) -> Callable[[], None]:
            if path.suffix.lower() == ".csv":
                return partial(write_table, path, *tables[name]())
            return partial(_write, path, as_svg(widget) if path.suffix.lower() == ".svg" else as_png(widget))

        self._state.show_view(name)
        self._ask(tr("Export this view"), name, ("png", "svg", *["csv"] * (name in tables)), prepare)

    def lesson(self) -> None:
        def named(title: str, text: str) -> None:
            lesson, data = self._state.as_lesson(title, text), self._state.data
            is_bundled = (
                data.selection.source in CREDITS and data.selection.mine == "none" and not data.loaded.edited
            )
            own_data = None if is_bundled else data.dataset
            self._ask(
                tr("Save as a lesson"),
                "lesson",
                ("lesson",),
                lambda path: partial(save_lesson, lesson, path, own_data),
            )

        ask_for_lesson(self._window, named)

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


def _write(path: Path, content: bytes) -> None:
    with writing(path) as file:
        file.write(content)
