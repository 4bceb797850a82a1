"""Corrections, other symbols, and pages as data."""

import json

import cv2
import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import logsumexp

from model.cli import main
from model.data.bundled import mnist
from model.data.dataset import Dataset, Split
from model.features import BEST, features_of
from model.reading import adjustment, read_picture
from model.reading.ready_made import ready_made_reader
from model.reading.sets import open_data
from model.vision.framing import Framing
from tests.pictures import encoded, page_of
from tests.training import trained

TEST = mnist().test[:3000]
FEATURES = features_of(TEST.images, BEST)


def answers(classifier):
    return (classifier.parameters @ FEATURES.T).argmax(0)


def test_corrected_misses_are_read_rightly_and_hardly_anything_else_moves():
    before = answers(ready_made_reader())
    missed = np.flatnonzero(before != TEST.labels)[:8]
    after = answers(adjustment.adjusted_reader(FEATURES[missed], TEST.labels[missed]))
    assert np.array_equal(after[missed], TEST.labels[missed])
    assert np.count_nonzero((before == TEST.labels) & (after != TEST.labels)) < 10


@pytest.mark.parametrize("seed", range(3))
def test_the_change_is_the_minimum_that_scipy_finds(seed):
    random = np.random.default_rng(seed)
    points, scores, y = (
        random.normal(0, 0.4, (5, 6)),
        random.normal(0, 3, (3, 5)),
        np.eye(3)[random.integers(3, size=5)].T,
    )

    def cost(change):
        z = scores + change.reshape(3, 6) @ points.T
        return (logsumexp(z, 0) - (y * z).sum(0)).sum() + adjustment.STRENGTH / 2 * np.vdot(change, change)

    found = adjustment._shares(points @ points.T, scores, y) @ points
    assert cost(found) == pytest.approx(minimize(cost, np.zeros(18)).fun, rel=0.02)


def bars(count, random):
    ink = np.zeros((120, 120), np.uint8)
    for y in np.linspace(30, 90, count):
        cv2.line(ink, *((x + random.integers(8), int(y) + random.integers(6)) for x in (20, 90)), 255, 5)
    return ink


def test_a_model_of_other_symbols_is_neither_cut_nor_doubted_by_the_digit_reader():
    random, names = np.random.default_rng(0), ["二", "三"] * 5
    images = np.array([Framing().frame(bars(2 + row % 2, random)) for row in range(10)])
    model = trained(Dataset("own", Split.of(images, names), Split.empty(), BEST))
    readings = [read_picture(255 - bars(count, random), model) for count in (2, 3)]
    assert [(reading.text, reading.sure) for reading in readings] == [("二", True), ("三", True)]


def test_collect_makes_a_set_of_a_sheet_and_says_that_it_is_model_labelled(tmp_path, capsys):
    (sheet := tmp_path / "sheet.png").write_bytes(encoded(page_of("01234\n56789")))
    (broken := tmp_path / "broken.png").write_bytes(b"\x89PNG")
    path = tmp_path / "set.npz"
    assert main(["collect", str(sheet), str(broken), "-o", str(path)]) == 2
    assert main(["collect", str(sheet), "-o", str(sheet)]) == 2 and not path.exists()
    assert main(["collect", str(sheet), "-o", str(path), "--json"]) == 0
    out, err = capsys.readouterr()
    dataset, reader = open_data(path).dataset(), ready_made_reader()
    assert (
        json.loads(out)["count"] == 10
        and "model-labelled" in err
        and "model-labelled" in str(dataset.notes[0])
    )
    assert (
        dataset.train.named.tolist()
        == reader.labels(reader.scores(dataset.train.images)).tolist()
        == [*range(10)]
    )
