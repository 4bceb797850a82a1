"""Records of runs in one .npz file. docs/files.md describes it."""

import json
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import numpy as np

from model.base.archives import archive, read_array
from model.base.errors import DigitlabError
from model.base.files import check_version, naming_errors, writing
from model.data.selection import Selection
from model.learning.model_file import model_arrays, model_in
from model.learning.record import BY_HAND, PATH_WEIGHTS, Record, facts_of
from model.logistic.fit import Snapshot

VERSION = 1


def save_records(records: Sequence[Record], path: Path) -> None:
    arrays: dict[str, Any] = {}
    for place, record in enumerate(records):
        assert record.classifier
        about = {
            name: record.facts[name] for name in ("data", "size", "edits", BY_HAND) if name in record.facts
        }
        about |= {"selection": record.selection.as_values(), "converged": record.has_converged}
        own = model_arrays(record.classifier) | {
            "about": json.dumps(about),
            "curve": np.array(
                [(*point, test) for point, test in zip(record.train, record.test, strict=True)], float
            ),
            "accuracies": np.array(record.accuracies, float),
            "path": np.array([snapshot.parameters for snapshot in record.path]),
            "path_steps": np.array([snapshot.step for snapshot in record.path]),
        }
        arrays |= {f"{place}/{name}": array for name, array in own.items()}
    with writing(path) as file:
        np.savez(file, version=VERSION, **arrays)


def open_records(path: Path) -> list[Record]:
    with naming_errors(path), archive(path) as npz:
        check_version(path, read_array(npz, "version", _check_shape).tolist(), VERSION)
        prefixes = [name.removesuffix("about.npy") for name in npz.namelist() if name.endswith("/about.npy")]
        try:
            return [_record(npz, prefix) for prefix in prefixes]
        except (ValueError, TypeError, KeyError, AttributeError, OverflowError):
            raise EOFError from None


def _record(npz: ZipFile, prefix: str) -> Record:
    about_text, curve, accuracies, path, steps = (
        read_array(npz, prefix + name, _check_shape)
        for name in ("about", "curve", "accuracies", "path", "path_steps")
    )
    about, classifier = json.loads(about_text.item()), model_in(npz, prefix)
    points = {int(step): (int(step), seconds, cost) for step, seconds, cost, _ in curve.tolist()}
    if path.shape[1:] != classifier.parameters.shape or not len(path):
        raise ValueError
    facts = facts_of(
        str(about["data"]), classifier.classes, int(about["size"]), int(about["edits"]), classifier.settings
    )
    train, test = _known(accuracies)
    return Record(
        facts | ({BY_HAND: tuple(about[BY_HAND])} if BY_HAND in about else {}),
        Selection.of(about["selection"]),
        tuple(points.values()),
        _known(curve[:, 3]),
        tuple(
            Snapshot(*points[step], each)
            for step, each in zip(steps.tolist(), path.astype(np.float32), strict=True)
        ),
        classifier,
        bool(about["converged"]),
        (train, test),
    )


def _known(values: np.ndarray) -> tuple[float | None, ...]:
    return tuple(None if math.isnan(value) else value for value in values.tolist())


def _check_shape(shape: tuple[int, ...]) -> None:
    if math.prod(shape) > PATH_WEIGHTS:
        raise DigitlabError("The file is cut short or damaged.")
