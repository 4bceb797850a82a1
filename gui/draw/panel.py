"""The drawing area: the canvas, its tools and the answer."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QSlider

from gui.draw.answer import Answer
from gui.draw.canvas import Canvas, Easel
from gui.draw.class_buttons import ClassButtons
from gui.shared import theme
from gui.shared.language import tr
from gui.shared.widgets import (
    Readout,
    button,
    card,
    check_box,
    column,
    described,
    label,
    menu_button,
    row,
    set_role,
    yielding,
)
from gui.state import State
from gui.state.session import BRUSHES
from model.data.bundled import DIGITS


class DrawPanel(QFrame):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state, subject = state, state.subject
        self._framing = check_box(
            tr("Centre and scale"),
            tr("Frame the drawing like the training images. Switch it off to see why that is needed."),
            subject.set_framing,
        )
        self._canvas = Canvas(state)
        self._easel = Easel(self._canvas)
        brush = QSlider(Qt.Orientation.Horizontal)
        brush.setRange(BRUSHES[0], BRUSHES[-1])
        brush.setValue(subject.brush)
        described(brush, tr("Brush size"), tr("How wide the brush and the eraser are."), "brush")
        brush.valueChanged.connect(subject.set_brush)
        self._eraser = button(
            tr("Eraser"),
            tr("Rub out. The right mouse button does too."),
            subject.toggle_eraser,
            "quiet",
            "eraser",
        )
        self._eraser.setCheckable(True)
        self._undo = button(
            tr("Undo"), tr("Take back the last stroke or change."), state.undo.undo, "quiet", "undo"
        )
        self._redo = button(tr("Redo"), tr("Do it again."), state.undo.redo, "quiet", "redo")
        clear = button(tr("Clear"), tr("Empty the canvas."), subject.clear)
        clear.setObjectName("clearButton")
        self._keep = menu_button(
            tr("It was a…"),
            tr("Say which digit this is, and the reader learns it. The keys 0 to 9 do the same."),
            self._fill_labels,
            "quiet",
        )

        self._offer, self._offer_text = QFrame(), yielding(Readout(""))
        set_role(self._offer, "note")
        self._offer.setObjectName("tenDigitOffer")
        accept = button(
            tr("Train on all ten digits"),
            tr("Load handwriting of every digit and train on it."),
            state.learn_all_digits,
            "link",
        )
        self._offer.setLayout(layout := column(self._offer_text, row(None, accept), gap=0))
        layout.setContentsMargins(8, 4, 4, 2)
        self._offer.setFixedHeight(3 * theme.font().pixelSize() + 12)

        self._classes = ClassButtons(state)
        self._prompt = label(tr("Keep the drawing as:"), "muted")
        self._edit_set = button(
            tr("Edit the set…"),
            tr("Rename or delete it, or its classes."),
            lambda: state.teaching.set_wanted.emit(state.data.own_set),
            "link",
        )
        card(
            self,
            row(label(tr("Draw"), "heading"), None, self._framing),
            self._easel,
            row(brush, self._eraser, self._undo, self._redo, clear, stretch=brush, gap=4),
            Answer(state),
            row(self._keep, self._prompt, None, self._edit_set),
            self._classes,
            self._offer,
            stretch=self._easel,
        )
        for signal in (subject.changed, state.undo.indexChanged, state.tutor.changed):
            signal.connect(self._refresh)
        self._refresh()

    def focus_canvas(self) -> None:
        self._canvas.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._easel.setMaximumHeight(max(0, self.width() - 24))

    def _refresh(self) -> None:
        subject, classifier = self._state.subject, self._state.model.classifier
        self._framing.setChecked(subject.framing)
        self._eraser.setChecked(subject.erasing)
        self._undo.setEnabled(self._state.undo.canUndo())
        self._redo.setEnabled(self._state.undo.canRedo())
        self._keep.setEnabled(bool(subject.writing.digits))
        if subject.is_drawing:
            return
        has_own_set = self._state.data.own_set is not None
        for part in (self._prompt, self._edit_set, self._classes):
            part.setVisible(has_own_set)
        self._keep.setVisible(not (has_own_set or subject.is_symbol))
        # It keeps its room while hidden, so that the canvas never moves under the pen.
        policy = self._offer.sizePolicy()
        policy.setRetainSizeWhenHidden(not has_own_set)
        self._offer.setSizePolicy(policy)
        seen = (prediction.digit for prediction in subject.reader_reading.digits if prediction.sure)
        unknown = [
            digit for digit in seen if classifier and digit not in classifier.classes and not has_own_set
        ]
        unknown *= self._state.tutor.lesson is None  # it would lead out of the lesson
        self._offer.setVisible(bool(unknown))
        self._state.data.head_start.offer(bool(unknown) and not self._state.training.running)
        if unknown:
            self._offer_text.setText(tr("That looks like {digit}, unknown to your model.", digit=unknown[0]))

    def _fill_labels(self, menu: QMenu) -> None:
        for digit in DIGITS:
            menu.addAction(f"&{digit}", partial(self._state.teaching.keep, digit))
