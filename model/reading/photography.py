"""Putting generated writing on paper and before a camera. As in scenes.py, the numbers are wide ranges."""

from functools import partial

import cv2
import numpy as np
from numpy.random import RandomState

from model.base.arrays import Floats, Pixels, as_pixels
from model.reading.scenes import Script, strokes_of


def photographed(writing: Script, random: RandomState, is_patterned: bool) -> Pixels:
    """Dark ink on light paper."""
    shape, height = writing.shape, writing.height
    ink = strokes_of(np.concatenate([path for _, path in writing.symbols]), shape, writing.pen)
    depth = random.uniform(0.4, 0.95)
    pressure = 1 - random.choice((0, 0.12, 0.22)) * (1 + _blotches(random, shape, height / 5))
    if random.rand() < 0.3:  # glare, or a pen that is running dry
        pressure *= 0.75 + 0.25 * np.tanh(1 + _blotches(random, shape, 3 * height))
    light = 1 - depth * ink * pressure.clip(0.15, 1)
    if is_patterned:
        light *= 1 - depth * min(1, writing.pen / 2.5) * random.uniform(0.12, 0.5) * _pattern(random, shape)
    for share, lines in ((0.25, _edges), (0.12, _rules), (0.12, partial(_frame, ink)), (0.25, _specks)):
        if random.rand() < share * (0.05 if writing.is_tight else 1):
            drawn = np.zeros(shape, np.uint8)
            lines(random, drawn, height)
            light *= 1 - min(1, depth * random.uniform(0.25, 1.4)) * drawn / np.float32(255)
    if random.rand() < 0.15 and min(shape) > 1.6 * height:
        light = _on_a_desk(random, light, ink, height)
    if random.rand() < 0.4:
        shade = np.tanh(_blotches(random, shape, max(*shape, 5 * height) / 2) * random.choice((1, 8)))
        light *= 1 - random.uniform(0, 0.2) * (1 + shade)
    if random.rand() < 0.75 or is_patterned:
        light = np.asarray(cv2.GaussianBlur(light, (0, 0), random.uniform(0.3, 0.6 + height / 60)))
        light += random.normal(0, random.uniform(0, 0.035), shape).astype(np.float32)
    return as_pixels((light * random.uniform(140, 255)).clip(0, 255))


def _blotches(random: RandomState, shape: tuple[int, int], size: float) -> Floats:
    coarse = random.normal(size=[int(extent / size) + 2 for extent in shape]).astype(np.float32)
    return np.asarray(cv2.resize(coarse, shape[::-1], interpolation=cv2.INTER_CUBIC), np.float32)


def _pattern(random: RandomState, shape: tuple[int, int]) -> Floats:
    """Fine wavy lines, or a screen of dots, as is printed on cheques against forgery."""
    rows, columns = np.indices(shape, np.float32)
    pattern = np.zeros(shape, np.float32)
    for _ in range(random.randint(1, 3)):
        angle, pitch = random.choice((0, 1)) * random.uniform(0, np.pi), random.uniform(3, 11)
        across = (
            rows * np.cos(angle)
            + columns * np.sin(angle)
            + random.uniform(0, 8) * _blotches(random, shape, 40)
        )
        pattern += np.clip(1 - np.abs(across % pitch - pitch / 2) / random.uniform(0.7, 1.3), 0, 1)
    return pattern.clip(0, 1.3) if random.rand() < 0.8 else (_blotches(random, shape, 2) / 3 + 0.3).clip(0, 1)


def _line(drawn: Pixels, ends: np.ndarray, width: int) -> None:
    points = [(round(point.real * 16), round(point.imag * 16)) for point in ends.tolist()]
    cv2.line(drawn, points[0], points[1], (255,), width, cv2.LINE_AA, shift=4)


def _edges(random: RandomState, drawn: Pixels, height: float) -> None:
    """What is left of a box or a window along the picture's sides, whole or in part."""
    rows, columns = drawn.shape
    corners = np.array([0, columns - 1, complex(columns - 1, rows - 1), 1j * (rows - 1)])
    for side in random.permutation(4)[: random.randint(1, 4)]:
        start, end = corners[side - 1], corners[side]
        inward = 1j * (end - start) / abs(end - start)
        shift = inward * (random.exponential(0.06 * height) - 0.5 + random.normal(0, 0.015 * height, 2))
        shares = np.sort(random.uniform(-0.3, 1.3, 2)) if random.rand() < 0.4 else np.array([0, 1])
        _line(drawn, start + (end - start) * shares + shift, random.randint(1, 2 + int(height / 10)))


def _rules(random: RandomState, drawn: Pixels, height: float) -> None:
    reach, tilt = 2 * max(drawn.shape), np.exp(1j * random.normal(0, 0.04))
    for turn in ((1,), (1j,), (1, 1j))[random.randint(3)]:
        pitch = height * random.uniform(0.6, 4)
        for offset in np.arange(-reach, reach, pitch) + random.uniform(0, pitch):
            _line(drawn, (np.array([-reach, reach]) + 1j * offset) * turn * tilt, 1)


def _frame(ink: Floats, random: RandomState, drawn: Pixels, height: float) -> None:
    """Anywhere between the picture's edge and the writing."""
    left, top, across, down = cv2.boundingRect((ink > 0).view(np.uint8))
    room = np.array([left, top, drawn.shape[1] - left - across, len(drawn) - top - down])
    left, top, right, bottom = (room * random.rand(4) * random.choice((0.2, 0.9))).astype(int).tolist()
    corner = drawn.shape[1] - 1 - right, len(drawn) - 1 - bottom
    cv2.rectangle(drawn, (left, top), corner, (255,), random.randint(1, 2 + int(height / 20)))


def _specks(random: RandomState, drawn: Pixels, height: float) -> None:
    for _ in range(random.poisson(1 + drawn.size / height**2 / 3)):
        place = complex(random.uniform(0, drawn.shape[1]), random.uniform(0, len(drawn)))
        _line(drawn, place + np.array([0, complex(*random.normal(0, height / 12, 2))]), random.randint(1, 3))


def _on_a_desk(random: RandomState, light: Floats, ink: Floats, height: float) -> Floats:
    """The sheet ends beyond the writing on a side or two, where there is a desk with things on it."""
    rows, columns = np.indices(light.shape, np.float32)
    grain = _blotches(random, light.shape, height * random.uniform(0.08, 1))
    if random.rand() < 0.5:  # wood
        grain = np.asarray(cv2.resize(grain[:, : grain.shape[1] // 10 + 1], light.shape[::-1]), np.float32)
    desk = random.uniform(0, 0.7) + random.uniform(0, 0.15) * grain
    for _ in range(random.randint(1, 4)):
        angle = random.randint(4) * np.pi / 2 + random.normal(0, 0.08)
        outward = rows * np.cos(angle) + columns * np.sin(angle)
        edge = outward[ink > 0].max() + random.uniform(0.2, 1) * height
        light = np.where(outward > edge, desk, light).astype(np.float32)
    return light
