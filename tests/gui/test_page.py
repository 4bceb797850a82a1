from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from gui.shared import theme
from tests.gui.test_pictures import painted
from tests.handwriting import THREE, ZERO, side_by_side
from tests.pictures import encoded, page_of


def test_a_page_is_shown_large_and_a_click_explains_a_digit_and_closing_restores_the_window(user, tmp_path):
    widths = user["canvas"].width(), user["costCurve"].width()
    (tmp_path / "no suffix").write_bytes(encoded(page_of("123 45\n670")))
    user.open(tmp_path / "no suffix")
    page = user["pageView"]
    assert (
        page.width() > 700 and page.tile(0).height() > 26 and user["pageText"].toPlainText() == "123 45\n670"
    )
    assert all(
        painted(page.viewport(), theme.LIGHT.accent, page.tile(index).adjusted(0, -12, 0, 0)).any()
        for index in (0, 7)
    )
    user.click(page.viewport(), page.tile(6).center())
    user.wait(0.1)
    prediction = user.state.subject.reader_prediction
    assert prediction.digit == 7 and user["whyView"].isVisible()
    assert (
        abs(user["whyView"].evidence.total - (prediction.scores[7] - prediction.scores[prediction.runner_up]))
        < 1e-3
    )
    user.click("copyTextButton")
    assert QApplication.clipboard().text() == "123 45\n670"
    user.press(Qt.Key.Key_Escape)
    assert user["canvas"].isVisible() and (user["canvas"].width(), user["costCurve"].width()) == widths


def test_a_page_is_read_off_the_window_s_thread(user, tmp_path):
    (tmp_path / "page.png").write_bytes(encoded(page_of("\n".join(["1234567890"] * 8))))
    user.window.files.open(tmp_path / "page.png")
    assert user.state.opener.busy and not user.state.subject.page
    user.settle()
    assert len(user.state.subject.reader_reading.digits) == 80 and len(user.state.subject.reading.digits) == 1


def test_touching_digits_are_parted_when_the_pen_lifts_and_can_be_kept_one_by_one(user):
    user.draw(side_by_side([THREE, ZERO], -0.03), 400)
    assert user["readerAnswer"].text() == "30"
    for key in "30":
        user.press(key)
    assert user.state.data.store.mine().train.labels.tolist() == [3, 0] and not user.state.subject.page
