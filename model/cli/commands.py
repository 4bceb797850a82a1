"""What each command of digitlab-cli does."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from model.base.errors import DigitlabError, Message
from model.base.files import display_name, file_error
from model.base.progress import Report
from model.base.tables import write_answers
from model.cli.pictures import cut_out, pictures_in, read_files
from model.data.bundled import CREDITS
from model.data.dataset import Dataset, Split
from model.data.formats.npz import MODEL_LABELLED, save_set
from model.data.selection import Selection
from model.insight import sweep as sweeps
from model.insight.evaluation import Evaluation
from model.learning.advice import recommended
from model.learning.classifier import Classifier
from model.learning.history import History
from model.learning.model_file import open_model, save_model
from model.learning.opencv_export import export_to_opencv
from model.learning.problem import Problem
from model.learning.script import GOES_FURTHER, save_script
from model.learning.settings import CHOICES, OPTIONS, RANGES
from model.learning.training import TRAINING, Run, rate_advice, working_rate
from model.logistic.fit import Ending
from model.reading.ready_made import ready_made_reader
from model.reading.sets import load, open_data

MOST_COSTS = 50_000


class Result(NamedTuple):
    data: Any  # for --json
    text: str
    notes: Sequence[Message] = ()
    errors: Sequence[Message] = ()


def train(options: Namespace, report: Report) -> Result:
    """Train a model. Settings that are not given are chosen to suit the data."""
    dataset, chosen = _choices(options, report)
    settings = recommended(dataset, chosen)
    problem = Problem.of(dataset, settings.kind, report)
    run, history = Run(problem, settings, report), History[tuple[int, float, float]](MOST_COSTS)
    for snapshot in run:
        history.add((snapshot.step, snapshot.cost, snapshot.seconds))
        report(TRAINING, snapshot.step / max(settings.steps, 1))

    classifier = run.classifier(snapshot)
    on_train, on_test = (Evaluation.of(classifier, *part) for part in problem.parts)
    data: dict[str, Any] = dict(
        zip(("steps", "costs", "seconds"), zip(*history.entries, strict=True), strict=True)
    )
    data |= {
        "train_accuracy": on_train.accuracy,
        "test_accuracy": on_test.accuracy,
        "test_cost": on_test.cost,
    }
    data |= {
        "classes": problem.classes,
        "settings": settings.as_values(),
        "converged": run.ending is Ending.CONVERGED,
    }
    text = (
        f"{snapshot.step} steps in {snapshot.seconds:.3g} s{' (converged)' if data['converged'] else ''}, "
        f"cost {snapshot.cost:.8g}\ntraining {_score(on_train)}\ntest     {_score(on_test)}"
    )
    notes = [*dataset.notes, *_threshold_notes(classifier)]
    if options.script:
        save_script(problem, classifier, snapshot.step, None, options.script)
        notes += [GOES_FURTHER] * (not (settings.descends or data["converged"]))
    if run.ending is Ending.RATE_TOO_HIGH:
        data["working_rate"] = working_rate(problem, settings, report)
        notes.append(rate_advice(data["working_rate"]))
        if options.output:
            refusal = file_error(options.output, Message("It was not written, since the run failed."))
            return Result(data, text, notes, [refusal.message])
    if options.output:
        save_model(classifier, options.output)
    return Result(data, text, notes)


def sweep(options: Namespace, report: Report) -> Result:
    """Try several values of a setting, judge each on held-out training images, and name the best."""
    dataset, chosen = _choices(options, report)
    fitting = sweeps.fit_for_sweep(options.over, recommended(dataset, chosen), chosen)
    if options.over in chosen:
        raise DigitlabError("Give the values to try with --values, not with --{name}.", name=options.over)
    if not chosen.items() <= fitting.items():
        raise DigitlabError("{cause}", cause=recommended(dataset, chosen).unused(2)[options.over])
    problem = Problem.of(dataset, recommended(dataset, fitting).kind, report)
    found = sweeps.sweep(problem, fitting, options.over, options.values, report)
    columns = dict(zip(sweeps.Trial._fields, zip(*found.trials, strict=True), strict=True))
    data: dict[str, Any] = {"values": columns.pop("value"), "costs": columns.pop("cost"), **columns}
    data |= {
        "best": found.best,
        "test_accuracy": found.test_accuracy,
        "validation_count": found.validation_count,
    }
    lines = [f"{options.over:>10}  training  validation"]
    lines += [
        f"{each.value:>10g}{each.train_accuracy:>10.2%}{each.validation_accuracy:>12.2%}"
        + "  the rate is too high" * each.has_failed
        for each in found.trials
    ]
    tested = (
        "no images" if found.test_accuracy is None else f"{found.test_accuracy:.2%} of {len(dataset.test):,}"
    )
    return Result(data, "\n".join([*lines, f"best {found.best:g}, test {tested}"]), dataset.notes)


def evaluate(options: Namespace, report: Report) -> Result:
    """Measure a model on the test images, or on every image where the data has no split."""
    classifier, dataset = _classifier(options), _dataset(options, report)
    images = dataset.to_evaluate
    result = Evaluation(classifier, classifier.scores(images.images, report), images)
    confusion = result.confusion.tolist()
    rows = [
        ["label \\ answer", *result.classes],
        *([name, *row] for name, row in zip(result.classes, confusion, strict=True)),
    ]
    width = max(7, *(len(str(name)) + 2 for name in result.classes))
    table = "\n".join(
        f"{label:>{max(14, width)}}" + "".join(f"{cell:>{width}}" for cell in row) for label, *row in rows
    )
    data = {
        "count": len(images),
        "accuracy": result.accuracy,
        "confusion": confusion,
        "classes": result.classes,
    }
    notes = [*dataset.notes, *_threshold_notes(classifier)]
    if options.model and not (dataset.came_split and dataset.test):
        notes.append(
            Message("The data has no test split, so any images that the model learnt from count too.")
        )
        if dataset.test:
            held_out = Evaluation(classifier, result.scores[:, len(dataset.train) :], dataset.test)
            data |= {"held_out_count": len(dataset.test), "held_out_accuracy": held_out.accuracy}
            notes.append(Message("On the images that train holds out: {score}.", score=_score(held_out)))
    return Result(data, f"accuracy {_score(result)}\n{table}", notes)


def predict(options: Namespace, report: Report) -> Result:
    """Read the digits in each picture, or in each picture of a folder."""
    classifier, data, lines, errors = _classifier(options), [], [], []
    paths = _pictures(options)
    for done, (path, outcome) in enumerate(zip(paths, read_files(paths, classifier), strict=True)):
        report(Message("Reading"), done / len(paths))
        if isinstance(outcome, Message):
            errors.append(outcome)
            continue
        data.append(outcome)
        text = (outcome["text"] or "").replace("\n", "\n  ")
        answer = text if outcome["sure"] else f"not sure, perhaps {text}" if text else "no digits"
        lines.append(f"{display_name(str(path))}: {answer}")
    if not data and len(errors) == 1:
        raise DigitlabError("{cause}", cause=errors[0])
    return Result(data, "\n".join(lines), _threshold_notes(classifier), errors)


def classify(options: Namespace, report: Report) -> Result:
    """Answer for every image of a data file, which needs no labels."""
    classifier = _classifier(options)
    if options.data in CREDITS:
        dataset = _dataset(options, report)
        images, files, notes = dataset.to_evaluate.images, None, dataset.notes
    else:
        found = open_data(Path(options.data), report, options.labels).overruled(
            options.transpose, options.invert
        )
        images, files, notes = found.images(), found.files(), found.notes
    answers = classifier.labels(classifier.scores(images, report))
    if options.output:
        write_answers(options.output, answers, files)
    lines = (
        [f"{display_name(file)}: {answer}" for file, answer in zip(files, answers, strict=True)]
        if files
        else answers.tolist()
    )
    text = "" if options.output else "\n".join(map(str, lines))
    return Result(answers.tolist(), text, [*notes, *_threshold_notes(classifier)])


def collect(options: Namespace, report: Report) -> Result:
    """Make a data set of the digits in pictures, labelled by the ready-made reader."""
    paths, found, notes = _pictures(options), [], []
    for done, (path, digits) in enumerate(zip(paths, cut_out(paths), strict=True)):
        report(Message("Reading"), done / len(paths))
        found += digits
        if not digits:
            notes.append(file_error(path, Message("No digits were found in the picture.")).message)
    if not found:
        raise DigitlabError("No digits were found in the picture.")
    images, labels, sure = zip(*found, strict=True)
    dataset = Dataset(options.output.name, Split.of(np.array(images), labels), Split.empty())
    save_set(dataset, options.output, is_model_labelled=True)
    data = {"count": len(found), "not_sure": sure.count(False), "labels": labels}
    return Result(data, f"{len(found):,} digits; not sure of {data['not_sure']:,}", [*notes, MODEL_LABELLED])


def export(options: Namespace, report: Report) -> Result:
    """Write a two-class or one-vs-rest pixel model in OpenCV's format."""
    export_to_opencv(open_model(options.model), options.output)
    return Result(None, "")


