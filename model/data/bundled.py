"""The data sets that come with Digitlab."""

from functools import cache

import cv2
import numpy as np

from model.base.arrays import SIDE
from model.base.errors import Message
from model.base.progress import Report, silent
from model.data.dataset import Dataset, Split
from model.features import BEST, OPENCV_S
from resources import FOLDER

DIGITS = tuple(range(10))
GENERATED_PER_DIGIT = 2000
CREDITS = {
    "sample": Message("OpenCV's sample: Rahul Kavi and the OpenCV project (Apache-2.0 and BSD-3-Clause)."),
    "mnist": Message("MNIST: Yann LeCun, Corinna Cortes and Christopher Burges (CC BY-SA 3.0)."),
    "digits": Message(
        "MNIST, with images that Digitlab generates from stroke templates; no person wrote those."
    ),
}


def bundled(name: str, report: Report = silent) -> Dataset:
    return digits(report) if name == "digits" else {"sample": sample, "mnist": mnist}[name]()


@cache
def sample() -> Dataset:
    """Twenty 0s and twenty 1s, stored transposed. OpenCV's example trains on the even rows."""
    text = (FOLDER / "data01.xml").read_text(encoding="utf-8")
    storage = cv2.FileStorage(text, cv2.FILE_STORAGE_READ | cv2.FILE_STORAGE_MEMORY)
    images, labels = (storage.getNode(name).mat() for name in ("datamat", "labelsmat"))
    everything = _split(images.reshape(-1, SIDE, SIDE).transpose(0, 2, 1), labels.ravel())
    return Dataset(
        "sample", everything[np.arange(0, 40, 2)], everything[np.arange(1, 40, 2)], OPENCV_S, is_example=True
    )


@cache
def mnist() -> Dataset:
    with np.load(FOLDER / "mnist.npz") as arrays:
        train, test = (_split(arrays[f"x_{part}"], arrays[f"y_{part}"]) for part in ("train", "test"))
    return Dataset("mnist", train, test, may_overlap=False)


def digits(report: Report = silent) -> Dataset:
    """Most of what the ready-made reader is trained on. The test images are MNIST's alone."""
    from model.data.generated import generated_digits  # only now, so that the window starts without it

    train = mnist().train + generated_digits(GENERATED_PER_DIGIT, report=report)
    mixed = train[np.random.RandomState(0).permutation(len(train))]
    return Dataset("digits", mixed, mnist().test, BEST, may_overlap=False)


def _split(images: np.ndarray, labels: np.ndarray) -> Split:
    split = Split(np.ascontiguousarray(images, np.uint8), labels.astype(np.intp))
    split.images.flags.writeable = split.labels.flags.writeable = False  # every caller shares them
    return split
