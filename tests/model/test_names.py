"""Classes may have any names, from the file to the answer."""

import json

import numpy as np
import pytest
from PIL import Image
from sklearn.metrics import confusion_matrix

from model.base.errors import DigitlabError
from model.base.names import name_of
from model.cli import main
from model.data.bundled import mnist
from model.data.dataset import Dataset, Split
from model.data.formats.npz import save_set
from model.insight.evaluation import Evaluation
from model.learning.model_file import open_model, save_model
from model.reading.sets import open_data
from tests.formats import csv_rows, csv_text
from tests.pictures import clean
from tests.tools.opencv_records import FIXTURES
from tests.training import trained

THREE = mnist().only((0, 1, 7))
NAMINGS = {
    "words": ("ring", "=bar", "七"),
    "large numbers": (-3, 25, 1000),
    "small numbers": (1, 10, 25),
    "mixed": (12, 3, "plus"),
}


def named(split, names):
    return np.array(names, object)[np.searchsorted((0, 1, 7), split.labels)]


def cli(capsys, *arguments):
    assert main([*map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("names", NAMINGS.values(), ids=NAMINGS)
def test_names_go_from_a_folder_through_the_model_file_to_the_answers(names, tmp_path, capsys):
    few, model = THREE.train[:150], tmp_path / "model.npz"
    for number, (image, name) in enumerate(zip(few.images, named(few, names), strict=True)):
        (home := tmp_path / "set" / str(name)).mkdir(parents=True, exist_ok=True)
        Image.fromarray(image).save(home / f"{number}.png")
    result = cli(capsys, "train", tmp_path / "set", "-o", model)
    assert set(result["classes"]) == set(names) and result["test_accuracy"] > 0.9
    assert cli(capsys, "evaluate", tmp_path / "set", "--model", model)["classes"] == result["classes"]
    (tmp_path / "seven.png").write_bytes(clean(THREE.test.images[0], None))
    (read,) = cli(capsys, "predict", tmp_path / "seven.png", "--model", model)
    assert (read["text"], read["digits"][0]["digit"]) == (str(names[2]), names[2])
    np.savez(tmp_path / "unlabelled", X=THREE.test.images[:3])
    answers = cli(capsys, "classify", tmp_path / "unlabelled.npz", "--model", model, "-o", tmp_path / "a.csv")
    assert answers == named(THREE.test[:3], names).tolist()
    assert ",=" not in (tmp_path / "a.csv").read_text("utf-8-sig")
    assert set(cli(capsys, "train", tmp_path / "set", "--classes", *names[1:])["classes"]) == set(names[1:])


@pytest.mark.parametrize("names", NAMINGS.values(), ids=NAMINGS)
def test_an_exported_set_keeps_its_names(names, tmp_path):
    train, test = (Split.of(part.images, named(part, names)) for part in (THREE.train[:20], THREE.test[:1]))
    save_set(Dataset("named", train, test), tmp_path / "set.npz")
    opened = open_data(tmp_path / "set.npz").dataset()
    assert (opened.train + opened.test).named.tolist() == [*train.named, names[2]]


def test_a_table_s_labels_may_be_any_whole_numbers(tmp_path):
    few = THREE.train[:20]
    (tmp_path / "set.csv").write_text(csv_text(csv_rows(few.images, named(few, (0, 10, 25)).astype(int))))
    assert open_data(tmp_path / "set.csv").classes == (0, 10, 25)


def test_a_hundred_classes(tmp_path):
    left, right = mnist().train[:4000], mnist().train[4000:8000]
    pairs = Split.of(
        np.dstack([left.images[..., ::2], right.images[..., ::2]]),
        np.char.add("n", (10 * left.labels + right.labels).astype(str)),
    )
    save_model(trained(Dataset("pairs", pairs[:3500], pairs[3500:]), steps=15), tmp_path / "model.npz")
    classifier = open_model(tmp_path / "model.npz")
    evaluation = Evaluation(classifier, classifier.scores(pairs.images[3500:]), pairs[3500:])
    assert len(classifier.classes) == 100 and evaluation.accuracy > 0.4
    expected = confusion_matrix(pairs.named[3500:], evaluation.answers, labels=classifier.classes)
    assert np.array_equal(evaluation.confusion, expected)


def test_a_class_that_the_model_lacks_is_wrong_and_has_a_row():
    classifier, few = trained(mnist().only((0, 1)).first(100)), THREE.test[:3]  # 7, 1, 0
    evaluation = Evaluation(
        classifier, classifier.scores(few.images), Split.of(few.images, ["seven", "1", "0"])
    )
    assert (evaluation.classes, evaluation.wrong.tolist()) == ((0, 1, "seven"), [True, False, False])
    assert evaluation.confusion.sum(1).tolist() == [1, 1, 1] and evaluation.cost < 0.1


def test_files_of_digits_stay_at_version_1_and_version_2_opens(tmp_path):
    save_model(open_model(FIXTURES / "model-v1.npz"), tmp_path / "model.npz")
    save_set(THREE.first(5).only((0,)), tmp_path / "set.npz")
    assert (
        np.load(tmp_path / "model.npz")["version"]
        == np.load(tmp_path / "set.npz")["digitlab_set_version"]
        == 1
    )
    classifier, dataset = open_model(FIXTURES / "model-v2.npz"), open_data(FIXTURES / "set-v2.npz").dataset()
    assert classifier.labels(classifier.scores(dataset.test.images)).tolist() == ["七", 1, "ring"]
    assert dataset.test.named.tolist() == ["七", 1, "ring"]


@pytest.mark.parametrize(
    ("value", "name"), [(7.0, 7), ("07", 7), (b" cat ", "cat"), (True, 1), ("1.5", "1.5")]
)
def test_spellings_of_a_name(value, name):
    assert name_of(value) == name and type(name_of(value)) is type(name)


@pytest.mark.parametrize("value", [0.5, float("nan"), "", "a\nb", "x" * 101, None])
def test_what_is_no_name_is_refused(value):
    with pytest.raises(DigitlabError, match="neither a whole number nor a name"):
        name_of(value)
