"""From a file's numbers to upright 28×28 images of bright ink, and a record of what that took."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import reduce
from operator import add
from typing import NamedTuple, Self

import numpy as np

from model.base.arrays import SIDE, Integers, Pixels
from model.base.errors import DigitlabError, Message
from model.base.files import file_error
from model.base.names import Name, as_array, check_count, in_order
from model.base.progress import Report
from model.data.dataset import Dataset, Split, encoded, overlap_note
from model.data.formats.naming import Role
from model.data.formats.raw import Contents, Labelling, Raw, check_size, listed
from model.data.identity import Keys, digests, turns
from model.data.levels import as_bytes, is_dark_on_light
from model.vision.framing import Framing, shrunk

SAMPLE = 200
USUAL_CLASS = 10  # images; among classes as large, one of a single image is likelier a slip
TRANSPOSED = Message("The images were stored transposed, and have been turned upright.")
INVERTED = Message("The images were dark on light, and have been inverted.")


class Part(NamedTuple):
    images: Pixels  # as the file has them, but for size and range
    labels: np.ndarray | None  # names
    role: Role
    keys: Keys
    files: np.ndarray | None
    order: Integers | None


@dataclass(frozen=True, eq=False)
class Interpretation:
    """`transposed` and `inverted` are judged from the images, and may be overruled."""

    name: str
    parts: tuple[Part, ...]
    side: int
    labelling: Labelling
    left_out: tuple[Message, ...]
    is_ready: bool  # known to be upright, with high values for ink
    transposed: bool = False
    inverted: bool = False
    is_tight: bool = False

    @classmethod
    def of(cls, name: str, contents: Contents, report: Report) -> Self:
        if not (count := sum(len(raw.images) for raw in contents.parts)):
            raise DigitlabError("It holds no images.")
        check_size(count, 0)
        parts = tuple(_part(raw, contents.is_ready, report) for raw in contents.parts)
        side = contents.parts[0].images.shape[1]
        found = cls(
            name, _with_final_roles(parts), side, contents.labelling, contents.notes, contents.is_ready
        )
        check_count(len(found.classes))
        if found.is_ready:
            return found
        found = replace(found, inverted=is_dark_on_light(found.sample()[0]))
        # Sets such as USPS leave no margin round their digits.
        is_tight = found.side != SIDE and Framing.of(found.sample()[0]).size > 0.9 * SIDE
        return replace(found, is_tight=is_tight)

    def overruled(self, transposed: bool | None, inverted: bool | None) -> Self:
        return replace(
            self,
            transposed=self.transposed if transposed is None else transposed,
            inverted=self.inverted if inverted is None else inverted,
        )

    def confirmed(self) -> Self:
        """The user has seen the labels, and takes them."""
        return replace(self, labelling=self.labelling._replace(is_open=False))

    def count(self, role: Role | None = None) -> int:
        return sum(len(part.images) for part in self.parts if role in (None, part.role))

    @property
    def is_labelled(self) -> bool:
        return any(part.labels is not None for part in self.parts)

    @property
    def classes(self) -> tuple[Name, ...]:
        return in_order(self._class_sizes())

    @property
    def notes(self) -> tuple[Message, ...]:
        resized = Message("The images were {side}×{side}, and have been resized to 28×28.", side=self.side)
        notes = (resized, self.side != SIDE), (TRANSPOSED, self.transposed), (INVERTED, self.inverted)
        return *self.left_out, *(note for note, applies in notes if applies)

    @property
    def notes_for_training(self) -> tuple[Message, ...]:
        notes, sizes = list(self.notes), self._class_sizes()
        for part in self.parts if self.is_labelled else ():
            if part.role == "spare" and part.labels is None:
                notes.append(Message("Images not used, having no labels: {count:,}.", count=len(part.images)))
            elif part.role == "spare":
                notes.append(Message("Validation images not used: {count:,}.", count=len(part.images)))
        lone = [str(name) for name, size in sizes.items() if size == 1]
        if lone and np.median(list(sizes.values())) >= USUAL_CLASS:
            notes.append(Message("Classes with only one image: {names}.", names=listed(lone)))
        if overlap := int(np.isin(self._keys("test"), self._keys("train")).sum()):
            notes.append(overlap_note(overlap))
        return tuple(notes)

    def sample(self, count: int = SAMPLE) -> tuple[Pixels, np.ndarray | None]:
        """Evenly from the training images."""
        parts = [part for part in self.parts if part.role == "train"] or self.parts
        rows = np.linspace(
            0, (total := sum(len(part.images) for part in parts)) - 1, min(count, total), dtype=int
        )
        images, labels = [], []
        for part in parts:
            own, rows = rows[rows < len(part.images)], rows[rows >= len(part.images)] - len(part.images)
            images.append(part.images[own])
            labels += [] if part.labels is None else [part.labels[own]]
        return self._corrected(np.concatenate(images)), np.concatenate(labels) if labels else None

    def images(self) -> Pixels:
        """All of them, in the file's order, or for pictures in the natural order of their names."""
        if self.labelling.moves_pixels:
            self._check_labelling()
        return self._in_order([self._corrected(part.images) for part in self.parts])

    def files(self) -> list[str] | None:
        """The name of each of `images`, if they are pictures."""
        names = [part.files for part in self.parts if part.files is not None]
        return self._in_order(names).tolist() if names else None

    def dataset(self) -> Dataset:
        self._check_labelling()
        if not self.is_labelled:
            hint = Message("It has no labels, so it can be classified but not trained or tested on.")
            raise file_error(self.name, hint)
        train, test = self._split("train", 0), self._split("test", self.count("train"))
        is_split = any(part.role == "test" for part in self.parts)
        dataset = Dataset(self.name, train, test) if is_split else Dataset.split_from(self.name, train)
        keys = np.r_[self._keys("train"), self._keys("test")]
        keys += turns(keys)  # so that equal images can be edited apart
        return replace(dataset, notes=self.notes_for_training, keys=keys)

    def _check_labelling(self) -> None:
        if self.labelling.is_open:
            question = Message(
                "The labels could be any of: {names}. Choose in the preview, or with --labels NAME.",
                names=listed(self.labelling.choices),
            )
            raise file_error(self.name, question)

    def _split(self, role: Role, first: int) -> Split:
        parts = (part for part in self.parts if part.role == role)
        splits = [
            Split.of(self._corrected(part.images), part.labels) for part in parts if part.labels is not None
        ]
        joined = reduce(add, splits, Split.empty())
        return replace(joined, origins=first + np.arange(len(joined)))

    def _keys(self, role: Role) -> Keys:
        return np.concatenate(
            [np.empty(0, np.int64), *(part.keys for part in self.parts if part.role == role)]
        )

    def _class_sizes(self) -> Counter[Name]:
        sizes = (Counter(part.labels.tolist()) for part in self.parts if part.labels is not None)
        return sum(sizes, Counter[Name]())

    def _in_order(self, arrays: list[np.ndarray]) -> np.ndarray:
        orders, joined = [part.order for part in self.parts if part.order is not None], np.concatenate(arrays)
        return joined[np.argsort(np.concatenate(orders))] if len(orders) == len(self.parts) else joined

    def _corrected(self, images: Pixels) -> Pixels:
        images = np.ascontiguousarray(images.transpose(0, 2, 1)) if self.transposed else images
        images = 255 - images if self.inverted else images
        return _with_margin(images) if self.is_tight else images


