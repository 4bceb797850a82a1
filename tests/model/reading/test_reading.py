import io

import numpy as np
import pytest
from PIL import Image, ImageDraw

from model.base.errors import DigitlabError
from model.data.bundled import mnist, sample
from model.data.generated import generated_digits
from model.features import features_of
from model.reading.ready_made import ready_made_reader
from model.vision.framing import Framing
from model.vision.picture import decode
from model.vision.sketch import Sketch, Stroke
from tests.benchmarks.accuracy import drawn, pictured
from tests.handwriting import (
    FIVE_WITH_A_LOOSE_BAR,
    FOUR_IN_TWO_STROKES,
    ONE,
    SEVEN,
    THREE,
    ZERO,
    placed,
    scribble,
    side_by_side,
    sketch_of,
)
from tests.pictures import CONDITIONS, encoded, enlarged
from tests.training import trained

DRAWN = {"0": ZERO, "1": ONE, "3": THREE, "4": FOUR_IN_TWO_STROKES, "5": FIVE_WITH_A_LOOSE_BAR, "7": SEVEN}


def test_the_ready_made_reader_keeps_its_stated_accuracy():
    reader, test = ready_made_reader(), mnist().test
    assert np.mean(reader.labels(reader.scores(test.images)) == test.labels) >= 0.993


def test_generated_digits_are_repeatable_balanced_and_legible_to_a_model_that_never_saw_any():
    first, again = generated_digits(30), generated_digits(30)
    assert np.array_equal(first.images, again.images) and np.bincount(first.labels).tolist() == [30] * 10
    judge = trained(mnist().first(3000), features="directions")
    assert np.mean(judge.labels(judge.scores(first.images)) == first.labels) > 0.8


@pytest.mark.parametrize("size", [40, 150, 480])
@pytest.mark.parametrize("digit", DRAWN)
def test_a_digit_is_one_sure_digit_at_any_size(digit, size):
    reading = drawn(DRAWN[digit], size=size)
    assert (reading.text, reading.sure) == (digit, True)


@pytest.mark.parametrize("number", ["3071", "11", "41", "14", "545"])
def test_digits_side_by_side_are_a_number(number):
    reading = drawn(side_by_side([DRAWN[digit] for digit in number], 0.3), size=450)
    assert reading.text == number
    assert [digit.box.left for digit in reading.digits] == sorted(digit.box.left for digit in reading.digits)


def test_a_stray_dot_or_an_underline_changes_nothing():
    assert drawn([*THREE, np.array([(1.1, 1.2)])]).text == "3"
    assert drawn([*side_by_side([SEVEN, THREE]), np.array([(-0.1, 1.15), (1.6, 1.17)])]).text == "73"


def test_a_drawing_is_framed_like_the_training_data():
    for dataset in (sample(), mnist()):
        wanted = Framing.of(dataset.train.images)
        got = Framing.of(wanted.frame(sketch_of(placed(ZERO, 90, (80, 400))).trace)[None])
        assert (got.x, got.y, got.weight, got.ink) == pytest.approx(
            (wanted.x, wanted.y, wanted.weight, wanted.ink), abs=0.4
        )
        assert got.size == pytest.approx(wanted.size, abs=1.5)
    assert (Framing.of(sample().train.images).ink, Framing.of(mnist().train.images).size) == (149, 20)


def test_scribbles_a_dot_and_a_filled_canvas_are_doubted():
    random = np.random.default_rng(5)
    assert np.mean([drawn(scribble(random, kind)).sure for kind in ("walk", "zigzag", "spiral") * 30]) <= 0.1
    filled = [np.c_[np.arange(60) % 2, np.linspace(0, 1, 60)]]
    blot = Image.new("L", (200, 200), 255)
    ImageDraw.Draw(blot).ellipse((90, 90, 110, 110), fill=0)
    for reading in (
        drawn([np.zeros((1, 2))]),
        drawn(filled, brush=60, size=512),
        pictured(encoded(np.asarray(blot))),
    ):
        assert reading.text and not reading.sure


def test_erased_ink_is_gone():
    line = [(100.0, 100.0), (100.0, 400.0)]
    sketch = Sketch((Stroke(20, False, line), Stroke(40, True, line)))
    assert not sketch.ink.any() and not sketch.trace.any()


@pytest.mark.parametrize("condition", CONDITIONS)
def test_pictures_as_people_bring_them_are_read(condition):
    random, examples = np.random.default_rng(0), mnist().train[:10]
    answers = [pictured(condition(image, random)).text for image in examples.images]
    assert answers == [str(label) for label in examples.labels]


def test_a_tightly_cropped_upright_1_and_a_grainy_digit_are_read():
    bar = Image.new("L", (24, 160), 255)
    ImageDraw.Draw(bar).rounded_rectangle((1, 0, 22, 159), 10, fill=0)
    grains = enlarged(mnist().train.images[1], 560) * (np.random.default_rng(0).random((560, 560)) < 0.12)
    assert [pictured(encoded(picture)).text for picture in (np.asarray(bar), grains)] == ["1", "0"]


def test_blank_paper_has_no_answer():
    noisy = np.random.default_rng(0).normal(np.linspace(150, 220, 400), 6, (300, 400)).astype(np.uint8)
    for paper in (
        np.zeros((1, 1), np.uint8),
        np.full((90, 50), 255, np.uint8),
        np.zeros((40, 40, 4), np.uint8),
        noisy,
    ):
        assert pictured(encoded(paper)).text is None


def test_a_huge_picture_is_refused_from_its_header():
    header = bytearray(encoded(np.zeros((4, 4), np.uint8), "BMP"))
    header[18:26] = np.array([10_001, 10_000], "<i4").tobytes()
    with pytest.raises(DigitlabError, match="100 megapixels"):
        decode(io.BytesIO(header))


def test_an_image_s_direction_features_do_not_depend_on_its_neighbours_or_its_place():
    images = mnist().train.images[:6]
    together = features_of(images, "directions")
    assert features_of(images[3:4], "directions")[0] == pytest.approx(together[3], abs=1e-3)
    assert features_of(np.roll(images[3:4], 2, axis=2), "directions")[0] == pytest.approx(
        together[3], abs=0.03
    )
