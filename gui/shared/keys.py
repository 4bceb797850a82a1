"""What keys mean: which class something is, or which way to move."""

from collections.abc import Mapping, Sequence
from string import ascii_uppercase
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from model.base.names import Name

Move = TypeVar("Move")
IN_TURN = [
    *"1234567890",
    *(held + letter for held in ("", "Shift+", "Alt+Shift+", "Ctrl+Alt+") for letter in ascii_uppercase),
]


def class_keys(classes: Sequence[Name]) -> dict[Name, str]:
    """Their own, if each is a figure or a letter. Otherwise they take the keys in turn."""
    own = [str(name).upper() for name in classes]
    are_keys = len(set(own)) == len(own) and all(
        len(key) == 1 and key in IN_TURN and str(name).isascii()
        for key, name in zip(own, classes, strict=True)
    )
    return dict(zip(classes, own if are_keys else IN_TURN, strict=False))


def move_for(event: QKeyEvent, moves: Mapping[Qt.Key, Move]) -> Move | None:
    return {key.value: move for key, move in moves.items()}.get(event.key())
