"""Saving and opening classifiers. docs/files.md describes the formats."""

import json
import math
from dataclasses import asdict, astuple
from pathlib import Path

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

VERSION = 2
ARRAYS = ("weights", "bias", "classes", "settings", "framing")


def save_model(classifier: Classifier, path: Path) -> None:
    with writing(path) as file:
        np.savez(
            file,
            version=1 if are_digits(classifier.classes) else VERSION,  # so that 1.0 can open it
            weights=classifier.weights,
            bias=classifier.bias,
            classes=for_file(classifier.classes),
            settings=json.dumps(asdict(classifier.settings)),
            framing=astuple(classifier.framing),
        )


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
        try:
            return _classifier(*(read_array(npz, name, _check_shape) for name in ARRAYS))
        except (ValueError, TypeError, RecursionError):
            raise _not_a_model() from None


def _classifier(
    weights: np.ndarray,
    bias: np.ndarray,
    classes: np.ndarray,
    settings_text: np.ndarray,
    measures: np.ndarray,
) -> Classifier:
    settings, framing = Settings.of(json.loads(settings_text.item())), Framing(*measures.tolist())
    parameters, names = np.column_stack([weights, bias]), tuple(map(name_of, classes.tolist()))
    is_sound = (
        2 <= len(names) <= MOST_CLASSES
        and names == in_order(names)
        and parameters.shape == (1 if len(names) == 2 else len(names), settings.kind.width + 1)
        and np.abs(parameters).max() < 1e32
        and all(0 <= measure <= SIDE for measure in astuple(framing)[:-1])
        and min(framing.size, framing.ink) >= 1
        and framing.ink <= 255
    )
    if not is_sound:
        raise _not_a_model()
    return Classifier(parameters.astype(np.float32), names, settings, framing)


def _check_shape(shape: tuple[int, ...]) -> None:
    if math.prod(shape) > MOST_CLASSES * max(kind.width for kind in KINDS.values()):
        raise _not_a_model()


def _not_a_model() -> DigitlabError:
    return DigitlabError("This is not a Digitlab model.")
