import json
import os
import subprocess
import sys

import cv2
import numpy as np
import pytest

from model.cli import commands, main
from model.data.bundled import mnist
from tests.benchmarks.measuring import ROOT
from tests.formats import csv_rows, csv_text, write
from tests.pictures import clean, encoded, enlarged

FEW = mnist().train[:50]


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(command):
        try:
            status = main(command.split())
        except SystemExit as exit:
            status = exit.code
        out, err = capsys.readouterr()
        return status, json.loads(out) if out and "--json" in command else out, err

    return run


def test_train_save_evaluate_and_export(cli, tmp_path):
    status, result, _ = cli("train sample -o model.npz --json")
    assert (status, result["steps"], result["train_accuracy"], result["test_accuracy"]) == (
        0,
        list(range(11)),
        1,
        0.95,
    )
    assert result["costs"][-1] == pytest.approx(0.00505233, abs=1e-6) and len(result["seconds"]) == 11
    with np.load("model.npz") as saved:
        assert (saved["weights"].shape, saved["bias"].shape, saved["classes"].tolist()) == (
            (1, 784),
            (1,),
            [0, 1],
        )
    _, result, _ = cli("evaluate sample --model model.npz --json")
    assert (result["count"], result["accuracy"], result["confusion"]) == (20, 0.95, [[10, 0], [1, 9]])
    assert cli("export model.npz out.xml")[0] == 0 and "opencv_ml_lr" in (tmp_path / "out.xml").read_text()


def test_data_without_a_split_is_evaluated_whole(cli, tmp_path):
    write("csv", tmp_path, FEW.images, FEW.labels)
    assert cli("evaluate set.csv --json")[1]["count"] == 50


def test_too_high_a_rate_is_named_with_one_that_works(cli):
    _, result, err = cli("train mnist --limit 100 --solver batch --rate 1e9 --json")
    assert (
        np.isfinite(result["costs"]).all()
        and f"too high. A trial at {result['working_rate']:g} worked" in err
    )


