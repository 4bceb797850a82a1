"""What classes are called: a whole number, or else text."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from model.base.errors import DigitlabError

Name = int | str

MOST_CLASSES = 100
LONGEST_NAME = 100  # letters
WHOLE_NUMBER = re.compile(r"-?[0-9]{1,15}(\.0*)?")  # as many figures as every reader of JSON keeps exactly


def name_of(value: object) -> Name:
    """7, 7.0 and "07" are all the class 7."""
    text = (value.decode(errors="replace") if isinstance(value, bytes) else str(value)).strip()
    if WHOLE_NUMBER.fullmatch(text):
        return int(text.partition(".")[0])
    if isinstance(value, bool):
        return int(value)
    if not (isinstance(value, (str, bytes)) and 0 < len(text) <= LONGEST_NAME and text.isprintable()):
        raise DigitlabError(
            "The label “{label}” is neither a whole number nor a name.", label=ascii(text[:20])[1:-1]
        )
    return text


def in_order(names: Iterable[Name]) -> tuple[Name, ...]:
    """Each once: the numbers ascending, and then the texts."""
    return tuple(sorted(set(names), key=lambda name: (isinstance(name, str), name)))


def check_count(count: int) -> None:
    if count > MOST_CLASSES:
        raise DigitlabError(
            "It has {count:,} different labels, and the limit is {limit}.", count=count, limit=MOST_CLASSES
        )


def as_array(names: Sequence[Name]) -> np.ndarray:
    """In which a number stays a number, even among texts."""
    return np.array(names, np.int64 if all(isinstance(name, int) for name in names) else object)


def for_file(names: Sequence[Name]) -> np.ndarray:
    """Without Python objects: among texts a number is written as text, which `name_of` turns back."""
    return np.array(names, np.int64 if all(isinstance(name, int) for name in names) else str)


def places(names: Sequence[Name], among: Sequence[Name]) -> np.ndarray:
    """Each name's index, or −1."""
    index = {name: place for place, name in enumerate(among)}
    return np.array([index.get(name, -1) for name in names], np.intp)


def are_digits(names: Iterable[Name]) -> bool:
    return set(names) <= set(range(10))
