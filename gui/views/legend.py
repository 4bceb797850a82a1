"""What a plot's marks stand for. It has a place of its own, so that it never covers the data."""

import html
from collections.abc import Iterable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from gui.shared import theme
from gui.shared.widgets import set_role
from gui.shared.words import short
from model.base.names import Name

SHAPES = "▲●■◆"  # so that classes differ in more than colour
MOST_CLASSES_NAMED = 12
LONGEST_UNBROKEN = 36  # letters

Entry = tuple[str, str, str]  # a mark, its colour, and what it means


class Legend(QLabel):
    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.setMinimumWidth(1)
        set_role(self, "muted")

    def tell(self, entries: Iterable[Entry]) -> None:
        def one(mark: str, colour: str, meaning: str) -> str:
            text = f'<span style="color: {colour}">{mark}</span>&nbsp;' * bool(mark) + html.escape(meaning)
            return (
                f'<span style="white-space: nowrap">{text}</span>'
                if len(meaning) <= LONGEST_UNBROKEN
                else text
            )

        self.setText(" &nbsp; ".join(one(*entry) for entry in entries))


def class_shape(name: Name, classes: Sequence[Name]) -> str:
    return SHAPES[classes.index(name) % len(SHAPES)] if name in classes else SHAPES[1]


def class_entries(names: Sequence[Name], classes: Sequence[Name]) -> list[Entry]:
    entries = [(class_shape(name, classes), theme.class_colour(name, classes), short(name)) for name in names]
    return entries if len(entries) <= MOST_CLASSES_NAMED else []
