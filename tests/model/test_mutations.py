"""Valid files with seeded damage: each opens or raises Digitlab's own error."""

import os
from contextlib import suppress

import numpy as np
import pytest

from model.base.errors import DigitlabError
from model.data.bundled import mnist
from model.data.store import Store
from model.learning.model_file import open_model
from model.learning.record_file import open_records
from model.lessons import open_lesson
from model.reading import read_picture
from model.reading.sets import open_data
from model.vision.picture import FORMATS
from tests.formats import KINDS, write
from tests.pictures import encoded
from tests.tools.opencv_records import FIXTURES

ROUNDS = int(os.environ.get("DIGITLAB_MUTATIONS", "40"))
INSERTS = [b"-", b"9" * 12, b"1e999", b"nan", b",", b"\n", b'"', b"\0", b"\xff" * 4, b"[", b"<", b"null"]


def damaged(content, random):
    content = bytearray(content)
    for _ in range(random.integers(1, 4)):
        # Headers and a zip's directory lie at the ends, and matter most.
        reach = max(1, min(len(content), random.choice((30, 300, len(content) + 1))))
        at = int(random.choice((1, -1)) * random.integers(reach)) % max(len(content), 1)
        match random.integers(5):
            case 0:
                del content[at:]
            case 1:
                del content[at : at + random.integers(1, 40)]
            case 2:
                content[at:at] = INSERTS[random.integers(len(INSERTS))]
            case _:
                content[at : at + 1] = random.bytes(1)
    return content


def errors_among_mutations(path, use, rounds=ROUNDS):
    original, random, errors = path.read_bytes(), np.random.default_rng(0), 0
    use(path)
    for _ in range(rounds):
        path.write_bytes(damaged(original, random))
        errors += 1
        with suppress(DigitlabError):
            use(path)
            errors -= 1
    return errors


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "folder"])
def test_data_sets(kind, tmp_path):
    def use(path):
        digits = open_data(path).dataset().to_evaluate
        assert digits.images.shape == (len(digits), 28, 28) and len(digits.classes) <= 4

    assert errors_among_mutations(
        write(kind, tmp_path, mnist().train.images[:4], mnist().train.labels[:4]),
        use,
        ROUNDS // 8 if kind.endswith("mat") else ROUNDS,  # each starts a process
    )


@pytest.mark.parametrize("kind", FORMATS)
def test_pictures(kind, tmp_path):
    (path := tmp_path / "picture").write_bytes(encoded(np.dstack([mnist().train.images[0]] * 3), kind))
    assert errors_among_mutations(path, read_picture)


def use_store(path):
    Store(path).check()
    Store(path).mine()


@pytest.mark.parametrize(
    ("name", "use"),
    [
        ("model-v1.npz", open_model),
        ("model-v3.npz", open_model),
        ("lesson-v1.lesson", open_lesson),
        ("lesson-v2.lesson", open_lesson),
        ("pinned-runs-v1.npz", open_records),
        ("digits-v1.sqlite", use_store),
    ],
)
def test_stored_files(name, use, tmp_path):
    (path := tmp_path / name).write_bytes((FIXTURES / name).read_bytes())
    assert errors_among_mutations(path, use)
