"""Changes to images: each reaches what was meant, is in sight, and can be taken back."""

import shutil
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from model.data.bundled import mnist
from model.data.database import REMOVED
from tests.formats import write
from tests.gui.user import control
from tests.handwriting import ONE, SEVEN
from tests.pictures import enlarged

FEW = mnist().train[:40]


def labels_by_image(user):
    everything = user.state.data.dataset.train + user.state.data.dataset.test
    return dict(zip(map(bytes, everything.images), everything.labels.tolist(), strict=True))


def relabel_first(user, key):
    image = bytes(user.state.gallery.images.images[0])
    user.click_image(0)
    user.press(key)
    user.settle()
    return image


def test_delete_removes_only_the_selected_images_that_are_on_show(user):
    user.click("showTest")
    user.click_image(0)
    user.press(Qt.Key.Key_End, Qt.KeyboardModifier.ShiftModifier)
    user.click("showWrong")
    user.press(Qt.Key.Key_Delete)
    user.settle()
    assert len(user.state.data.dataset.test) == 19


def test_an_edit_is_told_of_is_marked_beside_the_name_and_can_be_undone_from_its_notice(user):
    relabel_first(user, "7")
    assert user["notice"].text() == "1 relabelled as 7."
    assert user["dataPicker"].currentText() == "OpenCV's 20 images (edited)"
    user.click("noticeUndoButton")
    user.settle()
    assert (
        user.state.gallery.images.labels[0] == 0 and user["dataPicker"].currentText() == "OpenCV's 20 images"
    )


def test_a_notice_s_undo_never_takes_back_something_else(user):
    relabel_first(user, "7")
    assert user["noticeUndoButton"].isVisible()
    user.draw(ONE)
    assert not user["noticeUndoButton"].isVisible()


def test_a_lesson_runs_on_its_data_as_it_came_and_the_edits_are_kept(user):
    relabel_first(user, "7")
    user.pick("lessonPicker", "OpenCV's example")
    user.until(lambda: not user.state.data.loader.busy)
    user.hurry()
    assert user["cost"].text() == "0.005052"
    user.load("OpenCV's 20 images")
    assert user.state.gallery.images.labels[0] == 7


def test_edits_stay_with_their_own_file_and_follow_it_when_it_moves(user, tmp_path):
    for name, test in (("a", mnist().test[:10]), ("b", mnist().test[10:20])):
        np.savez(
            tmp_path / name, x_train=FEW.images, y_train=FEW.labels, x_test=test.images, y_test=test.labels
        )
    user.open(tmp_path / "a.npz")
    relabel_first(user, "8")
    for other in (tmp_path / "b.npz", shutil.copy(tmp_path / "a.npz", tmp_path / "copy.npz")):
        user.open(other)
        assert user.state.gallery.images.labels[0] == 5
    user.open((tmp_path / "a.npz").rename(tmp_path / "moved.npz"))
    assert user.state.gallery.images.labels[0] == 8


def test_two_folders_called_digits_have_their_own_edits(user, tmp_path):
    folders = []
    for name, images in (("a", FEW.images), ("b", np.roll(FEW.images, 1, axis=2))):
        folders.append(
            write("folder", tmp_path / name, images, FEW.labels).rename(tmp_path / name / "digits")
        )
    user.open(folders[0])
    relabel_first(user, "8")
    user.open(folders[1])
    assert user.state.gallery.images.labels[0] == 0


@pytest.mark.parametrize("side", [28, 200])
def test_an_edit_survives_a_picture_being_added_to_the_folder(user, launch, tmp_path, side):
    user.open(folder := write("folder", tmp_path, FEW.images, FEW.labels))
    relabel_first(user, "8")
    user.quit()
    Image.fromarray(enlarged(mnist().test.images[3], side)).save(folder / "0" / "0.png")
    labels = list(labels_by_image(launch()).values())
    assert (labels.count(8), labels.count(0)) == ((FEW.labels == 8).sum() + 1, (FEW.labels == 0).sum())


