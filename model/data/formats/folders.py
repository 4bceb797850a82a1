"""A folder or zip of pictures, with a folder for each label."""

import hashlib
from collections import Counter
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import IO

import numpy as np

from model.base.archives import archive
from model.base.arrays import SIDE, Pixels
from model.base.errors import DigitlabError
from model.base.files import naming_errors
from model.base.progress import Report
from model.data.formats.raw import Raw, check_size
from model.data.formats.streams import READING, check_bytes
from model.data.levels import is_dark_on_light
from model.vision.framing import Framing
from model.vision.ink import ink_of
from model.vision.picture import SUFFIXES, decode
from model.vision.specks import without_specks

TRAIN_FOLDERS = {"train", "training", "trainset"}
TEST_FOLDERS = {"test", "testing", "testset", "val", "valid", "validation"}
LARGEST_FRAMED = 32  # a square picture up to this size is a data set's image, not a photo of a digit


def read_folder(path: Path, report: Report) -> list[Raw]:
    names = [file.relative_to(path).as_posix() for file in path.rglob("*") if file.is_file()]
    return _read(names, lambda name: (path / name).open("rb"), report)


def read_zip(path: Path, report: Report) -> list[Raw]:
    with archive(path) as pictures:
        check_bytes(sum(member.file_size for member in pictures.infolist()))
        return _read(pictures.namelist(), pictures.open, report)


def _read(names: list[str], open_one: Callable[[str], IO[bytes]], report: Report) -> list[Raw]:
    paths = {name: PurePosixPath(name.replace("\\", "/")) for name in sorted(names)}
    paths = {
        name: path for name, path in paths.items() if path.suffix.lower() in SUFFIXES and not _is_hidden(path)
    }
    if not paths:
        if any(name.lower().endswith((".csv", ".gz", ".npz", "ubyte")) for name in names):
            raise DigitlabError("It holds data files and no pictures; open one of those files itself.")
        raise DigitlabError("It holds no images.")
    check_size(len(paths), 0)
    # The folders that hold label folders. A picture beside those, such as a preview, is not part of the set.
    parents = {name: path.parent for name, path in paths.items()}
    homes = _homes(set(parents.values()))
    folders = {
        folder for folder in set(parents.values()) if not any(home.is_relative_to(folder) for home in homes)
    }
    parents = {name: folder for name, folder in parents.items() if folder in folders}
    strays = {folder.name for folder in folders if folder.parent not in homes}
    if homes and strays:
        raise DigitlabError("The folder “{name}” is not beside the folders of the classes.", name=min(strays))

    images, checksums = [], []
    for done, name in enumerate(parents):
        report(READING, done / len(parents))
        with naming_errors(name), open_one(name) as file:
            grey = decode(file).grey
        images.append(_image(grey))
        # Of the picture as it is, since how it is framed depends on the others in the folder.
        checksums.append(hashlib.blake2b(np.ascontiguousarray(grey).data, digest_size=8).digest())
    if len({image.shape for image, _ in images}) > 1 or len({is_framed for _, is_framed in images}) > 1:
        images = [(image if is_framed else _framed(image), True) for image, is_framed in images]

    stack, is_ready = np.array([image for image, _ in images]), images[0][1]
    if not is_ready:
        # Pictures from several people need not agree on which tone is the paper.
        is_dark = np.array([is_dark_on_light(image[None]) for image in stack])
        is_odd = (is_dark != (is_dark.mean() > 0.5)) & (np.ptp(stack, axis=(1, 2)) > 0)
        stack[is_odd] = 255 - stack[is_odd]
    if not homes:
        return [Raw(stack, None, is_ready)]
    keys = np.frombuffer(b"".join(checksums), "<i8")
    labels = np.array([folder.name for folder in parents.values()])
    tests = {folder for folder in folders if folder.parent.name.lower() in TEST_FOLDERS}
    is_test = np.array([folder in tests for folder in parents.values()])
    return [
        Raw(stack[rows], labels[rows], is_ready, keys[rows]) for rows in (~is_test, is_test) if rows.any()
    ]


def _homes(folders: set[PurePosixPath]) -> set[PurePosixPath]:
    """A label folder is named by a number, or is one of several that are not just the parts of a split."""
    labelled = {
        folder for folder in folders if folder.name.lower() not in {"", *TRAIN_FOLDERS, *TEST_FOLDERS}
    }
    siblings = Counter(folder.parent for folder in labelled)
    return {folder.parent for folder in labelled if folder.name.isdecimal() or siblings[folder.parent] > 1}


def _image(grey: Pixels) -> tuple[Pixels, bool]:
    """With whether it had to be framed."""
    return (grey, False) if grey.shape[0] == grey.shape[1] <= LARGEST_FRAMED else (_framed(grey), True)


def _framed(grey: Pixels) -> Pixels:
    ink = ink_of(grey)
    return Framing().frame(without_specks(ink)) if ink.any() else np.zeros((SIDE, SIDE), np.uint8)


def _is_hidden(path: PurePosixPath) -> bool:
    return any(part.startswith((".", "__MACOSX")) for part in path.parts)
