"""What the user asked for gets done, under the name that they expect."""

import errno
import os

import pytest
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox, QPushButton

from model.data.bundled import mnist
from model.learning.model_file import open_model
from model.reading.sets import open_data
from tests.formats import write
from tests.gui.user import control
from tests.pictures import clean


def sets(folder, *sizes):
    paths, start = [], 0
    for size in sizes:
        (home := folder / str(start)).mkdir()
        digits, start = mnist().train[start : start + size], start + size
        paths.append(write("csv", home, digits.images, digits.labels))
    return paths


def test_overlapping_merges_all_arrive_whatever_is_stopped_meanwhile(user, tmp_path):
    for path in sets(tmp_path, 2000, 10, 20):
        user.window.files.merge_files([path])
    user.command("Stop")
    user.settle()
    assert len(user.state.data.store.mine().train) == 2030


def test_closing_waits_for_classify(user, tmp_path):
    found = open_data(write("npz", tmp_path, mnist().test.images, mnist().test.labels))
    user.window.files.classify(found, tmp_path / "answers.csv")
    assert user.window.close()
    assert len((tmp_path / "answers.csv").read_text().split()) == 10_001


def test_a_failure_while_closing_keeps_the_window_open_to_say_so(user, tmp_path):
    user.window.files.classify(open_data(*sets(tmp_path, 30)), tmp_path / "nowhere" / "answers.csv")
    assert not user.window.close() and "cannot be written" in user.errors()[0]


def test_every_dropped_file_is_opened(user, tmp_path):
    for name, image in zip("ab", mnist().train.images, strict=False):
        (tmp_path / f"{name}.png").write_bytes(clean(image, None))
    user.drop(tmp_path / "a.png", tmp_path / "b.png", *sets(tmp_path, 30, 40))
    for _ in range(2):
        user.click(control(user["dataPreview"], QPushButton, "Add to my set"))
        user.settle()
    assert (len(user.state.data.store.mine().train), user["readerAnswer"].text()) == (70, "0")
    for _ in range(3):
        user.command("Undo")
    assert user["readerAnswer"].text() == "5"


@pytest.mark.parametrize(("answer", "is_replaced"), [("No", False), ("Yes", True)])
def test_a_name_that_gains_its_suffix_replaces_nothing_unasked(user, tmp_path, answer, is_replaced):
    (path := tmp_path / "model 1.5.npz").write_bytes(b"old")
    user.command("Save the model…")
    user.window.findChild(QFileDialog).filterSelected.emit("")  # as GNOME's dialog does
    user.choose_file(tmp_path / "model 1.5")
    user.window.findChild(QMessageBox).button(QMessageBox.StandardButton[answer]).click()
    user.settle()
    assert (path.read_bytes() != b"old") == is_replaced


def test_a_dot_in_a_name_is_no_suffix(user, tmp_path):
    user.command("The curve…")
    user.choose_file(tmp_path / "rate 0.01", "csv")
    user.command("Save as a lesson…")
    user.window.findChild(QDialog).accept()
    user.choose_file(tmp_path / "Week 3.2")
    user.until(lambda: "Week" in user["notice"].text())
    assert (tmp_path / "rate 0.01.csv").read_text("utf-8").startswith("\ufeffrun,step")
    user.open((tmp_path / "Week 3.2.lesson").rename(tmp_path / "Week 3.2"))  # as version 1.0 named it
    assert user.state.tutor.lesson.title == "My lesson"


def test_saving_resumes_after_a_failed_write_which_is_told_once(user, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    def save():
        user.window.session.save()
        user.wait(0.05)
        user.settle()
        return len(user.errors())

    user.type("steps", "3")
    user.train()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", refuse)
        assert (save(), save()) == (2, 0)
    assert save() == 0 and open_model(user.home / "last-model.npz").settings.steps == 3


def test_stopping_a_run_that_has_blown_up_keeps_the_good_model(user, launch):
    user.type("rate", "1e9")
    for step in "12":
        user.click("stepButton")
        user.until(lambda step=step: user["step"].text() == step)
    user.click("stopButton")
    user.quit()
    assert launch().state.model.classifier.settings.rate == 0.001
