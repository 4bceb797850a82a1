"""Which data to train on: the source, its classes, how many images, and whose."""

from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QGridLayout, QMenu, QPushButton, QWidget

from gui.shared.language import tr
from gui.shared.widgets import (
    Choice,
    button,
    column,
    described,
    fold,
    label,
    menu_button,
    menu_text,
    row,
    set_text,
)
from gui.shared.words import short, source_names
from gui.state import State
from gui.train.fields import NumberField, grid_of
from model.base.files import display_name
from model.base.names import Name, are_digits
from model.data.formats.raw import MOST_IMAGES
from model.data.selection import Selection

NEW_SET = ""  # among the sources
CLASSES_IN_A_ROW = 10


class DataFields(QObject):
    def __init__(self, state: State, parent: QWidget) -> None:
        super().__init__(parent)
        self._state = state
        self.source = Choice({}, self._choose_source)
        described(
            self.source, tr("Data"), tr("The images to train on. File ▸ Open adds your own."), "dataPicker"
        )
        self._toggles: dict[Name, QPushButton] = {}
        self._classes = QGridLayout()
        self._classes.setSpacing(3)
        self._size = NumberField(2, MOST_IMAGES, lambda size: self._change(size=size), on_each_key=False)
        described(
            self._size,
            tr("Training images"),
            tr("How many images to train on, shared evenly among the classes."),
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
            tr("All the classes and all the images."),
            partial(self._change, digits=(), size=0, tested_writers=(), other_writers=()),
            "link",
        )
        self._writers = menu_button(
            tr("Writers"), tr("Train on some people's drawings, and test on another's."), self._fill_writers
        )
        self._writers.setObjectName("writersButton")
        content = column(
            row(label(tr("Classes"), "muted"), None, everything),
            self._classes,
            grid_of([self._size, self._mine], 2),
            self._writers,
        )
        self.images = fold(
            tr("Images"),
            tr("Choose the classes, the number of images, and whether to use your own."),
            content,
        )
        self.images.setObjectName("images")
        for signal in (state.data.changed, state.data.wanted_changed):
            signal.connect(self.refresh)

    def refresh(self) -> None:
        data, wanted = self._state.data, self._state.data.wanted
        names = source_names() | {Selection.of_set(key).source: own.name for key, own in data.sets.items()}
        names |= {wanted.source: display_name(Path(wanted.source))} if wanted.is_file else {}
        if data.loaded.edited and wanted.source == data.selection.source:
            names[wanted.source] = tr("{name} (edited)", name=names[wanted.source])
        self.source.offer(names | {NEW_SET: tr("New set…")})
        self.source.show_value(wanted.source)
        whole = data.loaded.original.dataset
        if data.classes != tuple(self._toggles):
            self._make_toggles(data.classes)
        for name, toggle in self._toggles.items():
            toggle.setEnabled(name in whole.train.classes)
            toggle.setChecked(name in whole.train.classes and name in (wanted.digits or data.classes))
        self._size.show_value(wanted.size or len(whole.train))
        self._mine.show_value(wanted.mine)
        self._mine.setEnabled(wanted.set_id is None and are_digits(data.classes))
        self._writers.setVisible(len(set(whole.writers.values())) > 1)
        set_text(self.images, f"{len(data.dataset.train):,}", tr("Images"))

    def _make_toggles(self, classes: tuple[Name, ...]) -> None:
        for toggle in self._toggles.values():
            toggle.hide()
            toggle.deleteLater()
        tip, self._toggles = tr("Train on this class, or leave it out."), {}
        for place, name in enumerate(classes):
            self._toggles[name] = toggle = button(menu_text(short(name)), tip, self._choose_classes)
            toggle.setCheckable(True)
            self._classes.addWidget(toggle, *divmod(place, CLASSES_IN_A_ROW))

    def _choose_source(self, source: str) -> None:
        if source == NEW_SET:
            self.refresh()
            self._state.teaching.set_wanted.emit(None)
        elif source != self._state.data.wanted.source or self._state.data.loaded.edits_left_out:
            self._state.choose_data(Selection(source))

    def _change(self, **changes: Any) -> None:
        self._state.choose_data(replace(self._state.data.wanted, **changes))

    def _choose_classes(self) -> None:
        self._change(digits=tuple(name for name, toggle in self._toggles.items() if toggle.isChecked()))

    def _fill_writers(self, menu: QMenu) -> None:
        wanted, uses = self._state.data.wanted, (tr("Train on"), tr("Test on"), tr("Leave out"))
        for writer, count in sorted(
            Counter(self._state.data.loaded.original.dataset.writers.values()).items()
        ):
            now = 1 if writer in wanted.tested_writers else 2 if writer in wanted.other_writers else 0
            choices = menu.addMenu(f"{menu_text(writer) or tr('Drawn here')} ({count:,}) · {uses[now]}")
            for use, text in enumerate(uses):
                action = choices.addAction(text, partial(self._use_writer, writer, use))
                action.setCheckable(True)
                action.setChecked(use == now)

    def _use_writer(self, writer: str, use: int) -> None:
        wanted = self._state.data.wanted
        tested, others = (
            tuple(name for name in names if name != writer) + (writer,) * (use == own_use)
            for own_use, names in ((1, wanted.tested_writers), (2, wanted.other_writers))
        )
        self._change(tested_writers=tested, other_writers=others)
