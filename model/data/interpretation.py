"""From a file's numbers to upright 28×28 images of bright ink, and a record of what that took."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from model.base.arrays import SIDE, Pixels
from model.base.errors import DigitlabError, Message
from model.base.files import file_error
from model.base.names import MOST_CLASSES, Name, as_array, in_order
from model.base.progress import Report
from model.data.dataset import Dataset, Split, encoded, overlap_note
from model.data.formats.raw import Raw, check_size
from model.data.identity import Keys, digests, turns
from model.data.levels import as_bytes, is_dark_on_light
from model.vision.framing import Framing, shrunk

SAMPLE = 200
TRANSPOSED = Message("The images were stored transposed, and have been turned upright.")
INVERTED = Message("The images were dark on light, and have been inverted.")


class Part(NamedTuple):
    images: Pixels  # as the file has them, but for size and range
    labels: np.ndarray | None  # names
    keys: Keys


@dataclass(frozen=True, eq=False)
class Interpretation:
    """`transposed` and `inverted` are judged from the images, and may be overruled."""

    name: str
    parts: tuple[Part, ...]
    side: int
    transposed: bool = False
    inverted: bool = False
    is_tight: bool = False
    is_ready: bool = False  # known to be upright, with high values for ink

    @classmethod
    def of(cls, name: str, raws: list[Raw], report: Report) -> Self:
        squares = [_squares(raw.images) for raw in raws]
        if not sum(map(len, squares)):
            raise DigitlabError("It holds no images.")
        stacks = [as_bytes(images, raw.is_ready, report) for images, raw in zip(squares, raws, strict=True)]
        parts = tuple(
            Part(images, _labels(raw.labels, len(images)), digests(images) if raw.keys is None else raw.keys)
            for images, raw in zip(stacks, raws, strict=True)
        )
        found = cls(name, parts, squares[0].shape[1], is_ready=raws[0].is_ready)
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

    @property
    def count(self) -> int:
        return sum(len(part.images) for part in self.parts)

    @property
    def is_labelled(self) -> bool:
        return self.parts[0].labels is not None

    @property
    def classes(self) -> tuple[Name, ...]:
        return in_order(name for _, labels, _ in self.parts if labels is not None for name in labels.tolist())

    @property
    def notes(self) -> tuple[Message, ...]:
        resized = Message("The images were {side}×{side}, and have been resized to 28×28.", side=self.side)
        overlap = int(np.isin(self.parts[1].keys, self.parts[0].keys).sum()) if len(self.parts) == 2 else 0
        notes = (
            (resized, self.side != SIDE),
            (TRANSPOSED, self.transposed),
            (INVERTED, self.inverted),
            (overlap_note(overlap), overlap > 0),
        )
        return tuple(note for note, applies in notes if applies)

    def sample(self, count: int = SAMPLE) -> tuple[Pixels, np.ndarray | None]:
        images, labels, _ = max(self.parts, key=lambda part: len(part.images))
        rows = np.linspace(0, len(images) - 1, min(count, len(images)), dtype=int)
        return self._corrected(images[rows]), None if labels is None else labels[rows]

    def images(self) -> Pixels:
        """All of them, in the file's order."""
        return np.concatenate([self._corrected(part.images) for part in self.parts])

    def dataset(self) -> Dataset:
        splits: list[Split] = []
        for images, labels, _ in self.parts:
            if labels is None:
                raise file_error(
                    self.name,
                    Message("It has no labels, so it can be classified but not trained or tested on."),
                )
            splits.append(
                Split.of(self._corrected(images), labels, np.arange(len(labels)) + sum(map(len, splits)))
            )
        dataset = (
            Dataset(self.name, splits[0], splits[1])
            if len(splits) == 2
            else Dataset.split_from(self.name, splits[0])
        )
        keys = np.concatenate([part.keys for part in self.parts])
        keys += turns(keys)  # so that equal images can be edited apart
        return replace(dataset, notes=self.notes, keys=keys)

    def _corrected(self, images: Pixels) -> Pixels:
        images = np.ascontiguousarray(images.transpose(0, 2, 1)) if self.transposed else images
        images = 255 - images if self.inverted else images
        return _with_margin(images) if self.is_tight else images


def _squares(values: np.ndarray) -> np.ndarray:
    if values.dtype.kind not in "biuf" or values.ndim < 2:
        raise DigitlabError("Its images are not a table or stack of numbers.")
    shape = [extent for extent in values.shape[1:] if extent != 1]
    if len(shape) == 3 and shape[2] == 3:
        return _squares(values.max(-1))
    side = math.isqrt(math.prod(shape))
    if side < 4 or shape not in ([side * side], [side, side]):
        raise DigitlabError(
            "Its images have {shape} values, which is not a square.", shape="×".join(map(str, shape or [1]))
        )
    check_size(len(values), 0)
    return values.reshape(len(values), side, side)


def _labels(labels: np.ndarray | None, image_count: int) -> np.ndarray | None:
    if labels is None:
        return None
    is_one_hot = labels.ndim == 2 and len(labels) == image_count and 2 <= labels.shape[1] <= MOST_CLASSES
    if is_one_hot and labels.dtype.kind in "biuf" and ((labels != 0).sum(1) == 1).all():
        labels = labels.argmax(1)
    if labels.size != image_count:
        raise DigitlabError(
            "It has {images:,} images but {labels:,} labels.", images=image_count, labels=labels.size
        )
    indices, names = encoded(labels.ravel())
    named: np.ndarray = as_array(names)[indices]
    return named


def _with_margin(images: Pixels) -> Pixels:
    inner = int(Framing().size)
    margin = (SIDE - inner) // 2
    result = np.zeros_like(images)
    for image, target in zip(images, result[:, margin:-margin, margin:-margin], strict=True):
        target[:] = shrunk(image, inner, inner)
    return result
