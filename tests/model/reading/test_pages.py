"""Lines of numbers, digits that touch, and what is not a digit."""

import json
from itertools import combinations

import cv2
import numpy as np
import pytest
from PIL import Image

from model.base.errors import DigitlabError
from model.cli import main
from model.data.bundled import DIGITS, mnist
from model.reading import read_picture
from model.reading.choosing import MOST_SHARED, Merits, best_set
from model.reading.judge import SHAPES, shapes_of
from model.reading.lines import lines_of
from model.reading.schooling import _for_the_judge
from model.vision.boxes import Box
from model.vision.pieces import Piece
from model.vision.seams import spans
from tests.benchmarks.accuracy import drawn, pictured
from tests.benchmarks.real_pictures import edit_distance
from tests.handwriting import SEVEN, THREE, ZERO, side_by_side
from tests.pictures import clean, encoded, enlarged, page_of
from tests.tools.opencv_records import FIXTURES


@pytest.mark.parametrize("text", ["123\n456", "12 345\n6 78\n90", "3.5", "12,75", "-42", "7 -8.25"])
def test_a_page_is_lines_of_numbers_with_their_points_and_signs(text):
    reading = read_picture(page_of(text))
    assert reading.text == text
    assert [digit.line for digit in reading.digits] == [
        number for number, line in enumerate(text.split("\n")) for letter in line if letter.isdigit()
    ]


def test_the_canvas_keeps_a_point_and_a_minus_too():
    marks = [np.array([(-0.6, 0.5), (-0.2, 0.5)]), np.array([(0.85, 0.97)])]
    assert drawn([*side_by_side([THREE, SEVEN], 0.45), *marks], size=450).text == "-3.7"


@pytest.mark.parametrize("number", ["30", "700", "03"])
def test_digits_that_touch_are_parted(number):
    shapes = {"0": ZERO, "3": THREE, "7": SEVEN}
    assert drawn(side_by_side([shapes[digit] for digit in number], -0.03), size=450).text == number


def test_most_touching_pairs_of_unseen_digits_are_read_and_few_are_sure_and_wrong():
    test, outcomes = mnist().test, []
    for first in range(0, 120, 2):
        left, right = (
            np.pad(enlarged(image, 84), ((0, 0), (0, 84))) for image in test.images[first : first + 2]
        )
        shift = next(
            shift for shift in range(84, 0, -1) if ((left > 128) & (np.roll(right, shift, 1) > 128)).any()
        )
        reading = read_picture(255 - np.maximum(left, np.roll(right, shift, 1)))
        outcomes.append((reading.text == "".join(map(str, test.labels[first : first + 2])), reading.sure))
    right, sure = np.array(outcomes).T
    assert right.mean() > 0.75 and (sure & ~right).mean() < 0.08  # a 1 can be swallowed


def test_letters_are_left_out_and_make_the_reading_unsure():
    page = np.pad(page_of("3 7 5"), ((0, 0), (0, 330)), constant_values=255)
    cv2.putText(page, "kmH", (page.shape[1] - 320, 85), cv2.FONT_HERSHEY_SIMPLEX, 2.2, (0,), 2)
    reading = read_picture(page)
    assert (reading.text, reading.sure) == ("3 7 5", False) and reading.left_out[0].left > page.shape[1] - 330


def test_a_window_s_notched_edge_is_no_1():
    picture = 255 - enlarged(mnist().train.images[1], 300)
    picture[:140, -1] = picture[160:, -1] = 0
    assert read_picture(picture).text == "0"


def test_a_sheet_of_a_thousand_small_digits():
    few = mnist().test[:1000]
    cells = np.array([cv2.resize(image, (20, 20), interpolation=cv2.INTER_AREA) for image in few.images])
    lines = read_picture(cells.reshape(20, 50, 20, 20).swapaxes(1, 2).reshape(400, -1)).text.split("\n")
    found = "".join(letter for letter in "".join(lines) if letter.isdigit())
    assert len(lines) == 20 and edit_distance(found, "".join(map(str, few.labels))) < 30


def test_sloping_lines_stay_apart_and_in_order():
    boxes = [Box(30 * column, 45 * line + 3 * column, 20, 30) for line in range(4) for column in range(20)]
    assert lines_of(boxes) == np.arange(80).reshape(4, 20).tolist()


