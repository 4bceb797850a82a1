"""What a reader found in a file, before anything is made of it, and how much of it there may be."""

from typing import NamedTuple

import numpy as np

from model.base.errors import DigitlabError

MOST_IMAGES = 2_000_000
MOST_VALUES = MOST_IMAGES * 28 * 28


class Raw(NamedTuple):
    """A reader gives one of these, or two: the training images and the test images."""

    images: np.ndarray  # one per row, of any number type, flat or square
    labels: np.ndarray | None
    is_ready: bool = False  # known to be upright, with high values for ink
    keys: np.ndarray | None = None  # where the images are files: a digest of each picture


def check_size(images: float, values: float) -> None:
    if not (images <= MOST_IMAGES and values <= MOST_VALUES):
        raise DigitlabError(
            "It holds more than the limit of {limit:,} images of 28×28 pixels.", limit=MOST_IMAGES
        )
