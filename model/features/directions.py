"""Direction features: which way the strokes' edges face, and how they bend, near each point of a grid.

They keep what makes a digit itself, the course of its strokes, and drop its slant, size and position.
A row holds the two banks of banks.py, and then the products of pairs.py.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from model.base.arrays import Floats, Pixels
from model.base.errors import Message
from model.features import banks, pairs
from model.features.kind import Kind, Mark, WeightPicture
from model.vision.straightening import straightened

# A mark lies along its edge, with the grid point on the side where the ink is. In shares of a cell: how far
# from the point its middle is, how long it is, and how much further off its ends are.
DASH, HOLLOW_ARC, BULGING_ARC = (0.14, 0.72, 0), (0.22, 0.48, 0.14), (0.22, 0.48, -0.14)


@dataclass(frozen=True)
class Directions(Kind):
    title = Message("Directions")
    width = banks.WIDTH + pairs.WIDTH
    block = 96
    steady_rate = 0.2
    layers = (Message("Edges"), Message("Bends"), Message("Pairs"))

    def measure(self, images: Pixels, out: Floats) -> None:
        out[:, : banks.WIDTH] = local = banks.measure(images)
        out[:, banks.WIDTH :] = pairs.products(local)

    def picture(self, weights: Floats, layer: int) -> WeightPicture:
        if layer == len(banks.BANKS):
            return WeightPicture(pairs.as_matrix(weights[banks.WIDTH :]))
        return WeightPicture(banks.by_bank(weights)[layer], _marks(banks.BANKS[layer]))

    def evidence(self, image: Pixels, weights: Floats) -> tuple[Pixels, Floats]:
        local = banks.measure(image[None])[0]
        amounts = weights[: banks.WIDTH] * local + pairs.shared_out(weights[banks.WIDTH :], local)
        return straightened(image[None])[0].clip(0, 255).astype(np.uint8), banks.traced_back(image, amounts)


@cache
def _marks(bank: banks.Bank) -> tuple[Mark, ...]:
    along = np.linspace(-1, 1, 7).tolist()
    return tuple(
        Mark(
            tuple((-distance - bow * t**2, length / 2 * t) for t in along), 360 * direction / bank.directions
        )
        for distance, length, bow in ((DASH,) if bank is banks.EDGES else (HOLLOW_ARC, BULGING_ARC))
        for direction in range(bank.directions)
    )
