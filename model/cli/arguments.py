"""What digitlab-cli takes."""

import glob
import os
import sys
from argparse import ArgumentParser, BooleanOptionalAction
from pathlib import Path
from typing import NoReturn

from model import __version__
from model.base.names import name_of
from model.cli import commands
from model.cli.output import complain
from model.features.measures import TITLES
from model.insight.sweep import SWEEPS
from model.learning.settings import CHOICES, RANGES

DATA_HELP = (
    "sample (OpenCV's 20 + 20 images), mnist, digits (MNIST and generated images), or a file or folder"
)
SETTING_HELP = {
    "features": "raw is pixels from 0 to 255, pixels is from 0 to 1",
    "solver": "how to find the minimum",
    "multiclass": "one-vs-rest or softmax, for more than two classes",
    "penalty": "what large weights cost",
    "rate_rule": "how the rate is scaled by the batch's size",
    "strength": "the penalty's λ, which is scikit-learn's 1/C",
    "rate": "the descents' learning rate",
    "steps": "the most steps to take",
    "batch_size": "images per step of mini-batch descent",
    "threshold": "the probability above which the second of two classes is the answer",
    "degree": "the highest power of the measures, for a boundary that bends",
    "seed": "for shuffling the mini-batches",
}


def _matches(pattern: str) -> list[Path]:
    """Windows' shells leave *.jpg for the program to expand."""
    found = [] if os.path.lexists(pattern) else sorted(glob.glob(pattern.replace("[", "[[]")))  # noqa: PTH207
    return [Path(name) for name in found or [pattern]]


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        complain(message)
        sys.exit(2)


def make_parser() -> ArgumentParser:
    parser = _Parser(prog="digitlab-cli", description="Train logistic regression on digits, and read them.")
    parser.add_argument("--version", action="version", version=f"Digitlab {__version__}")
    parser.set_defaults(json=False)
    choices = parser.add_subparsers(required=True, metavar="COMMAND")
    train, sweep, evaluate, predict, classify, collect, export = parsers = [
        choices.add_parser(command.__name__, help=command.__doc__, description=command.__doc__)
        for command in commands.ALL
    ]
    for subparser, command in zip(parsers, commands.ALL, strict=True):
        subparser.set_defaults(command=command)

    for subparser in (train, sweep, evaluate, classify):
        subparser.add_argument("data", metavar="DATA", help=DATA_HELP)
        subparser.add_argument(
            "--transpose", action=BooleanOptionalAction, help="overrule which way up a file is"
        )
        subparser.add_argument(
            "--invert", action=BooleanOptionalAction, help="overrule whether its ink is dark"
        )
        subparser.add_argument(
            "--labels", metavar="NAME", help="the column, array or part of the names that holds the labels"
        )
    for subparser in (train, sweep):
        _add_settings(subparser)
    sweep.add_argument("--over", choices=SWEEPS, required=True, help="λ, the rate or the number of images")
    sweep.add_argument(
        "--values", type=float, nargs="+", default=(), metavar="V", help="default: seven that suit"
    )
    train.add_argument("--script", type=Path, metavar="OUT.py", help="write the run as a Python script")
    train.add_argument("-o", "--output", type=Path, metavar="MODEL.npz", help="save the model")
    for subparser in (predict, collect):
        subparser.add_argument("pictures", type=_matches, nargs="+", metavar="PICTURE")
    collect.add_argument("-o", "--output", type=Path, metavar="SET.npz", required=True, help="save the set")
    classify.add_argument(
        "-o", "--output", type=Path, metavar="ANSWERS.csv", help="save the answers as a table"
    )
    for subparser in (evaluate, predict, classify):
        subparser.add_argument(
            "--model", type=Path, metavar="MODEL.npz", help="default: the ready-made reader"
        )
    for subparser in (train, sweep, evaluate, predict, classify, collect):
        subparser.add_argument("--json", action="store_true", help="print the result as JSON")
    export.add_argument("model", type=Path, metavar="MODEL.npz")
    export.add_argument("output", type=Path, metavar="OUT.xml")
    return parser


def _add_settings(parser: ArgumentParser) -> None:
    for name, help_text in SETTING_HELP.items():
        kind = type(RANGES[name][0]) if name in RANGES else str
        parser.add_argument(
            f"--{name.replace('_', '-')}", type=kind, choices=CHOICES.get(name), help=help_text
        )
    parser.add_argument(
        "--measures", nargs="+", choices=TITLES, metavar="NAME", help=f"one or two of {', '.join(TITLES)}"
    )
    parser.add_argument("--scaled", action=BooleanOptionalAction, help="whether measures are standardised")
    parser.add_argument(
        "--classes", "--digits", dest="digits", type=name_of, nargs="+", metavar="NAME", help="use only these"
    )
    parser.add_argument(
        "--limit", type=int, metavar="N", help="use only N training images, shared evenly among the classes"
    )
