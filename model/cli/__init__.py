"""digitlab-cli: it parses the arguments, runs the command, and gives the exit status."""

import io
import json
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from model.base.errors import OUT_OF_MEMORY, DigitlabError, Message, is_out_of_memory
from model.base.files import file_error
from model.cli.arguments import make_parser
from model.cli.output import complain, printing, progress_bar


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows redirects in a code page that lacks most letters
            stream.reconfigure(errors="backslashreplace")
    try:
        return _run(arguments)
    except DigitlabError as error:
        complain(error)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # whoever was reading has had enough
        return 141
    except Exception as error:
        if not is_out_of_memory(error):
            raise
        complain(OUT_OF_MEMORY)
    return 2


def _run(arguments: Sequence[str] | None) -> int:
    with printing():
        options = make_parser().parse_args(arguments)
    _check_output(options)
    with progress_bar() as report:
        result = options.command(options, report)
    if text := json.dumps(result.data, allow_nan=False) if options.json else result.text:
        with printing():
            print(text)
    for note in (*result.notes, *result.errors):
        complain(note)
    return 2 if result.errors else 0


def _check_output(options: Namespace) -> None:
    output, script, *inputs = (getattr(options, name, None) for name in ("output", "script", "data", "model"))
    inputs += [path for matches in getattr(options, "pictures", ()) for path in matches]
    for path in filter(None, (output, script, script and Path(f"{script}.npz"))):
        if os.path.realpath(path) in (os.path.realpath(each) for each in inputs if each):
            raise file_error(path, Message("It is being read, so the result needs another name."))
        inputs.append(path)
