"""Controls for the forms: a number, and a grid of captioned fields."""

import math
import re
from collections.abc import Callable, Sequence

from PySide6.QtCore import QLocale, QPoint, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QLineEdit, QToolTip, QWidget

from gui.shared.language import tr
from gui.shared.widgets import captioned


def typed_number(text: str, is_whole: bool) -> float:
    """A mark before groups of three figures is for thousands, unless it could be this user's decimal mark."""
    marks = ",." if is_whole else "" if QLocale().decimalPoint() == "," else ","
    text = "".join(text.split()).replace("−", "-")
    for mark in marks:
        if re.fullmatch(rf"[1-9]\d{{0,2}}([{mark}]\d{{3}})+(\.\d*)?", text):
            return float(text.replace(mark, ""))
    return float(text.replace(",", "."))


class NumberField(QLineEdit):
    """Takes 1e-5 as readily as 0.00001. Up and Down go through 1, 2, 5, 10 and so on."""

    def __init__(
        self, low: float, high: float, entered: Callable[[float], object], on_each_key: bool = True
    ) -> None:
        super().__init__()
        self._low, self._high, self._entered, self._value = low, high, entered, low
        self.editingFinished.connect(self._finish)
        if on_each_key:
            self.textEdited.connect(self._enter)

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance("0" * 9), super().sizeHint().height())

    def show_value(self, value: float) -> None:
        self._value = value
        if not self.isModified():
            self.setText(str(value) if isinstance(self._low, int) else f"{value:.10g}")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            super().keyPressEvent(event)
            return
        decade = math.floor(math.log10(self._value or 1))
        stops = [
            float(f"{factor}e{power}") for power in range(decade - 1, decade + 2) for factor in (1, 2, 5)
        ]
        if event.key() == Qt.Key.Key_Up:
            value = min(stop for stop in stops if stop > self._value and (self._value or stop >= 1))
        else:
            value = max((stop for stop in stops if stop < self._value), default=0)
        self.setModified(False)
        self._entered(type(self._low)(min(max(value, self._low), self._high)))

    def _enter(self) -> bool:
        is_whole = isinstance(self._low, int)
        try:
            value = typed_number(self.text(), is_whole)
        except ValueError:
            return False
        if not self._low <= value <= self._high or (is_whole and not value.is_integer()):
            return False
        if value != self._value:
            self._entered(int(value) if is_whole else value)
        return True

    def _finish(self) -> None:
        if self.isModified() and not self._enter():
            advice = tr(
                "{name} must be a number from {low:,} to {high:,}.",
                name=self.accessibleName(),
                low=self._low,
                high=self._high,
            )
            QToolTip.showText(self.mapToGlobal(QPoint(0, self.height() // 2)), advice, self)
        self.setModified(False)
        self.show_value(self._value)


def grid_of(fields: Sequence[QWidget], columns: int) -> QLayout:
    grid = QGridLayout()
    for index, field in enumerate(fields):
        grid.addLayout(captioned(field), *divmod(index, columns))
    return grid
