"""Generated writing, with the truth about every stroke, for the judge and the referee to learn from.

Every shape is a pen's path: the centre line of an MNIST training digit or of print, or a stroke template.
So one hand can write them all with one pen. The numbers here are chances and ranges, meant only to be wide
enough to cover what people do. Lengths are in heights of the writing.
"""

import tomllib
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import RandomState

from model.base.arrays import Floats, Pixels, as_pixels
from model.base.names import Name
from model.data.bundled import DIGITS, mnist
from model.data.generated import Path, distorted, traced
from model.reading.judge import LETTERS
from model.vision.boxes import Box
from resources import FOLDER

POINTS_PER_HEIGHT = 90  # so close that no pen leaves gaps between them
MNIST_SHAPES, COPIES_OF_A_FORM = 12_000, 40
MARK = "mark"


class Symbol(NamedTuple):
    name: Name  # a digit, a family of letters, or MARK
    path: Path


class Script(NamedTuple):
    symbols: list[Symbol]  # in pixels
    shape: tuple[int, int]
    height: float
    pen: float
    is_tight: bool = False


def write(random: RandomState, kind: str) -> Script:
    """A "number" or a "digit", cropped more or less closely, or a "page"."""
    chance: Callable[[float], bool] = lambda share: bool(random.rand() < share)  # noqa: E731
    height = np.exp(random.uniform(*np.log({"number": (21, 55), "digit": (11, 80), "page": (14, 36)}[kind])))
    pen = max(1.3, height * np.exp(random.uniform(np.log(0.025), np.log(0.12 if kind != "digit" else 0.19))))
    hand = _Hand(random, pen / height, is_hurried=chance(0.7 if kind == "number" else 0.25))
    symbols: list[Symbol] = []
    for line in range(random.randint(2, 4) if kind == "page" else 1):
        left, size = random.uniform(0, 1), random.uniform(0.55, 1) if line and chance(0.15) else 1
        for _ in range(random.randint(1, 4) if kind == "page" else 1):
            is_word = kind == "page" and chance(0.3)
            count = (
                1
                if kind == "digit"
                else random.randint(1, 5)
                if kind == "page"
                else random.choice((2, 2, 2, 3, 4, 5, 5, 6))
            )
            word = hand.word(count + 1) if is_word else hand.number(count)
            symbols += [Symbol(name, size * path + left + 1j * line * hand.leading) for name, path in word]
            left += size * max(path.real.max() for _, path in word) + random.uniform(0.6, 2.5)
    turn = np.exp(1j * random.normal(0, 0.04))
    points = np.concatenate([path for _, path in symbols]) * turn
    loose = {"number": 0.15, "digit": 0.7, "page": 1}[kind]
    margins = (
        random.uniform(0.1, 2.5 if chance(0.45) else 0.6, 4)
        if chance(loose)
        else random.uniform(-0.04, 0.3, 4) * chance(0.7)
    )
    corner = (
        complex(points.real.min() - margins[0], points.imag.min() - margins[1]) - (1 + 1j) * pen / height / 2
    )
    extent = (complex(points.real.max() + margins[2], points.imag.max() + margins[3]) - corner) * height + (
        1 + 1j
    ) * pen / 2
    shape = max(8, int(extent.imag) + 1), max(8, int(extent.real) + 1)
    placed = [Symbol(name, (path * turn - corner) * height) for name, path in symbols]
    for _ in range(random.poisson(shape[0] * shape[1] / height**2 / 25)):  # doodles, clear of the writing
        doodle = hand.doodle() * height + complex(random.uniform(0, shape[1]), random.uniform(0, shape[0]))
        if np.abs(doodle[::9, None] - (points[::9] - corner) * height).min() > 0.3 * height:
            placed.append(Symbol(MARK, doodle))
    return Script(placed, shape, height, pen, margins.max() < 0.15)


