"""How well handwriting is read: python -m tests.benchmarks.accuracy FOLDER (see docs/accuracy.md)."""

import argparse
import gzip
import io
import json
import zipfile
from functools import partial
from pathlib import Path

import numpy as np

from model.base.threads import in_processes
from model.data.bundled import mnist, sample
from model.learning.problem import Problem
from model.learning.settings import Settings
from model.learning.training import Run
from model.reading.finding import writing_in_picture, writing_on_canvas
from model.reading.prediction import read
from model.reading.ready_made import ready_made_reader
from model.vision.picture import decode
from tests.handwriting import placed, scribble, side_by_side, sketch_of
from tests.pictures import CONDITIONS, encoded


def stroke_file(path, split=None):
    with gzip.open(path) as lines:
        records = [json.loads(line) for line in lines]
    return [(r["strokes"], str(r["label"])) for r in records if split in (None, r["split"])]


def zipped(path):
    with zipfile.ZipFile(path) as pictures:
        names = sorted(name for name in pictures.namelist() if name.endswith(".png"))
        return [(pictures.read(name), name.split("/")[-2]) for name in names]


def drawn(strokes, classifier=None, brush=24, size=330):
    writing = writing_on_canvas(sketch_of(placed(strokes, size), brush).trace)
    return read(classifier or ready_made_reader(), writing)


def pictured(content):
    return read(ready_made_reader(), writing_in_picture(decode(io.BytesIO(content)).grey))


def outcome(reader, case):
    reading = reader(case[0])
    return reading.text == case[1], not reading.sure, len(reading.digits) != len(case[1])


def show(name, cases, reader):
    outcomes = list(in_processes(partial(outcome, reader), cases, 200))
    right, doubted, split = np.mean(outcomes, 0)
    print(
        f"{name:32} {len(cases):6}  right {right:7.2%}  not sure {doubted:6.2%}  wrong length {split:6.2%}",
        flush=True,
    )


def handwriting(folder, tuning):
    training = stroke_file(folder / "pendigits.jsonl.gz", "train")
    show("pendigits, training split", training, drawn)
    show("thin_lines", zipped(folder / "thin_lines.zip"), pictured)
    example = Run(Problem.of(sample(), "raw"), Settings())
    model = example.classifier(example.finish())
    pool = training if tuning else stroke_file(folder / "pendigits.jsonl.gz")
    show(
        "0s and 1s, 20-image model",
        [case for case in pool if case[1] in "01"],
        partial(drawn, classifier=model),
    )
    if tuning:
        return
    test = stroke_file(folder / "pendigits.jsonl.gz", "test")
    show("pendigits, test split", test, drawn)
    show("pendigits, test split, small", test, partial(drawn, size=60))
    show("chars74k", stroke_file(folder / "chars74k.jsonl.gz"), drawn)
    show("hwd1000", zipped(folder / "hwd1000.zip"), pictured)
    with np.load(folder / "usps.npz") as usps:
        files = [
            (encoded(image), str(label)) for image, label in zip(usps["images"], usps["labels"], strict=True)
        ]
    show("USPS, as picture files", files, pictured)


def numbers(folder, tuning):
    sets = [("train", 0.05), ("train", -0.1)] if tuning else [(None, 0.05), ("test", 0.05), ("test", -0.1)]
    for split, least_gap in sets:
        digits, random, cases = (
            stroke_file(folder / "pendigits.jsonl.gz", split),
            np.random.default_rng(0),
            [],
        )
        for rows in random.integers(len(digits), size=(2000, 4)):
            strokes, labels = zip(*(digits[row] for row in rows), strict=True)
            cases.append((side_by_side(strokes, random.uniform(least_gap, 0.4)), "".join(labels)))
        show(f"four-digit numbers, {split or 'all'}, {least_gap}", cases, partial(drawn, size=480))


def scribbles(folder, tuning):
    random = np.random.default_rng(int(tuning))
    for kind in ("walk", "zigzag", "spiral"):
        doubted = np.mean([not drawn(scribble(random, kind)).sure for _ in range(500)])
        print(f"scribbles: {kind:21} {500:6}  not sure {doubted:.1%}", flush=True)


def pictures(folder, tuning):
    digits = mnist().train[-500:] if tuning else mnist().test[:500]
    for condition in CONDITIONS:
        random = np.random.default_rng(0)
        cases = [
            (condition(image, random), str(label))
            for image, label in zip(digits.images, digits.labels, strict=True)
        ]
        show(condition.__name__.replace("_", " "), cases, pictured)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (handwriting, numbers, scribbles, pictures)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", choices=parts, nargs="+", default=parts)
    parser.add_argument(
        "--tuning", action="store_true", help="use only the data that settings may be chosen on"
    )
    options = parser.parse_args()
    for name in options.only:
        parts[name](options.folder, options.tuning)
