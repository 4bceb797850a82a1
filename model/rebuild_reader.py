"""python -m model.rebuild_reader: make the ready-made reader again, from this repository alone."""

from pathlib import Path

import numpy as np

from model.base.arrays import Floats
from model.base.files import writing
from model.data.bundled import digits, mnist
from model.features import banks, pairs
from model.learning.advice import recommended
from model.learning.model_file import save_model
from model.learning.problem import Problem
from model.learning.training import Run
from model.reading.ready_made import SHAPES, WEIGHTS

VARIATIONS = 30


def usual_shapes(features: Floats) -> Floats:
    _, directions = np.linalg.eigh(np.cov(features.T))
    return np.vstack([features.mean(0), directions.T[::-1][:VARIATIONS]])


def main() -> None:
    if not pairs.PATH.exists():
        _save(pairs.PATH, pairs.find_traits(banks.measure(mnist().train.images[::3])))
    dataset = digits()
    settings = recommended(dataset)
    problem = Problem.of(dataset, settings.features)
    run = Run(problem, settings)
    save_model(run.classifier(run.finish()), WEIGHTS)
    shapes = [
        usual_shapes(problem.train[dataset.train.named == digit, : banks.WIDTH]) for digit in problem.classes
    ]
    _save(SHAPES, np.array(shapes, np.float16))


def _save(path: Path, array: np.ndarray) -> None:
    with writing(path) as file:
        np.save(file, array)


if __name__ == "__main__":
    main()
