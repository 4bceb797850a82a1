"""How often each label gets each answer. Choosing a cell shows its images in the mosaic."""

from functools import cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QKeyEvent, QMouseEvent, QPainter

from gui.shared import theme
from gui.shared.keys import move_for
from gui.shared.language import tr
from gui.shared.painting import CENTRED, outline, write, write_abridged
from gui.shared.words import threshold_text
from gui.state import State
from gui.views.view import View
from model.base.names import Name

SMALLEST_LEGIBLE = 6  # pixels of text; with more classes than allow that, the cells are only coloured


class ConfusionView(View):
    def __init__(self, state: State) -> None:
        super().__init__(state, state.model.assessed)
        self._heading_width = 0
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def refresh(self) -> None:
        metrics = self.fontMetrics()
        widest = max((metrics.horizontalAdvance(str(name)) + 6 for name in self._digits), default=0)
        self._heading_width = min(max(widest, metrics.height()), 4 * metrics.height())
        self.update()

    def missing(self) -> str | None:
        return (
            None if self.state.gallery.evaluation else tr("Press Train, and this view will follow the run.")
        )

    def cell(self, label: int, answer: int) -> QRectF:
        """By their places among the digits; −1 is the heading."""
        line, count = self.fontMetrics().height(), len(self._digits)
        margin = line + self._heading_width
        width, height = (
            min((self.width() - margin) / count, max(7 * line, self.width() / 4)),
            min((self.height() - 2 * line) / count, max(5 * line, self.height() / 3)),
        )
        left, top = (
            (self.width() + margin - count * width) / 2,
            (self.height() + 2 * line - count * height) / 2,
        )
        x, width = (
            (left - self._heading_width, self._heading_width)
            if answer < 0
            else (left + answer * width, width)
        )
        y, height = (top - line, line) if label < 0 else (top + label * height, height)
        return QRectF(x, y, width, height)

    def draw(self, painter: QPainter) -> None:
        assert self.state.gallery.evaluation
        digits, counts, colours = (
            self._digits,
            self.state.gallery.evaluation.confusion.tolist(),
            theme.colours,
        )
        painter.setFont(theme.font(0.9))
        line, last = painter.fontMetrics().height(), len(digits) - 1
        title = (
            tr("Answers for the test images")
            if self.state.focus.tests
            else tr("Answers for the training images")
        )
        if threshold := self.state.gallery.evaluation.classifier.moved_threshold:
            title += f" · {threshold_text(threshold)}"
        write(painter, QRectF(line, self.cell(-1, 0).top() - line, self.width(), line), title, colours.muted)
        painter.save()
        painter.translate(self.cell(0, -1).left() - line, self.cell(last, 0).bottom())
        painter.rotate(-90)
        write(
            painter,
            QRectF(0, 0, self.cell(last, 0).bottom() - self.cell(0, 0).top(), line),
            tr("Label"),
            colours.muted,
        )
        painter.restore()

        painter.setFont(
            theme.font(
                min(
                    max(1.4, self.height() / line / 16),
                    self.cell(0, 0).width() / 3 / theme.font().pixelSize(),
                    self.cell(0, 0).height() / line * 0.8,
                )
            )
        )
        worst = max(
            count for label, row in enumerate(counts) for answer, count in enumerate(row) if label != answer
        )
        first, chosen = self.cell(0, 0), self.state.focus.cell
        is_legible = painter.font().pixelSize() >= SMALLEST_LEGIBLE
        cell_font = painter.font()
        heading_font = min(cell_font, theme.font(1.1), key=QFont.pixelSize)
        for label, row in enumerate(counts):
            painter.setFont(heading_font)
            own = theme.class_colour(digits[label], self.state.classes)
            for heading in (self.cell(label, -1), self.cell(-1, label)):
                if is_legible:
                    write_abridged(painter, heading, str(digits[label]), own)
            painter.setFont(cell_font)
            painter.setPen(QColor(colours.text))
            for answer, count in enumerate(row):
                if not (count or is_legible):
                    continue
                rect = first.translated(answer * first.width(), label * first.height()).toRect()
                rect = rect.adjusted(1, 1, -1, -1) if is_legible else rect
                colour, most = (own, sum(row)) if label == answer else (colours.alert, worst)
                painter.fillRect(rect, _shade(colours.paper, colour, round(count / max(most, 1), 1)))
                if is_legible and (count or len(digits) == 2):
                    painter.drawText(rect, CENTRED, str(count) if count < 100_000 else f"{count // 1000}k")
        if chosen and set(chosen) <= set(digits):
            outline(painter, self.cell(*map(digits.index, chosen)).adjusted(1, 1, -1, -1), colours.text)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if digits := self._digits:
            offset, size = event.position() - self.cell(0, 0).topLeft(), self.cell(0, 0).size()
            label, answer = int(offset.y() // size.height()), int(offset.x() // size.width())
            if 0 <= label < len(digits) and 0 <= answer < len(digits):
                cell = digits[label], digits[answer]
                self.state.look_at(cell=None if self.state.focus.cell == cell else cell)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys, digits = Qt.Key, self._digits
        moves = {keys.Key_Up: (-1, 0), keys.Key_Down: (1, 0), keys.Key_Left: (0, -1), keys.Key_Right: (0, 1)}
        move = move_for(event, moves)
        if not (move and digits):
            super().keyPressEvent(event)
            return
        now = self.state.focus.cell or (None, None)
        places = (
            digits.index(digit) + step if digit in digits else 0
            for digit, step in zip(now, move, strict=True)
        )
        label, answer = (digits[place % len(digits)] for place in places)
        self.state.look_at(cell=(label, answer))

    @property
    def _digits(self) -> tuple[Name, ...]:
        return self.state.gallery.evaluation.classes if self.state.gallery.evaluation else ()


@cache
def _shade(paper: str, colour: str, share: float) -> QColor:
    return theme.blend(paper, colour, 0.45 * share)
