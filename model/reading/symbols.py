"""Writing for a model of other symbols than digits. No judge knows them, so all the ink is one symbol."""

import cv2

from model.base.arrays import Pixels
from model.base.names import are_digits
from model.learning.classifier import Classifier
from model.reading.finding import writing_in_picture
from model.reading.writing import Digit, Writing
from model.vision.boxes import Box
from model.vision.ink import ink_of
from model.vision.specks import without_specks


def writing_for(classifier: Classifier, grey: Pixels) -> Writing:
    return writing_in_picture(grey) if are_digits(classifier.classes) else symbol_in_picture(ink_of(grey))


def symbol_in_picture(ink: Pixels, scale: float = 1) -> Writing:
    """As a data set's picture is framed. `scale` is the picture's pixels to each of the ink's."""
    if not ink.any():
        return Writing()
    piece = without_specks(ink)
    return _one(piece.ink, piece.box.shrunk(1 / scale))


def symbol_on_canvas(trace: Pixels) -> Writing:
    box = Box(*cv2.boundingRect(trace))
    return _one(box.cut(trace).copy(), box) if box.area else Writing()


def _one(ink: Pixels, box: Box) -> Writing:
    return Writing((Digit(ink, box, darkness=255, trust=1, is_sound=True),))
