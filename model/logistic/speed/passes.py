"""A pass over the examples, block by block and on every core."""

from collections.abc import Callable
from functools import reduce
from operator import add
from typing import Any, NamedTuple, TypeVar, cast

from model.base.arrays import Floats
from model.base.threads import blocks, spread
from model.logistic.speed.products import BLOCK

Sums = TypeVar("Sums", bound=tuple[Any, ...])


class Block(NamedTuple):
    features: Floats
    targets: Floats
    number: int = 0


class Passes:
    def __init__(self, features: Floats, targets: Floats, checkpoint: Callable[[], None]) -> None:
        self._checkpoint = checkpoint
        self._blocks = [
            Block(features[rows], targets[:, rows], number)
            for number, rows in enumerate(blocks(len(features), BLOCK))
        ]

    def add_up(self, work: Callable[[Floats, Block], Sums], parameters: Floats) -> Sums:
        """What `work` gives for each block, added entry by entry."""
        if len(self._blocks) == 1:
            return work(parameters, self._blocks[0])
        self._checkpoint()
        parts = spread(lambda block: work(parameters, block), self._blocks)
        return reduce(lambda total, part: cast(Sums, tuple(map(add, total, part))), parts)
