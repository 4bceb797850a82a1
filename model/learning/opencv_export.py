"""Writing a classifier as `cv2.ml.LogisticRegression` saves its own."""

from pathlib import Path

import cv2
import numpy as np

from model.base.arrays import Floats, as_floats
from model.base.errors import DigitlabError
from model.base.files import writing
from model.learning.classifier import Classifier
from model.logistic.losses import Softmax

NORMS = {"none": -1, "l1": 0, "l2": 1}
SATURATING_SCORE = 16  # beyond it, float32 can no longer tell two sigmoids apart


def check_exportable(classifier: Classifier) -> None:
    if not classifier.settings.kind.pixel_scale:
        raise DigitlabError("OpenCV cannot compute these features; train on pixels to export.")
    if not all(
        isinstance(name, int) and abs(name) < 2**24 for name in classifier.classes
    ):  # it answers in float32
        raise DigitlabError("OpenCV's classes can only be whole numbers, of up to seven figures.")
    if isinstance(classifier.loss, Softmax):
        raise DigitlabError("OpenCV has no softmax; train one-vs-rest to export.")


def export_to_opencv(classifier: Classifier, path: Path) -> None:
    """The exported model takes upright pixels from 0 to 255. The suffix chooses XML, YAML or JSON."""
    check_exportable(classifier)
    settings, classes = classifier.settings, np.array(classifier.classes, np.int32)[:, None]
    # OpenCV's threshold is always one half, so ours moves into the bias.
    bias = classifier.bias - (classifier.threshold_score if len(classes) == 2 else 0)
    thetas = np.column_stack([bias, classifier.weights / (settings.kind.pixel_scale or 1)]).astype(np.float32)
    thetas = _unsaturated(thetas) if len(classes) > 2 else thetas
    is_mini_batch = settings.solver == "mini-batch"

    suffix = path.suffix.lower() if path.suffix.lower() in (".yml", ".yaml", ".json") else ".xml"
    storage = cv2.FileStorage(suffix, cv2.FILE_STORAGE_WRITE | cv2.FILE_STORAGE_MEMORY)
    storage.startWriteStruct("opencv_ml_lr", cv2.FILE_NODE_MAP)
    storage.write("format", 3)
    storage.write("classifier", "Logistic Regression Classifier")
    storage.write("alpha", float(settings.rate))
    storage.write("iterations", settings.steps)
    storage.write("norm", NORMS[settings.penalty])
    storage.write("train_method", int(is_mini_batch))
    if is_mini_batch:
        storage.write("mini_batch_size", settings.batch_size)
    storage.write("learnt_thetas", thetas)
    storage.write("n_labels", np.arange(len(classes), dtype=np.int32)[:, None])
    storage.write("o_labels", classes)
    storage.endWriteStruct()
    with writing(path) as file:
        file.write(storage.releaseAndGetString().encode())


def _unsaturated(thetas: Floats) -> Floats:
    """OpenCV compares the classes' sigmoids, not their scores. One scale for all keeps the highest on top."""
    highest_possible = float((np.abs(thetas[:, 0]) + 255 * np.abs(thetas[:, 1:]).sum(1)).max())
    return as_floats(thetas / max(1, highest_possible / SATURATING_SCORE))
