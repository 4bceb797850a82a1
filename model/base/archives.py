"""Zip archives and NumPy's .npz, read without pickles and without trusting the sizes that they claim."""

import lzma
import math
import tokenize
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import numpy as np

from model.base.errors import DigitlabError


@contextmanager
def archive(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as opened:
            if any(member.flag_bits & 1 for member in opened.infolist()):
                raise DigitlabError("The archive is locked with a password.")
            yield opened
    except (NotImplementedError, UnicodeDecodeError, lzma.LZMAError) as error:
        raise zipfile.BadZipFile from error


class PickledError(DigitlabError):
    pass


def array_header(file: IO[bytes], name: str) -> tuple[tuple[int, ...], bool, np.dtype]:
    """Of a .npy file: its shape, whether it is in Fortran's order, and its type."""
    layout = np.lib.format
    try:
        with warnings.catch_warnings(action="ignore"):
            is_short = layout.read_magic(file) == (1, 0)
            header = (layout.read_array_header_1_0 if is_short else layout.read_array_header_2_0)(file)
    except (ValueError, TypeError, SyntaxError, tokenize.TokenError) as error:
        raise EOFError from error
    if header[2].hasobject:
        raise PickledError("{name} holds Python objects, which are not safe to open.", name=name)
    if min(header[0], default=0) < 0:
        raise EOFError
    return header


def read_array(npz: zipfile.ZipFile, name: str, check_shape: Callable[[tuple[int, ...]], None]) -> np.ndarray:
    """`check_shape` may refuse the array before its memory is taken."""
    try:
        with npz.open(f"{name}.npy") as member, warnings.catch_warnings(action="ignore"):
            shape, _, kind = array_header(member, name)
            check_shape(shape)
            if member.tell() + math.prod(shape) * kind.itemsize != npz.getinfo(f"{name}.npy").file_size:
                raise EOFError
            member.seek(0)
            return np.lib.format.read_array(member, allow_pickle=False)
    except KeyError:
        raise DigitlabError("There is no array called {name} in it.", name=name) from None
    except (ValueError, TypeError) as error:
        raise EOFError from error
