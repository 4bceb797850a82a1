"""A picture of the weights for each digit, all on one scale."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter

from gui.inspect.marks import marks_image
from gui.inspect.view import View
from gui.shared import theme
from gui.shared.language import tr
from gui.shared.painting import crisp_side, outline, signed_image, square, write
from gui.shared.widgets import Choice, column, described, row
from gui.shared.words import number
from gui.state import State
from model.base.arrays import SIDE, Floats
from model.learning.classifier import Classifier
from model.vision import pairs
from model.vision.directions import BANKS, LOCAL_WIDTH, by_bank

PAIRS = len(BANKS)


class WeightsView(View):
    def __init__(self, state: State) -> None:
        super().__init__(state, state.model.changed, rest_ms=10)
        self._bank = 0
        self._enlarged: int | None = None
        self._pointer: QPointF | None = None
        self._digit_picker = described(
            Choice({}, self._enlarge), tr("Digit"), tr("Show all the digits, or one enlarged.")
        )
        self._digit_picker.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self._bank_picker = Choice({0: tr("Edges"), 1: tr("Bends"), PAIRS: tr("Pairs")}, self._choose_bank)
        described(
            self._bank_picker,
            tr("Features"),
            tr("Dashes weigh straight edges, arcs weigh bends, and the grid weighs pairs of broad traits."),
        )
        self.setLayout(column(row(self._digit_picker, self._bank_picker, None), None))
        self.setMouseTracking(True)

    def refresh(self) -> None:
        classifier = self.state.model.classifier
        digits = classifier.classes if classifier and len(classifier.classes) > 2 else ()
        self._enlarged = self._enlarged if self._enlarged in digits else None
        self._digit_picker.offer({None: tr("All digits")} | {digit: str(digit) for digit in digits})
        self._digit_picker.show_value(self._enlarged)
        self._digit_picker.setVisible(bool(digits))
        self._bank_picker.setVisible(bool(classifier and classifier.settings.features == "directions"))
        self.update()

    def draw(self, painter: QPainter) -> None:
        classifier, colours = self.state.model.classifier, theme.colours
        assert classifier
        # A few outliers would wash out the rest.
        sizes = np.abs(classifier.weights[classifier.weights != 0])
        limit = float(np.percentile(sizes, 98.5)) if sizes.size else 1.0
        line = painter.fontMetrics().height()
        for digit, weights, rect in self._tiles(classifier):
            if weights.ndim == 2:
                painter.drawImage(rect, signed_image(weights, limit))
            else:
                painter.drawImage(
                    rect,
                    marks_image(
                        weights, BANKS[self._bank], round(rect.width() * self.devicePixelRatioF()), limit
                    ),
                )
            outline(painter, rect, colours.line, 1)
            write(
                painter,
                QRectF(rect.left(), rect.bottom(), rect.width(), line),
                str(digit) * (len(classifier.classes) > 2),
                colours.text,
            )

        painter.setFont(theme.font(0.9))
        bar = QRectF(self.width() * 0.36, self.height() - 2 * line + line / 4, self.width() * 0.28, line / 2)
        painter.drawImage(bar, signed_image(np.linspace(-1, 1, 41, dtype=np.float32)[None].round(3), 1))
        low, high = (tr("for {digit}", digit=digit) for digit in classifier.classes[:2])
        low, high = (low, high) if len(classifier.classes) == 2 else (tr("against"), tr("for"))
        beside, align = QRectF(0, self.height() - 2 * line, bar.left() - 6, line), Qt.AlignmentFlag
        write(painter, beside, f"{low}  {number(-limit, 2)}", colours.contrary, align.AlignRight)
        write(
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
        _, weights, rect = found
        offset = (self._pointer - rect.topLeft()) * (len(weights) / rect.width())
        x, y = (min(int(value), len(weights) - 1) for value in (offset.x(), offset.y()))
        here = np.atleast_1d(weights[y, x])
        channel = int(np.abs(here).argmax())
        place = {"row": y, "column": x, "weight": number(float(here[channel]))}
        if weights.ndim == 2:
            return tr("Row {row}, column {column}: {weight}", **place)
        angle = 360 * channel // BANKS[self._bank].directions % 360
        return tr("Row {row}, column {column}: strongest {weight}, facing {angle}°", angle=angle, **place)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if found := self._tile_at(event.position()):
            self._enlarge(found[0] if self._enlarged is None else None)

    def _tile_at(self, point: QPointF) -> tuple[int, Floats, QRectF] | None:
        classifier = self.state.model.classifier
        return (
            next((tile for tile in self._tiles(classifier) if tile[2].contains(point)), None)
            if classifier
            else None
        )

    def _tiles(self, classifier: Classifier) -> list[tuple[int, Floats, QRectF]]:
        digits = classifier.classes[-len(classifier.weights) :]
        shown = [
            pair
            for pair in zip(digits, classifier.weights, strict=True)
            if self._enlarged not in set(digits) - {pair[0]}
        ]
        line, is_pixels = self.fontMetrics().height(), classifier.settings.features != "directions"
        top = self._bank_picker.sizeHint().height() + 12 if len(digits) > 1 or not is_pixels else 0
        area = QRectF(0, top, self.width(), self.height() - top - 2 * line)

        def room(columns: int) -> float:
            return min(
                area.width() / columns - 3,
                area.height() / -(-len(shown) // columns) - (line if len(digits) > 1 else 6),
            )

        columns = max(range(1, len(shown) + 1), key=room)
        side = crisp_side(room(columns), len(self._arranged(shown[0][1])), self.devicePixelRatioF())
        pitch = QPointF(area.width() / columns, area.height() / -(-len(shown) // columns))
        lift = line / 2 * (len(digits) > 1)
        return [
            (
                digit,
                self._arranged(weights),
                square(
                    QPointF(
                        (index % columns + 0.5) * pitch.x(), top + (index // columns + 0.5) * pitch.y() - lift
                    ),
                    side,
                ),
            )
            for index, (digit, weights) in enumerate(shown)
        ]

    def _arranged(self, weights: Floats) -> Floats:
        if len(weights) == SIDE * SIDE:
            return weights.reshape(SIDE, SIDE)
        return pairs.as_matrix(weights[LOCAL_WIDTH:]) if self._bank == PAIRS else by_bank(weights)[self._bank]

    def _enlarge(self, digit: int | None) -> None:
        self._enlarged = digit
        self.refresh()

    def _choose_bank(self, bank: int) -> None:
        self._bank = bank
        self.update()
