"""From ink to an answer: the one path for the canvas, picture files and the command line."""

from dataclasses import dataclass
from functools import lru_cache

from model.base.arrays import SIDE, Floats, Pixels
from model.base.names import Name
from model.features import features_of
from model.learning.classifier import Classifier
from model.reading.ready_made import ready_made_reader, strangeness
from model.vision.framing import Framing, shrunk
from model.vision.segmentation import Box, Glyph, find_digits

LEAST_PROBABILITY = 0.6
MOST_STRANGENESS = 10.5  # about one real digit in a hundred is stranger
SMALLEST_DIGIT = 8  # pixels; anything less is a dot


@dataclass(frozen=True, eq=False)
class Prediction:
    image: Pixels  # what the model was fed
    features: Floats
    scores: Floats
    probabilities: dict[Name, float]
    digit: Name
    sure: bool
    box: Box | None

    @property
    def runner_up(self) -> Name:
        return max(
            (digit for digit in self.probabilities if digit != self.digit), key=self.probabilities.__getitem__
        )


@dataclass(frozen=True)
class Reading:
    digits: tuple[Prediction, ...] = ()

    @property
    def text(self) -> str | None:
        return "".join(str(prediction.digit) for prediction in self.digits) or None

    @property
    def sure(self) -> bool:
        return bool(self.digits) and all(prediction.sure for prediction in self.digits)


def glyphs_in(ink: Pixels) -> list[Glyph]:
    return find_digits(ink, likeness)


def read(classifier: Classifier, glyphs: list[Glyph]) -> Reading:
    """Each glyph is framed like the classifier's training images."""
    return Reading(tuple(_read_glyph(classifier, glyph) for glyph in glyphs))


def read_image(classifier: Classifier, image: Pixels) -> Reading:
    """For a 28×28 image, which enters as it is."""
    return Reading((_prediction(classifier, image, features_of(image[None], classifier.settings.features)),))


def read_unframed(classifier: Classifier, ink: Pixels) -> Reading:
    """The whole sheet, only shrunk: to show why framing is needed."""
    return read_image(classifier, shrunk(ink, SIDE, SIDE)) if ink.any() else Reading()


def likeness(glyph: Glyph) -> float:
    """How much the glyph looks like any digit at all: the ready-made reader's highest score."""
    reader = ready_made_reader()
    _, features = _seen(glyph, reader.framing, reader.settings.features)
    return float((reader.parameters @ features[0]).max())


@lru_cache(maxsize=128)
def _read_glyph(classifier: Classifier, glyph: Glyph) -> Prediction:
    image, features = _seen(glyph, classifier.framing, classifier.settings.features)
    return _prediction(classifier, image, features, glyph.box, _is_plausible(glyph))


@lru_cache(maxsize=128)
def _seen(glyph: Glyph, framing: Framing, kind: str) -> tuple[Pixels, Floats]:
    image = framing.frame(glyph.ink)
    return image, features_of(image[None], kind)


def _is_plausible(glyph: Glyph) -> bool:
    reader = ready_made_reader()
    _, features = _seen(glyph, reader.framing, reader.settings.features)
    digit = int((reader.parameters @ features[0]).argmax())
    return max(glyph.ink.shape) >= SMALLEST_DIGIT and strangeness(features[0], digit) <= MOST_STRANGENESS


def _prediction(
    classifier: Classifier, image: Pixels, features: Floats, box: Box | None = None, is_plausible: bool = True
) -> Prediction:
    scores = classifier.parameters @ features.T
    probabilities = dict(
        zip(classifier.classes, classifier.probabilities(scores)[:, 0].tolist(), strict=True)
    )
    digit = classifier.classes[classifier.choices(scores)[0]]
    sure = is_plausible and probabilities[digit] >= LEAST_PROBABILITY
    return Prediction(image, features[0], scores[:, 0], probabilities, digit, sure, box)
