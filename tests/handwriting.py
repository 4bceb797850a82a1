"""Strokes to draw in tests and benchmarks. Training uses none of this."""

import numpy as np

from model.vision.sketch import EXTENT, Sketch, Stroke

_turn = np.linspace(0, 2 * np.pi, 33)
ZERO = [np.c_[0.3 - 0.3 * np.sin(_turn), 0.5 - 0.5 * np.cos(_turn)]]
ONE = [np.linspace((0.33, 0), (0.27, 1), 12)]
SEVEN = [np.r_[np.linspace((0, 0), (0.65, 0.02), 8), np.linspace((0.65, 0.02), (0.2, 1), 12)]]
THREE = [
    np.r_[
        np.c_[0.25 - 0.3 * np.cos(_turn[3:25]), 0.24 - 0.24 * np.sin(_turn[3:25])],
        np.c_[0.25 - 0.36 * np.cos(_turn[8:30]), 0.74 - 0.26 * np.sin(_turn[8:30])],
    ]
]
FOUR_IN_TWO_STROKES = [np.array([(0.25, 0), (0, 0.62), (0.5, 0.62)]), np.array([(0.58, 0.1), (0.56, 1)])]
FIVE_WITH_A_LOOSE_BAR = [
    np.r_[
        [(0.1, 0.05), (0.05, 0.45)], np.c_[0.25 - 0.33 * np.cos(_turn[6:30]), 0.7 - 0.3 * np.sin(_turn[6:30])]
    ],
    np.array([(0.22, 0.03), (0.75, 0)]),
]


def placed(strokes, size=330, centre=(EXTENT / 2, EXTENT / 2)):
    """The strokes in the canvas's coordinates, with `size` as the longer side of their box."""
    points = np.concatenate(strokes)
    middle, scale = (points.min(0) + points.max(0)) / 2, size / max(np.ptp(points, axis=0).max(), 1e-9)
    return [(np.array(stroke) - middle) * scale + centre for stroke in strokes if len(stroke)]


def side_by_side(digits, gap=0.15):
    """One drawing of several digits, each as tall as 1 and `gap` from the last."""
    strokes, left = [], 0
    for digit in digits:
        points = np.concatenate(digit)
        height = max(np.ptp(points[:, 1]), 1e-9)
        strokes += [
            (np.array(stroke) - points.min(0)) / height + (left, 0) for stroke in digit if len(stroke)
        ]
        left += np.ptp(points[:, 0]) / height + gap
    return strokes


def sketch_of(strokes, brush=24):
    return Sketch(tuple(Stroke(brush, False, list(map(tuple, stroke))) for stroke in strokes))


def scribble(random, kind):
    if kind == "walk":
        steps = random.normal(size=(random.integers(20, 61), 2))
        return [np.cumsum(steps, axis=0)]
    if kind == "zigzag":
        count = random.integers(6, 21)
        points = np.c_[np.linspace(0, random.uniform(0.6, 1.6), count), np.arange(count) % 2]
        points = points + random.normal(0, 0.05, points.shape)
        turned = (points @ (1, 1j)) * np.exp(1j * random.uniform(0, np.pi))
        return [np.c_[turned.real, turned.imag]]
    angle = np.linspace(0, random.uniform(2, 5) * 2 * np.pi, 150)
    path = angle * np.exp(1j * (random.choice((-1, 1)) * angle + random.uniform(0, 7)))
    return [np.c_[path.real * random.uniform(0.7, 1.3), path.imag]]
