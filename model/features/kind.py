"""What every kind of features can do."""

from typing import NamedTuple, Self

from model.base.arrays import Floats, Pixels
from model.base.errors import Message

Scaling = tuple[tuple[float, ...], ...]  # each feature's mean, and then each one's standard deviation


class Mark(NamedTuple):
    """How to draw one of the features at a grid point: a line in a cell of side 1, centred on 0."""

    line: tuple[tuple[float, float], ...]
    angle: float  # in degrees, by which the line is turned


class WeightPicture(NamedTuple):
    """Either a value for each cell, or for each cell a value for each of `marks`."""

    values: Floats  # rows × columns, or rows × columns × marks
    marks: tuple[Mark, ...] = ()


class Kind:
    title: Message
    block: int  # how many images are best measured at once, for the work to stay in the cache
    options: tuple[str, ...] = ()  # the settings that shape it
    scaling: Scaling = ()  # what it has learnt from the training images
    pixel_scale: float | None = None  # where the features are just the pixels: what they are divided by
    layers: tuple[Message, ...] = ()  # the names of the pictures that show its weights

    @property
    def width(self) -> int:
        """How many numbers an image becomes."""
        raise NotImplementedError

    @property
    def steady_rate(self) -> float:
        """At which descent under the `mean` rule falls at every step."""
        raise NotImplementedError

    def measure(self, images: Pixels, out: Floats) -> None:
        """Fill a row of `out` for each image."""
        raise NotImplementedError

    def picture(self, weights: Floats, layer: int) -> WeightPicture:
        """Of one class's weights."""
        raise NotImplementedError

    def evidence(self, image: Pixels, weights: Floats) -> tuple[Pixels, Floats]:
        """The image as the features saw it, and each feature times its weight.

        Those amounts are shared among that image's pixels, unless the features have `terms`.
        """
        raise NotImplementedError

    def shaped(self, **options: object) -> Self:
        return self

    def fitted(self, images: Pixels) -> Self:
        """With its `scaling`, if it wants one and has none."""
        return self

    @property
    def terms(self) -> tuple[str, ...]:
        """Each feature's symbol, if they are few enough to be written out."""
        return ()

    @property
    def axes(self) -> tuple[Message, ...]:
        """The names of its first one or two features, if all the others follow from those."""
        return ()

    def at(self, places: Floats) -> Floats:
        """The features of an image at each of these places along `axes`."""
        raise NotImplementedError
