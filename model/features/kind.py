"""What every kind of features can do."""

from typing import NamedTuple, Protocol

from model.base.arrays import Floats, Pixels
from model.base.errors import Message


class Mark(NamedTuple):
    """How to draw one of the features at a grid point: a line in a cell of side 1, centred on 0."""

    line: tuple[tuple[float, float], ...]
    angle: float  # in degrees, by which the line is turned


class WeightPicture(NamedTuple):
    """Either a value for each cell, or for each cell a value for each of `marks`."""

    values: Floats  # rows × columns, or rows × columns × marks
    marks: tuple[Mark, ...] = ()


class Kind(Protocol):
    title: Message
    width: int  # how many numbers an image becomes
    block: int  # how many images are best measured at once, for the work to stay in the cache
    steady_rate: float  # at which descent under the `mean` rule falls at every step
    pixel_scale: float | None  # where the features are just the pixels: what they are divided by
    layers: tuple[Message, ...]  # the names of the pictures that show its weights

    def measure(self, images: Pixels, out: Floats) -> None:
        """Fill a row of `out` for each image."""

    def picture(self, weights: Floats, layer: int) -> WeightPicture:
        """Of one class's weights."""

    def evidence(self, image: Pixels, weights: Floats) -> tuple[Pixels, Floats]:
        """The image as the features saw it, and each feature times its weight, shared among those pixels."""
