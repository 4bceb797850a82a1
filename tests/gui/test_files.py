import csv
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QMessageBox, QPushButton

from model.data.bundled import mnist, sample
from model.learning.model_file import open_model
from model.reading.ready_made import ready_made_reader
from tests.formats import csv_rows, csv_text, write
from tests.gui.user import control
from tests.handwriting import ONE, SEVEN, ZERO, side_by_side

FEW = mnist().train[:40]
CONTROL = Qt.KeyboardModifier.ControlModifier


def test_my_digits_are_added_with_one_key_edited_and_undone(user):
    for strokes, key in ((ZERO, "0"), (SEVEN, "7"), (ONE, "4")):
        user.draw(strokes)
        user.press(key)
    user.load("My digits")
    user.click_image(2)
    user.press("1")
    user.settle()
    assert user.state.data.dataset.train.labels.tolist() == [0, 7, 1]
    user.train()
    assert user["trainAccuracy"].text() == "100%"
    user.click_image(0)
    user.press(Qt.Key.Key_Delete)
    user.settle()
    assert user.state.data.store.mine().train.labels.tolist() == [7, 1]
    user.press("z", CONTROL)
    user.settle()
    assert user.state.data.dataset.train.labels.tolist() == [0, 7, 1]


def test_my_digits_join_or_test_another_set(user):
    user.draw(ZERO)
    user.press("0")
    user.pick("mine", "Add to this set")
    user.settle()
    assert len(user.state.data.dataset.train) == 21 and user.state.data.dataset.train.images.max() == 149
    user.pick("mine", "Test on them")
    user.settle()
    assert (len(user.state.data.dataset.test), user["testAccuracy"].text()) == (1, "100%")


def test_an_edit_to_bundled_data_is_kept_apart_and_can_be_restored(user, launch):
    user.click_image(0)
    user.press("1")
    user.settle()
    user.quit()
    again = launch()
    assert (again.state.data.dataset.train.labels[0], sample().train.labels[0]) == (1, 0)
    again.state.data.revert()
    again.settle()
    assert again.state.data.dataset.train.labels[0] == 0


def test_settings_layout_recent_files_and_the_model_return(user, launch, tmp_path):
    user.window.files.open_argument(str(path := write("npz", tmp_path, FEW.images, FEW.labels)))
    user.settle()
    user.type("steps", "7")
    user.train()
    user.state.look_at(view="why")
    user["brush"].setValue(40)
    weights = user.state.model.classifier.parameters
    user.quit()
    again = launch()
    assert (again["dataPicker"].currentText(), again["steps"].text()) == ("set.npz", "7") and again[
        "whyView"
    ].isVisible()
    assert np.array_equal(again.state.model.classifier.parameters, weights)
    assert (again.window.session.preferences.recent, again["brush"].value()) == ([str(path)], 40)


@pytest.mark.parametrize("name", ["digits.sqlite", "preferences.json", "last-model.npz"])
def test_a_damaged_store_is_set_aside_and_reported(launch, tmp_path, name):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / name).write_bytes(b"precious but broken" * 99)
    user = launch()
    (message,) = user.errors()
    (kept,) = user.home.glob("*set-aside*")
    assert kept.name in message and kept.read_bytes() == b"precious but broken" * 99
    user.draw(ONE)
    user.press("1")
    assert len(user.state.data.store.mine().train) == 1


def test_two_windows_keep_each_other_s_digits(launch):
    first, second = launch(), launch()
    for user, key in ((first, "1"), (second, "2"), (first, "3")):
        user.draw(ONE)
        user.press(key)
    assert second.state.data.store.mine().train.labels.tolist() == [1, 2, 3]


def test_the_preview_tells_what_was_understood_and_can_be_overruled(user, tmp_path):
    user.command("Open…")
    user.choose_file(write("csv", tmp_path, FEW.images.transpose(0, 2, 1), FEW.labels))
    user.settle()
    preview = user["dataPreview"]
    assert control(preview, QCheckBox, "Transpose").isChecked()
    control(preview, QCheckBox, "Invert").click()
    user.click(control(preview, QPushButton, "Open"))
    user.settle()
    assert (
        np.array_equal(user.state.data.dataset.train.images[0], 255 - FEW.images[0])
        and "upright" in user["notice"].text()
    )


