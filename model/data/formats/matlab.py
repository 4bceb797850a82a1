"""MATLAB's and Octave's .mat files, up to version 7."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from model.base.errors import DigitlabError, is_out_of_memory
from model.data.formats import npz
from model.data.formats.raw import Contents, Request, check_shape, too_large
from model.data.formats.streams import READING
from resources import FOLDER

TOO_LARGE, NO_MEMORY = 3, 4  # exit statuses
PATIENCE = 0.1  # seconds between chances to cancel


def read(path: Path, request: Request) -> Contents:
    """In a process of its own, since SciPy's reader crashes on some damaged files."""
    with tempfile.TemporaryDirectory() as folder:
        arrays = Path(folder) / "arrays.npz"
        command = [sys.executable, "-m", __name__, str(path.absolute()), str(arrays)]
        with subprocess.Popen(command, cwd=FOLDER.parent, stderr=subprocess.DEVNULL) as child:
            try:
                while child.poll() is None:
                    request.report(READING, 0)
                    with suppress(subprocess.TimeoutExpired):
                        child.wait(PATIENCE)
            finally:
                child.kill()
        if child.returncode == TOO_LARGE:
            raise too_large()
        if child.returncode:
            raise MemoryError if child.returncode == NO_MEMORY else EOFError
        return npz.read(arrays, request)


def _convert(source: str, target: str) -> None:
    from scipy.io import loadmat, whosmat

    for _, shape, _ in whosmat(source, appendmat=False):
        check_shape(shape)
    variables = loadmat(source, appendmat=False, simplify_cells=True)
    np.savez(target, **dict(_flattened("", variables)))


def _flattened(prefix: str, struct: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in struct.items():
        if isinstance(value, dict):
            yield from _flattened(f"{prefix}{name}.", value)
        elif not name.startswith("__"):
            array = value.toarray() if hasattr(value, "toarray") else np.asarray(value)
            is_text = array.dtype == object and all(isinstance(cell, str) for cell in array.flat)
            yield (
                prefix + name,
                array.astype(str) if is_text else np.empty(()) if array.dtype == object else array,
            )


if __name__ == "__main__":
    try:
        _convert(*sys.argv[1:])
    except Exception as error:
        sys.exit(
            TOO_LARGE if isinstance(error, DigitlabError) else NO_MEMORY if is_out_of_memory(error) else 1
        )
