"""NumPy archives of images and labels, including the sets that Digitlab exports."""

from pathlib import Path
from typing import Any

import numpy as np

from model.base.archives import PickledError, archive, read_array
from model.base.errors import Message
from model.base.files import check_version, writing
from model.base.names import are_digits, for_file
from model.data.dataset import Dataset
from model.data.formats.arrays import paired
from model.data.formats.naming import means_labels
from model.data.formats.raw import Contents, Request, check_shape
from model.data.formats.streams import READING, check_bytes

VERSION = 2
VERSION_NAME = "digitlab_set_version"
MODEL_LABELLED_NAME = "digitlab_model_labelled"
MODEL_LABELLED = Message("These images are model-labelled: no person has checked the reader's answers.")


def read(path: Path, request: Request) -> Contents:
    arrays, refusal = {}, None
    with archive(path) as npz:
        check_bytes(sum(member.file_size for member in npz.infolist()))
        names = [name for name in npz.namelist() if not name.startswith("__MACOSX") and name[-1:] != "/"]
        for done, member in enumerate(names):
            request.report(READING, done / len(names))
            arrays[name := member.removesuffix(".npy")] = np.empty((), object)  # so that a note names it
            try:
                if name != member:
                    arrays[name] = read_array(npz, name, check_shape)
            except PickledError as error:
                refusal = error
                if means_labels(name):
                    raise
    if refusal and not any(array.ndim > 1 for array in arrays.values()):
        raise refusal
    if is_own := VERSION_NAME in arrays:
        check_version(path, arrays.pop(VERSION_NAME).tolist(), VERSION)
    notes = (MODEL_LABELLED,) if arrays.pop(MODEL_LABELLED_NAME, None) is not None else ()
    contents = paired(arrays, request.labels)
    return contents._replace(is_ready=is_own, notes=contents.notes + notes)


def save_set(dataset: Dataset, path: Path, is_model_labelled: bool = False) -> None:
    train, test = dataset.train, dataset.test
    # Version 1 knew only the ten digits; a file that needs no more stays readable by that release.
    version = 1 if are_digits(train.classes + test.classes) else VERSION
    y_train, y_test = (
        split.named.astype(np.uint8) if version == 1 else for_file(split.names)[split.labels]
        for split in (train, test)
    )
    marks: dict[str, Any] = {MODEL_LABELLED_NAME: True} if is_model_labelled else {}
    with writing(path) as file:
        np.savez_compressed(
            file,
            x_train=train.images,
            y_train=y_train,
            x_test=test.images,
            y_test=y_test,
            digitlab_set_version=version,
            **marks,
        )
