"""What is on the canvas, and what the two models make of it."""

from dataclasses import dataclass

from PySide6.QtCore import QObject, QTimer, Signal

from gui.state.current_model import CurrentModel
from gui.state.undo import Undo
from model.base.arrays import Pixels
from model.base.names import Name
from model.learning.classifier import Classifier
from model.reading.prediction import Prediction, Reading, glyphs_in, read, read_image, read_unframed
from model.reading.ready_made import ready_made_reader
from model.vision.segmentation import Glyph
from model.vision.sketch import Position, Sketch, Stroke


@dataclass(frozen=True, eq=False)
class Photo:
    grey: Pixels
    ink: Pixels
    glyphs: list[Glyph]


@dataclass(frozen=True, eq=False)
class Example:
    """An image of the data set."""

    image: Pixels
    label: Name


BUSY_READING_MS = 40  # between readings of a stroke while training wants the cores too

Page = tuple[Stroke, ...] | Photo | Example


class SubjectState(QObject):
    page_changed = Signal()  # other than by a stroke growing
    changed = Signal()

    def __init__(self, model: CurrentModel, undo: Undo) -> None:
        super().__init__()
        self._model, self._undo = model, undo
        self.page: Page = ()
        self.framing = True
        self.brush = 24
        self.erasing = False
        self.is_drawing = False
        self.glyphs: list[Glyph] = []
        self.selected = 0
        self.reading = self.reader_reading = Reading()
        self._sketch = Sketch()
        # Pens report faster than the screen refreshes, so moves that arrive together are read once.
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self._look)
        model.changed.connect(self._read)

    @property
    def prediction(self) -> Prediction | None:
        """The current model's, for the selected digit."""
        return self._of(self.reading)

    @property
    def reader_prediction(self) -> Prediction | None:
        return self._of(self.reader_reading)

    def begin_stroke(self, position: Position, erases: bool) -> None:
        if not isinstance(self.page, tuple):
            self.put(())
        before = self.page
        self._sketch.begin(position, self.brush * (2 if erases else 1), erases)
        self.page = after = self._sketch.strokes
        self._undo.record(lambda: self._turn_to(before), lambda: self._turn_to(after))
        self.is_drawing, self.selected = True, 0
        self._soon.start(0)

    def extend_stroke(self, position: Position) -> None:
        self._sketch.extend(position)
        if not self._soon.isActive():
            self._soon.start(BUSY_READING_MS if self._model.is_moving else 0)

    def end_stroke(self) -> None:
        self.is_drawing = False
        self._look()

    def discard_stroke(self) -> None:
        """The one that is being drawn, if there is one."""
        if self.is_drawing:
            assert isinstance(self.page, tuple)
            self._turn_to(self.page[:-1])
            self._undo.forget_last()

    def put(self, page: Page) -> None:
        before = self.page
        self._turn_to(page)
        # Browsing the mosaic is one step, so that a single Undo brings the drawing back.
        if before != page and not (isinstance(before, Example) and isinstance(page, Example)):
            self._undo.record(lambda: self._turn_to(before), lambda: self._turn_to(page))

    def clear(self) -> None:
        self.put(())

    def select(self, index: int) -> None:
        self.selected = index % max(len(self.glyphs), 1)
        self.changed.emit()

    def set_brush(self, width: int) -> None:
        self.brush = width

    def toggle_eraser(self) -> None:
        self.erasing = not self.erasing
        self.changed.emit()

    def set_framing(self, framing: bool) -> None:
        self.framing = framing
        self._read()

    def _turn_to(self, page: Page) -> None:
        self.page, self.is_drawing, self.selected = page, False, 0
        self._sketch = Sketch(page if isinstance(page, tuple) else ())
        self.page_changed.emit()
        self._look()

    def _look(self) -> None:
        self._soon.stop()
        self.glyphs = self.page.glyphs if isinstance(self.page, Photo) else glyphs_in(self._sketch.trace)
        self._read()

    def _read(self) -> None:
        classifier = self._model.classifier
        self.reading = self._reading(classifier, self.framing) if classifier else Reading()
        self.reader_reading = self._reading(ready_made_reader(), True) if self.page else Reading()
        self.changed.emit()

    def _reading(self, classifier: Classifier, framing: bool) -> Reading:
        if isinstance(self.page, Example):
            return read_image(classifier, self.page.image)
        if framing:
            return read(classifier, self.glyphs)
        return read_unframed(classifier, self.page.ink if isinstance(self.page, Photo) else self._sketch.ink)

    def _of(self, reading: Reading) -> Prediction | None:
        return reading.digits[min(self.selected, len(reading.digits) - 1)] if reading.digits else None
