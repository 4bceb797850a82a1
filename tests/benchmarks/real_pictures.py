"""Real pictures, beside two OCR engines: python -m tests.benchmarks.real_pictures PICTURES.zip [--peers]

RapidOCR runs in an environment of its own, which uv makes. Tesseract must be installed.
"""

import argparse
import csv
import json
import re
import subprocess
import tempfile
import zipfile
from collections import defaultdict
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from model.base.threads import in_processes
from model.reading import read_picture
from tests.benchmarks.measuring import duration, row, seconds, table

HUNDRED_DIGITS = "page/006.jpg"
LOOK_ALIKES = str.maketrans("OoDlI|iZzSsGbTBgq", "00011112255667899")
RAPID_OCR = """
import json, sys, time
from rapidocr import RapidOCR
engine, texts = RapidOCR(params={"Global.log_level": "critical"}), []
for line in sys.stdin.read().splitlines():
    found = engine(line, use_det=True).txts or engine(line, use_det=False).txts  # a crop needs no finding
    texts.append("".join(found or ()))
times = []
for _ in range(5):
    started = time.perf_counter()
    engine(sys.argv[1], use_det=True)
    times.append(time.perf_counter() - started)
print(json.dumps([texts, sorted(times)[2]]))
"""


def edit_distance(first, second):
    others, steps = np.frombuffer(second.encode(), np.uint8), np.arange(len(second) + 1)
    distances = steps
    for done, letter in enumerate(first.encode(), 1):
        without_insertions = np.r_[done, np.minimum(distances[1:] + 1, distances[:-1] + (others != letter))]
        distances = np.minimum.accumulate(without_insertions - steps) + steps
    return int(distances[-1])


def score(text, case):
    found, truth = (re.sub("[^0-9]", "", each) for each in (text, case["truth"]))
    return max(0, 1 - edit_distance(found, truth) / len(truth)) if case["group"] == "page" else found == truth


def digitlab(path):
    reading = read_picture(path)
    return reading.text or "", reading.sure


def tesseract(path):
    ImageOps.exif_transpose(Image.open(path)).convert("L").save(plain := path.with_suffix(".tif"))
    for layout in ("6", "10"):  # a block of text, or else a lone character
        result = subprocess.run(["tesseract", plain, "-", "--psm", layout], capture_output=True, text=True)
        if re.search("[0-9]", text := result.stdout.translate(LOOK_ALIKES)):
            break
    return text


def rapid_ocr(paths, timed):
    command = [
        "uv",
        "run",
        "-q",
        "--no-project",
        "--with",
        "rapidocr",
        "--with",
        "onnxruntime",
        "python",
        "-P",
        "-c",
    ]
    output = subprocess.check_output(
        [*command, RAPID_OCR, timed], input="\n".join(map(str, paths)), text=True
    )
    texts, elapsed = json.loads(output.splitlines()[-1])
    return [text.translate(LOOK_ALIKES) for text in texts], elapsed


def main(folder, with_peers):
    with (folder / "labels.tsv").open(encoding="utf-8") as labels:
        cases = list(csv.DictReader(labels, delimiter="\t"))
    paths = [folder / case["file"] for case in cases]
    texts, sures = zip(*in_processes(digitlab, paths, 4), strict=True)
    readers, times = (
        {"Digitlab": texts},
        {"Digitlab": seconds(lambda: read_picture(folder / HUNDRED_DIGITS), 5)},
    )
    if with_peers:
        readers["RapidOCR"], times["RapidOCR"] = rapid_ocr(paths, folder / HUNDRED_DIGITS)
        readers["Tesseract"] = list(in_processes(tesseract, paths, 4))
    groups = defaultdict(list)
    for number, case in enumerate(cases):
        scores = [score(each[number], case) for each in readers.values()]
        groups[case["group"]].append([*scores, sures[number], sures[number] and scores[0] < 1])
    table("Real pictures", "Group", "Count", *readers, "Sure", "Sure and wrong")
    for group, results in groups.items():
        row(
            group,
            len(results),
            *(f"{share:.1%}" for share in np.mean(results, 0)[:-1]),
            int(np.sum(results, 0)[-1]),
        )
    print("\nEach page:", *(f"{results[0]:.1%}" for results in groups["page"]))
    print("A page of 100 digits:", *(f"{name} {duration(elapsed)}" for name, elapsed in times.items()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pictures", type=Path)
    parser.add_argument("--peers", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, zipfile.ZipFile(options.pictures) as archive:
        archive.extractall(scratch)
        main(Path(scratch), options.peers)
