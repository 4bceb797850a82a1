"""A data set made ready to train on: its features, computed once for any number of runs."""

from dataclasses import dataclass
from typing import Self

from model.base.arrays import Floats
from model.base.names import Name
from model.base.progress import Report, silent
from model.data.dataset import Dataset, Split
from model.features import features_of
from model.vision.framing import Framing


@dataclass(frozen=True, eq=False)
class Problem:
    dataset: Dataset
    features: str
    classes: tuple[Name, ...]
    framing: Framing
    train: Floats
    test: Floats

    @classmethod
    def of(cls, dataset: Dataset, features: str, report: Report = silent) -> Self:
        train, test = (features_of(split.images, features, report) for split in (dataset.train, dataset.test))
        return cls(dataset, features, dataset.train.classes, Framing.of(dataset.train.images), train, test)

    @property
    def parts(self) -> tuple[tuple[Floats, Split], ...]:
        """The features and the images to train on, and those to test on."""
        return (self.train, self.dataset.train), (self.test, self.dataset.test)
