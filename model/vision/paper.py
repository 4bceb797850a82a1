"""Taking the paper out of a picture. It does not decide what is writing: all that is not paper stays."""

from typing import NamedTuple

import cv2
import numpy as np

from model.base.arrays import Pixels, as_pixels
from model.vision.framing import shrunk, thumbnail
from model.vision.ink import is_even, noise_of, percentiles
from model.vision.pieces import thresholds
from model.vision.ruling import without_ruling

SMALL_PICTURE = 90  # pixels; one that is less is enlarged, so that its strokes survive a threshold
LARGE_PICTURE = 1400  # at this size a photo's noise needs a blur of one pixel
LEAST_BLUR = 0.6  # pixels; it joins a stroke's grains and weakens fine print on the paper
# The widest stroke, as a share of the picture's longer side. Whatever is wider is shade or desk.
ANY_PEN, FINE_PEN = 0.22, 0.03
PLAIN_PAPER = 0.25  # no camera or scanner gives so much of a picture one level
RULED_FROM = 150  # rows; a lower picture is a crop of one line, not a page
FAINTEST_INK = 9  # levels of 255
NOISE_REACH = 4  # deviations of the paper's noise
GRAIN = 0.01  # of the picture's longer side: the blur that joins the grains of chalk or spray into a stroke


class Way(NamedTuple):
    """Of looking at a picture."""

    is_dark: bool  # its ink
    widest: float | None = ANY_PEN  # None if the paper has no shade
    is_from_afar: bool = False


class Ink(NamedTuple):
    levels: Pixels  # 0 is paper
    thresholds: list[int]
    light: Pixels  # a small picture of the paper's own brightness
    zoom: int = 1  # these pixels to each of the picture's
    is_trace: bool = False  # then all of it was drawn on purpose


def ink_of_trace(trace: Pixels) -> Ink:
    """The canvas has neither paper nor shades."""
    return Ink(trace, [127], np.full((1, 1), 255, np.uint8), is_trace=True)


def ink_on_paper(grey: Pixels, way: Way) -> Ink:
    is_dark, widest, is_from_afar = way
    zoom = -(-SMALL_PICTURE // max(grey.shape))
    page = grey if is_dark else 255 - grey
    page = shrunk(page, zoom * grey.shape[1], zoom * grey.shape[0]) if zoom > 1 else page
    blur = max(page.shape) * (GRAIN if is_from_afar else 1 / LARGE_PICTURE if noise_of(grey) else 0)
    page = as_pixels(cv2.GaussianBlur(page, (0, 0), max(LEAST_BLUR, blur)))
    light = _paper(page, widest)
    paper = cv2.resize(light, page.shape[::-1])
    ink = cv2.subtract(paper, page)
    if is_dark:  # it takes a share of the light that falls on it, so it differs less from paper in the shade
        ink = cv2.divide(ink, np.maximum(paper, 64), scale=255)
    low, usual = percentiles(as_pixels(ink[:: len(ink) // 64 + 1, :: ink.shape[1] // 64 + 1]), 5, 35)
    ink = _without_lines(as_pixels(cv2.subtract(ink, np.full_like(ink, usual))))
    noise = max(FAINTEST_INK, min(NOISE_REACH * (usual - low) / 1.26, int(ink.max()) / 3))
    return Ink(ink, thresholds(ink, noise), light, zoom)


def _without_lines(ink: Pixels) -> Pixels:
    rows, columns = ink.shape
    if rows >= RULED_FROM:
        return without_ruling(ink)
    # In a close crop a 1 crosses the whole picture, but no stroke is level for longer than the crop is high.
    if columns < 2 * rows:
        return ink
    line = np.ones((1, int(1.5 * rows)), np.uint8)
    return as_pixels(
        cv2.morphologyEx(ink, cv2.MORPH_TOPHAT, line, borderType=cv2.BORDER_CONSTANT, borderValue=(0,))
    )


def _paper(page: Pixels, widest: float | None) -> Pixels:
    """What remains when everything as narrow as a stroke is wiped away."""
    small = thumbnail(page, 160)
    is_on_a_screen = np.mean(small == small.max()) > PLAIN_PAPER and is_even(255 - small)
    if widest is None or (widest == ANY_PEN and is_on_a_screen):
        return np.full_like(small, small.max())
    reach = int(widest / 2 * max(small.shape)) + 1
    # Beyond the edge lies more of the same, or a shadow there would pass for a stroke. Only in a close
    # crop, where strokes run along the edge, does that do harm.
    is_crop = max(page.shape) < 3 * SMALL_PICTURE
    padded = cv2.copyMakeBorder(small, *(reach,) * 4, cv2.BORDER_REFLECT if is_crop else cv2.BORDER_REPLICATE)
    closed = cv2.morphologyEx(padded, cv2.MORPH_CLOSE, np.ones((2 * reach + 1,) * 2, np.uint8))
    # Narrowed a little, so that the rim of a shadow is not left behind as a stroke.
    return as_pixels(cv2.erode(closed[reach:-reach, reach:-reach], np.ones((3, 3), np.uint8)))
