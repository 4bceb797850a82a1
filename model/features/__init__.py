"""What the model is shown of an image: a row of numbers, ending in a 1 for the bias.

A new kind is a file that extends `Kind`, and a line in `KINDS`.
"""

import numpy as np

from model.base.arrays import Floats, Pixels
from model.base.errors import Message
from model.base.progress import Report, silent
from model.base.threads import blocks, spread
from model.features import pixels
from model.features.directions import Directions
from model.features.kind import Kind
from model.features.measures import Measures

KINDS: dict[str, Kind] = {
    "raw": pixels.RAW,
    "pixels": pixels.SCALED,
    "directions": Directions(),
    "measures": Measures(),
}
# By their purpose: what OpenCV's example uses, what suits any set, and what reads handwriting best.
OPENCV_S, PLAIN, BEST = "raw", "pixels", "directions"
# BLAS aborts the process if it finds no memory for its buffers. Asking for this much first raises instead.
SPARE_BYTES = 2**28


def kind_of(kind_or_name: Kind | str) -> Kind:
    return KINDS[kind_or_name] if isinstance(kind_or_name, str) else kind_or_name


def features_of(images: Pixels, kind: Kind | str, report: Report = silent) -> Floats:
    kind = kind_of(kind)
    features = np.empty((len(images), kind.width + 1), np.float32)
    if len(images) > kind.block:
        np.empty(SPARE_BYTES, np.uint8)

    def fill(rows: slice) -> int:
        kind.measure(images[rows], features[rows, :-1])
        features[rows, -1] = 1
        return int(rows.stop)

    for done in spread(fill, blocks(len(images), kind.block)):
        report(Message("Computing features"), done / len(images))
    return features
