"""One or two plain numbers for each image, so that the images are points in a plane.

A degree above 1 adds their powers and products. The model is still linear in those, but its boundary bends.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, product
from typing import Any, Self

import numpy as np

from model.base.arrays import SIDE, Floats, Integers, Pixels, as_floats
from model.base.errors import DigitlabError, Message
from model.base.threads import blocks
from model.features.kind import Kind, Scaling, WeightPicture

TITLES = {
    "ink": Message("Ink"),
    "width": Message("Width"),
    "symmetry": Message("Symmetry"),
    "top": Message("Ink in the top"),
    "left": Message("Ink on the left"),
    "centre": Message("Ink in the centre"),
}
LARGE = {"ink": 150, "width": 6}  # about the most that each is for a digit; the others are shares of 1
USUAL = ("ink", "width")
HIGHEST_DEGREE = 6
CENTRE = slice(10, 18)  # the middle 8 × 8 pixels, which fit inside a 0
ENOUGH = 2000  # images by which to choose measures
POWERS = ("", "", "²", "³", "⁴", "⁵", "⁶")


def measure_all(images: Pixels) -> dict[str, Floats]:
    """Ink is in whole pixels' worth, and width is the ink's standard deviation across, in pixels."""
    by_column, across = images.sum(1, np.uint16).astype(float), np.arange(SIDE)
    total = np.maximum(by_column.sum(1), 1)

    def share(part: np.ndarray) -> Floats:
        return as_floats(part.sum((1, 2), np.uint32) / total)

    return {
        "ink": by_column.sum(1) / 255,
        "width": np.sqrt(np.maximum(by_column @ across**2 / total - (by_column @ across / total) ** 2, 0)),
        "symmetry": share(np.minimum(images, images[:, :, ::-1])),  # the ink that its mirror image also has
        "top": share(images[:, : SIDE // 2]),
        "left": share(images[:, :, : SIDE // 2]),
        "centre": share(images[:, CENTRE, CENTRE]),
    }


@dataclass(frozen=True)
class Measures(Kind):
    measures: tuple[str, ...] = USUAL
    degree: int = 1
    scaled: bool = True
    scaling: Scaling = ()

    title = Message("Measures")
    block = 2000
    options = ("measures", "degree", "scaled")

    def __post_init__(self) -> None:
        known = [name for name in TITLES if name in self.measures]
        if not 1 <= len(known) == len(self.measures) <= 2:
            raise DigitlabError("measures must be one or two of {choices}.", choices=", ".join(TITLES))

    @cached_property
    def _exponents(self) -> Integers:
        """Term × measure, by rising degree."""
        every = product(range(self.degree, -1, -1), repeat=len(self.measures))
        return np.array(sorted((each for each in every if 1 <= sum(each) <= self.degree), key=sum))

    @property
    def width(self) -> int:
        return len(self._exponents)

    @property
    def steady_rate(self) -> float:
        """The cost curves by no more than half the features' mean square."""
        large = np.array([1.0 if self.scaled else LARGE.get(name, 1.0) for name in self.measures])
        return float(min(1, 2 / ((large**self._exponents).prod(1) ** 2).sum()))

    @property
    def terms(self) -> tuple[str, ...]:
        symbols = ("x₁", "x₂") if len(self.measures) == 2 else ("x",)
        return tuple(
            "".join(symbol + POWERS[power] for symbol, power in zip(symbols, powers, strict=True) if power)
            for powers in self._exponents.tolist()
        )

    @property
    def axes(self) -> tuple[Message, ...]:
        titles = (TITLES[name] for name in self.measures)
        return tuple(
            Message("{measure}, scaled", measure=title) if self.scaled else title for title in titles
        )

    def shaped(self, **options: Any) -> Self:
        return replace(self, **options)

    def fitted(self, images: Pixels) -> Self:
        """Every feature gets a mean of 0 and a standard deviation of 1. Powers are of the scaled measures."""
        if self.scaling or not self.scaled or not len(images):
            return self
        values = np.vstack([self._values(images[rows]) for rows in blocks(len(images), self.block)])
        mean, deviation = _moments(values)
        powers = self._powers((values - mean) / deviation)[:, len(mean) :]
        scaling = np.hstack([(mean, deviation), _moments(powers)])
        return replace(self, scaling=tuple(map(tuple, scaling.tolist())))

    def measure(self, images: Pixels, out: Floats) -> None:
        mean, deviation = self._mean_and_deviation[:, : len(self.measures)]
        out[:] = self.at((self._values(images) - mean) / deviation)

    def at(self, places: Floats) -> Floats:
        count, features = len(self.measures), self._powers(places)
        mean, deviation = self._mean_and_deviation[:, count:]
        features[:, count:] = (features[:, count:] - mean) / deviation
        return features

    def picture(self, weights: Floats, layer: int) -> WeightPicture:
        return WeightPicture(weights[None])

    def evidence(self, image: Pixels, weights: Floats) -> tuple[Pixels, Floats]:
        self.measure(image[None], features := np.empty((1, self.width), np.float32))
        return image, weights * features

    @cached_property
    def _mean_and_deviation(self) -> Floats:
        return np.array(self.scaling or [[0.0] * self.width, [1.0] * self.width])

    def _values(self, images: Pixels) -> Floats:
        values = measure_all(images)
        return np.column_stack([values[name] for name in self.measures]).astype(float)

    def _powers(self, places: Floats) -> Floats:
        by_measure = (
            np.vander(column, self.degree + 1, increasing=True)[:, exponents]
            for column, exponents in zip(places.T, self._exponents.T, strict=True)
        )
        powers: Floats = np.prod(list(by_measure), axis=0)
        return powers


def best_pair(images: Pixels, labels: Integers) -> tuple[str, ...]:
    """The two measures in which the fewest images lie nearer to another class than to their own."""
    every = len(images) // ENOUGH + 1
    classes, labels = np.unique(labels[::every], return_inverse=True)
    if len(classes) < 2:
        return USUAL
    values = measure_all(images[::every])

    def errors(pair: tuple[str, ...]) -> int:
        points = np.column_stack([values[name] for name in pair])
        means = np.array([points[labels == label].mean(0) for label in range(len(classes))])
        # Fisher's linear discriminant: distance is in units of the scatter within a class.
        towards = np.linalg.pinv(np.cov((points - means[labels]).T)) @ means.T
        return int(np.count_nonzero((points @ towards - np.vecdot(means, towards.T) / 2).argmax(1) != labels))

    return min(combinations(TITLES, 2), key=errors)


def _moments(values: Floats) -> tuple[Floats, Floats]:
    """A column that never varies is only moved."""
    return values.mean(0), np.where(np.ptp(values, axis=0) > 1e-6, values.std(0), 1)
