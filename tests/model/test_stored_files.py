"""The files in tests/fixtures/ stay as they are: every later version must open them."""

import errno
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest

from gui.state.session import read_preferences
from model.base.errors import DigitlabError
from model.base.files import writing
from model.base.tables import write_table
from model.data.bundled import mnist, sample
from model.data.database import REMOVED, TEST, TRAIN, VERSION
from model.data.edits import Original
from model.data.formats.npz import save_set
from model.data.selection import Selection
from model.data.store import Store
from model.learning.model_file import open_model, save_model
from model.learning.opencv_export import export_to_opencv
from model.lessons import open_lesson
from model.reading.sets import load, open_data
from tests.benchmarks.kills import survives_kills
from tests.benchmarks.measuring import ROOT
from tests.tools.opencv_records import FIXTURES, RECORD
from tests.training import trained

FIVE = mnist().train[:5]  # 5, 0, 4, 1, 9


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "digits.sqlite")


def edited(store, source):
    original = Original.of(load(Selection(str(source))), str(source))
    return original.edited(original.stored_edits(store))


def test_version_1_files_open_whole(store):
    shutil.copy(FIXTURES / "digits-v1.sqlite", store.path)
    for dataset in (store.mine(), open_data(FIXTURES / "set-v1.npz").dataset()):
        assert (dataset.train.labels.tolist(), dataset.test.labels.tolist()) == ([5, 0, 4], [1])
        assert np.array_equal((dataset.train + dataset.test).images, FIVE.images[:4])
    assert edited(store, "sample")[0].train.labels[0] == 1
    (lesson,) = open_lesson(FIXTURES / "lesson-v1.lesson").steps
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
    save_model(classifier, tmp_path / "模型 #1.npz")
    reopened = open_model(tmp_path / "模型 #1.npz")
    assert np.array_equal(reopened.scores(sample().test.images), classifier.scores(sample().test.images))
    assert (reopened.settings, reopened.framing, reopened.classes) == (
        classifier.settings,
        classifier.framing,
        (0, 1),
    )


def test_files_from_a_newer_version_are_refused_and_left_alone(store, tmp_path):
    np.savez(tmp_path / "model.npz", **dict(np.load(FIXTURES / "model-v1.npz")) | {"version": 99})
    with closing(sqlite3.connect(store.path)) as database:
        database.execute(f"PRAGMA user_version = {VERSION + 1}")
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
    with pytest.raises(
        DigitlabError, match=rf"model\.npz: It cannot be written \({re.escape(os.strerror(code))}"
    ):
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
    assert [len(store.merge(sets).forward) for sets in ([handed_in, handed_in], [handed_in])] == [4, 0]
    assert (store.mine().train.labels.tolist(), store.mine().test.labels.tolist()) == ([5, 0, 1], [4])


def test_version_1_edits_to_a_file_carry_over_though_it_is_now_split_otherwise(store):
    """That store relabelled MNIST's first image, a 5, as 8 and removed its third, in a file with repeats."""
    shutil.copy(FIXTURES / "file-edits-v1.sqlite", store.path)
    rows = np.r_[:60, 10:40]
    np.savez(
        path := store.path.with_name("set.npz"), X=mnist().train.images[rows], y=mnist().train.labels[rows]
    )
    for _ in range(2):
        dataset, count = edited(store, path)
        everything = dataset.train + dataset.test
        labels = dict(zip(map(bytes, everything.images), everything.labels.tolist(), strict=True))
        assert (count, len(everything), labels[bytes(FIVE.images[0])]) == (2, 89, 8)
        assert bytes(FIVE.images[2]) not in labels


def test_version_1_edits_carry_over_to_a_file_whose_test_arrays_it_ignored(store):
    shutil.copy(FIXTURES / "file-edits-v1.sqlite", store.path)
    train, test = mnist().train[np.r_[:60, 10:40]], mnist().test[:10]
    path = store.path.with_name("set.npz")
    np.savez(path, X=train.images, y=train.labels, X_test=test.images, y_test=test.labels)
    dataset, _ = edited(store, path)
    labels = dict(zip(map(bytes, (both := dataset.train + dataset.test).images), both.labels, strict=True))
    assert (len(both), len(dataset.test), labels[bytes(FIVE.images[0])]) == (99, 10, 8)


