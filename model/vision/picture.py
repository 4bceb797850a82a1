"""From a picture file to one grey image, upright and of a workable size."""

import math
import struct
import warnings
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageOps

from model.base.arrays import Pixels, as_pixels
from model.base.errors import DigitlabError
from model.base.files import naming_errors

SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".webp", ".tif", ".tiff", ".jfif", ".gif", ".heic", ".heif")
FORMATS = ("PNG", "JPEG", "BMP", "WEBP", "TIFF", "GIF")
PILLOW_ERRORS = (OSError, SyntaxError, ValueError, TypeError, EOFError, RuntimeError, struct.error)
MOST_PIXELS = 100_000_000
WORKING_PIXELS = 3_200_000


class Picture(NamedTuple):
    grey: Pixels
    scale: float  # the file's pixels to each of these


def is_picture(path: Path) -> bool:
    """By its content; failing that by its name, so that a broken picture is refused as a picture."""
    try:
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"), _opened(file):
            return True
    except (Image.DecompressionBombError, DigitlabError):
        return True
    except PILLOW_ERRORS:
        return path.suffix.lower() in SUFFIXES and not path.is_dir()


def _opened(file: IO[bytes]) -> Image.Image:
    is_heif = file.read(8)[4:] == b"ftyp"  # Pillow goes back to the start
    if is_heif:
        try:
            import pi_heif  # only now, as it is slow to load
        except ImportError:
            raise DigitlabError(
                "HEIC needs pi-heif, which is not installed. Save the picture as JPEG."
            ) from None

        pi_heif.register_heif_opener()
    return Image.open(file, formats=["HEIF"] if is_heif else FORMATS)


def open_picture(path: Path) -> Picture:
    with naming_errors(path), path.open("rb") as file:
        return decode(file)


def picture_of(pixels: np.ndarray) -> Picture:
    is_shaped = pixels.size and (pixels.ndim == 2 or (pixels.ndim == 3 and pixels.shape[2] in (1, 3, 4)))
    if not (is_shaped and pixels.dtype.kind in "biuf" and np.isfinite(pixels).all()):
        raise DigitlabError("A picture is an array of numbers: rows, columns, and perhaps 3 or 4 channels.")
    check_size(*pixels.shape[:2])
    if pixels.dtype != np.uint8:
        pixels = as_pixels(
            np.rint(pixels.clip(0).astype(np.float32) * (255 / max(float(pixels.max()), 1e-9)))
        )
    image = grey(Image.fromarray(pixels[..., 0] if pixels.shape[2:] == (1,) else pixels))
    return Picture(image, max(pixels.shape[:2]) / max(image.shape))


def decode(file: IO[bytes]) -> Picture:
    try:
        # Pillow's warnings are about size, which is checked here, and metadata, which is not used.
        with warnings.catch_warnings(action="ignore"), _opened(file) as picture:
            check_size(*picture.size)
            factor, longer_side = _reduction(picture), max(picture.size)
            if factor > 1:
                picture.draft(None, (picture.width // factor, picture.height // factor))
            picture.load()
            # A broken tag says nothing of which way up it is, or fails only after it has been obeyed.
            with suppress(*PILLOW_ERRORS, KeyError, AttributeError, ZeroDivisionError):
                if picture.info or picture.format != "PNG":  # a bare PNG has nowhere to keep one
                    ImageOps.exif_transpose(picture, in_place=True)
            image = grey(picture)
            return Picture(image, longer_side / max(image.shape))
    except Image.DecompressionBombError:
        raise _too_large() from None
    except PILLOW_ERRORS:
        raise DigitlabError("This is not a whole PNG, JPEG, BMP, WebP, TIFF, GIF or HEIC picture.") from None


def check_size(width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise _too_large()


def grey(picture: Image.Image) -> Pixels:
    """The channel in which ink and paper differ most. Which of them is the lighter is left open."""
    factor = _reduction(picture)
    if picture.mode.startswith(("I", "F")):
        levels = np.nan_to_num(np.asarray(picture.convert("F").reduce(factor)), posinf=0, neginf=0)
        return as_pixels(np.rint(levels.clip(0) * (255 / max(float(levels.max()), 1e-9))))
    mode = "RGBA" if picture.has_transparency_data else "L" if picture.mode in ("1", "L") else "RGB"
    if picture.mode == mode == "L" and factor == 1:
        return np.asarray(picture)
    channels = [np.asarray(band.reduce(factor)) for band in picture.convert(mode).split()]
    if mode != "RGBA" or channels[-1].min() == channels[-1].max():
        return max(channels[:3], key=_contrast)
    alpha = channels.pop()
    opaque = alpha > alpha.max() // 2
    colour = max(channels, key=lambda channel: int(np.ptp(channel[opaque])))
    _, _, width, height = cv2.boundingRect(opaque.view(np.uint8))
    # Either the opaque part is a sheet with writing on it, or it is itself the ink.
    if opaque.sum() > 0.85 * width * height and np.ptp(colour[opaque]) > 40:
        return np.where(opaque, colour, np.uint8(np.median(colour[opaque])))
    return alpha


def _contrast(channel: Pixels) -> int:
    return int(np.ptp(cv2.blur(channel, (3, 3))))


def _reduction(picture: Image.Image) -> int:
    return math.ceil(math.sqrt(picture.width * picture.height / WORKING_PIXELS))


def _too_large() -> DigitlabError:
    return DigitlabError("The picture has more than {limit} megapixels.", limit=MOST_PIXELS // 1_000_000)
