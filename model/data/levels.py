"""From a file's numbers, in whatever range and size, to bytes that span paper and ink."""

import numpy as np

from model.base.arrays import SIDE, Pixels
from model.base.errors import DigitlabError, Message
from model.base.progress import Report
from model.base.threads import blocks
from model.vision.framing import shrunk

STRAY = 4  # times the usual image's range


def as_bytes(images: np.ndarray, is_ready: bool, report: Report) -> Pixels:
    low, high = (0.0, 255.0) if not len(images) or (is_ready and images.dtype == np.uint8) else _range(images)
    if images.dtype == np.uint8 and (low, high, images.shape[1]) == (0, 255, SIDE):
        return images
    result = np.empty((len(images), SIDE, SIDE), np.uint8)
    for rows in blocks(len(images), max(1, 2**20 // images.shape[1] ** 2)):
        report(Message("Converting"), rows.start / len(images))
        levels = np.rint((images[rows].astype(np.float32) - low) * (255 / (high - low)))
        block = levels.clip(0, 255).astype(np.uint8)
        result[rows] = block if images.shape[1] == SIDE else [shrunk(image, SIDE, SIDE) for image in block]
    return result


def _range(images: np.ndarray) -> tuple[float, float]:
    """The values that become 0 and 255."""
    lows, highs = (extreme(images, axis=(1, 2)).astype(float) for extreme in (np.min, np.max))
    if not (is_sound := np.maximum(np.abs(lows), np.abs(highs)) < 1e30).all():
        raise DigitlabError("Image {row} holds a value that is not a number.", row=is_sound.argmin() + 1)
    low, high, spans = float(lows.min()), float(highs.max()), highs - lows
    if not spans.any():
        return min(low, 0), max(high, 255)
    usual = float(np.median(spans[spans > 0]))
    are_bytes = low >= 0 and high <= 255 and usual > 16
    if not are_bytes and high - low > STRAY * usual:
        row = np.maximum(highs - np.median(highs), np.median(lows) - lows).argmax() + 1
        raise DigitlabError("Image {row} holds a value far outside the range of the others.", row=row)
    if not are_bytes or high <= 64:
        return (low, high) if low < 0 or low > usual / 20 else (0, high)
    # Grey paper is made blank.
    paper = float(np.median(images[:: len(images) // 500 + 1, [0, 0, -1, -1], [0, -1, 0, -1]]))
    if 8 < paper < 247:
        return (paper, high) if paper - low < high - paper else (low, paper)
    return 0, 255


def is_dark_on_light(images: Pixels) -> bool:
    """The corners are paper."""
    corners = images[:, [0, 0, -1, -1], [0, -1, 0, -1]]
    return bool(corners.mean() > (images.min((1, 2)).mean() + images.max((1, 2)).mean()) / 2)
