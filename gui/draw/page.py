"""A page of writing, large enough to check. It takes the place of the canvas and the training panel."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPixmap, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView, QPlainTextEdit

from gui.shared import theme
from gui.shared.language import tr
from gui.shared.painting import fill, grey_image, outline, write
from gui.shared.widgets import Readout, button, card, described, label, row, yielding
from gui.state import State
from gui.state.subject import Photo

LEGIBLE = 26  # pixels of the screen to a digit's height; a page that would need fewer to fit scrolls instead
LARGEST = 120
ZOOM = 1.4


class PagePanel(QFrame):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state, self._summary = state, yielding(Readout("muted"))
        self._sheet = described(
            Sheet(state), tr("Page"), tr("Click a digit to see why it is read so."), "pageView"
        )
        self._text = described(
            QPlainTextEdit(readOnly=True), tr("Text"), tr("What the ten-digit reader reads."), "pageText"
        )
        self._text.setFixedHeight(5 * theme.font().pixelSize() + 12)
        copy = button(tr("Copy the text"), tr("Put all that was read on the clipboard."), state.copy_text)
        copy.setObjectName("copyTextButton")
        keep = button(
            tr("Keep all"),
            tr("Add every digit to My digits, with the label on show."),
            state.teaching.keep_page,
        )
        keep.setObjectName("keepAllButton")
        hint = tr(
            "To correct a digit, click it and press the right one, or Delete. Space goes to the next doubt."
        )
        card(
            self,
            row(
                label(tr("Page"), "heading"),
                self._summary,
                button("−", tr("Zoom out."), lambda: self._sheet.zoom(1 / ZOOM), "quiet"),
                button("+", tr("Zoom in."), lambda: self._sheet.zoom(ZOOM), "quiet"),
                copy,
                keep,
                button(tr("Close"), tr("Go back to the canvas."), state.subject.clear),
                stretch=self._summary,
            ),
            self._sheet,
            yielding(label(hint, "muted")),
            self._text,
            stretch=self._sheet,
        )
        for signal in (state.subject.page_changed, state.reader.changed):
            signal.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        photo, reading = self._state.subject.large_page, self._state.subject.reader_reading
        self._sheet.show_photo(photo)
        self._text.setPlainText((photo and reading.text) or "")
        if photo:
            digits = reading.digits
            doubts = sum(not digit.sure for digit in digits) + len(reading.left_out)
            self._summary.setText(
                tr("{count:,} digits; {doubts:,} to check, in orange", count=len(digits), doubts=doubts)
            )


class Sheet(QGraphicsView):
    """The scene is in the picture's pixels. The marks are painted over it, at one size whatever the zoom."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state, self._subject = state, state.subject
        self._photo: Photo | None = None
        self._boxes: list[QRectF] = []
        self._is_zoomed = False
        self.setScene(QGraphicsScene(self))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self._subject.changed.connect(self.viewport().update)

    def show_photo(self, photo: Photo | None) -> None:
        is_new, self._photo = not (photo and self._photo and photo.grey is self._photo.grey), photo
        self._boxes = [QRectF(*digit.box) for digit in photo.writing.digits] if photo else []
        if photo and is_new:
            self._is_zoomed = False
            self.scene().clear()
            picture = self.scene().addPixmap(QPixmap.fromImage(grey_image(photo.grey)))
            picture.setTransformationMode(Qt.TransformationMode.SmoothTransformation)
            self.setSceneRect(picture.boundingRect())
            self._fit()

    def zoom(self, factor: float) -> None:
        self._is_zoomed = True
        self.scale(factor, factor)

    def tile(self, index: int) -> QRectF:
        """Where this digit is, in the viewport."""
        return self.viewportTransform().mapRect(self._boxes[index]).adjusted(-2, -2, 2, 2)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def showEvent(self, event: QShowEvent) -> None:
        self._fit()
        self.setFocus()

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:  # type: ignore[override]
        if not self._photo:
            return
        colours, reading = theme.LIGHT, self._subject.reader_reading  # paper is light in either theme
        painter.resetTransform()
        painter.setFont(theme.font(bold=True))
        side = painter.fontMetrics().height() - 3
        for box in reading.left_out:
            outline(painter, self.viewportTransform().mapRect(QRectF(*box)), colours.contrary, 1)
        for index, digit in enumerate(reading.digits[: len(self._boxes)]):
            if rect.intersects(self._boxes[index]):
                tile, colour = self.tile(index), colours.accent if digit.sure else colours.contrary
                outline(painter, tile, colour, 3.5 if index == self._subject.selected else 1)
                text = str(digit.digit) + "?" * (not digit.sure)
                tag = QRectF(
                    tile.left(), tile.top() - side, painter.fontMetrics().horizontalAdvance(text) + 4, side
                )
                fill(painter, tag, colour, 2)
                write(painter, tag.adjusted(0, -3, 0, 3), text, colours.on_accent)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._photo:
            distances = {
                index: (self.tile(index).center() - event.position()).manhattanLength()
                for index in range(len(self._boxes))
                if self.tile(index).contains(event.position())
            }
            if distances:
                self._state.explain(min(distances, key=distances.__getitem__))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        subject, keys = self._subject, Qt.Key
        digits = subject.reader_reading.digits
        ahead = (
            step for step in range(1, len(digits)) if not digits[(subject.selected + step) % len(digits)].sure
        )
        moves = {keys.Key_Left.value: -1, keys.Key_Right.value: 1, keys.Key_Space.value: next(ahead, 0)}
        if self._photo and event.key() in moves:
            self._state.explain(subject.selected + moves[event.key()])
            self.ensureVisible(self._boxes[subject.selected])
        elif event.key() in (keys.Key_Delete, keys.Key_Backspace):
            subject.correct(None)
        else:
            super().keyPressEvent(event)

    def _fit(self) -> None:
        """To the writing, not to the paper round it."""
        if not self._photo or self._is_zoomed:
            return
        height, written = sorted(box.height() for box in self._boxes)[len(self._boxes) // 2], QRectF()
        for box in self._boxes:
            written |= box
        written.adjust(-height, -height, height, height)
        room = self.maximumViewportSize()
        scale = min(room.width() / written.width(), room.height() / written.height(), LARGEST / height)
        self.resetTransform()
        self.scale(*(max(scale, LEGIBLE / height),) * 2)
        shown = QPointF(room.width(), room.height()) / self.transform().m11()
        self.centerOn(
            written.topLeft() + QPointF(min(shown.x(), written.width()), min(shown.y(), written.height())) / 2
        )