def test_a_kill_at_any_statement_of_the_migration_loses_nothing(store, monkeypatch):
    """The folder is copied as each statement begins, which is what a kill there would leave."""

    def connect(*arguments, real=sqlite3.connect, **options):
        database = real(*arguments, **options)
        database.execute("PRAGMA cache_size = 0")  # so that it writes to the file before it commits
        database.set_trace_callback(
            lambda _: left.append({path.name: path.read_bytes() for path in store.path.parent.iterdir()})
        )
        return database

    left = []
    shutil.copy(FIXTURES / "digits-v1.sqlite", store.path)
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", connect)
        store.check()
    assert sum(len(files) > 1 for files in left) > 8
    for files in left:
        for name, content in files.items():
            store.path.with_name(name).write_bytes(content)
        store.check()
        assert store.mine().train.labels.tolist() == [5, 0, 4] and edited(store, "sample")[1]


def test_a_version_3_store_and_version_2_preferences_open_whole(store):
    shutil.copy(FIXTURES / "digits-v3.sqlite", store.path)
    assert store.mine().train.labels.tolist() == [5]
    own = store.mine(1)
    assert (own.name, own.train.named.tolist()) == ("Shapes", ["○", "✕", 7])
    assert list(own.writers.values()) == ["", "", "pupil"]
    assert not read_preferences(FIXTURES / "preferences-v2.json").reader_learns


def test_large_text_stays_large(tmp_path):
    text = (FIXTURES / "preferences-v1.json").read_text().replace('"large_text": false', '"large_text": true')
    (tmp_path / "large.json").write_text(text)
    paths = (FIXTURES / "preferences-v1.json", tmp_path / "large.json", FIXTURES / "preferences-v3.json")
    assert [read_preferences(path).text_size for path in paths] == [13, 16, 18]


def test_a_version_2_store_opens_whole(store):
    shutil.copy(FIXTURES / "digits-v2.sqlite", store.path)
    assert (store.mine().train.labels.tolist(), store.mine().test.labels.tolist()) == ([5, 0, 4], [1])
    assert edited(store, "sample")[0].train.labels[0] == 1


def test_what_a_killed_writer_left_goes_at_the_next_write_but_a_living_writer_s_stays(tmp_path):
    def age():
        for file in tmp_path.iterdir():
            os.utime(file, (0, 0))

    victim = "from model.base.files import *\nwith writing(Path(sys.argv[1])): os._exit(9)"
    subprocess.run([sys.executable, "-c", victim, tmp_path / "lost"], cwd=ROOT)
    assert len(list(tmp_path.iterdir())) == 1
    (tmp_path / ".theirs.tmp").touch()
    age()
    with writing(tmp_path / "slow"):
        age()
        write_table(tmp_path / "quick", (), ())
    assert sorted(file.name for file in tmp_path.iterdir()) == [".theirs.tmp", "quick", "slow"]


def test_an_unpenalised_export_keeps_its_labels_under_opencv_s_float32_sigmoids(tmp_path):
    import cv2

    classifier, images = trained(mnist().first(1000), multiclass="ovr", penalty="none"), mnist().test.images
    export_to_opencv(classifier, tmp_path / "model.xml")
    storage = cv2.FileStorage(str(tmp_path / "model.xml"), cv2.FILE_STORAGE_READ)
    thetas = storage.getFirstTopLevelNode().getNode("learnt_thetas").mat()
    with np.errstate(over="ignore"):
        sigmoids = 1 / (1 + np.exp(-(images.reshape(-1, 784) @ thetas[:, 1:].T + thetas[:, 0])))
    assert sigmoids.dtype == np.float32
    assert np.mean(sigmoids.argmax(1) != classifier.labels(classifier.scores(images))) < 0.001


def test_text_in_a_table_stays_text(tmp_path):
    write_table(tmp_path / "curve.csv", ("run", "cost"), [("=1+1, x", -2)])
    assert (tmp_path / "curve.csv").read_bytes() == b'\xef\xbb\xbfrun,cost\r\n"\'=1+1, x",-2\r\n'


def test_killing_the_window_loses_nothing_that_it_had_shown_as_added(tmp_path):
    assert survives_kills(tmp_path, 3) > 0


@pytest.mark.parametrize("classes", [[0, 1, 2, 3, 4, 5, 6, 7, 8, 8], [1, 0, 2, 3, 4, 5, 6, 7, 8, 9]])
def test_a_model_whose_classes_repeat_or_are_out_of_order_is_refused(classes, tmp_path):
    np.savez(tmp_path / "model.npz", **dict(np.load(FIXTURES / "model-v1.npz")) | {"classes": classes})
    with pytest.raises(DigitlabError, match="not a Digitlab model"):
        open_model(tmp_path / "model.npz")


def test_testing_on_my_digits_uses_all_of_them(store):
    store.add([(FIVE.images[1], 0, TRAIN), (FIVE.images[3], 1, TEST)])
    assert Selection(mine="test").apply(sample(), store.mine()).test.labels.tolist() == [0, 1]
