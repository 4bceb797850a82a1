"""The forms: which data to train on, and with which settings."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from gui.shared.language import said, tr
from gui.shared.widgets import (
    Choice,
    button,
    captioned,
    column,
    described,
    label,
    row,
    set_text,
    set_tip,
    yielding,
)
from gui.shared.words import choice_names, setting_texts, source_names
from gui.state import State
from gui.train.fields import NumberField, fold
from model.base.files import display_name
from model.data.bundled import DIGITS
from model.data.formats.raw import MOST_IMAGES
from model.data.selection import Selection
from model.learning.settings import CHOICES, RANGES

IN_VIEW = ("solver", "rate", "steps", "penalty")
FOLDED = ("strength", "multiclass", "rate_rule", "batch_size", "threshold", "seed")


class SettingsForm(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state, self._texts = state, setting_texts()
        self._data = DataFields(state, self)
        self._fields = {name: self._field(name) for name in self._texts}
        self.more = fold(
            tr("More settings…"),
            tr("The rest of the hyperparameters."),
            _grid([self._fields[name] for name in FOLDED], 3),
            "link",
        )
        first = row(gap=8)
        for field, share in ((self._data.source, 21), (self._data.images, 9), (self._fields["features"], 12)):
            first.addLayout(captioned(yielding(field)), share)
        second = row(gap=8)
        for name, share in zip(IN_VIEW, (7, 5, 4, 4), strict=True):
            second.addLayout(captioned(yielding(self._fields[name])), share)
        self.setLayout(column(first, second, gap=6))
        self._data.refresh()  # only now, since its captions were taken from its plain names
        state.training.settings_changed.connect(self._refresh)
        self._refresh()

    def _field(self, name: str) -> Choice | NumberField:
        choose = partial(self._state.choose_setting, name)
        field = (
            Choice({value: choice_names()[value] for value in CHOICES[name]}, choose)
            if name in CHOICES
            else NumberField(*RANGES[name], choose)
        )
        described(field, *self._texts[name], name)
        return field

    def _refresh(self) -> None:
        settings = self._state.training.settings
        unused = settings.unused(len(self._state.data.dataset.train.classes))
        for name, field in self._fields.items():
            field.show_value(getattr(settings, name))
            field.setEnabled(name not in unused)
            set_tip(field, said(unused[name]) if name in unused else self._texts[name][1])


class DataFields(QObject):
    def __init__(self, state: State, parent: QWidget) -> None:
        super().__init__(parent)
        self._state = state
        self.source = Choice({}, self._choose_source)
        described(
            self.source, tr("Data"), tr("The images to train on. File ▸ Open adds your own."), "dataPicker"
        )
        self._digits = [
            button(str(digit), tr("Train on this digit, or leave it out."), self._choose_digits)
            for digit in DIGITS
        ]
        for toggle in self._digits:
            toggle.setCheckable(True)
        self._size = NumberField(2, MOST_IMAGES, lambda size: self._change(size=size), on_each_key=False)
        described(
            self._size,
            tr("Training images"),
            tr("How many images to train on, shared evenly among the digits."),
            "size",
        )
        uses = {"none": tr("Leave out"), "add": tr("Add to this set"), "test": tr("Test on them")}
        self._mine = Choice(uses, lambda use: self._change(mine=use))
        described(
            self._mine,
            tr("My digits"),
            tr("What to do with the digits that you have drawn and labelled."),
            "mine",
        )
        everything = button(
            tr("Use all"),
            tr("All the digits and all the images."),
            partial(self._change, digits=(), size=0),
            "link",
        )
        content = column(
            row(label(tr("Digits"), "muted"), None, everything),
            row(*self._digits, gap=3),
            _grid([self._size, self._mine], 2),
        )
        self.images = fold(
            tr("Images"), tr("Choose the digits, the number of images, and whether to use your own."), content
        )
        self.images.setObjectName("images")
        for signal in (state.data.changed, state.data.wanted_changed):
            signal.connect(self.refresh)

    def _choose_source(self, source: str) -> None:
        if source != self._state.data.wanted.source or self._state.data.loaded.edits_left_out:
            self._state.choose_data(Selection(source))

    def _change(self, **changes: Any) -> None:
        self._state.choose_data(replace(self._state.data.wanted, **changes))

    def _choose_digits(self) -> None:
        self._change(digits=tuple(digit for digit, toggle in enumerate(self._digits) if toggle.isChecked()))

    def refresh(self) -> None:
        data, wanted = self._state.data, self._state.data.wanted
        own_file = {wanted.source: display_name(Path(wanted.source))} if wanted.is_file else {}
        names = source_names() | own_file
        if data.loaded.edited and wanted.source == data.selection.source:
            names[wanted.source] = tr("{name} (edited)", name=names[wanted.source])
        self.source.offer(names)
        self.source.show_value(wanted.source)
        whole = data.loaded.original.dataset.train
        available = whole.classes
        for digit, toggle in enumerate(self._digits):
            toggle.setEnabled(digit in available)
            toggle.setChecked(digit in available and digit in (wanted.digits or available))
        self._size.show_value(wanted.size or len(whole))
        self._mine.show_value(wanted.mine)
        self._mine.setEnabled(wanted.source != "mine")
        set_text(self.images, f"{len(data.dataset.train):,}", tr("Images"))


def _grid(fields: list[Any], columns: int) -> QLayout:
    grid = QGridLayout()
    for index, field in enumerate(fields):
        grid.addLayout(captioned(field), *divmod(index, columns))
    return grid
