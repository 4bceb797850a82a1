"""A data set made ready to train on: its features, computed once for any number of runs."""

from dataclasses import dataclass, replace
from typing import Self

from model.base.arrays import Flags, Floats, Integers
from model.base.names import Name
from model.base.progress import Report, silent
from model.data.dataset import Dataset, Split
from model.features import features_of, kind_of
from model.features.kind import Kind
from model.vision.framing import Framing


@dataclass(frozen=True, eq=False)
class Problem:
    dataset: Dataset
    asked: Kind
    kind: Kind  # the same, fitted to the training images
    classes: tuple[Name, ...]
    framing: Framing
    train: Floats
    test: Floats

    @classmethod
    def of(
        cls, dataset: Dataset, features: Kind | str, report: Report = silent, like: "Problem | None" = None
    ) -> Self:
        """Where its images are those of `like`, it shares their features."""
        asked, images = kind_of(features), dataset.train.images
        kind = asked.fitted(images)
        known = {id(split.images): rows for rows, split in like.parts} if like and like.kind == kind else {}
        train, test = (
            known[id(split.images)] if id(split.images) in known else features_of(split.images, kind, report)
            for split in (dataset.train, dataset.test)
        )
        framing = like.framing if like and like.dataset.train.images is images else Framing.of(images)
        return cls(dataset, asked, kind, dataset.train.classes, framing, train, test)

    def part(self, rows: Flags | Integers) -> Self:
        """With only these of the training images."""
        return replace(
            self, dataset=replace(self.dataset, train=self.dataset.train[rows]), train=self.train[rows]
        )

    @property
    def parts(self) -> tuple[tuple[Floats, Split], ...]:
        """The features and the images to train on, and those to test on."""
        return (self.train, self.dataset.train), (self.test, self.dataset.test)
