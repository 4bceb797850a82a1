"""Which images to train on: a source, narrowed, and joined by the user's own digits."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

import numpy as np

from model.base.errors import DigitlabError, Message
from model.base.names import Name
from model.data.bundled import CREDITS
from model.data.dataset import Dataset, Split
from model.data.identity import is_among
from model.data.store import MINE
from model.vision.framing import Framing

USES_OF_MINE = ("none", "add", "test")


@dataclass(frozen=True)
class Selection:
    source: str = "sample"  # a bundled set's name, "mine", or a path
    digits: tuple[Name, ...] = ()  # the classes to use; none means all
    size: int = 0  # of the training set; 0 means all
    mine: str = "none"
    transposed: bool | None = None  # for a file, where the user overruled how it was understood
    inverted: bool | None = None
    labels: str | None = None

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        """From the names and values in a file."""
        selection = cls(**{**values, "digits": tuple(values.get("digits", ()))})
        is_sound = (
            isinstance(selection.source, str)
            and "\0" not in selection.source
            and all(type(name) in (int, str) for name in selection.digits)
            and type(selection.size) is int
            and 0 <= selection.size < 2**31
            and isinstance(selection.labels, str | None)
            and selection.mine in USES_OF_MINE
        )
        if not is_sound:
            raise DigitlabError("Its choice of data makes no sense.")
        return selection

    def as_values(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value is not None}

    @property
    def is_file(self) -> bool:
        return self.source not in (*CREDITS, MINE)

    @property
    def whole(self) -> "Selection":
        return Selection(self.source, transposed=self.transposed, inverted=self.inverted, labels=self.labels)

    def apply(self, dataset: Dataset, mine: Dataset | None = None) -> Dataset:
        if self.digits:
            dataset = dataset.only(self.digits)
        if 0 < self.size < len(dataset.train):
            dataset = dataset.balanced(self.size)
        if mine is None or self.mine == "none" or self.source == MINE:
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
