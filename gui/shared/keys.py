"""The key that says which class something is."""

from collections.abc import Sequence
from string import ascii_uppercase

from model.base.names import Name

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
