"""What the model is fed, what it answers, and how sure it is."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QPainter
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.shared import theme
from gui.shared.language import tr
from gui.shared.painting import Painted, crisp_side, fill, ink_image, write, write_abridged
from gui.shared.widgets import (
    Readout,
    Steady,
    check_box,
    column,
    described,
    label,
    row,
    set_role,
    set_text,
    yielding,
)
from gui.shared.words import digits_text, threshold_text
from gui.state import State
from model.base.arrays import SIDE
from model.reading.prediction import Reading


class Answer(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._preview, self._bars = Preview(state), Bars(state)
        self._caption, self._confidence = yielding(Readout("muted")), yielding(Readout("muted"))
        self._answer = described(Readout("answer"), tr("Answer"), tr("What your model reads."), "answer")
        self._reader = described(
            Readout("heading"), tr("Ten-digit reader"), tr("What the ready-made model reads."), "readerAnswer"
        )
        self._doubt, self._reader_doubt = label(tr("Not sure"), "heading"), label(tr("not sure:"), "muted")
        self._answer.setFixedHeight(theme.font().pixelSize() + 35)
        texts = column(
            self._caption,
            row(self._doubt, self._answer, self._confidence, stretch=self._confidence, gap=6),
            gap=0,
        )
        self._learns = check_box(
            tr("Adjusted"),
            tr("The reader learns from My digits. Switch this off to have it as it came."),
            state.reader.let_learn,
        )
        self._learns.setObjectName("readerLearns")
        self._reader_line = Steady(
            row(
                label(tr("Ten-digit reader"), "muted"),
                self._reader_doubt,
                self._reader,
                None,
                self._learns,
                gap=6,
            )
        )
        self.setLayout(
            column(
                row(self._preview, Steady(texts), gap=12),
                self._bars,
                self._reader_line,
                stretch=self._bars,
                gap=6,
            )
        )
        self.setMaximumHeight(310)
        self._announced = ""
        state.subject.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        subject, classifier = self._state.subject, self._state.model.classifier
        reading, prediction = subject.reading, subject.prediction
        caption = (
            tr("Your model, {digits}", digits=digits_text(classifier.classes))
            if classifier
            else tr("Your model")
        )
        threshold = classifier and classifier.moved_threshold
        self._caption.setText(f"{caption} · {threshold_text(threshold)}" if threshold else caption)
        doubts, is_long = bool(reading.text) and not reading.sure, len(reading.text or "") > 6
        self._doubt.setVisible(doubts)
        set_text(self._answer, _on_one_line(reading), tr("Not sure") if doubts else tr("Answer"))
        set_role(self._answer, "guess" if doubts or is_long else "answer")
        if not classifier:
            self._confidence.setText(tr("is not trained yet"))
        elif is_long and len(reading.digits) > 1:
            self._confidence.setText("")
        elif doubts:
            self._confidence.setText(tr("is the best guess"))
        else:
            self._confidence.setText(
                f"{prediction.probabilities[prediction.digit]:.0%}" if prediction else ""
            )
        reader = subject.reader_reading
        set_text(self._reader, _on_one_line(reader), tr("Ten-digit reader"))
        self._reader_doubt.setVisible(bool(reader.text) and not reader.sure)
        if not subject.is_drawing:
            self._reader_line.setVisible(not subject.is_symbol)
            self._learns.setVisible(self._state.reader.count > 0)
            self._learns.setChecked(self._state.reader.learns)
            self._learns.setText(tr("adjusted by {count:,}", count=self._state.reader.count))
        self._preview.update()
        self._bars.refresh()
        if QAccessible.isActive() and not (subject.is_drawing or self._state.model.is_moving):
            self._announce(self._answer.accessibleName() if reading.text else "")

    def _announce(self, text: str) -> None:
        """The focus stays on the canvas, so a screen reader would not come across the answer."""
        if text and text != self._announced:
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self._answer, text))
        self._announced = text


def _on_one_line(reading: Reading) -> str:
    return (reading.text or "").replace("\n", " / ")


class Preview(Painted):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._subject = state.subject
        self.setFixedSize(3 * SIDE, 3 * SIDE)
        described(self, tr("Model's input"), tr("The 28×28 image that the model is fed."), "preview")

    def paint(self, painter: QPainter) -> None:
        side = crisp_side(self.width(), SIDE, self.devicePixelRatioF())
        rect = QRectF(0, 0, side, side)
        if prediction := self._subject.prediction or self._subject.reader_prediction:
            painter.drawImage(rect, ink_image(prediction.image))
        else:
            fill(painter, rect, theme.colours.paper, 0)
            write(painter, rect, "28×28", theme.colours.muted)


class Bars(Painted):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._shown: tuple[object, ...] = ()
        self.setMinimumHeight(4 * theme.font().pixelSize())
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        described(
            self, tr("Probabilities"), tr("The probability that your model gives to each class."), "bars"
        )

    def refresh(self) -> None:
        """Mostly the bars are full or empty and stay so."""
        classifier, prediction = self._state.model.classifier, self._state.subject.prediction
        shares = prediction and (
            prediction.digit,
            [round(share, 2) for share in prediction.probabilities.values()],
        )
        if (
            shown := (classifier and classifier.classes, self._state.data.dataset.train.classes, shares)
        ) != self._shown:
            self._shown = shown
            self.update()

    def paint(self, painter: QPainter) -> None:
        classifier, prediction, colours = (
            self._state.model.classifier,
            self._state.subject.prediction,
            theme.colours,
        )
        classes = list(classifier.classes if classifier else self._state.data.dataset.train.classes)
        every, line = tuple(classes), painter.fontMetrics().height()
        widest = max((painter.fontMetrics().horizontalAdvance(str(name)) for name in classes), default=0)
        in_columns = len(classes) > 2 and len(classes) * max(widest + 4, 1.5 * line) <= self.width()
        if not in_columns and len(classes) > (room := max(2, self.height() // (line + 2))):
            likeliest = sorted(classes, key=lambda name: -prediction.probabilities[name] if prediction else 0)
            classes = likeliest[:room]
        for index, name in enumerate(classes):
            share = prediction.probabilities[name] if prediction else 0
            is_answer = prediction is not None and name == prediction.digit
            if in_columns:
                pitch = self.width() / len(classes)
                caption = QRectF(index * pitch, self.height() - line, pitch, line)
                track = QRectF(index * pitch + 3, 0, pitch - 6, caption.top() - 2)
                bar = track.adjusted(0, (1 - share) * track.height(), 0, 0)
            else:
                pitch = min(line + 8, self.height() / len(classes))
                top = self.height() / 2 + (index - len(classes) / 2) * pitch + (pitch - line) / 2
                caption = QRectF(0, top, min(max(widest + 2, line), self.width() / 3), line)
                track = QRectF(
                    caption.right() + 4, top + 2, self.width() - caption.width() - 3 * line, line - 4
                )
                bar = track.adjusted(0, 0, (share - 1) * track.width(), 0)
                figure = QRectF(track.right(), top, self.width() - track.right(), line)
                write(
                    painter,
                    figure,
                    f"{share:.0%}" * bool(prediction),
                    colours.muted,
                    Qt.AlignmentFlag.AlignRight,
                )
            fill(painter, track, colours.paper)
            if share >= 0.005:
                fill(painter, bar, theme.class_colour(name, every))
            write_abridged(painter, caption, str(name), colours.text if is_answer else colours.muted)
