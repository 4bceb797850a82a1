"""A button for each class of the user's own set. It keeps the drawing as one of that class."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QPushButton, QScrollArea, QWidget

from gui.shared import theme
from gui.shared.keys import class_keys
from gui.shared.language import tr
from gui.shared.widgets import button, menu_text, set_text, yielding
from gui.shared.words import short
from gui.state import State
from model.base.names import Name


class ClassButtons(QScrollArea):
    def __init__(self, state: State) -> None:
        super().__init__(widgetResizable=True)
        self._state = state
        self._buttons: dict[Name, QPushButton] = {}
        self.setObjectName("classButtons")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedHeight(5 * theme.font().pixelSize() + 6)
        for signal in (state.data.changed, state.data.wanted_changed):
            signal.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        data = self._state.data
        classes = data.classes if data.own_set else ()
        if classes != tuple(self._buttons):
            self._lay_out(classes)
        whole, keys = data.loaded.original.dataset, class_keys(classes)
        for name, each in self._buttons.items():
            count = sum(int(np.count_nonzero(part.named == name)) for part in (whole.train, whole.test))
            key = "" if keys[name] == str(name).upper() else f"{keys[name]}:  "
            set_text(each, f"{key}{menu_text(short(name))}  ({count})")

    def _lay_out(self, classes: tuple[Name, ...]) -> None:
        grid, keys = QGridLayout(content := QWidget()), class_keys(classes)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        grid.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._buttons = {}
        for place, name in enumerate(classes):
            tip = tr(
                "Keep the drawing as {name}, and train again. The key is {key}.", name=name, key=keys[name]
            )
            self._buttons[name] = yielding(button(str(name), tip, partial(self._state.teaching.keep, name)))
            grid.addWidget(self._buttons[name], *divmod(place, 3))
        self.setWidget(content)