ALL = (train, sweep, evaluate, predict, classify, collect, export)


def _choices(options: Namespace, report: Report) -> tuple[Dataset, dict[str, Any]]:
    if options.limit is not None and options.limit < 2:
        raise DigitlabError("Training needs at least two images.")
    choice = Selection(options.data, tuple(options.digits or ()), options.limit or 0)
    whole = _dataset(options, report)
    if absent := [name for name in choice.digits if name not in whole.train.classes]:
        raise DigitlabError("There are no training images of the class {name}.", name=absent[0])
    dataset = choice.apply(whole)
    names = (*CHOICES, *RANGES, *OPTIONS)
    chosen = {name: value for name in names if (value := getattr(options, name)) is not None}
    if foreign := chosen.keys() - recommended(dataset, chosen).as_values().keys():
        raise DigitlabError("--{name} needs --features measures.", name=min(foreign))
    return dataset, chosen


def _dataset(options: Namespace, report: Report) -> Dataset:
    how = {"transposed": options.transpose, "inverted": options.invert, "labels": options.labels}
    return load(Selection(options.data, **how), report)


def _pictures(options: Namespace) -> list[Path]:
    return [path for matches in options.pictures for match in matches for path in pictures_in(match)]


def _classifier(options: Namespace) -> Classifier:
    return open_model(options.model) if options.model else ready_made_reader()


def _threshold_notes(classifier: Classifier) -> list[Message]:
    if not (threshold := classifier.moved_threshold):
        return []
    digit = classifier.classes[1]
    return [
        Message("The answer is {digit} above a threshold of {threshold:g}.", digit=digit, threshold=threshold)
    ]


def _score(evaluation: Evaluation) -> str:
    return (
        "no images"
        if evaluation.accuracy is None
        else f"{evaluation.accuracy:.2%} of {len(evaluation.images):,}"
    )
