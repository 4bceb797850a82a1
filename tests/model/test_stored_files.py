"""The files in tests/fixtures/ stay as they are: every later version must open them."""

import errno
import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest

from gui.state.session import read_preferences
from model.data.bundled import mnist, sample
from model.data.npz import save_set
from model.data.opening import open_data
from model.data.selection import Selection, edited, fingerprint
from model.data.store import REMOVED, TEST, TRAIN, Entry, Store
from model.errors import DigitlabError
from model.lessons import open_lesson
from model.model_file import open_model, save_model
from model.opencv_export import export_to_opencv
from model.tables import write_table
from tests.benchmarks.kills import survives_kills
from tests.opencv_records import FIXTURES, RECORD
from tests.training import trained

FIVE = mnist().train[:5]  # 5, 0, 4, 1, 9


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "digits.sqlite")


def test_version_1_files_open_whole(store):
    shutil.copy(FIXTURES / "digits-v1.sqlite", store.path)
    for dataset in (store.mine(), open_data(FIXTURES / "set-v1.npz").dataset()):
        assert (dataset.train.labels.tolist(), dataset.test.labels.tolist()) == ([5, 0, 4], [1])
        assert np.array_equal((dataset.train + dataset.test).images, FIVE.images[:4])
    assert edited(sample(), store.edits(fingerprint(sample()))).train.labels[0] == 1
    lesson = open_lesson(FIXTURES / "lesson-v1.lesson")
    assert (lesson.data, lesson.runs[0]["rate"], len(lesson.drawing[0].points)) == (
        Selection("mnist", (3, 8), 100),
        0.05,
        2,
    )
    preferences = read_preferences(FIXTURES / "preferences-v1.json")
    assert (preferences.language, preferences.settings, preferences.recent) == (
        "zh_CN",
        {"rate": 0.05},
        ["set.csv"],
    )
    directions = open_model(FIXTURES / "directions-model-v1.npz")
    pairs = mnist().only((3, 8)).test[:200]
    assert directions.scores(pairs.images) == pytest.approx(
        np.load(FIXTURES / "directions-scores-v1.npy"), abs=0.02
    )


def test_an_exported_model_is_the_file_that_cv2_ml_loaded_and_gives_our_labels(tmp_path):
    import cv2

    classifier = open_model(FIXTURES / "model-v1.npz")
    export_to_opencv(classifier, tmp_path / "model.xml")
    now, then = (
        cv2.FileStorage(str(path), cv2.FILE_STORAGE_READ)
        for path in (tmp_path / "model.xml", FIXTURES / "exported-v1.xml")
    )
    assert now.getFirstTopLevelNode().keys() == then.getFirstTopLevelNode().keys()
    for name in ("learnt_thetas", "n_labels", "o_labels"):
        assert np.array_equal(
            now.getFirstTopLevelNode().getNode(name).mat(), then.getFirstTopLevelNode().getNode(name).mat()
        )
    assert np.array_equal(
        classifier.labels(classifier.scores(mnist().test.images)), np.load(RECORD)["answers"]
    )


@pytest.mark.parametrize("features", ["raw", "directions"])
def test_a_saved_model_predicts_identically(features, tmp_path):
    classifier = trained(sample(), features=features, threshold=0.3)
    save_model(classifier, tmp_path / "模型?.npz")
    reopened = open_model(tmp_path / "模型?.npz")
    assert np.array_equal(reopened.scores(sample().test.images), classifier.scores(sample().test.images))
    assert (reopened.settings, reopened.framing, reopened.classes) == (
        classifier.settings,
        classifier.framing,
        (0, 1),
    )


def test_files_from_a_newer_version_are_refused_and_left_alone(store, tmp_path):
    np.savez(tmp_path / "model.npz", **dict(np.load(FIXTURES / "model-v1.npz")) | {"version": 2})
    with closing(sqlite3.connect(store.path)) as database:
        database.execute("PRAGMA user_version = 2")
    before = store.path.read_bytes()
    for use in (lambda: open_model(tmp_path / "model.npz"), lambda: store.add([(FIVE.images[0], 5, TRAIN)])):
        with pytest.raises(DigitlabError, match="newer Digitlab"):
            use()
    assert store.path.read_bytes() == before


@pytest.mark.parametrize(("call", "code"), [("fsync", errno.ENOSPC), ("replace", errno.EROFS)])
def test_a_full_disk_or_read_only_folder_keeps_the_old_file(call, code, tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(code, os.strerror(code))

    (path := tmp_path / "model.npz").write_bytes(b"old")
    monkeypatch.setattr(os, call, refuse)
    with pytest.raises(DigitlabError, match=rf"model\.npz: It cannot be written \({os.strerror(code)}"):
        save_model(open_model(FIXTURES / "model-v1.npz"), path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


def test_two_writers_lose_none_of_each_other_s_digits(store):
    def add_twenty(label):
        for _ in range(20):
            Store(store.path).add([(FIVE.images[0], label, TRAIN)])

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(add_twenty, (0, 1)))
    assert np.bincount(store.mine().train.labels).tolist() == [20, 20]


def test_sets_pool_without_doubles_and_keep_their_split(store, tmp_path):
    pupil = Store(tmp_path / "pupil.sqlite")
    pupil.add(list(zip(FIVE.images, FIVE.labels.tolist(), (TRAIN, TRAIN, TEST, TRAIN, REMOVED), strict=True)))
    save_set(pupil.mine(), tmp_path / "pupil.npz")
    handed_in = open_data(tmp_path / "pupil.npz").dataset()
    assert (len(store.merge([handed_in, handed_in])), len(store.merge([handed_in]))) == (4, 0)
    assert (store.mine().train.labels.tolist(), store.mine().test.labels.tolist()) == ([5, 0, 1], [4])


def test_edits_apply_to_a_copy_of_bundled_data():
    changed = edited(sample(), [Entry("", 0, 7, TRAIN), Entry("", 1, 0, TEST), Entry("", 20, 0, REMOVED)])
    assert (changed.train.labels[0], len(changed.train), changed.test.origins[:2].tolist()) == (
        7,
        19,
        [1, 21],
    )
    assert (sample().train.labels[0], len(sample().train)) == (0, 20)


def test_text_in_a_table_stays_text(tmp_path):
    write_table(tmp_path / "curve.csv", ("run", "cost"), [("=1+1, x", -2)])
    assert (tmp_path / "curve.csv").read_text().splitlines()[1] == '"\'=1+1, x",-2'


def test_killing_the_window_loses_nothing_that_it_had_shown_as_added(tmp_path):
    assert survives_kills(tmp_path, 3) > 0
