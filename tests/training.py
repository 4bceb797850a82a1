"""Training in one call."""

from model.insight.evaluation import Evaluation
from model.learning.advice import recommended
from model.learning.problem import Problem
from model.learning.training import Run


def run_of(dataset, **chosen):
    settings = recommended(dataset, chosen)
    return Run(Problem.of(dataset, settings.features), settings)


def trained(dataset, **chosen):
    run = run_of(dataset, **chosen)
    return run.classifier(run.finish())


def on_test(run, snapshot):
    return Evaluation.of(run.classifier(snapshot), *run.problem.parts[1])
