import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton

from gui.shared.keys import class_keys
from model.data.bundled import mnist
from model.data.dataset import Dataset, Split
from model.data.formats.npz import save_set
from model.lessons import VIEWS
from tests.gui.user import control, turn
from tests.handwriting import SEVEN, ZERO
from tests.pictures import encoded, page_of

CTRL = Qt.KeyboardModifier.ControlModifier
CROSS = [np.linspace((0, 0), (1, 1), 9), np.linspace((1, 0), (0, 1), 9)]


def name_classes(user, names, button="Create"):
    dialog = user["setDialog"]
    for field, name in zip(dialog.findChildren(QLineEdit)[1:], names, strict=True):
        field.setText(name)
    user.click(control(dialog, QPushButton, button))
    user.settle()


@pytest.fixture
def taught(user):
    user.pick("dataPicker", "New set…")
    name_classes(user, ["○", "<b>&✕"])
    for strokes, key in ((ZERO, "1"), (CROSS, "2")):
        user.draw(strokes)
        user.press(key)
        user.settle()
    return user


def test_a_correction_is_learnt_at_once_survives_a_restart_and_can_be_switched_off_and_undone(launch):
    def reads(user):
        user.state.subject.clear()
        user.draw(SEVEN, 300)
        return user["readerAnswer"].text()

    (user := launch()).hurry()
    user.draw(SEVEN)
    user.press("1")
    user.settle()
    assert reads(user) == "1" and user["readerLearns"].text() == "adjusted by 1"
    while user.state.data.store.mine().train:
        user.press("z", CTRL)
    user.settle()
    assert user["readerAnswer"].text() == "7" and not user["readerLearns"].isVisible()
    user.press("y", CTRL)
    user.quit()
    (user := launch()).until(lambda: user.state.reader.count)
    assert reads(user) == "1"
    user["readerLearns"].click()
    assert user["readerAnswer"].text() == "7"
    user.quit()
    assert not launch().state.reader.learns


def test_one_click_retrains_the_user_s_model_with_the_drawings(user):
    user.draw(SEVEN)
    user.press("7")
    user.click(control(user.window.statusBar(), QPushButton, "Retrain your model with them"))
    user.hurry()
    assert user.state.model.classifier.classes == (0, 1, 7)


def test_a_new_set_learns_from_each_drawing_and_the_reader_keeps_out_of_it(taught):
    taught.draw([0.9 * stroke[::-1] for stroke in CROSS], 200)
    subject = taught.state.subject
    assert (taught["answer"].text(), subject.reading.sure) == ("<b>&✕", True)
    assert not (taught["readerAnswer"].isVisible() or taught["tenDigitOffer"].isVisible())
    taught.click(taught["classButtons"].findChildren(QPushButton)[1])
    taught.settle()
    assert taught.state.data.dataset.train.named.tolist() == ["○", "<b>&✕", "<b>&✕"]
    assert not taught.state.data.store.mine().train


def test_classes_and_sets_are_renamed_and_deleted_with_undo(taught):
    def edit(names, button):
        taught.click(control(taught.window, QPushButton, "Edit the set…"))
        name_classes(taught, names, button)

    state = taught.state
    edit(["<b>&✕", "ring"], "Save")
    assert (
        state.data.dataset.train.named.tolist() == ["<b>&✕", "ring"]
        and "ring" in state.model.classifier.classes
    )
    edit(["a", "a"], "Save")
    assert taught["setDialog"].isVisible()
    QTest.keyClick(taught["setDialog"], Qt.Key.Key_Escape)
    turn()
    edit(["", ""], "Delete the set")
    assert state.data.dataset.name == "sample" and taught["dataPicker"].findText("My symbols") < 0
    for _ in range(2):
        taught.press("z", CTRL)
    taught.load("My symbols")
    assert state.data.dataset.train.named.tolist() == ["○", "<b>&✕"]
    (own,) = state.data.sets.values()
    state.teaching.save_set(own, own.name, [*list(own.classes.items())[1:], (None, "○")])
    taught.settle()
    assert state.data.dataset.train.named.tolist() == ["<b>&✕"] and not state.model.classifier
    taught.press("z", CTRL)
    taught.settle()
    assert len(state.data.dataset.train) == 2


def test_a_hundred_long_names_fit_every_view_and_each_has_a_key(user, tmp_path):
    names = [f"<i>{number} " + "long " * 15 + "name" for number in range(100)]
    split = Split.of(mnist().train.images[:200], names * 2)
    save_set(Dataset("many", split, Split.empty()), tmp_path / "many.npz")
    user.window.files.merge_files([tmp_path / "many.npz"])
    user.settle()
    user.draw(SEVEN)
    for view in VIEWS:
        user.state.look_at(view=view)
        user.wait(0.1)
        user.settle()
    assert len(user.state.model.classifier.classes) == len(set(class_keys(names).values())) == 100
    assert user.window.width() == 1280


def test_a_page_is_corrected_in_place_and_kept(user, tmp_path):
    (tmp_path / "sheet.png").write_bytes(encoded(page_of("123\n456")))
    user.open(tmp_path / "sheet.png")
    for index, key in ((1, "9"), (3, Qt.Key.Key_Delete)):
        user.click(user["pageView"].viewport(), user["pageView"].tile(index).center())
        user.press(key)
    assert user["pageText"].toPlainText() == "193\n56"
    for _ in range(2):
        user.click("keepAllButton")
        user.settle()
    assert user.state.data.store.mine().train.named.tolist() == [1, 9, 3, 5, 6]


def test_merged_files_keep_their_writers_and_one_can_be_the_test(user, tmp_path):
    paths = [tmp_path / folder / "digits.npz" for folder in "abc"]
    for number, path in enumerate(paths):
        path.parent.mkdir()
        save_set(Dataset("", mnist().train[10 * number : 10 * number + 10], Split.empty()), path)
    user.window.files.merge_files(paths)
    user.settle()
    save_set(Dataset("", mnist().train[np.r_[10:20, 50]], Split.empty()), paths[1])  # the same learner, later
    user.window.files.merge_files(paths[1:2])
    user.settle()
    user.load("My digits")
    for writer, use in ((1, "Test on"), (2, "Leave out")):
        (menu := user["writersButton"].menu()).aboutToShow.emit()
        next(each for each in menu.findChildren(QMenu)[writer - 3].actions() if each.text() == use).trigger()
        user.settle()
    dataset = user.state.data.dataset
    assert np.array_equal(dataset.train.images, mnist().train.images[:10])
    assert np.array_equal(dataset.test.images, mnist().train.images[np.r_[10:20, 50]])
