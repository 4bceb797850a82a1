"""What lies round the paper in a picture: a screenshot's border, a form's box, or the desk."""

import cv2
import numpy as np

from model.base.arrays import Pixels, as_pixels
from model.vision.framing import thumbnail

CONTRAST = 12  # grey levels


def without_desk(grey: Pixels) -> Pixels:
    """If the picture shows a light sheet with writing on it, the rest becomes more of its paper."""
    small = thumbnail(grey, 160)
    if min(small.shape) < 48:
        return grey
    # Closing wipes out the writing, and opening the desk's light streaks.
    plain = cv2.morphologyEx(
        cv2.morphologyEx(small, cv2.MORPH_OPEN, _square(3)), cv2.MORPH_CLOSE, _square(max(small.shape) // 12)
    )
    _, light = cv2.threshold(plain, 0, 1, cv2.THRESH_OTSU)
    outlines, _ = cv2.findContours(light, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not outlines:
        return grey
    outline = max(outlines, key=cv2.contourArea)
    hull = cv2.convexHull(outline)
    if cv2.contourArea(outline) < 0.96 * cv2.contourArea(hull):
        return grey
    sheet = cv2.fillConvexPoly(np.zeros_like(small), hull, (1,)) > 0
    inner = as_pixels(cv2.erode(sheet.view(np.uint8), _square(13), borderValue=(0,))) > 0
    if not (0.08 < inner.mean() < 0.95 and _is_sheet(small, sheet, inner, hull)):
        return grey
    # The desk takes the tone of the paper near it, so that no edge is left to be read.
    weights = (inner & (small > 0.75 * np.median(small[inner]))).astype(np.float32)
    nearby, share = (cv2.GaussianBlur(values, (161, 161), 15) for values in (small * weights, weights))
    paper = as_pixels((nearby + 1e-6 * np.median(small[inner])) / (share + 1e-6))
    is_inner = cv2.resize(inner.view(np.uint8), grey.shape[::-1], interpolation=cv2.INTER_NEAREST)
    return as_pixels(cv2.copyTo(grey, is_inner, cv2.resize(paper, grey.shape[::-1])))


def _is_sheet(small: Pixels, sheet: np.ndarray, inner: np.ndarray, hull: cv2.typing.MatLike) -> bool:
    """Rather than a fat, light digit, or the lit part of a page that is partly in shadow."""
    if sheet.all():
        return False
    paper, desk = np.median(small[inner]), np.median(small[~sheet])
    is_written = small[inner] < paper - max(2 * CONTRAST, 0.25 * paper)
    rim = np.concatenate([sheet[0], sheet[-1], sheet[:, 0], sheet[:, -1]])
    corners = cv2.approxPolyDP(hull, 0.01 * cv2.arcLength(hull, True), True)
    has_straight_sides = len(corners) <= (5 if not rim.any() else 8) and cv2.contourArea(
        corners
    ) > 0.93 * cv2.contourArea(hull)
    is_set_off = desk < paper - CONTRAST and (rim.mean() < 0.25 or desk < 0.4 * paper)
    # A digit that is cropped close is no desk: there is more paper beyond it.
    is_only_paper = np.mean(small[~sheet] > (3 * paper + desk) / 4) < 0.1
    return bool(has_straight_sides and is_set_off and is_only_paper and 0 < is_written.mean() < 0.2)


def _square(side: int) -> Pixels:
    return np.ones((side | 1, side | 1), np.uint8)


def without_box(ink: Pixels) -> Pixels:
    """Only what is inside, if the ink is a thin rectangle with writing in it."""
    left, top, width, height = cv2.boundingRect(ink)
    margin = min(width, height) // 8 + 1
    inner = slice(top + margin, top + height - margin), slice(left + margin, left + width - margin)
    if not ink[inner].any():
        return ink
    _, pieces = cv2.connectedComponents(ink)
    outermost = pieces[top, left + int(ink[top, left:].argmax())]
    is_box, writing = pieces == outermost, ink * (pieces != outermost)
    encloses = (
        cv2.boundingRect(is_box.view(np.uint8)) == (left, top, width, height) and not is_box[inner].any()
    )
    return as_pixels(writing) if encloses and cv2.boundingRect(writing)[3] > height / 5 else ink


def inside_border(grey: Pixels) -> tuple[slice, slice]:
    inner, depths = grey, [0, 0, 0, 0]  # top, right, bottom, left
    for turn in range(12):  # three times round, as a window's frame can have layers
        depth = _border_depth(inner)
        depths[turn % 4] += depth
        inner = np.rot90(inner[depth:])
        if turn == 3 and not any(depths):
            break
    # If nothing is left, the band was a straight 1.
    top, right, bottom, left = depths if any(depths) and np.ptp(inner) > CONTRAST else (0, 0, 0, 0)
    return slice(top, grey.shape[0] - bottom), slice(left, grey.shape[1] - right)


def _border_depth(grey: Pixels) -> int:
    """The rows of a band of one colour along the top. Unlike a margin round ink, it ends all at once."""
    height, width = grey.shape
    rows = grey[: height // 3 + 1, width // 8 : width - width // 8 : width // 100 + 1].astype(np.int16)
    differing = (np.abs(rows - rows[0, rows.shape[1] // 2]) > CONTRAST).mean(1)
    depth = int(np.argmax(differing > 0.02))
    return depth if depth and differing[depth] > 0.95 else 0