def _part(raw: Raw, is_ready: bool, report: Report) -> Part:
    images, labels = as_bytes(raw.images, is_ready, raw.place, report), None
    if raw.labels is not None:
        if len(raw.labels) != len(images):
            raise DigitlabError(
                "It has {images:,} images but {labels:,} labels.", images=len(images), labels=len(raw.labels)
            )
        indices, names = encoded(raw.labels)
        labels = as_array(names)[indices]
    return Part(
        images, labels, raw.role, digests(images) if raw.keys is None else raw.keys, raw.files, raw.order
    )


def _with_final_roles(parts: tuple[Part, ...]) -> tuple[Part, ...]:
    """Validation images are the test images where there are no others, and a lone part is no split."""
    roles = [
        role
        for role in ("train", "test", "validation")
        if any(part.role == role and part.labels is not None for part in parts)
    ]
    final: dict[str, Role] = dict(zip(roles, ("train", "test"), strict=False))
    return tuple(
        part._replace(role="spare" if part.labels is None else final.get(part.role, "spare"))
        for part in parts
    )


def _with_margin(images: Pixels) -> Pixels:
    inner = int(Framing().size)
    margin = (SIDE - inner) // 2
    result = np.zeros_like(images)
    for image, target in zip(images, result[:, margin:-margin, margin:-margin], strict=True):
        target[:] = shrunk(image, inner, inner)
    return result