class _Hand:
    def __init__(self, random: RandomState, pen: float, is_hurried: bool) -> None:
        self._random, self._pen, self._is_hurried = random, pen, is_hurried
        self._slant = random.normal(0.1, 0.2 if is_hurried else 0.1)
        self._width = np.exp(random.normal(0.1, 0.22) if is_hurried else random.normal(0, 0.12))
        self._gap = random.uniform(0, 0.3) if is_hurried or self._chance(0.4) else random.uniform(0.2, 1)
        self._zero = random.uniform(0.42, 0.9) if self._chance(0.65 if is_hurried else 0.2) else 1
        self._one = random.uniform(0.55, 1) if self._chance(0.3) else 1
        self._ties_zeros = is_hurried and self._chance(0.6)
        self._prints = not is_hurried and self._chance(0.08)
        self.leading = random.uniform(1.25, 2.5)

    def number(self, count: int) -> list[Symbol]:
        random, names = self._random, self._random.randint(10, size=count).tolist()
        if count > 1 and self._chance(0.2):  # numbers mostly begin with a 1
            names[0] = 1
        if count > 2 and self._chance(0.4):  # amounts are round
            zeros = random.randint(2, count)
            names[-zeros:] = [0] * zeros
        symbols: list[Symbol] = []
        point = random.randint(1, count) if count > 1 and self._chance(0.35) else None
        if count > 1 and self._chance(0.06):
            self._append(symbols, MARK, _dense(np.array([0, random.uniform(0.3, 0.7)]) + 0.5j))
        for place, name in enumerate(names):
            if place == point:
                self._append(symbols, MARK, self._point())
            source = (
                "print"
                if self._prints
                else random.choice(
                    ["mnist", "forms", "hurried"],
                    p=[0.45, 0.3, 0.25] if self._is_hurried else [0.55, 0.4, 0.05],
                )
            )
            size = self._zero if name == 0 and place else self._one if name == 1 and count > 1 else 1
            is_tied = place > 0 and name == names[place - 1] == 0 and self._ties_zeros
            self._append(
                symbols, name, self._shape(source, name), size, random.normal(0.04, 0.08) if is_tied else None
            )
            if (
                place
                and symbols[-2].name != MARK
                and self._is_hurried
                and self._chance(0.6 if is_tied else 0.08)
            ):
                symbols.insert(-1, Symbol(MARK, self._ligature(symbols[-2].path, symbols[-1].path)))
        if count > 1 and self._chance(0.3):
            self._append(symbols, MARK, self._point())
        if count > 1 and self._chance(0.25):
            dash = self._shape("marks", 0, random.randint(3))
            self._append(
                symbols,
                MARK,
                dash.real / np.ptp(dash.real) * random.uniform(0.3, 1)
                + 1j * (0.3 * dash.imag / max(np.ptp(dash.real), 1) + random.uniform(0.1, 0.7)),
            )
        if self._chance(0.08):
            ends = np.array([-0.1, max(path.real.max() for _, path in symbols) + 0.1]) + 1j * random.uniform(
                1, 1.4, 2
            )
            symbols.append(Symbol(MARK, _dense(ends)))
        return symbols

    def word(self, count: int) -> list[Symbol]:
        symbols: list[Symbol] = []
        for family in self._random.randint(len(LETTERS), size=count).tolist():
            self._append(
                symbols, LETTERS[family], self._shape("letters", family), self._random.choice((0.6, 1))
            )
        return symbols

    def doodle(self) -> Path:
        random = self._random
        if self._chance(0.5):
            return self._shape("marks", 0) * random.uniform(0.3, 1) / 2
        turns = random.normal(0, 1, (random.randint(5, 25), 2)) @ (1, 1j)
        path = np.cumsum(turns) if self._chance(0.6) else turns
        return _dense((path - path.mean()) / np.abs(path - path.mean()).max() * random.uniform(0.2, 1))

    def _shape(self, source: str, name: int, form: int | None = None) -> Path:
        shapes = _shapes()[source][name]
        row = (
            self._random.randint(len(shapes))
            if form is None
            else form * COPIES_OF_A_FORM + self._random.randint(COPIES_OF_A_FORM)
        )
        return shapes[row]

    def _point(self) -> Path:
        """Or a comma."""
        random = self._random
        length = random.uniform(0.15, 0.5) if self._chance(0.35) else random.uniform(0.01, 0.1)
        return _dense(np.array([0.35 * length, 1j * length]) + 1j * random.uniform(0.7, 1))

    def _ligature(self, first: Path, second: Path) -> Path:
        start = first[(first.real - 2 * first.imag).argmax()]
        return _dense(np.array([start, second[np.abs(second - start - 0.1).argmin()]]))

    def _append(
        self, symbols: list[Symbol], name: Name, path: Path, size: float = 1, gap: float | None = None
    ) -> None:
        random = self._random
        if name != MARK:
            unevenness = 0 if self._prints else 0.13 if self._is_hurried else 0.08
            size *= np.exp(random.normal(0, unevenness))
            across = (
                path.real
                * self._width
                * np.exp(random.normal(0, unevenness))
                * size ** random.uniform(0.2, 1)
            )
            path = across + 1j * ((path.imag - 0.7) * size + 0.7 + random.normal(0, unevenness / 2))
        is_ruler_straight = name == 1 and self._chance(0.25)
        if is_ruler_straight:
            path = _dense(np.array([random.normal(0, 0.04) + 1j * path.imag.min(), 1j * path.imag.max()]))
        if (
            name != MARK and self._gap > 0.4 and self._chance(0.3 if name == 1 else 0.1)
        ):  # gone over again, or with another pen
            path = (
                path[:, None]
                + self._pen * np.array([0, 0.7, 1.4, 0.7 + 0.6j, 0.7 - 0.6j]) * random.uniform(0.6, 2)
            ).ravel()
        path = path - self._slant * (path.imag - 1) * (not is_ruler_straight)
        gap = (self._gap + random.normal(0, 0.12) if gap is None else gap) + self._pen / 2
        left = 0.0
        if symbols:
            # As near as the gap allows in any row, so that slanted digits tuck under each other.
            last = np.concatenate([each.path[::4] for each in symbols[-2:]])
            level = np.abs(last.imag[:, None] - path.imag[::4]) < 0.3
            tucked = (last.real[:, None] - path.real[::4])[level].max(
                initial=last.real.max() - path.real.min() - 0.25
            )
            left = tucked + (
                max(gap, 0.1 + self._pen) if MARK in (name, symbols[-1].name) else max(gap, -0.08)
            )
        symbols.append(Symbol(name, path + left))

    def _chance(self, share: float) -> bool:
        return bool(self._random.rand() < share)


