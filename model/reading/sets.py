"""Opening a data set the right way up, which takes a reader of digits to judge."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from model.base.arrays import Pixels
from model.base.errors import DigitlabError
from model.base.progress import Report, silent
from model.data.bundled import bundled
from model.data.dataset import Dataset
from model.data.interpretation import Interpretation
from model.data.opening import interpret
from model.data.selection import Selection
from model.data.store import MINE
from model.reading.ready_made import ready_made_reader


def open_data(path: Path, report: Report = silent) -> Interpretation:
    found = interpret(path, report)
    return found if found.is_ready else replace(found, transposed=_is_transposed(found.sample()[0]))


def load(selection: Selection, report: Report = silent) -> Dataset:
    """The whole of the selection's source."""
    if selection.source == MINE:
        raise DigitlabError("My digits is kept by the window. Export it there, and name that file.")
    if not selection.is_file:
        return bundled(selection.source, report)
    found = open_data(Path(selection.source), report)
    return found.overruled(selection.transposed, selection.inverted).dataset()


def _is_transposed(images: Pixels) -> bool:
    """Only if they make clearly more sense turned over; the fewer they are, the clearer it must be."""
    turned = np.ascontiguousarray(images.transpose(0, 2, 1))
    return bool(_sense(turned) - _sense(images) > 1.5 + 4 / np.sqrt(len(images)))


def _sense(images: Pixels) -> float:
    # A 0 is a 0 either way, but like every digit it is taller than wide.
    ink = images > images.max() // 3
    is_tall = ink.any(2).sum(1) > ink.any(1).sum(1)
    return float(ready_made_reader().scores(images).max(0).mean() + 4 * is_tall.mean())