@pytest.mark.parametrize("seed", range(10))
def test_the_chosen_set_is_the_best_of_all_that_do_not_clash(seed):
    def fits(subset):
        pairs = combinations([pieces[index] for index in subset], 2)
        return all(a.shared_with(b) <= MOST_SHARED * min(a.area, b.area) for a, b in pairs)

    random = np.random.default_rng(seed)
    boxes = [Box(*random.integers((0, 0, 5, 5), (40, 15, 25, 25)).tolist()) for _ in range(9)]
    pieces, gains = [Piece(box, np.ones(box[:1:-1], np.uint8), 0) for box in boxes], random.normal(1, 1, 9)
    subsets = [list(each) for size in range(10) for each in combinations(range(9), size) if fits(each)]
    assert gains[list(best_set(pieces, Merits(None, 0 * gains, gains), 12))].sum() == pytest.approx(
        max(gains[each].sum() for each in subsets)
    )


def test_two_rings_that_touch_are_cut_between_and_not_through():
    ink = np.zeros((44, 84), np.uint8)
    for centre in (21, 61):
        cv2.circle(ink, (centre, 22), 19, (255,), 3)
    boxes = [span.box for span in spans(Piece(Box(0, 0, 84, 44), ink, 127), 42, 4)]
    assert all(
        any(np.abs(np.subtract(box[::2], ring)).max() <= 3 for box in boxes) for ring in ((0, 42), (41, 42))
    )


def test_the_shipped_judge_knows_scenes_that_it_has_not_seen():
    looks, labels = _for_the_judge(range(10**7, 10**7 + 40))
    answers = shapes_of(looks).argmax(1)
    is_digit = labels < len(DIGITS)
    assert len(set(labels)) > 0.7 * len(SHAPES) and np.mean(answers[is_digit] == labels[is_digit]) > 0.75
    assert np.mean(answers[~is_digit] >= len(DIGITS)) > 0.85


def test_pictures_are_known_by_content_gif_heic_and_a_broken_exif_tag_included():
    seven = 255 - enlarged(mnist().test.images[0])
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 3, "note"
    broken = exif.tobytes().replace(
        b"\x01\x0e\x00\x02", b"\x01\x1a\x00\x02"
    )  # text where a resolution belongs
    for content in (
        encoded(seven, "GIF"),
        encoded(seven[::-1, ::-1].copy(), "JPEG", exif=broken),
        (FIXTURES / "seven.heic").read_bytes(),
    ):
        assert pictured(content).text == "7"


@pytest.mark.parametrize(
    "array", [np.zeros(5), np.zeros((0, 4)), np.full((9, 9), np.nan), np.zeros((9, 9, 2))]
)
def test_an_array_that_is_no_picture_is_refused(array):
    with pytest.raises(DigitlabError, match="array of numbers"):
        read_picture(array)


@pytest.mark.parametrize("count", [12, 70])
def test_predict_reads_a_folder_in_natural_order_in_one_process_or_several(count, tmp_path, capsys):
    few = mnist().train[:count]
    for number, image in enumerate(few.images):
        (tmp_path / f"digit{number}").write_bytes(clean(image, None))
    (tmp_path / "notes.txt").write_text("not a picture")
    assert main(["predict", str(tmp_path), "--json"]) == 0
    results = json.loads(capsys.readouterr().out)
    assert [result["file"] for result in results] == [
        str(tmp_path / f"digit{number}") for number in range(count)
    ]
    assert (
        np.mean([result["text"] == str(label) for result, label in zip(results, few.labels, strict=True)])
        > 0.97
    )
    assert results[0]["digits"][0]["line"] == 0


def test_small_fat_digits_that_fill_their_pictures_are_not_taken_for_paper():
    few, right = mnist().test[:100], 0
    for image, label in zip(few.images, few.labels, strict=True):
        tight = cv2.resize(
            cv2.dilate(enlarged(image), np.ones((7, 7)))[32:-32, 32:-32],
            (16, 16),
            interpolation=cv2.INTER_AREA,
        )
        right += read_picture(tight).text == str(label)
    assert right >= 96


def test_an_8_of_two_loops_is_one_digit_within_a_number():
    turn = np.linspace(0, 2 * np.pi, 30)
    eight = [np.c_[0.25 + 0.25 * np.cos(turn), middle + 0.23 * np.sin(turn)] for middle in (0.23, 0.77)]
    assert drawn(side_by_side([THREE, eight, SEVEN], 0.3), size=450).text == "387"
