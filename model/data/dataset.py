"""Labelled 28×28 images, upright, with high values for ink."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from model.base.arrays import SIDE, Flags, Integers, Pixels
from model.base.errors import Message
from model.base.names import MOST_CLASSES, Name, as_array, check_count, in_order, name_of, places
from model.data.identity import Keys, digests, is_among, turns
from model.features import PLAIN
from model.features.measures import best_pair

TEST_EVERY = 5
NUMBERS = tuple(
    range(MOST_CLASSES)
)  # the names of a set of small whole numbers, so that each is its own index


@dataclass(frozen=True, eq=False)
class Split:
    images: Pixels
    labels: Integers  # indices into `names`
    origins: Integers | None = None  # each image's number in its source, which survives selecting and joining
    names: tuple[Name, ...] = NUMBERS  # in order; there need not be an image of each

    @classmethod
    def of(cls, images: Pixels, named: ArrayLike, origins: Integers | None = None) -> Self:
        """From the name of each image's class."""
        labels, names = encoded(named)
        return cls(images, labels, origins, names)

    @classmethod
    def empty(cls) -> Self:
        return cls(np.empty((0, SIDE, SIDE), np.uint8), np.empty(0, np.intp), np.empty(0, np.intp))

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, rows: slice | Flags | Integers) -> "Split":
        origins = None if self.origins is None else self.origins[rows]
        return Split(self.images[rows], self.labels[rows], origins, self.names)

    def __add__(self, other: "Split") -> "Split":
        if not other or not self:
            return self or other
        origins = (
            None if self.origins is None or other.origins is None else np.r_[self.origins, other.origins]
        )
        images = np.concatenate([self.images, other.images])
        if self.names == other.names:
            return Split(images, np.r_[self.labels, other.labels], origins, self.names)
        return Split.of(images, np.concatenate([self.named, other.named]), origins)

    @cached_property
    def named(self) -> np.ndarray:
        """The name of each image's class."""
        names: np.ndarray = as_array(self.names)[self.labels]
        return names

    @cached_property
    def classes(self) -> tuple[Name, ...]:
        """Those that it has images of."""
        return tuple(self.names[label] for label in np.flatnonzero(np.bincount(self.labels)).tolist())

    def labels_among(self, classes: Sequence[Name]) -> Integers:
        """As indices into `classes`, and −1 for an image of any other class."""
        labels: Integers = places(self.names, classes)[self.labels]
        return labels

    def of_classes(self, classes: Sequence[Name]) -> "Split":
        return self[self.labels_among(classes) >= 0]


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    train: Split
    test: Split
    usual_features: str = PLAIN
    is_example: bool = False  # OpenCV's, which comes with settings of its own
    came_split: bool = True
    notes: tuple[Message, ...] = ()  # what reading it changed, for the user to know
    may_overlap: bool = True  # False where it is known that no image is on both sides
    keys: Keys | None = None  # for a file, by origin: a name for each image that survives changes to the file
    writers: Mapping[int, str] = field(default_factory=dict)  # for the user's own sets, by origin

    @classmethod
    def split_from(cls, name: str, everything: Split) -> Self:
        is_test = kept_back(everything)
        return cls(name, everything[~is_test], everything[is_test], came_split=False, may_overlap=False)

    @cached_property
    def overlap(self) -> int:
        """How many of the test images are training images too."""
        if not self.may_overlap:
            return 0
        return int(is_among(self.test.images, self.train.images).sum())

    @cached_property
    def best_measures(self) -> tuple[str, ...]:
        return best_pair(self.train.images, self.train.labels)

    @property
    def to_evaluate(self) -> Split:
        return self.test if self.came_split and self.test else self.train + self.test

    def only(self, classes: Sequence[Name]) -> Self:
        return replace(self, train=self.train.of_classes(classes), test=self.test.of_classes(classes))

    def by_writers(self, tested: Sequence[str], left_out: Sequence[str]) -> Self:
        """If any are tested, then the test images are theirs, and all the others' are for training."""

        def by(split: Split, names: Sequence[str]) -> Flags:
            origins = [] if split.origins is None else split.origins.tolist()
            return np.array([self.writers.get(origin) in names for origin in origins], bool)

        train, test = (split[~by(split, left_out)] for split in (self.train, self.test))
        is_tested = by(everything := train + test, tested)
        if is_tested.any():
            train, test = everything[~is_tested], everything[is_tested]
        return replace(self, train=train, test=test)

    def first(self, count: int) -> Self:
        return replace(self, train=self.train[:count])

    def balanced(self, count: int) -> Self:
        """`count` training images, with the classes taking turns so that even two images make two of them."""
        return replace(self, train=self.train[in_turns(self.train.labels, count)])


def encoded(named: ArrayLike) -> tuple[Integers, tuple[Name, ...]]:
    """Labels as indices, and the names that they index."""
    values = np.asarray(named)
    spellings, which = np.unique(
        values.astype(str) if values.dtype == object else values, return_inverse=True
    )
    found = [name_of(spelling) for spelling in spellings.tolist()]
    check_count(len(set(found)))
    names = NUMBERS if set(found) <= set(NUMBERS) else in_order(found)
    return places(found, names)[which], names


def overlap_note(count: int) -> Message:
    return Message(
        "{count:,} of the test images are also training images, which flatters the test.", count=count
    )


def in_turns(labels: Integers, count: int) -> Integers:
    return np.sort(np.argsort(turns(labels), kind="stable")[:count])


def kept_back(images: Split) -> Flags:
    """A fifth. Equal images stay on one side, or a check on them would reward learning them by heart."""
    _, firsts, groups = np.unique(digests(images.images), return_index=True, return_inverse=True)
    distinct, is_kept = np.sort(firsts), np.zeros(len(images), bool)
    is_kept[distinct] = held_out(images.labels[distinct])
    of_each: Flags = is_kept[firsts[groups]]
    return of_each


def held_out(labels: Integers) -> Flags:
    """A seeded fifth of each class, however the file interleaves the classes."""
    is_test = np.zeros(len(labels), bool)
    for label in np.unique(labels).tolist():
        rows = np.flatnonzero(labels == label)
        is_test[np.random.RandomState(label).permutation(rows)[: len(rows) // TEST_EVERY]] = True
    return is_test
