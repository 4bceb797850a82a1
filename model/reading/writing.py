"""Writing: the digits that were found in some ink, in their order, and what was left out."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from model.base.arrays import Floats, Pixels
from model.base.names import Name
from model.features import features_of
from model.features.kind import Kind
from model.reading.ready_made import ready_made_reader
from model.vision.boxes import Box
from model.vision.framing import Framing


class Digit(NamedTuple):
    glyph: Pixels
    box: Box  # in the picture's pixels
    darkness: float
    trust: float  # the chance that this ink is one whole digit, and the one that the reader takes it for
    is_sound: bool
    line: int = 0
    before: str = ""  # what stands between it and the last: a space or newline, a point, comma or minus
    label: Name | None = None  # what the user says it is


@dataclass(frozen=True, eq=False)
class Writing:
    """It does not depend on the model that will read it."""

    digits: tuple[Digit, ...] = ()
    left_out: tuple[Box, ...] = ()  # ink that looks like writing
    is_settled: bool = True  # False if cutting was skipped, and could change it
    _seen: dict[tuple[Framing, Kind], tuple[Pixels, Floats]] = field(default_factory=dict)

    def seen(self, framing: Framing, kind: Kind) -> tuple[Pixels, Floats]:
        """The digits' images and features, kept because a model in training reads them at every step."""
        if (framing, kind) not in self._seen:
            images = np.array([framing.frame(digit.glyph) for digit in self.digits])
            self._seen[framing, kind] = images, features_of(images, kind)
        return self._seen[framing, kind]

    def only(self, index: int) -> "Writing":
        return Writing((self.digits[index]._replace(before=""),))

    def labelled(self, index: int, label: Name) -> "Writing":
        digits = list(self.digits)
        digits[index] = digits[index]._replace(label=label)
        return replace(self, digits=tuple(digits))

    def without(self, index: int) -> "Writing":
        digits = list(self.digits)
        gone = digits.pop(index)
        starts_number = not index or gone.before[:1].isspace()
        if index < len(digits) and starts_number and digits[index].line == gone.line:
            digits[index] = digits[index]._replace(before=gone.before)
        elif digits and not index:
            digits[0] = digits[0]._replace(before=digits[0].before.lstrip())
        seen = {
            way: (np.delete(images, index, 0), np.delete(rows, index, 0))
            for way, (images, rows) in self._seen.items()
        }
        return replace(self, digits=tuple(digits), _seen=seen)

    def images(self) -> Pixels:
        """As they are kept in a data set."""
        reader = ready_made_reader()
        return self.seen(reader.framing, reader.kind)[0]
