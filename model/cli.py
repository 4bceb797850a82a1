"""digitlab-cli: its arguments, and how results and errors reach the terminal."""

import errno
import glob
import io
import json
import os
import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn

from tqdm import tqdm

from model import __version__, commands
from model.errors import OUT_OF_MEMORY, DigitlabError, Message, is_out_of_memory
from model.files import file_error
from model.learning.settings import CHOICES, RANGES
from model.progress import Report

DATA_HELP = (
    "sample (OpenCV's 20 + 20 images), mnist, digits (MNIST and generated images), or a file or folder"
)
SETTING_HELP = {
    "features": "raw is pixels from 0 to 255, pixels is from 0 to 1",
    "solver": "how to find the minimum",
    "multiclass": "one-vs-rest or softmax, for more than two digits",
    "penalty": "what large weights cost",
    "rate_rule": "how the rate is scaled by the batch's size",
    "strength": "the penalty's λ, which is scikit-learn's 1/C",
    "rate": "the descents' learning rate",
    "steps": "the most steps to take",
    "batch_size": "images per step of mini-batch descent",
    "threshold": "the probability above which the larger of two digits is the answer",
    "seed": "for shuffling the mini-batches",
}


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows redirects in a code page that lacks most letters
            stream.reconfigure(errors="backslashreplace")
    try:
        return _run(arguments)
    except DigitlabError as error:
        _complain(error)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # whoever was reading has had enough
        return 141
    except Exception as error:
        if not is_out_of_memory(error):
            raise
        _complain(OUT_OF_MEMORY)
    return 2


def _run(arguments: Sequence[str] | None) -> int:
    with _printing():
        options = _parser().parse_args(arguments)
    _check_output(options)
    with _progress_bar() as report:
        result = options.command(options, report)
    if text := json.dumps(result.data, allow_nan=False) if options.json else result.text:
        with _printing():
            print(text)
    for note in (*result.notes, *result.errors):
        _complain(note)
    return 2 if result.errors else 0


@contextmanager
def _printing() -> Iterator[None]:
    try:
        try:
            yield
        finally:
            print(end="", flush=True)
    except OSError as error:
        # Python would try again as it exits, and fail with a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno in (errno.EPIPE, errno.EINVAL):  # the second is Windows' name for it
            raise BrokenPipeError from error
        raise DigitlabError("The output cannot be written ({reason}).", reason=error.strerror) from error


def _check_output(options: Namespace) -> None:
    output, *inputs = (getattr(options, name, None) for name in ("output", "data", "model"))
    if output and os.path.realpath(output) in (os.path.realpath(path) for path in inputs if path):
        raise file_error(output, Message("It is being read, so the result needs another name."))


def _complain(message: object) -> None:
    with suppress(OSError):
        print("digitlab-cli:", *str(message).splitlines(), file=sys.stderr)


def _matches(pattern: str) -> list[Path]:
    """Windows' shells leave *.jpg for the program to expand."""
    found = [] if os.path.lexists(pattern) else sorted(glob.glob(pattern.replace("[", "[[]")))  # noqa: PTH207
    return [Path(name) for name in found or [pattern]]


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        _complain(message)
        sys.exit(2)


def _parser() -> ArgumentParser:
    parser = _Parser(prog="digitlab-cli", description="Train logistic regression on digits, and read them.")
    parser.add_argument("--version", action="version", version=f"Digitlab {__version__}")
    parser.set_defaults(json=False)
    choices = parser.add_subparsers(required=True, metavar="COMMAND")
    train, evaluate, predict, classify, export = parsers = [
        choices.add_parser(command.__name__, help=command.__doc__, description=command.__doc__)
        for command in commands.ALL
    ]
    for subparser, command in zip(parsers, commands.ALL, strict=True):
        subparser.set_defaults(command=command)

    for subparser in (train, evaluate, classify):
        subparser.add_argument("data", metavar="DATA", help=DATA_HELP)
        subparser.add_argument(
            "--transpose", action=BooleanOptionalAction, help="overrule which way up a file is"
        )
        subparser.add_argument(
            "--invert", action=BooleanOptionalAction, help="overrule whether its ink is dark"
        )
    for name, help_text in SETTING_HELP.items():
        kind = type(RANGES[name][0]) if name in RANGES else str
        train.add_argument(
            f"--{name.replace('_', '-')}", type=kind, choices=CHOICES.get(name), help=help_text
        )
    train.add_argument(
        "--digits", type=int, nargs="+", choices=range(10), metavar="D", help="use only these digits"
    )
    train.add_argument(
        "--limit", type=int, metavar="N", help="use only N training images, shared evenly among the digits"
    )
    train.add_argument("-o", "--output", type=Path, metavar="MODEL.npz", help="save the model")
    predict.add_argument("pictures", type=_matches, nargs="+", metavar="PICTURE")
    classify.add_argument(
        "-o", "--output", type=Path, metavar="ANSWERS.csv", help="save the answers as a table"
    )
    for subparser in (evaluate, predict, classify):
        subparser.add_argument(
            "--model", type=Path, metavar="MODEL.npz", help="default: the ready-made reader"
        )
    for subparser in (train, evaluate, predict, classify):
        subparser.add_argument("--json", action="store_true", help="print the result as JSON")
    export.add_argument("model", type=Path, metavar="MODEL.npz")
    export.add_argument("output", type=Path, metavar="OUT.xml")
    return parser


@contextmanager
def _progress_bar() -> Iterator[Report]:
    """It shows only on a terminal, and only once the work has lasted a moment."""
    tqdm.monitor_interval = 0  # no thread of its own
    layout = "{desc} {percentage:3.0f}%|{bar}| {elapsed}"
    with tqdm(total=1, delay=0.3, leave=False, disable=None, miniters=0, bar_format=layout) as bar:

        def report(stage: Message, fraction: float) -> None:
            if not bar.disable:
                bar.set_description_str(str(stage), refresh=False)
                bar.update(fraction - bar.n)

        yield report
