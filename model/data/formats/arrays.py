"""Which of some named arrays are images and which their labels, going by their shapes."""

import math
from collections.abc import Mapping
from itertools import takewhile

import numpy as np

from model.base.arrays import Integers
from model.base.errors import DigitlabError, Message
from model.base.names import MOST_CLASSES
from model.data.formats.naming import Role, means_labels, role_of, roles_in, without_role
from model.data.formats.raw import Contents, Labelling, Raw, listed, parted

SMALLEST_SIDE = 4
CHANNELS = (3, 4)
QMNIST_COLUMNS = 8  # the first is the class, and the rest say who wrote it
Arrays = Mapping[str, np.ndarray]


def is_one_hot(table: np.ndarray) -> bool:
    is_table = table.ndim == 2 and table.dtype.kind in "biuf" and 2 <= table.shape[1] <= MOST_CLASSES
    return is_table and bool(((table != 0).sum(1) == 1).all())


def paired(arrays: Arrays, wish: str | None) -> Contents:
    labels = {name: found for name, array in arrays.items() if (found := _as_labels(name, array)) is not None}
    counts = {len(array) for array in labels.values()}
    stacks: dict[str, np.ndarray] = {}
    for name, array in arrays.items():
        stack = None if name in labels else _as_images(array, counts)
        if stack is not None and not _is_repeat(name, stack, stacks):
            stacks[name] = stack
    if not stacks:
        shapes = [f"{name} ({'×'.join(map(str, array.shape))})" for name, array in arrays.items()]
        raise DigitlabError("None of its arrays is a stack of square images: {names}.", names=listed(shapes))

    split = _split(stacks, labels)
    labels = {name: array for name, array in labels.items() if name not in split}
    labelling, sources = _sources(stacks, labels, wish)
    named = {name: labels[source] for name, source in sources.items()} or _by_own_names(stacks)
    for name, stack in stacks.items():
        for other in labels.keys() - sources.values():
            if name not in named and means_labels(other) and _role(other) == _role(name):
                raise DigitlabError(
                    "It has {images:,} images but {labels:,} labels.",
                    images=len(stack),
                    labels=len(labels[other]),
                )
    notes = []
    if unused := [name for name in arrays if name not in (*stacks, *sources.values(), *split)]:
        notes.append(
            Message("Arrays not used ({count:,}): {names}.", count=len(unused), names=listed(unused))
        )
    parts = [Raw(stack, named.get(name), _role(name)) for name, stack in stacks.items()]
    for roles, which in split.values():
        parts = parted(parts[0], roles, which)
    return Contents(parts, tuple(notes), labelling)


def _split(stacks: Arrays, labels: Arrays) -> dict[str, tuple[list[Role], Integers]]:
    """The array, if there is one, that says of each image of a lone stack which part it is in."""
    for name, array in labels.items():
        if [len(stack) for stack in stacks.values()] == [len(array)]:
            values, which = np.unique(array, return_inverse=True)
            if roles := roles_in(name, values.astype(str).tolist()):
                return {name: (roles, which)}
    return {}


def _role(name: str) -> Role:
    return role_of(name) or "train"


def _as_labels(name: str, array: np.ndarray) -> np.ndarray | None:
    if array.dtype.kind not in "biufSU" or not array.ndim:
        return None
    is_row = array.shape == (1, array.size) and (means_labels(name) or not _side(array.size))
    if array.ndim == 1 or array.shape[1:] == (1,) or is_row:
        return array.ravel()
    # Classes × images, as some courses have it, only if that is the longer way.
    for table in (array, array.T) if len(array) < array.shape[-1] else (array,):
        if is_one_hot(table):
            return np.asarray(table.argmax(1))
    return array[:, 0] if array.shape[1:] == (QMNIST_COLUMNS,) and array.dtype.kind in "iu" else None


def _side(count: int) -> int:
    side = math.isqrt(count)
    return side if side * side == count and side >= SMALLEST_SIDE else 0


def _as_images(array: np.ndarray, counts: set[int]) -> np.ndarray | None:
    """Images × rows × columns, and perhaps × channels. MATLAB's users put the images' axis last."""
    if array.dtype.kind not in "biuf" or array.ndim < 2:
        return None
    ways = [array, np.moveaxis(array, -1, 0)]
    for way in sorted(ways, key=lambda way: len(way) not in counts):
        match [extent for extent in way.shape[1:] if extent != 1]:
            case [count] if side := _side(count):
                return way.reshape(len(way), side, side)
            case [rows, columns] if rows == columns >= SMALLEST_SIDE:
                return way.reshape(len(way), rows, rows)
            case [rows, columns, channels] if rows == columns and channels in CHANNELS:
                return way.reshape(len(way), rows, rows, channels)
            case [channels, rows, columns] if rows == columns and channels in CHANNELS:
                return np.moveaxis(way.reshape(len(way), channels, rows, rows), 1, -1)
    return None


def _is_repeat(name: str, stack: np.ndarray, stacks: Arrays) -> bool:
    """scikit-learn keeps its digits both flat and square."""
    return any(_role(other) == _role(name) and np.array_equal(stack, stacks[other]) for other in stacks)


def _sources(stacks: Arrays, labels: Arrays, wish: str | None) -> tuple[Labelling, dict[str, str]]:
    """The name of each stack's labels. The choice is made for the first stack, and the others follow it."""
    labelling, sources = Labelling(), dict[str, str]()
    for name in sorted(stacks, key=lambda name: _role(name) != "train"):
        fitting = [
            other
            for other, array in labels.items()
            if len(array) == len(stacks[name])
            and role_of(other) in (None, _role(name))
            and other not in sources.values()
        ]
        if labelling.chosen:
            alike = [other for other in fitting if without_role(other) == without_role(labelling.chosen)]
            source = next(iter(alike or fitting), None)
        elif fitting:
            sound = [other for other in fitting if _could_be_labels(labels[other])]
            likely = [other for other in fitting if means_labels(other)] or sound
            twins = sum(
                len(stack) == len(stacks[name]) and _role(each) == _role(name)
                for each, stack in stacks.items()
            )
            # As many stacks as labels go together in their order.
            labelling = Labelling.among(fitting, likely[:1] if twins == len(likely) else likely, wish)
            source = labelling.chosen
        else:
            source = None
        if source:
            sources[name] = source
    return labelling if labelling.choices else Labelling.among((), [], wish), sources


def _could_be_labels(array: np.ndarray) -> bool:
    values = np.unique(array)
    is_whole = array.dtype.kind != "f" or bool((values == np.rint(values)).all())
    return is_whole and len(values) <= MOST_CLASSES and (len(values) < len(array) or len(array) <= 10)


def _by_own_names(stacks: Arrays) -> dict[str, np.ndarray]:
    """A stack for each class, such as train0 … train9, or cat and dog."""
    names = {name: without_role(name).split() for name in stacks}
    shared = len(list(takewhile(lambda words: len(set(words)) == 1, zip(*names.values(), strict=False))))
    classes = {name: " ".join(words[shared:]) for name, words in names.items()}
    if not all(classes.values()) or len(classes) == len({_role(name) for name in stacks}):
        return {}
    return {name: np.full(len(stacks[name]), classes[name]) for name in stacks}
