"""Labelled 28×28 images, upright, with high values for ink."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from model.base.arrays import SIDE, Flags, Integers, Pixels
from model.base.errors import Message
from model.data.identity import Keys, digests, is_among

TEST_EVERY = 5


@dataclass(frozen=True, eq=False)
class Split:
    images: Pixels
    labels: Integers
    origins: Integers | None = None  # each image's number in its source, which survives selecting and joining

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
    keys: Keys | None = None  # for a file, by origin: a name for each image that survives changes to the file

    @classmethod
    def split_from(cls, name: str, everything: Split) -> Self:
        """Equal images stay on one side, or the test would reward learning them by heart."""
        _, firsts, groups = np.unique(digests(everything.images), return_index=True, return_inverse=True)
        distinct = np.sort(firsts)
        is_test = np.zeros(len(everything), bool)
        is_test[distinct] = held_out(everything.labels[distinct])
        is_test = is_test[firsts[groups]]
        return cls(name, everything[~is_test], everything[is_test], came_split=False)

    @cached_property
    def overlap(self) -> int:
        """How many of the test images are training images too."""
        return int(is_among(self.test.images, self.train.images).sum())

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


def overlap_note(count: int) -> Message:
    return Message(
        "{count:,} of the test images are also training images, which flatters the test.", count=count
    )


def held_out(labels: Integers) -> Flags:
    """A seeded fifth of each digit, however the file interleaves the digits."""
    is_test = np.zeros(len(labels), bool)
    for digit in np.unique(labels).tolist():
        rows = np.flatnonzero(labels == digit)
        is_test[np.random.RandomState(digit).permutation(rows)[: len(rows) // TEST_EVERY]] = True
    return is_test


def _turns(labels: Integers) -> Integers:
    """For each image, how many of its digit come before it."""
    turns = np.empty(len(labels), np.intp)
    for digit in range(10):
        rows = np.flatnonzero(labels == digit)
        turns[rows] = np.arange(len(rows))
    return turns
