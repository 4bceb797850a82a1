"""The ink of a data set's picture, which holds one symbol. It may be no digit, so no judge can find it.

Pictures that are to be read go through paper.py instead.
"""

import cv2
import numpy as np

from model.base.arrays import Pixels, as_pixels
from model.vision.framing import shrunk, thumbnail
from model.vision.ruling import without_ruling
from model.vision.surround import inside_border, without_box, without_desk

FAINTEST_INK = 10  # grey levels above the paper and its noise
MOST_GRAINS = 400


def ink_of(grey: Pixels) -> Pixels:
    """Ink from 1 to 255 on paper that is exactly 0. A blank picture is all paper."""
    ink = np.zeros_like(grey)
    inside = inside_border(grey)
    ink[inside] = _ink(without_desk(np.ascontiguousarray(grey[inside])))
    return ink


def _ink(grey: Pixels) -> Pixels:
    if min(grey.shape) >= 100 and noise_of(grey) > 1:
        grey = as_pixels(cv2.GaussianBlur(grey, (0, 0), max(0.8, min(grey.shape) / 700)))
    ink = _above_paper(grey, has_dark_ink(grey))
    low, middle = percentiles(_sample(ink), 5, 25) if noise_of(grey) else (0, 0)
    floor = min(middle + 6 * (middle - low), (middle + int(ink.max())) / 2)
    ink = without_ruling(as_pixels(cv2.subtract(ink, np.full_like(ink, floor))))
    if ink.max() < max(FAINTEST_INK, 4 * (middle - low)):
        return np.zeros_like(ink)
    ink = without_box(_stretched(ink))
    # Chalk, pencil and spray leave grains, which make a stroke only when seen from further away.
    if cv2.connectedComponents(ink)[0] > MOST_GRAINS:
        return _stretched(as_pixels(cv2.GaussianBlur(ink, (0, 0), max(ink.shape) / 250)))
    return ink


def _stretched(ink: Pixels) -> Pixels:
    levels = np.arange(256) / max(int(ink.max()), 1)
    return as_pixels(cv2.LUT(ink, np.rint(255 * np.minimum(levels, 1) * (levels > 0.15)).astype(np.uint8)))


def has_dark_ink(grey: Pixels) -> bool:
    """Ink is what stands out from the median of a wide neighbourhood, and from the picture's rim."""
    if grey.shape[0] > 4 * grey.shape[1]:  # a 1 that is cropped close leaves paper only in the corners
        return bool(grey[[0, 0, -1, -1], [0, -1, 0, -1]].mean() > grey.mean())
    small = thumbnail(grey, 400)
    around = cv2.medianBlur(shrunk(small, 32, 32), 49)
    excess = (small - cv2.resize(around, small.shape[::-1]).astype(np.float32)).ravel()
    return float((excess * excess) @ excess) < 0


def _above_paper(grey: Pixels, is_dark: bool) -> Pixels:
    """The paper is what remains when everything as narrow as a stroke is wiped away."""
    bright = 255 - grey if is_dark else grey
    small = thumbnail(bright, 200)
    reach = max(small.shape) // 7 + 1
    kernel = np.ones((2 * reach + 1,) * 2, np.uint8)
    if is_even(small):
        return as_pixels(cv2.subtract(bright, np.full_like(bright, small.min())))
    padded = cv2.copyMakeBorder(small, *(reach,) * 4, cv2.BORDER_REPLICATE)
    paper = cv2.morphologyEx(padded, cv2.MORPH_OPEN, kernel)[reach:-reach, reach:-reach]
    # Widened a little, so that the rim of a shadow is not left behind as a stroke.
    paper = cv2.resize(cv2.dilate(paper, np.ones((3, 3), np.uint8)), bright.shape[::-1])
    ink = cv2.subtract(bright, paper)
    # Dark ink takes a share of the light that falls on it, so it differs less from paper in the shade.
    return as_pixels(cv2.divide(ink, np.maximum(255 - paper, 64), scale=255) if is_dark else ink)


def is_even(bright: Pixels) -> bool:
    """Whether the paper is of one level, as on a screen. Then even the fattest ink is no shadow."""
    levels, span = bright - bright.min(), int(np.ptp(bright))
    paper, ink = np.mean(levels <= span // 40), np.mean(levels > 0.75 * span)
    if paper > (1 - paper - ink) / 3 and 1 - paper - ink < 0.7 * ink:
        return True
    widest = np.ones((max(bright.shape) // 2 + 1,) * 2, np.uint8)
    return bool(np.ptp(cv2.morphologyEx(bright, cv2.MORPH_OPEN, widest)) < 4)


def noise_of(grey: Pixels) -> float:
    """The typical difference between pixels that are near each other."""
    rows = grey[:: len(grey) // 40 + 1]
    return (
        percentiles(as_pixels(cv2.absdiff(rows[:, 2:], rows[:, :-2])), 35)[0] if min(grey.shape) > 64 else 0
    )


def percentiles(levels: Pixels, *shares: float) -> list[float]:
    """As NumPy's, which takes several times as long over a few bytes."""
    counts = np.cumsum(np.bincount(levels.ravel()))
    places = np.divide(shares, 100) * (levels.size - 1)
    below, above = np.searchsorted(counts, (np.floor(places), np.ceil(places)), "right")
    found: list[float] = (below + (above - below) * (places % 1)).tolist()
    return found


def _sample(image: Pixels) -> Pixels:
    return image[:: image.shape[0] // 64 + 1, :: image.shape[1] // 64 + 1]