def test_removing_one_of_two_equal_images_leaves_the_other(user, tmp_path):
    rows = np.r_[0, :40]
    user.open(write("npz", tmp_path, FEW.images[rows], FEW.labels[rows]))
    user.click_image(0)
    user.press(Qt.Key.Key_Delete)
    user.settle()
    assert len(labels_by_image(user)) == len(user.state.data.dataset.to_evaluate) == 40


def test_a_second_edit_before_the_reload_keeps_the_first(user):
    user.click_image(0)
    QTest.keyClick(user["mosaic"], Qt.Key.Key_Delete)
    user.state.label(7)
    user.settle()
    assert len(user.state.gallery.images) == 19


def test_an_edit_from_another_window_keeps_the_first(launch):
    first, second = launch(), launch()
    first.click_image(0)
    first.press(Qt.Key.Key_Delete)
    relabel_first(second, "7")
    assert len(second.state.gallery.images) == 19


def test_merging_again_brings_back_what_was_undone_but_not_what_was_removed(user, tmp_path):
    def merge():
        user.window.files.merge_files([path])
        user.until(lambda: "new" in user["notice"].text())
        user.settle()
        user["notice"].clear()
        return len(user.state.data.store.mine().train)

    path = write("npz", tmp_path, FEW.images, FEW.labels)
    user.load("My digits")
    merge()
    user.command("Undo")
    assert merge() == 40
    user.click_image(0)
    user.press(Qt.Key.Key_Delete)
    assert merge() == 39


@pytest.mark.parametrize("use", ["Add to this set", "Test on them"])
def test_my_digits_merged_from_the_open_file_are_never_both_learnt_and_tested(user, tmp_path, use):
    user.window.files.merge_files([path := write("npz", tmp_path, FEW.images, FEW.labels)])
    user.until(lambda: "joined" in user["notice"].text())
    user.open(path)
    sizes = len(user.state.data.dataset.train), len(user.state.data.dataset.test)
    user.pick("mine", use)
    user.settle()
    assert (len(user.state.data.dataset.train), len(user.state.data.dataset.test)) == sizes
    assert "left out" in user["notice"].text()


def test_a_selection_does_not_pass_from_the_training_images_to_the_test_images(user):
    user.click_image(0)
    user.click("showTest")
    user.press(Qt.Key.Key_Delete)
    user.settle()
    assert len(user.state.data.dataset.test) == len(user.state.data.dataset.train) == 20


def test_a_new_label_needs_no_new_features_and_a_move_gets_them(user):
    user.load("MNIST", 50)
    user.train()
    before = user.state.model.assessment
    user.state.look_at(tests=True)
    user.state.data.relabel(user.state.gallery.images[:1], 2)  # a 7, and read as one
    user.settle()
    after = user.state.model.assessment
    assert after.problem.test is before.problem.test
    assert after.test.wrong.sum() == before.test.wrong.sum() + 1
    user.state.data.move(user.state.gallery.images[:1], REMOVED)
    user.settle()
    assert np.array_equal(user.state.model.assessment.test.answers, before.test.answers[1:])


@pytest.mark.parametrize("waits", [False, True])
def test_all_ten_digits_are_prepared_once_whether_or_not_the_offer_stood_long(user, monkeypatch, waits):
    loads, few = [], replace(mnist().balanced(100), name="digits", test=mnist().test[:20])
    monkeypatch.setattr("model.data.bundled.digits", lambda report: loads.append(1) or few)
    user.draw(SEVEN)
    if waits:
        user.until(lambda: loads)
        assert user.state.data.dataset.name == "sample"
    user.click(control(user["tenDigitOffer"], QPushButton, "Train on all ten digits"))
    user.wait(0.4)
    user.settle()
    assert loads == [1] and len(user.state.model.classifier.classes) == 10
