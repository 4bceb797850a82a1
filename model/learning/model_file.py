"""Saving and opening classifiers. docs/files.md describes the formats."""

import json
import math
from dataclasses import astuple
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import numpy as np

from model.base.archives import archive, read_array
from model.base.arrays import SIDE
from model.base.errors import DigitlabError
from model.base.files import check_version, naming_errors, writing
from model.base.names import MOST_CLASSES, are_digits, for_file, in_order, name_of
from model.features import KINDS
from model.learning.classifier import Classifier
from model.learning.settings import Settings
from model.vision.framing import Framing

VERSION = 3
ARRAYS = ("weights", "bias", "classes", "settings", "framing")


def save_model(classifier: Classifier, path: Path) -> None:
    with writing(path) as file:
        np.savez(file, **model_arrays(classifier))


def model_arrays(classifier: Classifier) -> dict[str, Any]:
    """In the oldest version that can hold it, so that earlier Digitlabs open what they can."""
    return {
        "version": VERSION if classifier.kind.options else 1 if are_digits(classifier.classes) else 2,
        "weights": classifier.weights,
        "bias": classifier.bias,
        "classes": for_file(classifier.classes),
        "settings": json.dumps(classifier.settings.as_values()),
        "framing": astuple(classifier.framing),
    } | ({"scaling": classifier.scaling} if classifier.scaling else {})


def is_model(path: Path) -> bool:
    try:
        with naming_errors(path), archive(path) as npz:
            return "weights.npy" in npz.namelist()
    except DigitlabError:
        return False


def open_model(path: Path) -> Classifier:
    with naming_errors(path), archive(path) as npz:
        if "version.npy" not in npz.namelist():
            raise _not_a_model()
        check_version(path, read_array(npz, "version", _check_shape).tolist(), VERSION)
        return model_in(npz)


def model_in(npz: ZipFile, prefix: str = "") -> Classifier:
    names = (*ARRAYS, "scaling") if f"{prefix}scaling.npy" in npz.namelist() else ARRAYS
    try:
        return _classifier(*(read_array(npz, prefix + name, _check_shape) for name in names))
    except (ValueError, TypeError, RecursionError):
        raise _not_a_model() from None


def _classifier(
    weights: np.ndarray,
    bias: np.ndarray,
    classes: np.ndarray,
    settings_text: np.ndarray,
    frame: np.ndarray,
    scaling: np.ndarray | None = None,
) -> Classifier:
    settings, framing = Settings.of(json.loads(settings_text.item())), Framing(*frame.tolist())
    parameters, names = np.column_stack([weights, bias]), tuple(map(name_of, classes.tolist()))
    is_sound = (
        2 <= len(names) <= MOST_CLASSES
        and names == in_order(names)
        and parameters.shape == (1 if len(names) == 2 else len(names), settings.kind.width + 1)
        and np.abs(parameters).max() < 1e32
        and all(0 <= measure <= SIDE for measure in astuple(framing)[:-1])
        and min(framing.size, framing.ink) >= 1
        and framing.ink <= 255
        and _is_scaling_for(settings, scaling)
    )
    if not is_sound:
        raise _not_a_model()
    learnt = () if scaling is None else tuple(map(tuple, scaling.astype(float).tolist()))
    return Classifier(parameters.astype(np.float32), names, settings, framing, learnt)


def _is_scaling_for(settings: Settings, scaling: np.ndarray | None) -> bool:
    is_wanted = bool(settings.as_values().get("scaled"))
    if scaling is None or not is_wanted:
        return scaling is None and not is_wanted
    return scaling.shape == (2, settings.kind.width) and bool(
        np.isfinite(scaling).all() and scaling[1].min() > 0
    )


def _check_shape(shape: tuple[int, ...]) -> None:
    if math.prod(shape) > MOST_CLASSES * max(kind.width for kind in KINDS.values()):
        raise _not_a_model()


def _not_a_model() -> DigitlabError:
    return DigitlabError("This is not a Digitlab model.")