def test_the_preview_asks_which_column_is_the_label_and_the_choice_survives_a_restart(launch, tmp_path):
    rows = csv_rows(FEW.images, FEW.labels)
    rows = [["writer", "answer", *rows[0][1:]], *([f"<b>{n % 2}", *row] for n, row in enumerate(rows[1:]))]
    (tmp_path / "class.csv").write_text(csv_text(rows))
    (user := launch()).open(tmp_path / "class.csv")
    assert user["labelsPicker"].isVisible() and user.state.data.dataset.name == "sample"
    user.pick("labelsPicker", "answer")
    user.settle()
    user.click(control(user["dataPreview"], QPushButton, "Open"))
    user.settle()
    assert "(1): writer" in user["notice"].text()
    user.quit()
    everything = launch().state.data.dataset.to_evaluate
    assert sorted(everything.named) == sorted(FEW.labels)


def test_an_unlabelled_table_is_classified(user, tmp_path):
    (tmp_path / "test.csv").write_text(
        csv_text([row[1:] for row in csv_rows(FEW.images[:2], FEW.labels[:2])])
    )
    user.window.files.open(tmp_path / "test.csv")
    user.settle()
    user.click(control(user["dataPreview"], QPushButton, "Classify…"))
    user.choose_file(tmp_path / "answers")
    user.settle()
    assert (tmp_path / "answers.csv").read_text().split() == ["ImageId,Label", "1,5", "2,0"]


def test_a_bad_file_is_named_as_plain_text_and_the_window_keeps_what_it_had(user, tmp_path):
    (tmp_path / "x&amp;.csv").write_text("")
    model = user.state.model.classifier
    user.window.files.open(tmp_path / "x&amp;.csv")
    user.settle()
    assert user.window.findChild(QMessageBox).textFormat() == Qt.TextFormat.PlainText
    assert user.errors() == ["x&amp;.csv: The file is empty."]
    assert user.state.model.classifier is model and user.state.data.dataset.name == "sample"


def test_exports(user, tmp_path):
    def export(command, name):
        user.command(command)
        user.choose_file(tmp_path / name)
        user.until(lambda: user["notice"].text() == f"Saved {name}.")
        return tmp_path / name

    assert np.array_equal(
        open_model(export("Save the model…", "m.npz")).parameters, user.state.model.classifier.parameters
    )
    with export("The curve…", "curve.csv").open(encoding="utf-8-sig") as table:
        assert float(list(csv.DictReader(table))[10]["cost"]) == pytest.approx(0.00505233, abs=1e-6)
    drawing = ElementTree.parse(export("The curve…", "curve.svg"))
    assert "Cost" in "".join(drawing.getroot().itertext())
    for command, name in (
        ("The curve…", "curve.png"),
        ("The mosaic…", "mosaic.png"),
        ("The weights…", "weights.png"),
    ):
        assert np.asarray(Image.open(export(command, name))).std() > 10


def test_a_teacher_s_set_up_becomes_a_lesson(user, tmp_path):
    user.type("rate", "0.02")
    user.command("Save as a lesson…")
    user.window.findChild(QDialog).accept()
    user.choose_file(tmp_path / "class.lesson")
    user.until(lambda: "Saved" in user["notice"].text())
    user.load("MNIST")
    user.window.files.open(tmp_path / "class.lesson")
    user.settle()
    assert (user.state.data.dataset.name, user.state.model.classifier.settings.rate) == ("sample", 0.02)


def test_an_empty_set_says_what_to_do(user):
    user.load("My digits")
    user.train()
    assert user.errors() == ["Training needs images of at least two different classes."]
    assert "Draw a digit" in user["mosaic"].empty_text


@pytest.mark.parametrize("last_act", ["timeline", "stepButton", "resetButton"])
def test_the_model_that_returns_is_the_last_finished_one_unless_reset(user, launch, last_act):
    weights = user.state.model.classifier.parameters
    user.window.session.save()
    user["timeline"].setValue(0) if last_act == "timeline" else user.click(last_act)
    user.wait(0.1)
    user.quit()
    model = launch().state.model.classifier
    assert model is None if last_act == "resetButton" else np.array_equal(model.parameters, weights)


def test_a_mistyped_path_does_not_cost_the_stored_settings(user, launch):
    user.type("steps", "7")
    user.quit()
    mistaken = launch("missing.csv")
    mistaken.settle()
    assert mistaken.errors() == ["missing.csv: There is no such file."]
    mistaken.quit()
    assert launch()["steps"].text() == "7"


def test_a_number_is_labelled_from_the_left_and_then_cleared(user):
    user.draw(side_by_side([SEVEN, ZERO], 0.3))
    for key in "70":
        user.press(key)
    mine, reader = user.state.data.store.mine().train, ready_made_reader()
    assert mine.labels.tolist() == reader.labels(reader.scores(mine.images)).tolist() == [7, 0]
    assert not user.state.subject.page
