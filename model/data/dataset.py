"""Labelled 28×28 images, upright, with high values for ink."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from model.arrays import SIDE, Flags, Integers, Pixels
from model.errors import Message

TEST_EVERY = 5


@dataclass(frozen=True, eq=False)
class Split:
    images: Pixels
    labels: Integers
    origins: Integers | None = None  # a name for each image that survives selecting and joining

    @classmethod
    def empty(cls) -> Self:
        return cls(np.empty((0, SIDE, SIDE), np.uint8), np.empty(0, np.intp), np.empty(0, np.intp))

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, rows: slice | Flags | Integers) -> "Split":
        return Split(
            self.images[rows], self.labels[rows], None if self.origins is None else self.origins[rows]
        )

    def __add__(self, other: "Split") -> "Split":
        if not other or not self:
            return self or other
        origins = (
            None if self.origins is None or other.origins is None else np.r_[self.origins, other.origins]
        )
        return Split(np.concatenate([self.images, other.images]), np.r_[self.labels, other.labels], origins)

    @cached_property
    def classes(self) -> tuple[int, ...]:
        return tuple(np.flatnonzero(np.bincount(self.labels)).tolist())


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    train: Split
    test: Split
    usual_features: str = "pixels"
    came_split: bool = True
    notes: tuple[Message, ...] = ()  # what reading it changed, for the user to know

    @classmethod
    def split_from(cls, name: str, everything: Split) -> Self:
        """Hold out a seeded fifth of each digit, however the file interleaves the digits."""
        is_test = np.zeros(len(everything), bool)
        for digit in everything.classes:
            rows = np.flatnonzero(everything.labels == digit)
            is_test[np.random.RandomState(digit).permutation(rows)[: len(rows) // TEST_EVERY]] = True
        return cls(name, everything[~is_test], everything[is_test], came_split=False)

    @property
    def to_evaluate(self) -> Split:
        return self.test if self.came_split and self.test else self.train + self.test

    def only(self, digits: Collection[int]) -> Self:
        train, test = (split[np.isin(split.labels, list(digits))] for split in (self.train, self.test))
        return replace(self, train=train, test=test)

    def first(self, count: int) -> Self:
        return replace(self, train=self.train[:count])

    def balanced(self, count: int) -> Self:
        """`count` training images, with the digits taking turns so that even two images make two classes."""
        chosen = np.argsort(_turns(self.train.labels), kind="stable")[:count]
        return replace(self, train=self.train[np.sort(chosen)])


def _turns(labels: Integers) -> Integers:
    """For each image, how many of its digit come before it."""
    turns = np.empty(len(labels), np.intp)
    for digit in range(10):
        rows = np.flatnonzero(labels == digit)
        turns[rows] = np.arange(len(rows))
    return turns
