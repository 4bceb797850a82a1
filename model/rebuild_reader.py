"""python -m model.rebuild_reader: make the ready-made reader and its judges again, from this repository."""

from dataclasses import replace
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
from model.reading.adjustment import WHITENING, find_whitening
from model.reading.ready_made import FRAMING, SHAPES, WEIGHTS
from model.reading.schooling import pieces_of_scenes, school

VARIATIONS = 30
# Digits as they are cut from pictures, with their neighbours' scraps. More would cost accuracy on clean ones.
SCENE_DIGITS = 16_000


def usual_shapes(features: Floats) -> Floats:
    _, directions = np.linalg.eigh(np.cov(features.T))
    return np.vstack([features.mean(0), directions.T[::-1][:VARIATIONS]])


def main() -> None:
    if not pairs.PATH.exists():
        _save(pairs.PATH, pairs.find_traits(banks.measure(mnist().train.images[::3])))
    scenes = pieces_of_scenes()
    dataset = digits()
    dataset = replace(dataset, train=dataset.train + scenes.digits[:SCENE_DIGITS])
    settings = recommended(dataset)
    problem = Problem.of(dataset, settings.features)
    run = Run(problem, settings)
    save_model(replace(run.classifier(run.finish()), framing=FRAMING), WEIGHTS)
    shapes = [
        usual_shapes(problem.train[dataset.train.named == digit, : banks.WIDTH]) for digit in problem.classes
    ]
    _save(SHAPES, np.array(shapes, np.float16))
    _save(WHITENING, find_whitening(problem.train[: len(mnist().train) : 5]).astype(np.float16))
    school(scenes)


def _save(path: Path, array: np.ndarray) -> None:
    with writing(path) as file:
        np.save(file, array)


if __name__ == "__main__":
    main()
