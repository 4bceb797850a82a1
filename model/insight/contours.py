"""The lines along which a surface has a given height, by marching squares."""

import numpy as np

from model.base.arrays import Floats

CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])  # x and y, in order round a cell


def contour(heights: Floats, level: float, across: Floats, up: Floats) -> Floats:
    """Segment × end × (x, y). `heights` has a row for each of `up`, and a column for each of `across`."""
    above = heights > level
    corners_above = above[:-1, :-1].astype(np.uint8) + above[:-1, 1:] + above[1:, :-1] + above[1:, 1:]
    cells = np.argwhere(corners_above % 4)[:, ::-1]
    starts = cells[:, None] + CORNERS  # cell × edge × (column, row)
    ends = np.roll(starts, -1, axis=1)
    # The line enters and leaves a cell, so its crossings come in pairs.
    is_crossed = above[starts[..., 1], starts[..., 0]] != above[ends[..., 1], ends[..., 0]]
    starts, ends = starts[is_crossed], ends[is_crossed]
    first, last = (heights[corner[:, 1], corner[:, 0]].astype(float) for corner in (starts, ends))
    columns, rows = (starts + ((level - first) / (last - first))[:, None] * (ends - starts)).T
    x, y = np.interp(columns, np.arange(len(across)), across), np.interp(rows, np.arange(len(up)), up)
    return np.column_stack([x, y]).reshape(-1, 2, 2)
