"""A folder or zip of pictures."""

import hashlib
import io
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple, Self

import numpy as np

from model.base.archives import archive
from model.base.arrays import SIDE, Pixels
from model.base.errors import DigitlabError, Message
from model.base.files import naming_errors
from model.base.progress import Report
from model.data.formats import array_files
from model.data.formats.bitmaps import LARGEST_FILE, bitmap
from model.data.formats.file_names import classes_and_roles, labels_of
from model.data.formats.naming import in_natural_order
from model.data.formats.raw import Contents, Raw, Request, check_size, listed
from model.data.formats.streams import READING, check_bytes
from model.data.levels import darkness_of_ink, is_dark_on_light
from model.vision.framing import Framing
from model.vision.ink import ink_of
from model.vision.picture import SUFFIXES, decode
from model.vision.specks import without_specks

LARGEST_FRAMED = 32  # a square picture up to this size is a data set's image, not a photo of a digit
DATA_FILES = (".csv", ".gz", ".npz", ".npy", "ubyte", ".mat", ".xlsx", ".xml", ".zip", ".data")


class Picture(NamedTuple):
    image: Pixels
    is_framed: bool
    key: int  # of the picture as it is, since how it is framed depends on the others in the folder

    @classmethod
    def of(cls, grey: Pixels) -> Self:
        digest = hashlib.blake2b(np.ascontiguousarray(grey).data, digest_size=8).digest()
        is_photo = not grey.shape[0] == grey.shape[1] <= LARGEST_FRAMED
        return cls(
            _framed(grey) if is_photo else grey, is_photo, int.from_bytes(digest, "little", signed=True)
        )

    @property
    def framed(self) -> Pixels:
        return self.image if self.is_framed else _framed(self.image)


def read_folder(path: Path, request: Request) -> Contents:
    names = _shown([*_files_in(str(path))])
    if not any(name.lower().endswith(SUFFIXES) for name in names):
        arrays = [name for name in names if array_files.holds_array(path / name)]
        if arrays:
            contents = array_files.read_all([path / name for name in arrays], request)
            return contents._replace(notes=contents.notes + _unused([*set(names) - set(arrays)]))
    return _read(names, lambda name: open(f"{path}/{name}", "rb", io.DEFAULT_BUFFER_SIZE), request)  # noqa: PTH123


def read_zip(path: Path, request: Request) -> Contents:
    with archive(path) as pictures:
        check_bytes(sum(member.file_size for member in pictures.infolist()))
        names = [
            member.filename for member in pictures.infolist() if not member.filename.endswith(("/", "\\"))
        ]
        return _read(_shown(names), pictures.open, request)


def _files_in(folder: str, prefix: str = "") -> Iterator[str]:
    """Paths are plain text here, since pathlib would take as long over a name as Pillow over its picture."""
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                yield from _files_in(entry.path, f"{prefix}{entry.name}/")
            elif entry.is_file():
                yield prefix + entry.name


def _shown(names: list[str]) -> list[str]:
    """Without what systems keep there for themselves."""
    hidden = re.compile(r"(^|[/\\])(\.|__MACOSX|Thumbs\.db$|desktop\.ini$)")
    return sorted(name for name in names if not hidden.search(name))


def _read(names: list[str], open_one: Callable[[str], IO[bytes]], request: Request) -> Contents:
    pictures = _pictures(names, open_one, request.report)
    if not pictures:
        if any(name.lower().endswith(DATA_FILES) for name in names):
            raise DigitlabError("It holds data files and no pictures; open one of those files itself.")
        raise DigitlabError("It holds no images.")
    notes = _unused([name for name in names if name not in pictures])
    files, keys = np.array(list(pictures)), np.array([each.key for each in pictures.values()], np.int64)
    order = np.argsort(np.argsort([in_natural_order(name) for name in pictures], kind="stable"))
    folders, roles = classes_and_roles(list(pictures))
    if (is_validation := roles == "validation").any() and "test" in roles:
        notes += (
            Message(
                "The {count:,} validation images have joined the test images.", count=is_validation.sum()
            ),
        )
    roles[is_validation] = "test"

    used = roles != "spare"
    stack, is_ready = _stacked([pictures[name] for name in files[used]])
    labels, labelling = labels_of(files[used].tolist(), folders[used], stack, request.labels)
    raws = []
    for role in dict.fromkeys(roles):
        if role == "spare":
            loose, named = np.array([pictures[name].framed for name in files[~used]]), None
            images = 255 - loose if not is_ready and is_dark_on_light(stack) else loose
        else:
            images, named = (
                stack[roles[used] == role],
                None if labels is None else labels[roles[used] == role],
            )
        raws.append(Raw(images, named, role, *(each[roles == role] for each in (keys, files, order))))
    return Contents(sorted(raws, key=lambda raw: raw.role != "train"), notes, labelling, is_ready)


def _pictures(names: list[str], open_one: Callable[[str], IO[bytes]], report: Report) -> dict[str, Picture]:
    check_size(len(names), 0)
    pictures = {}
    for done, name in enumerate(names):
        report(READING, done / len(names))
        with naming_errors(name), open_one(name) as file:
            if (grey := _grey(name, file)) is not None:
                pictures[name] = Picture.of(grey)
    return pictures


def _unused(names: list[str]) -> tuple[Message, ...]:
    note = Message("Files not used ({count:,}): {names}.", count=len(names), names=listed(sorted(names)))
    return (note,) if names else ()


def _grey(name: str, file: IO[bytes]) -> Pixels | None:
    """None for a file that is no picture, and is not named as one."""
    if name.lower().endswith(SUFFIXES):
        return decode(file).grey
    if (text := bitmap(file.read(LARGEST_FILE))) is not None:
        return text
    file.seek(0)
    with suppress(DigitlabError):
        return decode(file).grey
    return None


def _framed(grey: Pixels) -> Pixels:
    ink = ink_of(grey)
    return Framing().frame(without_specks(ink).ink) if ink.any() else np.zeros((SIDE, SIDE), np.uint8)


def _stacked(pictures: list[Picture]) -> tuple[Pixels, bool]:
    """With whether they are framed. All are if any is, or if their sizes differ."""
    if any(each.is_framed or each.image.shape != pictures[0].image.shape for each in pictures):
        return np.array([each.framed for each in pictures]), True
    stack = np.array([each.image for each in pictures])
    # Pictures from several people need not agree on which tone is the paper.
    is_dark = darkness_of_ink(stack) > 0
    is_odd = (is_dark != (is_dark.mean() > 0.5)) & (np.ptp(stack, axis=(1, 2)) > 0)
    stack[is_odd] = 255 - stack[is_odd]
    return stack, False
