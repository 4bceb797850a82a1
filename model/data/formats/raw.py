"""What a reader found in a file, before anything is made of it, and how much of it there may be."""

import math
from collections.abc import Callable, Collection
from typing import NamedTuple

import numpy as np

from model.base.arrays import Integers
from model.base.errors import DigitlabError, Message
from model.base.progress import Report, silent
from model.data.formats.naming import Role

MOST_IMAGES = 2_000_000
MOST_VALUES = MOST_IMAGES * 28 * 28
NAMED_IN_A_NOTE = 5


class Request(NamedTuple):
    report: Report = silent
    labels: str | None = None  # the column, array or part of the names that the user chose


def _by_number(image: int, value: int) -> Message:
    return Message("Image {image}, value {value}", image=image + 1, value=value + 1)


class Raw(NamedTuple):
    images: np.ndarray  # one per row, of any number type, flat or square
    labels: np.ndarray | None
    role: Role = "train"
    keys: np.ndarray | None = None  # where the images are files: a digest of each picture
    files: np.ndarray | None = None
    order: np.ndarray | None = None  # where the parts are mingled: each image's place among all
    place: Callable[[int, int], Message] = _by_number  # of an image's value, in the file's own terms


def parted(raw: Raw, roles: list[Role], which: Integers) -> list[Raw]:
    """`which` gives each image's role, as an index."""

    def part(role: Role) -> Raw:
        rows = np.flatnonzero(np.array(roles)[which] == role)
        labels = None if raw.labels is None else raw.labels[rows]
        return Raw(
            raw.images[rows], labels, role, order=rows, place=lambda image, at: raw.place(rows[image], at)
        )

    return [part(role) for role in dict.fromkeys(roles)]


class Labelling(NamedTuple):
    """Where the labels were taken from, and where else they could be."""

    choices: tuple[str, ...] = ()
    chosen: str | None = None
    is_open: bool = False  # the file does not settle it, so the user must
    moves_pixels: bool = False  # the images too depend on the choice

    @classmethod
    def among(cls, choices: Collection[str], likely: list[str], wish: str | None) -> "Labelling":
        if wish is None:
            return cls(tuple(choices), likely[0] if likely else None, len(likely) > 1)
        if wish not in choices:
            raise DigitlabError(
                "It has no labels called “{name}”. It has: {names}.", name=wish, names=listed(choices)
            )
        return cls(tuple(choices), wish)


class Contents(NamedTuple):
    parts: list[Raw]
    notes: tuple[Message, ...] = ()  # of all that is in the file and not in the parts
    labelling: Labelling = Labelling()
    is_ready: bool = False  # known to be upright, with high values for ink


def listed(names: Collection[str]) -> str:
    shown = [name[:40] for name in list(names)[:NAMED_IN_A_NOTE]]
    return ", ".join([*shown, *["…"] * (len(names) > len(shown))]) or "–"


def check_size(images: float, values: float) -> None:
    if not (images <= MOST_IMAGES and values <= MOST_VALUES):
        raise too_large()


def too_large() -> DigitlabError:
    return DigitlabError(
        "It holds more than the limit of {limit:,} images of 28×28 pixels.", limit=MOST_IMAGES
    )


def check_shape(shape: tuple[int, ...]) -> None:
    check_size(max(shape, default=0), math.prod(shape))
