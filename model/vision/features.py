"""What the model is shown of an image: a row of numbers, ending in a 1 for the bias."""

import numpy as np

from model.base.arrays import SIDE, Floats, Pixels
from model.base.errors import Message
from model.base.progress import Report, silent
from model.base.threads import blocks, spread
from model.vision import directions

WIDTHS = {"raw": SIDE * SIDE, "pixels": SIDE * SIDE, "directions": directions.WIDTH}
PIXEL_SCALES = {"raw": 1, "pixels": 255}
# BLAS aborts the process if it finds no memory for its buffers. Asking for this much first raises instead.
SPARE_BYTES = 2**28


def features_of(images: Pixels, kind: str, report: Report = silent) -> Floats:
    features = np.empty((len(images), WIDTHS[kind] + 1), np.float32)
    if features.nbytes > SPARE_BYTES // 8:
        np.empty(SPARE_BYTES, np.uint8)

    def fill(rows: slice) -> int:
        block = images[rows]
        if kind == "directions":
            features[rows, :-1] = directions.measure(block)
        else:
            np.divide(block.reshape(len(block), -1), np.float32(PIXEL_SCALES[kind]), out=features[rows, :-1])
        features[rows, -1] = 1
        return int(rows.stop)

    for done in spread(fill, blocks(len(images), 128 if kind == "directions" else 2000)):
        report(Message("Computing features"), done / len(images))
    return features
