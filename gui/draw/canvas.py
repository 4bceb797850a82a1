"""The square that is drawn on. Pens and fingers reach it as mouse events."""

from itertools import pairwise
from time import monotonic

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPointingDevice,
    QResizeEvent,
    QTabletEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.shared import theme
from gui.shared.language import tr
from gui.shared.painting import Painted, fill, grey_image, ink_image, outline, pen, write
from gui.shared.widgets import described
from gui.shared.words import invitation
from gui.state import State
from gui.state.subject import Example, Photo
from model.vision.sketch import EXTENT, Position, Stroke

PEN_LINGERS = 1.0  # seconds after a pen was last near, for which a touch is taken for the hand that holds it


class Canvas(Painted):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state, self._subject = state, state.subject
        self._layer: QImage | None = None
        self._pressed: Position | None = None
        self._is_finger = False  # what the stroke in hand is drawn with
        self._pen_seen = -PEN_LINGERS
        self._overlay: tuple[str, list[QRectF], int] = (
            "",
            [],
            0,
        )  # the invitation, the boxes, the selected one
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setTabletTracking(True)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        described(self, tr("Canvas"), "", "canvas").setToolTip("")  # a tooltip would cover the drawing
        self.setAccessibleDescription(
            tr("Draw here, or paste a picture. The arrow keys select a digit of a number.")
        )
        self._subject.page_changed.connect(self._forget_layer)
        self._subject.changed.connect(self._repaint)
        self._repaint()

    def tabletEvent(self, event: QTabletEvent) -> None:
        self._notice_pen()
        event.ignore()  # so that Qt makes a mouse event of it

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._is_palm(event):
            return
        self._is_finger = _is_touch(event)
        position = self._position(event)
        if isinstance(self._subject.page, Photo) and (index := self._glyph_at(position)) is not None:
            self._subject.select(index)
        elif (
            len(self._subject.writing.digits) > 1
            and self._glyph_at(position) is not None
            and not self._erases(event)
        ):
            self._pressed = position  # a click selects the digit; only a drag draws
        else:
            self._begin(position, event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._is_palm(event):
            return
        if self._pressed:
            self._begin(self._pressed, event)
        if self._subject.is_drawing:
            self._subject.extend_stroke(self._position(event))
            self._draw_latest()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._is_palm(event):
            return
        if self._pressed:
            self._subject.select(self._glyph_at(self._pressed) or 0)
        elif self._subject.is_drawing:
            self._subject.end_stroke()
        self._pressed = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if move := {Qt.Key.Key_Left.value: -1, Qt.Key.Key_Right.value: 1}.get(event.key()):
            self._subject.select(self._subject.selected + move)
        else:
            super().keyPressEvent(event)

    def paint(self, painter: QPainter) -> None:
        colours, whole = theme.colours, QRectF(self.rect())
        fill(painter, whole, colours.paper, 8)
        painter.drawImage(whole, self._drawn_layer())
        if self.hasFocus():
            outline(painter, whole.adjusted(0.5, 0.5, -0.5, -0.5), colours.line, 1)
        text, boxes, chosen = self._overlay
        if text:
            painter.setFont(theme.font(1.45))
            write(painter, whole, text, colours.muted)
        for index, box in enumerate(boxes):
            colour, width = (colours.accent, 2) if index == chosen else (colours.muted, 1)
            outline(painter, self._in_window(box), colour, width)

    def _is_palm(self, event: QMouseEvent) -> bool:
        if event.deviceType() == QPointingDevice.DeviceType.Stylus:
            self._notice_pen()
        is_taken = self._subject.is_drawing and not self._is_finger
        return _is_touch(event) and (is_taken or monotonic() - self._pen_seen < PEN_LINGERS)

    def _notice_pen(self) -> None:
        """A palm often lands before the pen does."""
        self._pen_seen = monotonic()
        if self._is_finger:
            self._is_finger, self._pressed = False, None
            self._subject.discard_stroke()

    def _begin(self, position: Position, event: QMouseEvent) -> None:
        self._pressed = None
        self._subject.begin_stroke(position, self._erases(event))
        self._draw_latest()

    def _erases(self, event: QMouseEvent) -> bool:
        is_eraser_end = event.pointerType() == QPointingDevice.PointerType.Eraser
        return self._subject.erasing or is_eraser_end or Qt.MouseButton.RightButton in event.buttons()

    def _position(self, event: QMouseEvent) -> Position:
        """The one conversion from the window's coordinates to the drawing's."""
        x, y = (
            min(max(value * EXTENT / self.width(), 0), EXTENT - 1)
            for value in (event.position().x(), event.position().y())
        )
        return x, y

    def _sheet(self) -> tuple[QRectF, float]:
        """Where the page lies in the drawing's coordinates, and the size of one of its pixels there."""
        page = self._subject.page
        height, width = page.grey.shape if isinstance(page, Photo) else (EXTENT, EXTENT)
        scale = EXTENT / max(height, width)
        return QRectF(
            (EXTENT - width * scale) / 2, (EXTENT - height * scale) / 2, width * scale, height * scale
        ), scale

    def _boxes(self) -> list[QRectF]:
        sheet, scale = self._sheet()
        margin = 4 if isinstance(self._subject.page, Photo) else 4 + self._subject.brush / 2
        boxes = (QRectF(*(edge * scale for edge in glyph.box)) for glyph in self._subject.writing.digits)
        return [box.translated(sheet.topLeft()).adjusted(-margin, -margin, margin, margin) for box in boxes]

    def _glyph_at(self, position: Position) -> int | None:
        return next((index for index, box in enumerate(self._boxes()) if box.contains(*position)), None)

    def _drawn_layer(self) -> QImage:
        """The page at the screen's resolution. A growing stroke only adds its last piece."""
        size = self.size() * self.devicePixelRatioF()
        if self._layer is None or self._layer.size() != size:
            self._layer = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
            self._layer.fill(0)
            page = self._subject.page
            with self._layer_painter(self._layer) as painter:
                if isinstance(page, Example):
                    painter.drawImage(self._sheet()[0], ink_image(page.image))
                elif isinstance(page, Photo):
                    smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
                    painter.drawImage(self._sheet()[0], grey_image(page.grey).scaled(size, *smooth))
                else:
                    for stroke in page:
                        _draw(painter, stroke, stroke.points)
        return self._layer

    def _draw_latest(self) -> None:
        assert isinstance(self._subject.page, tuple)
        stroke = self._subject.page[-1]
        with self._layer_painter(self._drawn_layer()) as painter:
            _draw(painter, stroke, stroke.points[-2:])
        reach = stroke.width / 2 + 3
        piece = QRectF(QPointF(*stroke.points[-2:][0]), QPointF(*stroke.points[-1])).normalized()
        self.update(self._in_window(piece.adjusted(-reach, -reach, reach, reach)).toAlignedRect())

    def _in_window(self, rect: QRectF) -> QRectF:
        scale = self.width() / EXTENT
        return QRectF(rect.topLeft() * scale, rect.size() * scale)

    def _layer_painter(self, layer: QImage) -> QPainter:
        painter = QPainter(layer)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(layer.width() / EXTENT, layer.width() / EXTENT)
        return painter

    def _forget_layer(self) -> None:
        self._layer = self._pressed = None
        self.update()

    def _repaint(self) -> None:
        """Only if more than the ink has changed."""
        subject, classifier = self._subject, self._state.model.classifier
        data = self._state.data
        digits = (
            data.classes if data.own_set else classifier.classes if classifier else data.dataset.train.classes
        )
        has_boxes = (
            len(subject.writing.digits) > 1 or isinstance(subject.page, Photo)
        ) and not subject.large_page
        overlay = (
            "" if subject.page else invitation(digits),
            self._boxes() if has_boxes else [],
            subject.selected,
        )
        if overlay != self._overlay:
            self._overlay = overlay
            self.update()


def _is_touch(event: QMouseEvent) -> bool:
    return event.deviceType() == QPointingDevice.DeviceType.TouchScreen


def _draw(painter: QPainter, stroke: Stroke, points: list[Position]) -> None:
    modes = QPainter.CompositionMode
    painter.setCompositionMode(
        modes.CompositionMode_Clear if stroke.erases else modes.CompositionMode_SourceOver
    )
    painter.setPen(pen(theme.colours.text, stroke.width))
    painter.drawPoint(QPointF(*points[0]))
    for start, end in pairwise(points):
        painter.drawLine(QPointF(*start), QPointF(*end))


class Easel(QWidget):
    """Keeps the canvas square, and as large as there is room for."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self._canvas = canvas
        canvas.setParent(self)
        self.setMinimumSize(180, 180)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def resizeEvent(self, event: QResizeEvent) -> None:
        side = min(self.width(), self.height())
        self._canvas.setGeometry((self.width() - side) // 2, (self.height() - side) // 2, side, side)
