"""The `digitlab` command: everything that comes before Qt is loaded."""

import gc
import sys
from argparse import ArgumentParser

from gui.system_libraries import problem_with_system
from model import __version__


def main() -> int:
    parser = ArgumentParser(
        prog="digitlab", description="Draw digits and watch logistic regression learn them."
    )
    parser.add_argument(
        "data",
        nargs="?",
        metavar="DATA",
        help="sample, mnist, digits, or a data set, picture, model or lesson to open",
    )
    parser.add_argument("--version", action="version", version=f"Digitlab {__version__}")
    options = parser.parse_args()
    if problem := problem_with_system():
        print(problem, file=sys.stderr)
        return 1

    gc.disable()  # importing makes much and frees little; the app turns it on again
    from gui.app import run

    return run(options.data)
