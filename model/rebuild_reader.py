"""python -m model.rebuild_reader: make the ready-made reader again, from this repository alone."""

import numpy as np

from model.arrays import Floats
from model.data.bundled import digits
from model.files import writing
from model.learning.advice import recommended
from model.learning.problem import Problem
from model.learning.training import Run
from model.model_file import save_model
from model.reader import SHAPES, WEIGHTS

VARIATIONS = 30


def usual_shapes(features: Floats) -> Floats:
    _, directions = np.linalg.eigh(np.cov(features.T))
    return np.vstack([features.mean(0), directions.T[::-1][:VARIATIONS]])


def main() -> None:
    dataset = digits()
    settings = recommended(dataset)
    problem = Problem.of(dataset, settings.features)
    run = Run(problem, settings)
    save_model(run.classifier(run.finish()), WEIGHTS)
    shapes = [usual_shapes(problem.train[dataset.train.labels == digit, :-1]) for digit in problem.classes]
    with writing(SHAPES) as file:
        np.save(file, np.array(shapes, np.float16))


if __name__ == "__main__":
    main()
