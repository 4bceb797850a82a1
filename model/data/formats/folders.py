"""A folder or zip of pictures."""

import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import IO

import numpy as np

from model.base.archives import archive
from model.base.arrays import SIDE, Pixels
from model.base.errors import DigitlabError, Message
from model.base.files import naming_errors
from model.data.formats import array_files
from model.data.formats.bitmaps import LARGEST_FILE, bitmap
from model.data.formats.file_names import class_folders, labels_of, without_parts
from model.data.formats.naming import in_natural_order
from model.data.formats.raw import Contents, Raw, Request, check_size, listed
from model.data.formats.streams import READING, check_bytes
from model.data.levels import is_dark_on_light
from model.vision.framing import Framing
from model.vision.ink import ink_of
from model.vision.picture import SUFFIXES, decode
from model.vision.specks import without_specks

LARGEST_FRAMED = 32  # a square picture up to this size is a data set's image, not a photo of a digit
DATA_FILES = (".csv", ".gz", ".npz", ".npy", "ubyte", ".mat", ".xlsx", ".xml", ".zip", ".data")


def read_folder(path: Path, request: Request) -> Contents:
    names = _shown([file.relative_to(path).as_posix() for file in path.rglob("*") if file.is_file()])
    if not any(name.lower().endswith(SUFFIXES) for name in names):
        arrays = [name for name in names if array_files.holds_array(path / name)]
        if arrays:
            contents = array_files.read_all([path / name for name in arrays], request)
            return contents._replace(notes=contents.notes + _unused([*set(names) - set(arrays)]))
    return _read(names, lambda name: (path / name).open("rb"), request)


def read_zip(path: Path, request: Request) -> Contents:
    with archive(path) as pictures:
        check_bytes(sum(member.file_size for member in pictures.infolist()))
        names = [
            member.filename for member in pictures.infolist() if not member.filename.endswith(("/", "\\"))
        ]
        return _read(_shown(names), pictures.open, request)


def _shown(names: list[str]) -> list[str]:
    """Without what systems keep there for themselves."""
    hidden = re.compile(r"(^|[/\\])(\.|__MACOSX|Thumbs\.db$|desktop\.ini$)")
    return sorted(name for name in names if not hidden.search(name))


def _read(names: list[str], open_one: Callable[[str], IO[bytes]], request: Request) -> Contents:
    check_size(len(names), 0)
    images, checksums = {}, []
    for done, name in enumerate(names):
        request.report(READING, done / len(names))
        with naming_errors(name), open_one(name) as file:
            grey = _grey(name, file)
        if grey is not None:
            images[name] = _image(grey)
            # Of the picture as it is, since how it is framed depends on the others in the folder.
            checksums.append(hashlib.blake2b(np.ascontiguousarray(grey).data, digest_size=8).digest())
    if not images:
        if any(name.lower().endswith(DATA_FILES) for name in names):
            raise DigitlabError("It holds data files and no pictures; open one of those files itself.")
        raise DigitlabError("It holds no images.")
    notes = _unused([name for name in names if name not in images])
    files, keys = np.array(list(images)), np.frombuffer(b"".join(checksums), "<i8")
    pictures = list(images.values())

    paths = [name.replace("\\", "/").rpartition("/") for name in images]
    parents = {parent: PurePosixPath(parent.lstrip("/")) for parent, _, _ in paths}
    parts = without_parts(set(parents.values()))
    classes = class_folders({folder for folder, _ in parts.values()})
    places = {parent: parts[folder] for parent, folder in parents.items()}
    roles = np.array(
        [
            role if not classes or folder in classes else "spare"
            for folder, role in (places[parent] for parent, _, _ in paths)
        ],
        object,
    )
    if (is_validation := roles == "validation").any() and "test" in roles:
        note = Message(
            "The {count:,} validation images have joined the test images.", count=is_validation.sum()
        )
        notes += (note,)
    roles[is_validation] = "test"

    used, spare = np.flatnonzero(roles != "spare"), np.flatnonzero(roles == "spare")
    stack, is_ready = _stacked([pictures[row] for row in used])
    folders = [places[paths[row][0]][0].name for row in used] if classes else []
    labels, labelling = labels_of(
        [paths[row][2].rsplit(".", 1)[0] for row in used], folders, stack, request.labels
    )
    order = np.argsort(np.argsort([in_natural_order(name) for name in images], kind="stable"))
    raws = []
    for role in ("train", "test"):
        if (chosen := roles[used] == role).any():
            rows, named = used[chosen], None if labels is None else labels[chosen]
            raws.append(Raw(stack[chosen], named, role, keys[rows], files[rows], order[rows]))
    if len(spare):
        loose = np.array(
            [image if is_framed else _framed(image) for image, is_framed in (pictures[row] for row in spare)]
        )
        is_dark = not is_ready and is_dark_on_light(stack)
        raws.append(
            Raw(255 - loose if is_dark else loose, None, "spare", keys[spare], files[spare], order[spare])
        )
    return Contents(raws, notes, labelling, is_ready)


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


def _image(grey: Pixels) -> tuple[Pixels, bool]:
    """With whether it had to be framed."""
    return (grey, False) if grey.shape[0] == grey.shape[1] <= LARGEST_FRAMED else (_framed(grey), True)


def _framed(grey: Pixels) -> Pixels:
    ink = ink_of(grey)
    return Framing().frame(without_specks(ink).ink) if ink.any() else np.zeros((SIDE, SIDE), np.uint8)


def _stacked(pictures: list[tuple[Pixels, bool]]) -> tuple[Pixels, bool]:
    """All are framed if any is, or if their sizes differ."""
    if len({(image.shape, is_framed) for image, is_framed in pictures}) > 1 or pictures[0][1]:
        return np.array([image if is_framed else _framed(image) for image, is_framed in pictures]), True
    stack = np.array([image for image, _ in pictures])
    # Pictures from several people need not agree on which tone is the paper.
    is_dark = np.array([is_dark_on_light(image[None]) for image in stack])
    is_odd = (is_dark != (is_dark.mean() > 0.5)) & (np.ptp(stack, axis=(1, 2)) > 0)
    stack[is_odd] = 255 - stack[is_odd]
    return stack, False
