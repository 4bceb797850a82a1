"""The plainest features: each pixel's level of ink."""

import numpy as np

from model.base.arrays import SIDE, Floats, Pixels
from model.base.errors import Message
from model.features.kind import Kind, WeightPicture

STEADY_RATE = 0.3  # on MNIST's pixels from 0 to 1


class PixelLevels(Kind):
    width = SIDE * SIDE
    block = 2000
    layers = (Message("Pixels"),)

    def __init__(self, title: Message, scale: float) -> None:
        self.title, self._scale = title, np.float32(scale)
        self.pixel_scale = scale

    @property
    def steady_rate(self) -> float:
        return STEADY_RATE * (float(self._scale) / 255) ** 2  # curvature grows as the features' square

    def measure(self, images: Pixels, out: Floats) -> None:
        np.divide(images.reshape(len(images), -1), self._scale, out=out)

    def picture(self, weights: Floats, layer: int) -> WeightPicture:
        return WeightPicture(weights.reshape(SIDE, SIDE))

    def evidence(self, image: Pixels, weights: Floats) -> tuple[Pixels, Floats]:
        return image, weights.reshape(SIDE, SIDE) * (image / self._scale)


RAW = PixelLevels(Message("Raw pixels"), 1)
SCALED = PixelLevels(Message("Pixels 0–1"), 255)
