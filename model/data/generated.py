"""Digits drawn by a program, in the forms that MNIST lacks and with the lines that a mouse makes."""

import tomllib

import cv2
import numpy as np
from numpy.random import RandomState  # its stream, unlike Generator's, is the same in every NumPy
from numpy.typing import NDArray

from model.base.arrays import SIDE, Pixels
from model.base.errors import Message
from model.base.progress import Report, silent
from model.data.dataset import Split
from model.vision.framing import DETAIL, Framing, shrunk
from resources import FOLDER

Path = NDArray[np.complex128]  # copies × points, each point x + iy
POINTS_PER_SPAN = 5
SUBPIXEL_BITS = 4
# Standard deviations, in units of the forms' grid and in radians.
JITTER, WARP, SHEAR, TURN = 0.28, 0.42, 0.17, 0.09
# Of MNIST's stroke weight. Thin, like a framed drawing, so that these forms cost MNIST's own the least.
WEIGHTS = (0.42, 0.78)


def generated_digits(per_digit: int, seed: int = 0, report: Report = silent) -> Split:
    random = RandomState(seed)
    forms = tomllib.loads((FOLDER / "forms.toml").read_text(encoding="utf-8"))
    images: list[Pixels] = []
    for digit in range(10):
        for form, rows in zip(
            forms[str(digit)], np.array_split(range(per_digit), len(forms[str(digit)])), strict=True
        ):
            report(Message("Drawing digits"), len(images) / (10 * per_digit))
            images += _drawn(distorted(traced(form, len(rows), random), random), random)
    return Split(np.array(images), np.repeat(np.arange(10), per_digit))[random.permutation(len(images))]


def _noise(random: RandomState, *shape: int) -> Path:
    return random.standard_normal(shape) + 1j * random.standard_normal(shape)


def traced(form: str, copies: int, random: RandomState) -> list[Path]:
    """Each stroke of the form as a spline through its points, moved a little in every copy."""
    # At 0 the spline is a polygon, as a hurried mouse draws.
    roundness = np.where(random.rand(copies, 1, 1) < 0.2, 0, random.uniform(0.4, 0.65, (copies, 1, 1)))
    t = np.linspace(0, 1, POINTS_PER_SPAN + 1)
    strokes = []
    for stroke in form.split(";"):
        words = stroke.split()
        points = np.array([complex(int(word[0]), int(word[1])) for word in words])
        is_smooth = np.array([not word.endswith("/") for word in words])
        knots = points + JITTER * (_noise(random, copies, len(words)) + 0.7 * _noise(random, copies, 1))
        # Pens start late and run on.
        for end, neighbour in ((0, 1), (-1, -2)):
            outward = points[end] - points[neighbour]
            knots[:, end] += random.normal(0, 0.6, copies) * outward / abs(outward)
        tangents = (2 * np.gradient(knots, axis=1) * is_smooth)[..., None] * roundness
        start, end = knots[:, :-1, None], knots[:, 1:, None]
        spans = start + (end - start) * t**2 * (3 - 2 * t)
        spans += t * (1 - t) * (tangents[:, :-1] * (1 - t) - tangents[:, 1:] * t)
        strokes.append(spans.reshape(copies, (len(words) - 1) * len(t)))
    return strokes


def distorted(strokes: list[Path], random: RandomState) -> list[Path]:
    path = np.hstack(strokes) - (4.5 + 4.5j)
    each = (len(path), 1)
    for _ in range(3):
        wave = (path * 0.3 * _noise(random, *each)).real + random.uniform(0, 2 * np.pi, each)
        path = path + WARP * _noise(random, *each) * np.sin(wave)
    shake = _noise(random, *path.shape)
    path += (shake + np.roll(shake, 1, axis=1)) * random.choice([0, 0, 0.04, 0.09], each)
    across = path.real * 0.65 * np.exp(random.normal(0, 0.25, each)) - path.imag * random.normal(
        0.08, SHEAR, each
    )
    path = (across + 1j * path.imag) * np.exp(1j * random.normal(0, TURN, each))
    return np.split(path, np.cumsum([stroke.shape[1] for stroke in strokes[:-1]], dtype=int), axis=1)


def _drawn(strokes: list[Path], random: RandomState) -> list[Pixels]:
    """Framed like MNIST."""
    framing, path = Framing(), np.hstack(strokes)
    weights = np.rint(random.uniform(*WEIGHTS, len(path)) * framing.weight * DETAIL)
    scale = (framing.size * DETAIL - weights) / np.maximum(
        np.ptp(path.real, axis=1), np.ptp(path.imag, axis=1)
    )
    lengths = np.hstack([abs(np.gradient(stroke, axis=1)) for stroke in strokes])
    centre = np.average(path, axis=1, weights=lengths, keepdims=True)
    target = (complex(framing.x, framing.y) + 0.5 + 0.5j) * DETAIL
    placed = [((stroke - centre) * scale[:, None] + target) * 2**SUBPIXEL_BITS for stroke in strokes]
    lines = [np.stack([stroke.real, stroke.imag], axis=-1).round().astype(np.int32) for stroke in placed]
    images = []
    for copy, weight in enumerate(weights):
        ink = np.zeros((SIDE * DETAIL,) * 2, np.uint8)
        cv2.polylines(
            ink, [line[copy] for line in lines], False, (255,), int(weight) - 1, shift=SUBPIXEL_BITS
        )
        images.append(shrunk(ink, SIDE, SIDE))
    return images
