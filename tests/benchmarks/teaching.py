"""Learning from a few drawings: python -m tests.benchmarks.teaching FOLDER [SPLIT] (see docs/accuracy.md)."""

import gzip
import json
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from model.data.bundled import mnist
from model.data.dataset import Dataset
from model.data.identity import turns
from model.features import BEST, features_of
from model.reading.adjustment import adjusted_reader
from model.reading.finding import writing_on_canvas
from model.reading.prediction import LEAST_PROBABILITY
from model.reading.ready_made import ready_made_reader
from model.reading.sets import open_data
from tests.handwriting import placed, sketch_of
from tests.training import trained

DRAWS, EACH = 30, 5


def corrections(folder, split):
    writers, test, reader = defaultdict(list), features_of(mnist().test.images, BEST), ready_made_reader()
    with gzip.open(folder / "pendigits.jsonl.gz") as lines:
        for record in map(json.loads, lines):
            if record["split"] == split:
                image = writing_on_canvas(sketch_of(placed(record["strokes"], 330)).trace).images()[0]
                writers[record["writer"]].append((image, int(record["label"])))
    before, after, accuracies = 0, 0, []
    for drawings in writers.values():
        images, labels = map(np.array, zip(*drawings, strict=True))
        features, adjusted, corrected = features_of(images, BEST), reader, []
        before += np.count_nonzero((reader.parameters @ features.T).argmax(0) != labels)
        for row, label in enumerate(labels):
            if (adjusted.parameters @ features[row]).argmax() != label:
                corrected.append(row)
                adjusted = adjusted_reader(features[corrected], labels[corrected])
        after += len(corrected)
        accuracies.append(np.mean((adjusted.parameters @ test.T).argmax(0) == mnist().test.labels))
    plain = np.mean((reader.parameters @ test.T).argmax(0) == mnist().test.labels)
    print(f"pendigits, {split}: {before} misses, and {after} with corrections")
    print(f"MNIST then: {np.mean(accuracies):.2%} on average, from {plain:.2%}")


def few_of_each(path):
    everything, results = open_data(path).dataset().to_evaluate, []
    for seed in range(DRAWS):
        mixed = everything[np.random.default_rng(seed).permutation(len(everything))]
        taught, rest = (mixed[(turns(mixed.labels) < EACH) == side] for side in (True, False))
        model = trained(Dataset("own", taught, rest, BEST))
        scores = model.scores(rest.images)
        right = model.labels(scores) == rest.named
        results.append(
            (right.mean(), np.mean(model.probabilities(scores).max(0)[right] >= LEAST_PROBABILITY))
        )
    right, sure = np.mean(results, 0)
    print(f"{path.name}, from {EACH} of each: {right:.1%} right, and {sure:.0%} of those sure")


if __name__ == "__main__":
    corrections(Path(sys.argv[1]), (*sys.argv[2:], "test")[0])
    for name in ("greek.zip", "shapes.zip"):
        few_of_each(Path(sys.argv[1]) / name)
