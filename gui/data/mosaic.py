"""A grid of images. Only those in view are laid out and painted, so its size does not matter.

Qt's list view would lay out all two million.
"""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from gui.shared import theme
from gui.shared.keys import move_for
from gui.shared.language import tr
from gui.shared.painting import crisp_side, ink_image, outline, tinted_image, write, write_abridged
from model.base.arrays import SIDE, Integers, Pixels
from model.base.names import Name

SPACING = 6


class Mosaic(QAbstractScrollArea):
    chosen = Signal(int, object)  # the row of the image that was clicked or moved to, and the rows to select
    removal_asked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.images: Pixels = np.empty((0, SIDE, SIDE), np.uint8)
        self.labels: np.ndarray | None = None
        self.answers: np.ndarray | None = None
        self.rows: Integers = np.empty(0, np.intp)  # which images are shown, in order
        self.selected: frozenset[int] = frozenset()
        self.marked: frozenset[int] = frozenset()
        self.classes: tuple[Name, ...] = ()  # in the order of their colours
        self.empty_text = ""
        self._cursor = 0
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumHeight(100)
        self._lay_out()

    def display(
        self,
        images: Pixels,
        labels: np.ndarray | None,
        answers: np.ndarray | None = None,
        rows: Integers | None = None,
        selected: frozenset[int] = frozenset(),
    ) -> None:
        before = (
            self._in_view()
            if images is self.images and selected == self.selected and len(self.rows)
            else None
        )
        self.images, self.labels, self.answers, self.selected = images, labels, answers, selected
        self.rows = np.arange(len(images)) if rows is None else rows
        self._lay_out()
        if self._in_view() != before:
            self.viewport().update()

    def mark(self, rows: frozenset[int], follows: bool) -> None:
        """With `follows`, it scrolls to them if none is in view."""
        if rows == self.marked:
            return
        self.marked = rows
        self.viewport().update()
        if follows and rows and rows.isdisjoint(row for _, row, _ in self._in_view()):
            for place in np.flatnonzero(self.rows == min(rows)).tolist():
                self._scroll_to(place)

    def tile(self, place: int) -> QRectF:
        """Where the image at this place in the order is, in the viewport."""
        line, column = divmod(place, self._columns)
        left = (column + 0.5) * self._pitch.x() - self._side / 2
        return QRectF(
            round(left),
            round(line * self._pitch.y()) + 3 - self.verticalScrollBar().value(),
            self._side,
            self._side,
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), theme.colours.card)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not len(self.rows):
                write(
                    painter,
                    QRectF(self.viewport().rect()).adjusted(20, 0, -20, 0),
                    self.empty_text,
                    theme.colours.muted,
                )
            painter.setFont(theme.font(0.9))
            for tile in self._in_view():
                self._paint_tile(painter, *tile)

    def caption(self, row: int) -> str:
        label = "" if self.labels is None else str(self.labels[row])
        if self._is_wrong(row) and self.answers is not None:
            label += f"→{self.answers[row]}"
        return label if self.images[row].any() else tr("{label} blank", label=label)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = self._place_at(event.position())
        keeps_selection = event.button() == Qt.MouseButton.RightButton
        if place < len(self.rows) and not (keeps_selection and self.rows[place] in self.selected):
            self._go_to(place, event.modifiers())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        event.ignore()  # for the tabs, which enlarge the view

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys, page = Qt.Key, self._columns * max(1, int(self.viewport().height() // self._pitch.y()))
        moves = {
            keys.Key_Space: 0,
            keys.Key_Left: -1,
            keys.Key_Right: 1,
            keys.Key_Up: -self._columns,
            keys.Key_Down: self._columns,
            keys.Key_PageUp: -page,
            keys.Key_PageDown: page,
            keys.Key_Home: -len(self.rows),
            keys.Key_End: len(self.rows),
        }
        move = move_for(event, moves)
        if event.key() in (keys.Key_Delete, keys.Key_Backspace):
            self.removal_asked.emit()
        elif move is None or not len(self.rows):
            event.ignore()
        else:
            self._go_to(
                min(max(self._cursor + move * bool(self.selected), 0), len(self.rows) - 1), event.modifiers()
            )

    def _in_view(self) -> list[tuple[QRectF, int, str]]:
        """Each visible tile, with its image's row and its caption."""
        top, height = self.verticalScrollBar().value(), self.viewport().height()
        first, last = (
            int(edge // self._pitch.y()) * self._columns for edge in (top, top + height + self._pitch.y())
        )
        return [
            (self.tile(place), row, self.caption(row))
            for place, row in enumerate(self.rows[first:last].tolist(), first)
        ]

    def _is_wrong(self, row: int) -> bool:
        return self.answers is not None and self.labels is not None and self.answers[row] != self.labels[row]

    def _paint_tile(self, painter: QPainter, rect: QRectF, row: int, caption: str) -> None:
        colours = theme.colours
        colour = theme.class_colour(None if self.labels is None else self.labels[row], self.classes)
        image = self.images[row]
        painter.drawImage(rect, tinted_image(255 - image, colour) if row in self.marked else ink_image(image))
        if self._is_wrong(row):
            outline(painter, rect, colours.alert)
        if row in self.selected:
            outline(painter, rect.adjusted(-2, -2, 2, 2), colours.text)
        below = QRectF(
            rect.center().x() - self._pitch.x() / 2,
            rect.bottom(),
            self._pitch.x(),
            painter.fontMetrics().height(),
        )
        write_abridged(painter, below, caption, colours.alert if self._is_wrong(row) else colour)

    def _lay_out(self) -> None:
        """As large as lets them all be seen, and a handy size if there are too many for that."""
        width, height, count = self.viewport().width(), self.viewport().height() - 3, len(self.rows)
        caption, ratio = theme.font().pixelSize() + 4, self.devicePixelRatioF()

        def room(columns: int) -> float:
            return min(width / columns - SPACING, height / -(-max(count, 20) // columns) - caption)

        self._columns = max((5, 10), key=room)
        self._side = crisp_side(fitting := room(self._columns), SIDE, ratio)
        if fitting < 1.4 * SIDE:
            self._side = crisp_side(max(width / 10, 2 * SIDE), SIDE, ratio)
            self._columns = max(1, int(width // (self._side + SPACING)))
        elif self._side < 0.75 * fitting:
            self._side = int(fitting)  # uneven pixels are better than stamps
        self._pitch = QPointF(width / self._columns, self._side + caption)
        bar = self.verticalScrollBar()
        bar.setRange(0, max(0, int(-(-count // self._columns) * self._pitch.y()) - height))
        bar.setPageStep(height)
        bar.setSingleStep(round(self._pitch.y() / 2))
        bar.setEnabled(bar.maximum() > 0)

    def _place_at(self, point: QPointF) -> int:
        line = int((point.y() + self.verticalScrollBar().value()) // self._pitch.y())
        return line * self._columns + min(int(point.x() // self._pitch.x()), self._columns - 1)

    def _go_to(self, place: int, modifiers: Qt.KeyboardModifier) -> None:
        row = int(self.rows[place])
        if Qt.KeyboardModifier.ShiftModifier in modifiers:
            selected = self.selected | set(
                self.rows[min(place, self._cursor) : max(place, self._cursor) + 1].tolist()
            )
        else:
            selected = (
                self.selected if Qt.KeyboardModifier.ControlModifier in modifiers else frozenset()
            ) ^ {row}
        self._cursor = place
        self._scroll_to(place)
        self.chosen.emit(row, selected)

    def _scroll_to(self, place: int) -> None:
        rect, bar = self.tile(place), self.verticalScrollBar()
        overhang = rect.top() + self._pitch.y() - 3 - self.viewport().height()
        bar.setValue(bar.value() + round(min(rect.top() - 3, 0) + max(overhang, 0)))
