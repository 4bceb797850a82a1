"""The examples and the arithmetic in docs/ are true."""

import re

import numpy as np
import pytest

from model.logistic import textbook
from tests.benchmarks.measuring import ROOT


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def code_in(name):
    return "".join(re.findall(r"```python\n(.*?)```", page(name), re.DOTALL))


def test_the_python_examples_print_what_they_say(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(code := code_in("python.md"), {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^print.*  # (.*)$", code, re.MULTILINE)


def test_the_example_of_the_first_release_runs(capsys):
    exec(code_in("architecture.md"), {})
    assert capsys.readouterr().out.splitlines()[-1] == "[7 2 1 0 4]"


def test_the_step_by_hand():
    text = page("method.md").partition("## One step by hand")[2].partition("##")[0].replace("−", "-")
    table = np.array(
        [row.strip("|").split("|") for row in re.findall(r"^\| \d.*$", text, re.MULTILINE)], float
    )
    X, y = table[:, :1], table[:, 1:2]
    start = np.zeros((1, 1)), np.zeros(1)
    W, b = textbook.descent_step(X, y, *start, textbook.sigmoid, rate=0.3)
    costs = [textbook.cost(X, y, *at, textbook.sigmoid) for at in (start, (W, b))]
    expected = np.c_[0.5 + 0 * y, 0.5 - y, (0.5 - y) * X, X @ W + b, textbook.sigmoid(X @ W + b)]
    assert table[:, 2:] == pytest.approx(expected, abs=5e-5)
    results = list(map(float, re.findall(r"= ([\d.]+)$", text, re.MULTILINE)))
    assert results == pytest.approx([costs[0], W[0, 0], b[0], costs[1]], abs=5e-5)


@pytest.mark.parametrize("name", ["method.md", "architecture.md", "accuracy.md"])
def test_the_source_files_that_a_page_names_exist(name):
    files = [path.as_posix() for top in ("gui", "model", "tests") for path in (ROOT / top).rglob("*.py")]
    named = re.findall(r"`([\w/]+\.py)`", page(name))
    assert named and not [each for each in named if not any(file.endswith(f"/{each}") for file in files)]


@pytest.mark.parametrize(
    "path", [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))], ids=lambda path: path.name
)
def test_every_link_and_picture_leads_somewhere(path):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text(encoding="utf-8")):
        content = (path.parent / (target or path.name)).read_bytes()
        headings = re.findall(r"^#+ (.*)", content.decode(errors="ignore"), re.MULTILINE)
        assert not anchor or anchor in [
            re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings
        ]
