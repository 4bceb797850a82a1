"""Reading handwriting: the ready-made reader of digits, and the path from ink to an answer."""

from os import PathLike
from pathlib import Path

from model.base.arrays import Pixels
from model.base.threads import one_blas_thread
from model.learning.classifier import Classifier
from model.reading.prediction import Reading, read
from model.reading.ready_made import ready_made_reader
from model.reading.symbols import writing_for


def read_picture(picture: str | PathLike[str] | Pixels, classifier: Classifier | None = None) -> Reading:
    """From a file, or from an array of grey, RGB or RGBA pixels. The default is the ready-made reader."""
    from model.vision.picture import (  # only now, so that the window starts without Pillow
        open_picture,
        picture_of,
    )

    found = open_picture(Path(picture)) if isinstance(picture, (str, PathLike)) else picture_of(picture)
    classifier = classifier or ready_made_reader()
    with one_blas_thread():  # the products are small, and more threads would only spin
        return read(classifier, writing_for(classifier, found.grey))
