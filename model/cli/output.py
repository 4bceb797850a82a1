"""How results, progress and errors reach the terminal."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from tqdm import tqdm

from model.base.errors import DigitlabError, Message
from model.base.progress import Report


@contextmanager
def printing() -> Iterator[None]:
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


def complain(message: object) -> None:
    with suppress(OSError):
        print("digitlab-cli:", *str(message).splitlines(), file=sys.stderr)


@contextmanager
def progress_bar() -> Iterator[Report]:
    """It shows only on a terminal, and only once the work has lasted a moment."""
    tqdm.monitor_interval = 0  # no thread of its own
    layout = "{desc} {percentage:3.0f}%|{bar}| {elapsed}"
    with tqdm(total=1, delay=0.3, leave=False, disable=None, miniters=0, bar_format=layout) as bar:

        def report(stage: Message, fraction: float) -> None:
            if not bar.disable:
                bar.set_description_str(str(stage), refresh=False)
                bar.update(fraction - bar.n)

        yield report
