"""Removing the printed lines of ruled or squared paper."""

import cv2
import numpy as np

from model.base.arrays import Pixels, as_pixels

STATIONS = 40  # where along its length a line is looked for
ROWS = 400
STEEPEST = 0.2
FAINTEST = 3


def without_ruling(ink: Pixels) -> Pixels:
    (across, row_count), (down, column_count) = _lines(ink), _lines(ink.T)
    strongest = max(int(across.max()), int(down.max()))
    # A lone line as dark as the ink may be the bar of a 7 or the whole of a 1.
    if not strongest or (row_count + column_count < 2 and strongest > 0.7 * ink.max()):
        return ink
    return _erased(_erased(ink, across, row_count).T, down, column_count).T.copy()


def _lines(ink: Pixels) -> tuple[Pixels, int]:
    """An image of the thin, straight, nearly level lines that cross the whole picture, and their number."""
    height, width = ink.shape
    none = np.zeros((1, 1), np.uint8), 0
    columns = np.linspace(0, width - 1, STATIONS).astype(int)
    stations = ink[:, columns]
    if min(height, width) < STATIONS or (stations.max(0) > FAINTEST).mean() < 0.85:
        return none
    pitch = height // ROWS + 1
    stations = as_pixels(cv2.dilate(stations, np.ones((pitch + 1, 1), np.uint8))[::pitch])
    thin = cv2.morphologyEx(stations, cv2.MORPH_TOPHAT, np.ones((len(stations) // 25 + 4, 1), np.uint8))

    most = min(int(STEEPEST * width / pitch), ROWS // 4)
    rises = np.arange(-most, most + 1)
    offsets = np.rint(rises[:, None] * (columns / width - 0.5)).astype(int)
    # Ink must lie nearly all along a line, or as far as it is in the picture; mostly that ink must be thin.
    present, narrow = _along(stations, offsets, 255)[:, STATIONS // 10], _along(as_pixels(thin), offsets, 255)
    inside = STATIONS - (narrow == 255).sum(1)
    typical = np.take_along_axis(narrow, inside[:, None] // 2, 1)[:, 0]
    is_line = (
        (present > np.maximum(FAINTEST, typical // 4)) & (typical > present // 2) & (inside > STATIONS // 4)
    )
    levels = typical * is_line
    found = np.argwhere(levels)
    if not len(found):
        return none

    lines = np.zeros((height, width), np.uint8)
    for rise, row in found[np.argsort(levels[tuple(found.T)])].tolist():
        left, right = (round((row - offsets.max() + side * rises[rise] / 2) * pitch) for side in (-1, 1))
        cv2.line(lines, (0, left), (width, right), (int(levels[rise, row]),), pitch + 1)
    return lines, int((np.diff(levels.any(0).astype(int), prepend=0) == 1).sum())


def _along(stations: Pixels, offsets: np.ndarray, outside: int) -> Pixels:
    """Rise × station × row: the values that each possible line passes through, sorted."""
    margin = int(offsets.max())
    padded = np.pad(np.minimum(stations.T, outside - 1), ((0, 0), (2 * margin,) * 2), constant_values=outside)
    shifted = np.lib.stride_tricks.sliding_window_view(padded, len(stations) + 2 * margin, 1)
    # As 32-bit numbers that lie side by side, which the processor sorts several at a time.
    values = np.ascontiguousarray(shifted[np.arange(STATIONS), offsets + margin].swapaxes(1, 2), np.int32)
    values.sort()
    return values.astype(np.uint8).swapaxes(1, 2)


def _erased(ink: Pixels, lines: Pixels, count: int) -> Pixels:
    """On a line, only ink that is darker than the line or that crosses it stays."""
    if not count:
        return ink
    ink = np.ascontiguousarray(ink)
    thickness = np.count_nonzero(lines[:, lines.shape[1] // 2]) // count
    crossing = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones((thickness | 1, 1), np.uint8))
    return np.where(ink > cv2.convertScaleAbs(lines, alpha=1.4), ink, crossing).astype(np.uint8, copy=False)
