"""From a file's numbers, in whatever range and size, to bytes that span paper and ink."""

from collections.abc import Callable

import numpy as np

from model.base.arrays import SIDE, Pixels
from model.base.errors import DigitlabError, Message
from model.base.progress import Report
from model.base.threads import blocks
from model.vision.framing import shrunk

Place = Callable[[int, int], Message]

SCALES = ((0, 1), (-1, 1), (0, 16), (0, 255))  # that people use
MOST_IMAGES_AGREE = 0.9
OVERSHOOT = 0.25  # of the scale; resampling makes values that go so far beyond it
STRAY = 1  # a value that is beyond most images' range by this much of it does not belong
FAINTEST_BYTES = 64  # ink that is never darker is on some smaller scale
NEAR, LEAST_PAPER = 0.03, 0.25  # so much of every image of writing lies so near one level, of the whole range
SAMPLE = 500


def as_bytes(images: np.ndarray, is_ready: bool, place: Place, report: Report) -> Pixels:
    if images.ndim == 4:
        images = _one_channel(images)
    is_known = not len(images) or (is_ready and images.dtype == np.uint8)
    low, high = (0.0, 255.0) if is_known else _range(images, place)
    if images.dtype == np.uint8 and (low, high, images.shape[1]) == (0, 255, SIDE):
        return np.ascontiguousarray(images)
    result = np.empty((len(images), SIDE, SIDE), np.uint8)
    for rows in blocks(len(images), max(1, 2**20 // images.shape[1] ** 2)):
        report(Message("Converting"), rows.start / len(images))
        levels = np.rint((images[rows].astype(np.float32) - low) * (255 / (high - low)))
        block = np.ascontiguousarray(levels.clip(0, 255), np.uint8)
        result[rows] = block if images.shape[1] == SIDE else [shrunk(image, SIDE, SIDE) for image in block]
    return result


def is_dark_on_light(images: np.ndarray) -> bool:
    return bool(darkness_of_ink(images).mean() > 0)


def darkness_of_ink(images: np.ndarray) -> np.ndarray:
    """For each image, how far its corners, which are paper, lie above the middle of its range."""
    corners: np.ndarray = images[:, [0, 0, -1, -1], [0, -1, 0, -1]].mean(1)
    corners -= (images.min((1, 2)).astype(float) + images.max((1, 2))) / 2
    return corners


def _one_channel(images: np.ndarray) -> np.ndarray:
    """Each pixel's colour that differs most from the paper. Ink on a clear ground is its own opacity."""
    if images.shape[3] == 4 and len(images) and np.ptp(images[:SAMPLE, ..., 3].astype(float)):
        return images[..., 3]
    colours = images[..., :3]
    is_light = len(images) and is_dark_on_light(colours[:SAMPLE].mean(3))
    return np.asarray(colours.min(3) if is_light else colours.max(3))


def _range(images: np.ndarray, place: Place) -> tuple[float, float]:
    """The values that become 0 and 255."""
    lows, highs = (extreme(images, axis=(1, 2)).astype(float) for extreme in (np.min, np.max))
    if not (is_sound := np.maximum(np.abs(lows), np.abs(highs)) < 1e30).all():
        row = int(is_sound.argmin())
        raise _stray(images, row, ~(np.abs(images[row].astype(float)) < 1e30), place)
    low, high, is_inked = float(lows.min()), float(highs.max()), highs > lows
    if not is_inked.any():
        return min(low, 0), max(high, 255)
    sample = images[:: len(images) // SAMPLE + 1].astype(np.float32)
    _check_not_standardised(sample)
    floor, ceiling = _bounds(lows[is_inked], highs[is_inked], is_whole=not (sample % 1).any())
    if (is_outside := (lows < floor) | (highs > ceiling)).any():
        row = int(is_outside.argmax())
        raise _stray(images, row, (images[row] < floor) | (images[row] > ceiling), place)
    for row in np.flatnonzero(is_inked & (highs - lows <= 1) & (high > FAINTEST_BYTES)).tolist():
        if (is_share := images[row] % 1 > 0).any():  # one image from 0 to 1 among bytes would come out blank
            raise _stray(images, row, is_share, place)

    paper = _paper(sample, low, high)
    if low >= 0 and FAINTEST_BYTES < high <= 255 and (paper is None or not 8 < paper < 247):
        return 0, 255
    if paper is None:
        return low, high
    if paper - low > high - paper:
        return 0 if 0 <= low <= (high - low) / 20 and high <= FAINTEST_BYTES else low, paper
    tops = [top for _, top in SCALES if low < paper == 0 and top < high <= (1 + OVERSHOOT) * top]
    return 0 if 0 <= paper <= (high - low) / 20 and high <= FAINTEST_BYTES else paper, min([high, *tops])


def _bounds(lows: np.ndarray, highs: np.ndarray, is_whole: bool) -> tuple[float, float]:
    """Beyond which a value does not fit the rest."""
    usual = float(np.median(highs - lows))
    for bottom, top in SCALES:
        agreeing = np.count_nonzero((lows >= bottom) & (highs <= top))
        is_filled = usual > (top - bottom) / 2 or (top == 255 and usual > 16)
        if is_filled and agreeing >= max(min(MOST_IMAGES_AGREE * len(lows), len(lows) - 1), len(lows) / 2):
            slack = 0 if is_whole else OVERSHOOT * (top - bottom)
            return bottom - slack, top + slack
    low, high = (
        np.quantile(lows, 1 - MOST_IMAGES_AGREE, method="higher"),
        np.quantile(highs, MOST_IMAGES_AGREE, method="lower"),
    )
    return float(low - STRAY * (high - low)), float(high + STRAY * (high - low))


def _paper(sample: np.ndarray, low: float, high: float) -> float | None:
    """The commonest level. Photographs of things have none."""
    levels, near = np.sort(sample[:100], axis=None), NEAR * (high - low)
    tried = levels[:: len(levels) // 200 + 1]
    shares = (np.searchsorted(levels, tried + near, "right") - np.searchsorted(levels, tried - near)) / len(
        levels
    )
    if shares.max() < LEAST_PAPER:
        return None
    commonest = float(np.median(levels[np.abs(levels - tried[shares.argmax()]) <= near]))
    corners = float(np.median(sample[:, [0, 0, -1, -1], [0, -1, 0, -1]]))  # no faint ink darkens these
    return corners if abs(corners - commonest) <= near else commonest


def _check_not_standardised(sample: np.ndarray) -> None:
    """Then every pixel's mean is 0, where in real images the middle has more ink than the rim."""
    is_centred = np.sqrt(np.mean(sample.mean(0) ** 2)) < 0.25 * sample.std()
    if is_centred and sample.min() < 0 and (sample.min(), sample.max()) != (-1, 1):
        raise DigitlabError(
            "Its values are not ink levels: each pixel has been standardised. Use the original images."
        )


def _stray(images: np.ndarray, row: int, is_stray: np.ndarray, place: Place) -> DigitlabError:
    at = int(is_stray.argmax())
    return DigitlabError(
        "{place} holds {value:g}, which does not fit the other pixels.",
        place=place(row, at),
        value=float(images[row].flat[at]),
    )
