"""Which images to train on: a source, narrowed, and joined by the user's own digits."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

import numpy as np

from model.base.errors import DigitlabError, Message
from model.base.names import Name
from model.data.bundled import CREDITS
from model.data.database import MINE
from model.data.dataset import Dataset, Split
from model.data.identity import is_among
from model.data.store import MY_DIGITS
from model.vision.framing import Framing

USES_OF_MINE = ("none", "add", "test")
LISTS = ("digits", "tested_writers", "other_writers")


@dataclass(frozen=True)
class Selection:
    source: str = "sample"  # a bundled set's name, "mine", "mine:" and an own set's id, or a path
    digits: tuple[Name, ...] = ()  # the classes to use; none means all
    size: int = 0  # of the training set; 0 means all
    mine: str = "none"
    transposed: bool | None = None  # for a file, where the user overruled how it was understood
    inverted: bool | None = None
    labels: str | None = None
    tested_writers: tuple[str, ...] = ()
    other_writers: tuple[str, ...] = ()  # who are left out

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        """From the names and values in a file."""
        selection = cls(**{**values, **{name: tuple(values.get(name, ())) for name in LISTS}})
        is_sound = (
            isinstance(selection.source, str)
            and "\0" not in selection.source
            and all(type(name) in (int, str) for name in selection.digits)
            and type(selection.size) is int
            and 0 <= selection.size < 2**31
            and all(type(name) is str for name in (*selection.tested_writers, *selection.other_writers))
            and isinstance(selection.labels, str | None)
            and selection.mine in USES_OF_MINE
        )
        if not is_sound:
            raise DigitlabError("Its choice of data makes no sense.")
        return selection

    def as_values(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value not in (None, ())}

    @property
    def is_file(self) -> bool:
        return self.source not in CREDITS and self.set_id is None

    @property
    def set_id(self) -> int | None:
        """In the store, if it is one of the user's own."""
        own = re.fullmatch(rf"{MINE}(?::([0-9]{{1,9}}))?", self.source)
        return int(own[1] or MY_DIGITS) if own else None

    @classmethod
    def of_set(cls, set_id: int) -> Self:
        return cls(MINE if set_id == MY_DIGITS else f"{MINE}:{set_id}")

    @property
    def whole(self) -> "Selection":
        return Selection(self.source, transposed=self.transposed, inverted=self.inverted, labels=self.labels)

    def apply(self, dataset: Dataset, mine: Dataset | None = None) -> Dataset:
        if dataset.writers:
            dataset = dataset.by_writers(self.tested_writers, self.other_writers)
        if self.digits:
            dataset = dataset.only(self.digits)
        if 0 < self.size < len(dataset.train):
            dataset = dataset.balanced(self.size)
        if mine is None or self.mine == "none" or self.set_id is not None:
            return dataset
        mine = mine.only(self.digits) if self.digits else mine
        # One that the set holds already would be counted twice, or be trained on and then tested.
        held = dataset.train.images if self.mine == "test" else (dataset.train + dataset.test).images
        new = [split[~is_among(split.images, held)] for split in (mine.train, mine.test)]
        if repeats := len(mine.train) + len(mine.test) - sum(map(len, new)):
            note = Message(
                "{count:,} of My digits are in this set already, and were left out.", count=repeats
            )
            dataset = replace(dataset, notes=(*dataset.notes, note))
        train, test = (_reframed(split, Framing.of(dataset.train.images)) for split in new)
        if self.mine == "test":
            return replace(dataset, test=train + test)
        return replace(dataset, train=dataset.train + train, test=dataset.test + test, may_overlap=True)


def _reframed(split: Split, framing: Framing) -> Split:
    images = [framing.frame(image) if image.any() else image for image in split.images]
    return replace(split, images=np.array(images)) if images else split
