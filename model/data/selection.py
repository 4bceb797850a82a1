"""Which images to train on: a source, narrowed, edited, and joined by the user's own digits."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np

from model.data.bundled import CREDITS, bundled
from model.data.dataset import Dataset, Split
from model.data.opening import open_data
from model.data.store import MINE, TEST, TRAIN, Entry
from model.errors import DigitlabError
from model.progress import Report, silent
from model.vision.framing import Framing

USES_OF_MINE = ("none", "add", "test")


@dataclass(frozen=True)
class Selection:
    source: str = "sample"  # a bundled set's name, "mine", or a path
    digits: tuple[int, ...] = ()  # none means all
    size: int = 0  # of the training set; 0 means all
    mine: str = "none"
    transposed: bool | None = None  # for a file, where the user overruled how it was understood
    inverted: bool | None = None

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        """From the names and values in a file."""
        selection = cls(**{**values, "digits": tuple(values.get("digits", ()))})
        is_sound = (
            isinstance(selection.source, str)
            and "\0" not in selection.source
            and all(type(digit) is int and 0 <= digit <= 9 for digit in selection.digits)
            and type(selection.size) is int
            and 0 <= selection.size < 2**31
            and selection.mine in USES_OF_MINE
        )
        if not is_sound:
            raise DigitlabError("Its choice of data makes no sense.")
        return selection

    @property
    def is_file(self) -> bool:
        return self.source not in (*CREDITS, MINE)

    @property
    def whole(self) -> "Selection":
        return Selection(self.source, transposed=self.transposed, inverted=self.inverted)

    def load(self, report: Report = silent) -> Dataset:
        """The whole source, which is not the user's own set."""
        if not self.is_file:
            return bundled(self.source, report)
        return open_data(Path(self.source), report).overruled(self.transposed, self.inverted).dataset()

    def apply(self, dataset: Dataset, mine: Dataset | None = None) -> Dataset:
        if self.digits:
            dataset = dataset.only(self.digits)
        if 0 < self.size < len(dataset.train):
            dataset = dataset.balanced(self.size)
        if mine is None or self.mine == "none" or self.source == MINE:
            return dataset
        mine = mine.only(self.digits) if self.digits else mine
        train, test = (
            _reframed(split, Framing.of(dataset.train.images)) for split in (mine.train, mine.test)
        )
        if self.mine == "test":
            return replace(dataset, test=train + test)
        return replace(dataset, train=dataset.train + train, test=dataset.test + test)


def fingerprint(dataset: Dataset) -> str:
    """Edits are filed under this, so that they follow a set that moves and lapse for one that changes."""
    sample = dataset.train[:: len(dataset.train) // 100 + 1]
    checksum = zlib.crc32(sample.images.tobytes() + dataset.train.labels.astype(np.uint8).tobytes())
    name = dataset.name if dataset.name in CREDITS else f"{checksum:08x}"
    return f"{name}-{len(dataset.train)}-{len(dataset.test)}"


def original(dataset: Dataset, source: str, origin: int) -> Entry:
    if origin < len(dataset.train):
        return Entry(source, origin, int(dataset.train.labels[origin]), TRAIN)
    return Entry(source, origin, int(dataset.test.labels[origin - len(dataset.train)]), TEST)


def edited(dataset: Dataset, edits: list[Entry]) -> Dataset:
    """With its images numbered, and with the edits made in a copy."""
    origins = np.arange(len(dataset.train) + len(dataset.test))
    train = replace(dataset.train, origins=origins[: len(dataset.train)])
    test = replace(dataset.test, origins=origins[len(train) :])
    if edits:
        everything = train + test
        labels, places = everything.labels.copy(), np.where(origins < len(train), TRAIN, TEST)
        for edit in edits:
            labels[edit.origin], places[edit.origin] = edit.label, edit.place
        train, test = (replace(everything, labels=labels)[places == place] for place in (TRAIN, TEST))
    return replace(dataset, train=train, test=test)


def _reframed(split: Split, framing: Framing) -> Split:
    images = [framing.frame(image) if image.any() else image for image in split.images]
    return replace(split, images=np.array(images)) if images else split
