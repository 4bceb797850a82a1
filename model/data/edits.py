"""The user's changes to a data set, which are kept apart from it and made in a copy."""

import os
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np

from model.base.arrays import Integers
from model.base.names import Name, in_order
from model.data.bundled import CREDITS
from model.data.database import TEST, TRAIN
from model.data.dataset import Dataset, held_out
from model.data.identity import Keys
from model.data.store import OWN, Edit, Field, Source, Store


@dataclass(frozen=True, eq=False)
class Original:
    """A set as it came, with the names under which edits to its images are filed."""

    dataset: Dataset
    source: Source
    keys: Keys  # by origin

    @classmethod
    def of(cls, dataset: Dataset, source: str) -> Self:
        if dataset.keys is not None:
            return cls(dataset, Source(os.path.realpath(source), int(dataset.keys.sum())), dataset.keys)
        # A bundled set never changes, so its images' numbers can name them.
        numbers = np.arange(len(dataset.train) + len(dataset.test))
        train = replace(dataset.train, origins=numbers[: len(dataset.train)])
        test = replace(dataset.test, origins=numbers[len(train) :])
        return cls(replace(dataset, train=train, test=test), Source(source), numbers)

    def edits_of(self, origins: Integers, field: Field, value: Name) -> list[Edit]:
        """The user's own digits, which may be among the images, have negative origins."""
        return [
            Edit(OWN, origin, field, value)
            if origin < 0
            else Edit(self.source, int(self.keys[origin]), field, value)
            for origin in origins.tolist()
        ]

    def stored_edits(self, store: Store) -> list[Edit]:
        if store.has_version_1_edits():
            for as_split in self._as_version_1_split():
                store.adopt(_version_1_name(as_split), partial(self._from_version_1, as_split))
        return store.edits(self.source)

    def edited(self, edits: Sequence[Edit]) -> tuple[Dataset, int]:
        """With how many of the images differ from the original."""
        if not edits:
            return self.dataset, 0
        train, test = self.dataset.train, self.dataset.test
        assert train.origins is not None and test.origins is not None
        given = (edit.value for edit in edits if edit.field == "label" and edit.value is not None)
        names = in_order([*train.names, *(test.names if test else ()), *given])
        labels = np.r_[train.labels_among(names), test.labels_among(names)]
        places = np.repeat([TRAIN, TEST], [len(train), len(test)])
        values = {"label": labels.copy(), "place": places.copy()}
        keys = self.keys[np.r_[train.origins, test.origins]]
        found = np.flatnonzero(np.isin(keys, [edit.key for edit in edits]))
        rows = dict(zip(keys[found].tolist(), found.tolist(), strict=True))
        for edit in edits:
            if edit.key in rows and edit.value is not None:
                values[edit.field][rows[edit.key]] = (
                    names.index(edit.value) if edit.field == "label" else edit.value
                )
        count = int(np.count_nonzero((values["label"] != labels) | (values["place"] != places)))
        # With only new labels, the images stay the very same arrays, and so keep their features.
        own_labels = np.split(values["label"], [len(train)])
        train, test = (
            replace(part, labels=own, names=names)
            for part, own in zip((train, test), own_labels, strict=True)
        )
        if (values["place"] == places).all():
            return replace(self.dataset, train=train, test=test), count
        everything = train + test
        train, test = (everything[values["place"] == place] for place in (TRAIN, TEST))
        return replace(self.dataset, train=train, test=test, may_overlap=True), count

    def _as_version_1_split(self) -> Iterator[Dataset]:
        """Version 1 numbered the images after splitting them, and let equal ones part.

        Where it missed a file's own split, it took the training images alone, or pooled both parts.
        """
        train, test = self.dataset.train, self.dataset.test
        if self.dataset.came_split:
            yield self.dataset
            pools = [] if self.dataset.keys is None else [train, train + test, test + train]
        else:
            pool = train + test
            assert pool.origins is not None
            pools = [pool[np.argsort(pool.origins)]]
        for pool in pools:
            is_test = held_out(pool.labels)
            yield replace(self.dataset, train=pool[~is_test], test=pool[is_test])

    def _from_version_1(self, as_split: Dataset, number: int, label: int, place: int) -> Iterator[Edit]:
        is_test = number >= len(as_split.train)
        row = number - len(as_split.train) * is_test
        image = (as_split.test if is_test else as_split.train)[row : row + 1]
        assert image.origins is not None
        if image and label != image.named[0]:
            yield from self.edits_of(image.origins, "label", label)
        if place != (TEST if is_test else TRAIN):
            yield from self.edits_of(image.origins, "place", place)


def _version_1_name(dataset: Dataset) -> str:
    sample = dataset.train[:: len(dataset.train) // 100 + 1]
    checksum = zlib.crc32(sample.images.tobytes() + dataset.train.labels.astype(np.uint8).tobytes())
    name = dataset.name if dataset.name in CREDITS else f"{checksum:08x}"
    return f"{name}-{len(dataset.train)}-{len(dataset.test)}"
