"""From writing to an answer: the one path for the canvas, picture files and the command line."""

from dataclasses import dataclass, replace
from functools import cached_property

from model.base.arrays import SIDE, Floats, Pixels
from model.base.names import Name
from model.features import features_of
from model.learning.classifier import Classifier
from model.reading.writing import Digit, Writing
from model.vision.boxes import Box
from model.vision.framing import shrunk

LEAST_PROBABILITY = 0.6


@dataclass(frozen=True, eq=False)
class Prediction:
    image: Pixels  # what the model was fed
    features: Floats
    scores: Floats
    probabilities: dict[Name, float]
    digit: Name
    sure: bool
    box: Box | None = None
    line: int = 0
    before: str = ""  # what stands between it and the digit before

    @property
    def runner_up(self) -> Name:
        return max(
            (name for name in self.probabilities if name != self.digit), key=self.probabilities.__getitem__
        )


@dataclass(frozen=True)
class Reading:
    digits: tuple[Prediction, ...] = ()
    left_out: tuple[Box, ...] = ()  # ink that looks like writing, and is none of the digits

    @cached_property
    def text(self) -> str | None:
        """With a space between numbers, and a newline between lines."""
        return "".join(f"{prediction.before}{prediction.digit}" for prediction in self.digits) or None

    @property
    def sure(self) -> bool:
        return bool(self.digits) and not self.left_out and all(prediction.sure for prediction in self.digits)


def read(classifier: Classifier, writing: Writing) -> Reading:
    """Each digit is framed like the classifier's training images."""
    if not writing.digits:
        return Reading(left_out=writing.left_out)
    images, features = writing.seen(classifier.framing, classifier.kind)
    return Reading(_predictions(classifier, images, features, writing.digits), writing.left_out)


def as_corrected(reading: Reading, writing: Writing) -> Reading:
    """With the user's word in place of the model's."""
    digits = (
        prediction if digit.label is None else replace(prediction, digit=digit.label, sure=True)
        for prediction, digit in zip(reading.digits, writing.digits, strict=True)
    )
    return replace(reading, digits=tuple(digits))


def read_image(classifier: Classifier, image: Pixels) -> Reading:
    """For a 28×28 image, which enters as it is."""
    features = features_of(image[None], classifier.kind)
    return Reading(_predictions(classifier, image[None], features, (None,)))


def read_unframed(classifier: Classifier, ink: Pixels) -> Reading:
    """The whole sheet, only shrunk: to show why framing is needed."""
    return read_image(classifier, shrunk(ink, SIDE, SIDE)) if ink.any() else Reading()


def _predictions(
    classifier: Classifier, images: Pixels, features: Floats, digits: tuple[Digit | None, ...]
) -> tuple[Prediction, ...]:
    scores, classes = classifier.parameters @ features.T, classifier.classes
    chances, choices = classifier.probabilities(scores).T.tolist(), classifier.choices(scores).tolist()
    return tuple(
        Prediction(
            images[row],
            features[row],
            scores[:, row],
            dict(zip(classes, chances[row], strict=True)),
            classes[choices[row]],
            chances[row][choices[row]] >= LEAST_PROBABILITY and (digit is None or digit.is_sound),
            *((digit.box, digit.line, digit.before) if digit else ()),
        )
        for row, digit in enumerate(digits)
    )
