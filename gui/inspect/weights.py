"""A picture of the weights for each digit, all on one scale."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter

from gui.inspect.marks import weights_image
from gui.inspect.terms import draw_bars, name_bars, terms_key
from gui.inspect.typical import TypicalEvidence
from gui.shared import theme
from gui.shared.language import said, tr
from gui.shared.painting import crisp_side, outline, signed_image, square, write_abridged
from gui.shared.widgets import Choice, column, described, row
from gui.shared.words import number, short
from gui.state import State
from gui.views.view import View
from model.base.arrays import Floats
from model.base.names import Name
from model.features.kind import WeightPicture
from model.learning.classifier import Classifier

MOST_CAPTIONED = 30  # more pictures leave no room for their names; the pointer tells them
TYPICAL = -1  # in place of a layer


class WeightsView(View):
    def __init__(self, state: State) -> None:
        super().__init__(state, state.model.changed, state.model.assessed, rest_ms=10)
        self._layer = TYPICAL
        self._enlarged: Name | None = None
        self._pointer: QPointF | None = None
        self._typical = TypicalEvidence(self.worker, self.update)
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
        self._digit_picker.setVisible(bool(digits and classifier and not classifier.kind.terms))
        layers = dict(enumerate(map(said, classifier.kind.layers if classifier else ())))
        # Weights in several layers do not look like their class, but the evidence that they give does.
        if len(layers) > 1 and classifier and self._has_images_for(classifier):
            layers = {TYPICAL: tr("On typical images")} | layers
            if self._layer == TYPICAL and self.isVisible():
                self._typical.follow(self.state.model.assessment)
        self._layer_picker.offer(layers)
        self._layer_picker.show_value(self._layer if self._layer in layers else 0)
        self._layer_picker.setVisible(len(layers) > 1)
        self.update()

    def missing(self) -> str | None:
        classifier = self.state.model.classifier
        is_waiting = classifier and self._shows_typical(classifier) and not self._typical_of(classifier)
        return tr("Weighing typical images…") if is_waiting else super().missing()

    def draw(self, painter: QPainter) -> None:
        classifier, colours = self.state.model.classifier, theme.colours
        assert classifier
        if classifier.kind.terms:
            self._draw_terms(painter, classifier)
            return
        typical = self._typical_of(classifier)
        values = np.array([*typical.values()]) if typical else classifier.weights
        # A few outliers would wash out the rest.
        sizes = np.abs(values[values != 0])
        limit = float(np.percentile(sizes, 98.5)) if sizes.size else 1.0
        line = painter.fontMetrics().height()
        for name, picture, rect in (tiles := self.tiles(classifier)):
            side, ends = round(rect.width() * self.devicePixelRatioF()), _ends(name, classifier)
            if typical:
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(rect, signed_image(picture.values, limit, ends, marks_zero=False))
            else:
                painter.drawImage(rect, weights_image(picture, side, limit, ends))
            outline(painter, rect, colours.line, 1)
            if 1 < len(tiles) <= MOST_CAPTIONED or self._enlarged is not None:
                write_abridged(
                    painter, QRectF(rect.left(), rect.bottom(), rect.width(), line), str(name), ends[1]
                )

        zeros = tr(
            "{share:.0%} of the weights are exactly zero, and left blank.", share=1 - sizes.size / values.size
        )
        note = tr("The evidence that the weights find in typical images.") if typical else zeros
        self._draw_scale(painter, classifier, tiles[0][0], limit, self.readout() or note)

    def _draw_scale(
        self, painter: QPainter, classifier: Classifier, first: Name, limit: float, note: str
    ) -> None:
        """In the colours of the first picture."""
        line, muted, align = painter.fontMetrics().height(), theme.colours.muted, Qt.AlignmentFlag
        painter.setFont(theme.font(0.9))
        is_pair = len(classifier.classes) == 2
        name = classifier.classes[1] if is_pair else first
        against = tr("for {digit}", digit=classifier.classes[0]) if is_pair else tr("against")
        low, high = ends = _ends(name, classifier)
        bar = QRectF(self.width() * 0.36, self.height() - 2 * line + line / 4, self.width() * 0.28, line / 2)
        painter.drawImage(bar, signed_image(np.linspace(-1, 1, 41, dtype=np.float32)[None].round(3), 1, ends))
        left = QRectF(0, self.height() - 2 * line, bar.left() - 6, line)
        write_abridged(
            painter, left, f"{against}  {number(-limit, 2)}", low if is_pair else muted, align.AlignRight
        )
        text = f"+{number(limit, 2)}  {tr('for {digit}', digit=name)}"
        write_abridged(painter, left.translated(bar.right() + 6, 0), text, high, align.AlignLeft)
        write_abridged(painter, QRectF(0, self.height() - line, self.width(), line), note, muted)

    def _draw_terms(self, painter: QPainter, classifier: Classifier) -> None:
        painter.setFont(theme.font(0.9 if self.height() < 400 else 1.2))
        rows, line = classifier.parameters, painter.fontMetrics().height()
        margin = 0 if len(rows) == 1 else 2 * line
        band = QRectF(margin, 0, self.width() - margin, (self.height() - 2 * line) / len(rows))
        for name, own in zip(classifier.classes[-len(rows) :], rows, strict=True):
            ends = _ends(name, classifier)
            draw_bars(painter, band, own.tolist(), rows, ends)
            if margin and len(rows) <= MOST_CAPTIONED:
                write_abridged(painter, QRectF(0, band.top(), margin, band.height()), str(name), ends[1])
            band.translate(0, band.height())
        name_bars(
            painter, QRectF(margin, band.top(), band.width(), line), [*classifier.kind.terms, tr("bias")]
        )
        key = terms_key(classifier.kind)
        write_abridged(painter, QRectF(0, self.height() - line, self.width(), line), key, theme.colours.muted)

    def _has_images_for(self, classifier: Classifier) -> bool:
        return classifier.classes == self.state.data.dataset.train.classes

    def _shows_typical(self, classifier: Classifier) -> bool:
        return self._layer == TYPICAL and len(classifier.kind.layers) > 1 and self._has_images_for(classifier)

    def _typical_of(self, classifier: Classifier) -> dict[Name, Floats] | None:
        return self._typical.of(classifier) if self._shows_typical(classifier) else None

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
        kind, line = classifier.kind, self.fontMetrics().height()
        if kind.terms or self.missing():
            return []
        digits, layer = (
            classifier.classes[-len(classifier.weights) :],
            min(max(self._layer, 0), len(kind.layers) - 1),
        )
        pictures = {
            name: kind.picture(weights, layer)
            for name, weights in zip(digits, classifier.weights, strict=True)
        }
        if typical := self._typical_of(classifier):
            digits, pictures = (
                classifier.classes,
                {name: WeightPicture(values) for name, values in typical.items()},
            )
        shown = [
            each for each in pictures.items() if each[0] == self._enlarged or self._enlarged not in digits
        ]
        top = self._layer_picker.sizeHint().height() + 12 if len(digits) > 1 or len(kind.layers) > 1 else 0
        area = QRectF(0, top, self.width(), self.height() - top - 2 * line)

        below = line if len(digits) > 1 and len(shown) <= MOST_CAPTIONED else 4

        def room(columns: int) -> float:
            return max(1, min(area.width() / columns - 3, area.height() / -(-len(shown) // columns) - below))

        columns = max(range(1, len(shown) + 1), key=room)
        side = crisp_side(room(columns), len(shown[0][1].values), self.devicePixelRatioF())
        side = int(room(columns)) if self._shows_typical(classifier) else side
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
        self.refresh()


def _ends(name: Name, classifier: Classifier) -> tuple[str, str]:
    """The colours of what speaks against the class, and for it."""
    classes = classifier.classes
    against = theme.class_colour(classes[name == classes[0]], classes) if len(classes) == 2 else theme.faint()
    return against, theme.class_colour(name, classes)
