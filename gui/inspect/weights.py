"""A picture of the weights for each digit, all on one scale."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter

from gui.inspect.marks import weights_image
from gui.inspect.view import View
from gui.shared import theme
from gui.shared.language import said, tr
from gui.shared.painting import crisp_side, outline, signed_image, square, write, write_abridged
from gui.shared.widgets import Choice, column, described, row
from gui.shared.words import number, short
from gui.state import State
from model.base.names import Name
from model.features.kind import WeightPicture
from model.learning.classifier import Classifier

MOST_CAPTIONED = 30  # more pictures leave no room for their names; the pointer tells them


class WeightsView(View):
    def __init__(self, state: State) -> None:
        super().__init__(state, state.model.changed, rest_ms=10)
        self._layer = 0
        self._enlarged: Name | None = None
        self._pointer: QPointF | None = None
        self._digit_picker = described(
            Choice({}, self._enlarge), tr("Class"), tr("Show all the classes, or one enlarged.")
        )
        self._digit_picker.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self._layer_picker = Choice({}, self._choose_layer)
        described(
            self._layer_picker,
            tr("Features"),
            tr("Dashes weigh straight edges, arcs weigh bends, and the grid weighs pairs of broad traits."),
        )
        self.setLayout(column(row(self._digit_picker, self._layer_picker, None), None))
        self.setMouseTracking(True)

    def refresh(self) -> None:
        classifier = self.state.model.classifier
        digits = classifier.classes if classifier and len(classifier.classes) > 2 else ()
        self._enlarged = self._enlarged if self._enlarged in digits else None
        self._digit_picker.offer({None: tr("All classes")} | {digit: short(digit) for digit in digits})
        self._digit_picker.show_value(self._enlarged)
        self._digit_picker.setVisible(bool(digits))
        layers = classifier.settings.kind.layers if classifier else ()
        self._layer_picker.offer(dict(enumerate(map(said, layers))))
        self._layer_picker.show_value(self._layer)
        self._layer_picker.setVisible(len(layers) > 1)
        self.update()

    def draw(self, painter: QPainter) -> None:
        classifier, colours = self.state.model.classifier, theme.colours
        assert classifier
        # A few outliers would wash out the rest.
        sizes = np.abs(classifier.weights[classifier.weights != 0])
        limit = float(np.percentile(sizes, 98.5)) if sizes.size else 1.0
        line = painter.fontMetrics().height()
        for digit, picture, rect in (tiles := self.tiles(classifier)):
            painter.drawImage(
                rect, weights_image(picture, round(rect.width() * self.devicePixelRatioF()), limit)
            )
            outline(painter, rect, colours.line, 1)
            write_abridged(
                painter,
                QRectF(rect.left(), rect.bottom(), rect.width(), line),
                str(digit) * (len(classifier.classes) > 2 and len(tiles) <= MOST_CAPTIONED),
                colours.text,
            )

        painter.setFont(theme.font(0.9))
        bar = QRectF(self.width() * 0.36, self.height() - 2 * line + line / 4, self.width() * 0.28, line / 2)
        painter.drawImage(bar, signed_image(np.linspace(-1, 1, 41, dtype=np.float32)[None].round(3), 1))
        low, high = (tr("for {digit}", digit=digit) for digit in classifier.classes[:2])
        low, high = (low, high) if len(classifier.classes) == 2 else (tr("against"), tr("for"))
        beside, align = QRectF(0, self.height() - 2 * line, bar.left() - 6, line), Qt.AlignmentFlag
        write_abridged(painter, beside, f"{low}  {number(-limit, 2)}", colours.contrary, align.AlignRight)
        write_abridged(
            painter,
            beside.translated(bar.right() + 6, 0),
            f"+{number(limit, 2)}  {high}",
            colours.accent,
            align.AlignLeft,
        )
        zeros = tr(
            "{share:.0%} of the weights are exactly zero, and left blank.",
            share=1 - sizes.size / classifier.weights.size,
        )
        write(
            painter,
            QRectF(0, self.height() - line, self.width(), line),
            self.readout() or zeros,
            colours.muted,
        )

    def readout(self) -> str:
        """Of the weight under the pointer."""
        if self._pointer is None or not (found := self._tile_at(self._pointer)):
            return ""
        name, (weights, marks), rect = found
        offset = (self._pointer - rect.topLeft()) * (len(weights) / rect.width())
        x, y = (min(int(value), len(weights) - 1) for value in (offset.x(), offset.y()))
        here = np.atleast_1d(weights[y, x])
        channel = int(np.abs(here).argmax())
        place = {"row": y, "column": x, "weight": number(float(here[channel]))}
        if not marks:
            return f"{name} · " + tr("Row {row}, column {column}: {weight}", **place)
        angle = round(marks[channel].angle)
        return f"{name} · " + tr(
            "Row {row}, column {column}: strongest {weight}, facing {angle}°", angle=angle, **place
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if found := self._tile_at(event.position()):
            self._enlarge(found[0] if self._enlarged is None else None)

    def _tile_at(self, point: QPointF) -> tuple[Name, WeightPicture, QRectF] | None:
        classifier = self.state.model.classifier
        return (
            next((tile for tile in self.tiles(classifier) if tile[2].contains(point)), None)
            if classifier
            else None
        )

    def tiles(self, classifier: Classifier) -> list[tuple[Name, WeightPicture, QRectF]]:
        digits = classifier.classes[-len(classifier.weights) :]
        kind, line = classifier.settings.kind, self.fontMetrics().height()
        shown = [
            (digit, kind.picture(weights, min(self._layer, len(kind.layers) - 1)))
            for digit, weights in zip(digits, classifier.weights, strict=True)
            if digit == self._enlarged or self._enlarged not in digits
        ]
        top = self._layer_picker.sizeHint().height() + 12 if len(digits) > 1 or len(kind.layers) > 1 else 0
        area = QRectF(0, top, self.width(), self.height() - top - 2 * line)

        below = line if len(digits) > 1 and len(shown) <= MOST_CAPTIONED else 4

        def room(columns: int) -> float:
            return max(1, min(area.width() / columns - 3, area.height() / -(-len(shown) // columns) - below))

        columns = max(range(1, len(shown) + 1), key=room)
        side = crisp_side(room(columns), len(shown[0][1].values), self.devicePixelRatioF())
        pitch = QPointF(area.width() / columns, area.height() / -(-len(shown) // columns))
        lift = below / 2 * (len(digits) > 1)
        return [
            (
                digit,
                picture,
                square(
                    QPointF(
                        (index % columns + 0.5) * pitch.x(), top + (index // columns + 0.5) * pitch.y() - lift
                    ),
                    side,
                ),
            )
            for index, (digit, picture) in enumerate(shown)
        ]

    def _enlarge(self, digit: Name | None) -> None:
        self._enlarged = digit
        self.refresh()

    def _choose_layer(self, layer: int) -> None:
        self._layer = layer
        self.update()
