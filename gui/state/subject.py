"""What is on the canvas, and what the two models make of it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from PySide6.QtCore import QObject, QTimer, Signal

from gui.state.current_model import CurrentModel
from gui.state.data import DataState
from gui.state.notices import Notices
from gui.state.reader import Reader
from gui.state.undo import Undo
from model.base.arrays import Pixels
from model.base.names import Name, are_digits
from model.base.progress import Report
from model.learning.classifier import Classifier
from model.reading.finding import writing_in_picture, writing_on_canvas
from model.reading.prediction import Prediction, Reading, as_corrected, read, read_image, read_unframed
from model.reading.symbols import symbol_in_picture, symbol_on_canvas
from model.reading.writing import Writing
from model.vision.framing import thumbnail
from model.vision.ink import ink_of
from model.vision.sketch import EXTENT, Position, Sketch, Stroke


@dataclass(frozen=True, eq=False)
class Photo:
    grey: Pixels
    writing: Writing
    name: str

    @classmethod
    def of(cls, grey: Pixels, name: str, report: Report) -> Self:
        return cls(grey, writing_in_picture(grey, report), name)

    @cached_property
    def ink(self) -> Pixels:
        return ink_of(thumbnail(self.grey, EXTENT))

    @cached_property
    def symbol(self) -> Writing:
        return symbol_in_picture(self.ink, len(self.grey) / len(self.ink))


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

    def __init__(
        self, data: DataState, model: CurrentModel, reader: Reader, undo: Undo, notices: Notices
    ) -> None:
        super().__init__()
        self._data, self._model, self._reader, self._undo = data, model, reader, undo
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
        self._looked_for_symbol = False
        self._last_read: tuple[Classifier, Writing, Reading] | None = None
        for signal in (model.changed, reader.changed):
            signal.connect(self._follow_models)

    @property
    def is_symbol(self) -> bool:
        """Whether the ink is meant for a model of other things than digits. Then the reader has no say."""
        if own := self._data.own_set:
            return not are_digits(own.classes.values())
        return not are_digits(
            self._model.classifier.classes if self._model.classifier else self._data.classes
        )

    @property
    def large_page(self) -> Photo | None:
        """The picture, if it holds more than can be checked on the canvas."""
        if isinstance(page := self.page, Photo) and (digits := page.writing.digits) and not self.is_symbol:
            return page if len(digits) > MOST_ON_CANVAS or digits[-1].line > 0 else None
        return None

    @property
    def explained(self) -> tuple[Classifier | None, Prediction | None]:
        """Whose answer is on show: on a large page the reader's, and otherwise the current model's."""
        if self.large_page:
            return self._reader.classifier, self.reader_prediction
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

    def correct(self, label: Name | None) -> None:
        """The selected digit of a picture; None says that it is no digit."""
        if isinstance(page := self.page, Photo) and page.writing.digits:
            index, writing = self.selected, page.writing
            self.put(
                replace(
                    page, writing=writing.without(index) if label is None else writing.labelled(index, label)
                )
            )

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
        is_same = isinstance(page, Photo) and isinstance(self.page, Photo) and page.grey is self.page.grey
        self.page, self.is_drawing, self.selected = page, False, self.selected * is_same
        self._sketch = Sketch(page if isinstance(page, tuple) else ())
        self._look()
        self.page_changed.emit()

    def _follow_models(self) -> None:
        if self.is_symbol == self._looked_for_symbol:
            self._read()
        else:
            self._look()
            self.page_changed.emit()

    def _look(self) -> None:
        """At once without cutting, and then, once the pen is lifted, with it."""
        self._soon.stop()
        self._cutter.cancel()
        page, trace, self._looked_for_symbol = self.page, self._sketch.trace, self.is_symbol
        if isinstance(page, Photo):
            self._show(page.symbol if self.is_symbol else page.writing)
        else:
            self._show(symbol_on_canvas(trace) if self.is_symbol else writing_on_canvas(trace, cuts=False))
        if not (self.is_drawing or self.writing.is_settled):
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
        self.reader_reading = self._by_the_reader()
        self.changed.emit()

    def _by_the_reader(self) -> Reading:
        """Kept, since a page is not to be read again at each step of training."""
        if self.is_symbol or not self.page:
            return Reading()
        reader, writing = self._reader.classifier, self.writing
        if isinstance(self.page, Example):
            return read_image(reader, self.page.image)
        if not self._last_read or self._last_read[:2] != (reader, writing):
            self._last_read = reader, writing, as_corrected(read(reader, writing), writing)
        return self._last_read[2]

    def _of(self, reading: Reading) -> Prediction | None:
        return reading.digits[min(self.selected, len(reading.digits) - 1)] if reading.digits else None
