"""Opening a data set the right way up, which takes a reader of digits to judge."""

import math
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
from model.features import features_of
from model.reading.ready_made import ready_made_reader, strangeness

SURE = 0.9
DIGITS_SHARE = 0.55  # of a set of digits that the reader knows surely and finds usual, even if it is rough
MOST_STRANGENESS_IN_A_SET = 9
CLEARLY_MORE = 0.15


def open_data(path: Path, report: Report = silent, labels: str | None = None) -> Interpretation:
    """`labels` names the column, array or part of the files' names that holds them."""
    found = interpret(path, report, labels)
    return found if found.is_ready else replace(found, transposed=_is_transposed(found.sample()[0]))


def load(selection: Selection, report: Report = silent) -> Dataset:
    """The whole of the selection's source."""
    if selection.set_id is not None:
        raise DigitlabError("My digits is kept by the window. Export it there, and name that file.")
    if not selection.is_file:
        return bundled(selection.source, report)
    found = open_data(Path(selection.source), report, selection.labels)
    return found.overruled(selection.transposed, selection.inverted).dataset()


def _is_transposed(images: Pixels) -> bool:
    """Only if, turned over, they are digits, and clearly more of them than before."""
    as_they_are, turned = _share_of_digits(images), _share_of_digits(images.transpose(0, 2, 1))
    return turned >= DIGITS_SHARE and turned - as_they_are > CLEARLY_MORE + 0.5 / math.sqrt(len(images))


def _share_of_digits(images: Pixels) -> float:
    reader, ink = ready_made_reader(), images > images.max() // 3
    features = features_of(np.ascontiguousarray(images), reader.kind)
    is_sure = reader.probabilities(reader.parameters @ features.T).max(0) > SURE
    # A 0 is a 0 either way, but like every digit it is not much wider than tall.
    is_upright = ink.any(2).sum(1) >= ink.any(1).sum(1)
    return float(np.mean(is_sure & is_upright & (strangeness(features) < MOST_STRANGENESS_IN_A_SET)))
