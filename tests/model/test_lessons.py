"""The lesson's file. tests/gui/test_course.py checks what the course claims."""

import json
from dataclasses import replace

import numpy as np
import pytest

from model.base.errors import DigitlabError
from model.data.bundled import mnist, sample
from model.lessons import open_lesson, save_lesson, with_own_data
from model.reading.sets import load
from tests.tools.opencv_records import FIXTURES


def test_version_2_opens_whole_and_is_saved_as_it_was(tmp_path):
    lesson = open_lesson(FIXTURES / "lesson-v2.lesson")
    save_lesson(replace(lesson, path=tmp_path / "again.lesson"))
    before, after = (json.loads(path.read_bytes()) for path in (lesson.path, tmp_path / "again.lesson"))
    before["steps"][0]["data"]["mine"] = "none"
    assert after == before and lesson.set_up_for(1) is lesson.steps[0]


def test_a_saved_lesson_travels_with_the_own_data_of_each_step(tmp_path):
    (tmp_path / "teacher").mkdir()
    lesson = replace(
        open_lesson(FIXTURES / "lesson-v2.lesson"),
        title="<b>第一课</b>",
        path=tmp_path / "teacher" / "one.lesson",
    )
    sets = (sample(), replace(sample(), train=mnist().train[:9]))
    save_lesson(with_own_data(with_own_data(lesson, 0, sets[0]), 1, sets[1]))
    opened = open_lesson((tmp_path / "teacher").rename(tmp_path / "learner") / "one.lesson")
    assert opened.title == lesson.title
    for step, own in zip(opened.steps, sets, strict=True):
        assert np.array_equal(load(step.data).train.images, own.train.images)


@pytest.mark.parametrize(
    "change",
    [
        {"answer": 2},
        {"options": "ab"},
        {"options": [1, 2]},
        {"views": ["map"]},
        {"rewind": -1},
        {"text": None},
        {"weights": ["nan"]},
        {"sweep": "seed"},
        {"data": None},
    ],
)
def test_a_step_that_makes_no_sense_is_refused(change, tmp_path):
    document = json.loads((FIXTURES / "lesson-v2.lesson").read_bytes())
    document["steps"][0] |= change
    (tmp_path / "odd.lesson").write_text(json.dumps(document))
    with pytest.raises(DigitlabError, match=f"“{next(iter(change))}” in step 1"):
        open_lesson(tmp_path / "odd.lesson")
