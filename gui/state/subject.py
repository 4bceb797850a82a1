"""What is on the canvas, and what the two models make of it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from PySide6.QtCore import QObject, QTimer, Signal

from gui.state.current_model import CurrentModel
from gui.state.notices import Notices
from gui.state.undo import Undo
from model.base.arrays import Pixels
from model.base.names import Name
from model.base.progress import Report
from model.learning.classifier import Classifier
from model.reading.prediction import Prediction, Reading, read, read_image, read_unframed
from model.reading.ready_made import ready_made_reader
from model.reading.writing import Writing, writing_in_picture, writing_on_canvas
from model.vision.framing import thumbnail
from model.vision.ink import ink_of
from model.vision.sketch import EXTENT, Position, Sketch, Stroke


@dataclass(frozen=True, eq=False)
class Photo:
    grey: Pixels
    writing: Writing
    reading: Reading  # the ten-digit reader's

    @classmethod
    def of(cls, grey: Pixels, report: Report) -> Self:
        writing = writing_in_picture(grey, report)
        return cls(grey, writing, read(ready_made_reader(), writing))

    @cached_property
    def ink(self) -> Pixels:
        return ink_of(thumbnail(self.grey, EXTENT))


@dataclass(frozen=True, eq=False)
class Example:
    """An image of the data set."""

    image: Pixels
    label: Name


BUSY_READING_MS = 40  # between readings of a stroke while training wants the cores too
MOST_READ_AT_ONCE = 40  # digits; of more, the model that is being trained reads only the selected one
MOST_ON_CANVAS = 8  # digits of a picture that the canvas can show legibly

Page = tuple[Stroke, ...] | Photo | Example


class SubjectState(QObject):
    page_changed = Signal()  # other than by a stroke growing
    changed = Signal()

    def __init__(self, model: CurrentModel, undo: Undo, notices: Notices) -> None:
        super().__init__()
        self._model, self._undo = model, undo
        self.page: Page = ()
        self.framing = True
        self.brush = 24
        self.erasing = False
        self.is_drawing = False
        self.writing = Writing()
        self._cutter = notices.worker()
        self.selected = 0
        self.reading = self.reader_reading = Reading()
        self._sketch = Sketch()
        # Pens report faster than the screen refreshes, so moves that arrive together are read once.
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self._look)
        model.changed.connect(self._read)

    @property
    def large_page(self) -> Photo | None:
        """The picture, if it holds more than can be checked on the canvas."""
        if isinstance(page := self.page, Photo) and (digits := page.writing.digits):
            return page if len(digits) > MOST_ON_CANVAS or digits[-1].line > 0 else None
        return None

    @property
    def explained(self) -> tuple[Classifier | None, Prediction | None]:
        """Whose answer is on show: on a large page the reader's, and otherwise the current model's."""
        if self.large_page:
            return ready_made_reader(), self.reader_prediction
        return self._model.classifier, self.prediction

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
        self._cutter.cancel()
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
        self.selected = index % max(len(self.writing.digits), 1)
        self._read()

    def set_brush(self, width: int) -> None:
        self.brush = width

    def finish_looking(self) -> None:
        """For whoever cannot wait for the cutting."""
        if self._cutter.busy:
            self._cutter.cancel()
            self._show(writing_on_canvas(self._sketch.trace))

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
        """At once without cutting, and then, once the pen is lifted, with it."""
        self._soon.stop()
        self._cutter.cancel()
        trace = self._sketch.trace
        self._show(
            self.page.writing if isinstance(self.page, Photo) else writing_on_canvas(trace, cuts=False)
        )
        if not (self.is_drawing or self.writing.is_settled or isinstance(self.page, Photo)):
            trace = trace.copy()
            self._cutter.start(lambda report: writing_on_canvas(trace, report=report), self._show)

    def _show(self, writing: Writing) -> None:
        self.writing = writing
        self.selected = min(self.selected, max(len(writing.digits) - 1, 0))
        self._read()

    def _read(self) -> None:
        classifier, page, writing = self._model.classifier, self.page, self.writing
        if len(writing.digits) > MOST_READ_AT_ONCE:
            writing = writing.only(self.selected)
        if not classifier:
            self.reading = Reading()
        elif isinstance(page, Example):
            self.reading = read_image(classifier, page.image)
        elif self.framing:
            self.reading = read(classifier, writing)
        else:
            self.reading = read_unframed(
                classifier, page.ink if isinstance(page, Photo) else self._sketch.ink
            )
        if isinstance(page, Example):
            self.reader_reading = read_image(ready_made_reader(), page.image)
        elif isinstance(page, Photo):
            self.reader_reading = page.reading
        else:
            self.reader_reading = read(ready_made_reader(), self.writing) if page else Reading()
        self.changed.emit()

    def _of(self, reading: Reading) -> Prediction | None:
        return reading.digits[min(self.selected, len(reading.digits) - 1)] if reading.digits else None