def strokes_of(path: Path, shape: tuple[int, int], pen: float) -> Floats:
    """How much of each pixel the pen covers."""
    coverage, reach = np.zeros(shape, np.float32), int(pen) + 2
    extent = Box(
        int(path.real.min()), int(path.imag.min()), int(np.ptp(path.real)) + 1, int(np.ptp(path.imag)) + 1
    )
    box = extent.grown(reach, shape)
    rows, columns = (
        np.rint(2 * part + 0.5).astype(int) for part in (path.imag - box.top, path.real - box.left)
    )
    paper = np.ones((2 * box.height, 2 * box.width), np.uint8)
    inside = (rows >= 0) & (rows < len(paper)) & (columns >= 0) & (columns < paper.shape[1])
    paper[rows[inside], columns[inside]] = 0
    covered = np.clip(pen + 0.5 - cv2.distanceTransform(paper, cv2.DIST_L2, 3), 0, 1)
    box.cut(coverage)[:] = cv2.resize(covered, (box.width, box.height), interpolation=cv2.INTER_AREA)
    return coverage


def _dense(path: Path) -> Path:
    along = np.r_[0, np.cumsum(np.abs(np.diff(path)))]
    return np.asarray(
        np.interp(np.linspace(0, along[-1], int(along[-1] * POINTS_PER_HEIGHT) + 2), along, path)
    )


def _upright(path: Path) -> Path:
    """As tall as 1, from the origin."""
    return np.asarray(
        (path - complex(path.real.min(), path.imag.min()))
        / max(np.ptp(path.imag), 0.45 * np.ptp(path.real), 1e-3)
    )


@cache
def _shapes() -> dict[str, dict[int, list[Path]]]:
    random = RandomState(0)
    tables = tomllib.loads((FOLDER / "scene_forms.toml").read_text(encoding="utf-8"))
    tables |= {
        "hurried": tables.pop("digits"),
        "forms": tomllib.loads((FOLDER / "forms.toml").read_text(encoding="utf-8")),
    }

    def copies(form: str) -> list[Path]:
        strokes = distorted(traced(form, COPIES_OF_A_FORM, random), random)
        size = np.abs(np.hstack(strokes)).max(1) * 1.6
        return [
            _upright(np.concatenate([_dense(stroke[copy] / size[copy]) for stroke in strokes]))
            for copy in range(COPIES_OF_A_FORM)
        ]

    shapes = {
        source: {
            int(name): [path for form in forms for path in copies(form)] for name, forms in table.items()
        }
        for source, table in tables.items()
    }
    written = mnist().train[:MNIST_SHAPES]
    paths = _centre_lines(
        np.array([cv2.resize(image, (84, 84), interpolation=cv2.INTER_CUBIC) for image in written.images])
    )
    shapes["mnist"] = {
        digit: [paths[row] for row in np.flatnonzero(written.labels == digit)] for digit in DIGITS
    }
    shapes["print"] = {
        digit: _centre_lines(
            np.array(
                [
                    cv2.putText(np.zeros((84, 84), np.uint8), str(digit), (12, 72), font, 2.6, (255,), 3)
                    for font in range(5)
                ]
            )
        )
        for digit in DIGITS
    }
    return shapes


def _centre_lines(images: Pixels) -> list[Path]:
    """By Guo and Hall's thinning, which keeps slanting strokes whole. All the images are one tall picture."""
    ring = [(0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0), (0, 0)]  # clockwise from above
    kernel = np.zeros((3, 3), np.float32)
    kernel[tuple(zip(*ring, strict=True))] = 2 ** np.arange(8)
    n, ne, e, se, s, sw, w, nw = (np.arange(256) >> np.arange(8)[:, None]) & 1
    crossings = ((1 - n) & (ne | e)) + ((1 - e) & (se | s)) + ((1 - s) & (sw | w)) + ((1 - w) & (nw | n))
    neighbours = np.minimum(
        (nw | n) + (ne | e) + (se | s) + (sw | w), (n | ne) + (e | se) + (s | sw) + (w | nw)
    )
    removable = (crossings == 1) & (neighbours >= 2) & (neighbours <= 3)
    keeps = [
        as_pixels(~(removable & (side == 0))) for side in ((s | sw | (1 - nw)) & w, (n | ne | (1 - se)) & e)
    ]
    ink = (images > 110).view(np.uint8).reshape(-1, images.shape[2])
    for keep in keeps * 8:  # MNIST's fattest strokes, enlarged, are some 16 pixels wide
        ink &= as_pixels(cv2.LUT(cv2.filter2D(ink, -1, kernel), keep))
    return [
        _upright(np.asarray(np.argwhere(image) @ (1j, 1), np.complex128))
        for image in ink.reshape(images.shape)
    ]