def test_predict_reads_numbers_and_blanks_and_goes_on_past_a_broken_file(cli, tmp_path):
    (tmp_path / "number.png").write_bytes(
        encoded(255 - np.hstack([enlarged(image) for image in FEW.images[:3]]))
    )
    (tmp_path / "blank.png").write_bytes(encoded(np.zeros((9, 9), np.uint8)))
    (tmp_path / "broken.png").write_bytes(b"\x89PNG")
    status, (number, blank), err = cli("predict number.png broken.png blank.png --json")
    assert (status, number["text"], number["sure"], blank["text"], blank["digits"]) == (
        2,
        "504",
        True,
        None,
        [],
    )
    assert [digit["box"][0] // 224 for digit in number["digits"]] == [0, 1, 2]
    assert sum(number["digits"][0]["probabilities"].values()) == pytest.approx(1, abs=1e-5)
    assert "broken.png" in err


def test_an_unlabelled_table_is_classified_into_kaggle_s_form(cli, tmp_path):
    (tmp_path / "test.csv").write_text(
        csv_text([row[1:] for row in csv_rows(FEW.images[:3], FEW.labels[:3])])
    )
    cli("classify test.csv -o answers.csv")
    assert (tmp_path / "answers.csv").read_text().split() == ["ImageId,Label", "1,5", "2,0", "3,4"]


@pytest.mark.parametrize(
    "command",
    [
        "train nowhere.csv",
        "train sample --rate -1",
        "train sample --rate nan",
        "train sample --solver magic",
        "train sample --digits 1",
        "train mine",
        "predict *.jpg",
        "train sample --limit -3",
        "train sample -o nowhere/model.npz",
        "evaluate sample --model .",
        "predict nowhere.png",
        "",
    ],
)
def test_bad_input_is_one_line_and_status_2(cli, command):
    status, out, err = cli(command)
    assert (status, out, err.count("\n")) == (2, "", 1)


@pytest.mark.parametrize("module", ["model", "main"])
def test_version_needs_no_display(module):
    assert subprocess.check_output([sys.executable, "-m", module, "--version"], text=True).startswith(
        "Digitlab 2."
    )


def test_an_input_is_never_overwritten_by_the_result(cli, tmp_path):
    before = write("csv", tmp_path, FEW.images, FEW.labels).read_bytes()
    assert cli("classify set.csv -o ./set.csv")[0] == 2 and (tmp_path / "set.csv").read_bytes() == before


def test_a_failed_run_never_replaces_a_good_model(cli, tmp_path):
    cli("train sample -o good.npz")
    good = (tmp_path / "good.npz").read_bytes()
    status, _, err = cli("train sample --rate 1e9 -o good.npz")
    assert (status, (tmp_path / "good.npz").read_bytes()) == (2, good) and "not written" in err


def test_limit_shares_the_images_among_the_digits(cli, tmp_path):
    write("folder", tmp_path, FEW.images, FEW.labels)
    assert cli("train set.folder --limit 10 --json")[1]["classes"] == list(range(10))


def test_repeated_rows_do_not_flatter_the_test(cli, tmp_path):
    rows = np.tile(np.arange(200), 3)
    write("npz", tmp_path, mnist().train.images[rows], mnist().train.labels[rows])
    assert cli("train set.npz --json")[1]["test_accuracy"] < 0.9


def test_evaluate_says_when_it_counts_images_that_were_learnt(cli, tmp_path):
    write("npz", tmp_path, mnist().train.images[:200], mnist().train.labels[:200])
    _, trained, _ = cli("train set.npz -o model.npz --json")
    _, result, err = cli("evaluate set.npz --model model.npz --json")
    assert (
        "learnt from" in err and result["accuracy"] > result["held_out_accuracy"] == trained["test_accuracy"]
    )


def test_a_threshold_that_changes_answers_is_named(cli):
    cli("train sample --threshold 0.95 -o model.npz")
    assert "threshold of 0.95" in cli("evaluate sample --model model.npz")[2]


def test_predict_expands_patterns_itself(cli, tmp_path):
    for name, image in zip(("[a].png", "b.png"), FEW.images, strict=False):
        (tmp_path / name).write_bytes(clean(image, None))
    assert cli("predict *.png")[1].splitlines() == ["[a].png: 5", "b.png: 0"]


def in_a_process(*arguments, stdout=subprocess.PIPE, **environment):
    command = [sys.executable, "-m", "model", *arguments]
    return subprocess.run(
        command, stdout=stdout, stderr=subprocess.PIPE, cwd=ROOT, env=os.environ | environment
    )


def test_any_letter_can_be_printed_in_any_code_page(tmp_path):
    (tmp_path / "五.png").write_bytes(clean(FEW.images[0], None))
    for arguments in (["train", "--help"], ["predict", tmp_path / "五.png"]):
        result = in_a_process(*arguments, PYTHONIOENCODING="cp1252")
        assert (result.returncode, result.stderr) == (0, b"") and b"\\u" in result.stdout


@pytest.mark.parametrize("command", ["classify sample", "--help"])
def test_a_closed_pipe_ends_the_command_quietly(command):
    reader, writer = os.pipe()
    os.close(reader)
    assert in_a_process(*command.split(), stdout=writer).stderr == b""
    os.close(writer)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full")
def test_a_full_disk_on_standard_output_is_one_line():
    with open("/dev/full", "wb") as full:  # noqa: PTH123
        result = in_a_process("classify", "sample", stdout=full)
    assert (result.returncode, result.stderr.count(b"\n")) == (2, 1) and b"No space" in result.stderr


@pytest.mark.parametrize(
    "allocate", [lambda: np.ones(2**50), lambda: cv2.repeat(np.ones((1, 2**15)), 2**30, 1)]
)
def test_running_out_of_memory_is_one_line(cli, monkeypatch, allocate):
    monkeypatch.setattr(commands, "ready_made_reader", allocate)
    status, _, err = cli("evaluate sample")
    assert (status, err.count("\n")) == (2, 1) and "not enough memory" in err


def test_boxes_are_in_the_file_s_pixels_though_a_large_picture_is_reduced(cli, tmp_path):
    ink = np.pad(enlarged(FEW.images[1], 560), ((1500, 100), (1700, 100)))
    (tmp_path / "large.png").write_bytes(encoded(255 - ink))
    (digit,) = cli("predict large.png --json")[1][0]["digits"]
    assert digit["box"] == pytest.approx(cv2.boundingRect((ink > 60).view(np.uint8)), abs=20)


@pytest.mark.parametrize(("option", "note"), [("--transpose", "turned"), ("--invert", "inverted")])
@pytest.mark.parametrize("command", ["evaluate", "classify"])
def test_how_a_file_is_understood_can_be_overruled(cli, tmp_path, command, option, note):
    write("npz", tmp_path, FEW.images, FEW.labels)
    (line,) = cli(f"{command} set.npz {option}")[2].splitlines()
    assert note in line


def test_sweep(cli):
    status, result, _ = cli("sweep mnist --classes 4 9 --limit 300 --over strength --values 1000 1 --json")
    assert (status, result["values"], result["best"]) == (0, [1000, 1], 1)
    assert (
        result["train_accuracy"][1] == 1 > result["validation_accuracy"][1] > result["validation_accuracy"][0]
    )
    trained = cli("train mnist --classes 4 9 --limit 300 --json")[1]
    assert result["test_accuracy"] == pytest.approx(trained["test_accuracy"], abs=1e-3)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("sweep sample --over rate --solver newton", "its own step size"),
        ("sweep sample --over strength --penalty none", "no penalty"),
        ("sweep sample --over rate --rate 1", "--values"),
        ("sweep sample --over limit --values nan", "from 2 to 16"),
        ("train sample --degree 2", "--features measures"),
        ("train sample --script a.py -o a.py.npz", "another name"),
    ],
)
def test_options_that_contradict_each_other(cli, command, cause):
    status, _, error = cli(command)
    assert status == 2 and cause in error


def test_train_writes_a_script_that_prints_its_cost(cli):
    assert cli("train sample --script run.py")[0] == 0
    assert b"step 10 cost 0.00505233" in subprocess.check_output([sys.executable, "-I", "run.py"])
