"""NumPy archives of images and labels, including the sets that Digitlab exports."""

import math
from pathlib import Path

import numpy as np

from model.base.archives import archive, read_array
from model.base.errors import DigitlabError
from model.base.files import check_version, writing
from model.base.names import fit_version_1, for_file
from model.base.progress import Report
from model.data.dataset import Dataset
from model.data.formats.raw import Raw, check_size
from model.data.formats.streams import READING, check_bytes

VERSION = 2
VERSION_NAME = "digitlab_set_version"
# Images and their labels; the test images, if any, go by the same names with "test" for "train".
NAMES = (("x_train", "y_train"), ("train_images", "train_labels"), ("x", "y"), ("images", "labels"))


def read(path: Path, report: Report) -> list[Raw]:
    with archive(path) as npz:
        stored = {name[:-4].lower(): name[:-4] for name in npz.namelist() if name.endswith(".npy")}

        def array(name: str) -> np.ndarray:
            report(READING, list(stored).index(name) / len(stored))
            return read_array(
                npz, stored[name], lambda shape: check_size(max(shape[:1], default=0), math.prod(shape))
            )

        def part(images: str, labels: str) -> Raw:
            return Raw(array(images), array(labels) if labels in stored else None)

        check_bytes(sum(member.file_size for member in npz.infolist()))
        is_own = VERSION_NAME in stored
        if is_own:
            check_version(path, array(VERSION_NAME).tolist(), VERSION)
        for images, labels in NAMES:
            if images in stored:
                tests = images.replace("train", "test"), labels.replace("train", "test")
                has_test = "train" in images and set(tests) <= set(stored)
                parts = [part(images, labels), *([part(*tests)] if has_test else [])]
                return [raw._replace(is_ready=is_own) for raw in parts]
    raise DigitlabError("It has no arrays called x_train and y_train, X and y, or images and labels.")


def save_set(dataset: Dataset, path: Path) -> None:
    train, test = dataset.train, dataset.test
    version = 1 if fit_version_1(train.classes + test.classes) else VERSION
    y_train, y_test = (
        split.named.astype(np.uint8) if version == 1 else for_file(split.names)[split.labels]
        for split in (train, test)
    )
    with writing(path) as file:
        np.savez_compressed(
            file,
            x_train=train.images,
            y_train=y_train,
            x_test=test.images,
            y_test=y_test,
            digitlab_set_version=version,
        )
