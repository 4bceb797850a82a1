"""A pass over the examples, block by block and on every core.

The images of one class leave much the same pixels blank. So for a fit, with its many passes, the examples
are packed: grouped by class, with each block keeping only the features that it uses.
"""

from collections.abc import Callable
from functools import reduce
from typing import NamedTuple, TypeVar

import numpy as np

from model.base.arrays import Flags, Floats, Integers
from model.base.threads import blocks, shared
from model.logistic.speed.products import BLOCK

FEWEST_TO_PACK = 800  # examples; a pass over fewer is shorter than waking another core
MOST_ZEROS_IGNORED = 0.5  # features that are zero less often leave no whole column blank
MOST_PACKED = 400 * 2**20  # bytes of features; packing is a copy, so the rest of a huge set stays as it is

Other = TypeVar("Other")


class Block(NamedTuple):
    features: Floats
    targets: Floats
    rows: Integers | slice
    columns: Integers | slice = slice(None)
    number: int = 0


class Passes:
    def __init__(self, features: Floats, targets: Floats, checkpoint: Callable[[], None]) -> None:
        self._features, self._targets, self._checkpoint = features, targets, checkpoint
        self._blocks = self._numbered(self._plain(0))
        self._may_pack = len(features) >= FEWEST_TO_PACK and len(targets) > 1  # one row's pass is quick

    def pack(self, y: Flags) -> None:
        features = self._features
        if not self._may_pack or np.mean(features[:: len(features) // 50] == 0) < MOST_ZEROS_IGNORED:
            return
        count = min(len(features), MOST_PACKED // features[0].nbytes + 1)
        order = np.argsort(y[:, :count].argmax(0), kind="stable")
        packed = shared(self._packed, np.array_split(order, 2 * -(-count // (2 * BLOCK))))
        self._blocks, self._may_pack = self._numbered(packed + self._plain(count)), False

    def add_up(
        self, work: Callable[[Floats, Block], tuple[Floats, Other]], parameters: Floats
    ) -> tuple[Floats, list[Other]]:
        """`work` gives for each block an array like the parameters, which are added, and something else."""
        if len(self._blocks) == 1:
            total, other = work(parameters, self._blocks[0])
            return total, [other]
        self._checkpoint()
        by_feature = parameters.T.copy()  # so that a block's share is a few whole rows

        def of_block(block: Block) -> tuple[Floats, Other]:
            part, other = work(by_feature[block.columns].T, block)
            whole = np.zeros(by_feature.shape, by_feature.dtype)
            whole[block.columns] = part.T
            return whole, other

        parts, others = zip(*shared(of_block, self._blocks), strict=True)
        return reduce(np.add, parts).T.copy(), list(others)

    def in_order(self, parts: list[Floats]) -> Floats:
        """From a K × m array for each block, one with the examples in their own order."""
        whole = np.empty(self._targets.shape, self._targets.dtype)
        for block, part in zip(self._blocks, parts, strict=True):
            whole[:, block.rows] = part
        return whole

    def _plain(self, first: int) -> list[Block]:
        ranges = (
            slice(first + rows.start, first + rows.stop)
            for rows in blocks(len(self._features) - first, BLOCK)
        )
        return [Block(self._features[rows], self._targets[:, rows], rows) for rows in ranges]

    def _packed(self, rows: Integers) -> Block:
        self._checkpoint()
        features = self._features[rows]
        columns = np.flatnonzero(features.any(0))
        # Stored feature by feature, which BLAS reads faster.
        return Block(features.T[columns].T, self._targets[:, rows].copy("C"), rows, columns)

    @staticmethod
    def _numbered(parts: list[Block]) -> list[Block]:
        return [block._replace(number=number) for number, block in enumerate(parts)]
