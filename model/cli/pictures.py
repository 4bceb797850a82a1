"""Reading many picture files, on every core."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from model.base.arrays import Pixels
from model.base.errors import DigitlabError, Message
from model.base.files import file_error
from model.base.names import Name
from model.base.threads import in_processes, one_blas_thread
from model.data.formats.naming import in_natural_order
from model.learning.classifier import Classifier
from model.reading import read_picture
from model.reading.prediction import Prediction, read
from model.reading.symbols import writing_for
from model.vision.picture import is_picture, open_picture

# Starting the processes takes as long as reading this many small pictures, or this many bytes of photos.
MANY_PICTURES, MANY_BYTES = 60, 2**21
AT_ONCE = 16

Result = TypeVar("Result")


def pictures_in(path: Path) -> list[Path]:
    """A file itself; or a folder's pictures at any depth, with 2 before 10."""
    if not path.is_dir():
        return [path]
    shown = (
        file
        for file in path.rglob("*")
        if not any(part.startswith(".") for part in file.relative_to(path).parts)
    )
    if not (found := [file for file in shown if file.is_file() and is_picture(file)]):
        raise file_error(path, Message("It holds no images."))
    return sorted(found, key=lambda file: in_natural_order(file.as_posix()))


def read_files(paths: Sequence[Path], classifier: Classifier) -> Iterator[dict[str, Any] | Message]:
    """For each, what --json says of it, or else what is wrong with it."""
    return _on_every_core(partial(_read_file, classifier), paths)


def cut_out(paths: Sequence[Path]) -> Iterator[list[tuple[Pixels, Name, bool]]]:
    """For each, its digits' images, with the reader's answer and whether that is sure."""
    return _on_every_core(_cut_out, paths)


def _cut_out(path: Path) -> list[tuple[Pixels, Name, bool]]:
    return [(each.image, each.digit, each.sure) for each in read_picture(path).digits]


def _on_every_core(work: Callable[[Path], Result], paths: Sequence[Path]) -> Iterator[Result]:
    is_much = (
        len(paths) > MANY_PICTURES
        or sum(path.stat().st_size for path in paths if path.is_file()) > MANY_BYTES
    )
    if is_much and len(paths) > 1:
        yield from in_processes(work, paths, min(AT_ONCE, len(paths) // MANY_PICTURES + 1))
    else:
        with one_blas_thread():
            yield from map(work, paths)


def _read_file(classifier: Classifier, path: Path) -> dict[str, Any] | Message:
    try:
        picture = open_picture(path)
    except DigitlabError as error:
        return error.message
    reading = read(classifier, writing_for(classifier, picture.grey))
    digits = [_described(prediction, picture.scale) for prediction in reading.digits]
    return {"file": str(path), "text": reading.text, "sure": reading.sure, "digits": digits}


def _described(prediction: Prediction, scale: float) -> dict[str, Any]:
    return {
        "digit": prediction.digit,
        "sure": prediction.sure,
        "line": prediction.line,
        "box": [round(edge * scale) for edge in prediction.box or ()],
        "probabilities": prediction.probabilities,
    }
