"""Two classes' images on the S-curve, with the threshold and what every other would give."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from gui.inspect.threshold_plots import ThresholdPlot
from gui.shared import theme
from gui.shared.background import Worker
from gui.shared.language import tr
from gui.shared.plots import Plot, line_pen
from gui.shared.widgets import Choice, column, described, label, row, yielding
from gui.shared.words import percent, short
from gui.state import State
from gui.views.legend import Legend, class_entries, class_shape
from gui.views.view import RivalPicker, View
from model.base.names import Name, in_order
from model.insight.evaluation import Evaluation
from model.insight.explanation import contrast, leads
from model.insight.thresholds import Thresholds
from model.learning.settings import RANGES
from model.logistic.losses import Sigmoid

sigmoid = Sigmoid().probabilities
GRIP = 9  # pixels from the threshold's line within which it can be taken hold of
SYMBOLS = {"▲": "t1", "●": "o", "■": "s", "◆": "d"}
ROOM_FOR_ALL = 50  # heights of the text across which three plots fit
MOST_POINTS = 200  # of each class


class SigmoidView(View):
    def __init__(self, state: State) -> None:
        super().__init__(state, state.model.assessed, state.subject.changed, rest_ms=60)
        self.plots: Plots | None = None  # made when first seen, as they are slow to make

    def missing(self) -> str | None:
        return (
            None if self.state.gallery.evaluation else tr("Press Train, and this view will follow the run.")
        )

    def refresh(self) -> None:
        state, evaluation = self.state, self.state.gallery.evaluation
        pair = state.pair(state.model.classifier, state.subject.prediction)
        if not self.plots:
            self.plots = Plots(state, self.worker)
            self.setLayout(layout := column(self.plots))
            self.plots.show()
            layout.activate()
        self.plots.setVisible(evaluation is not None)
        self.update()
        if evaluation and pair and set(pair) <= set(evaluation.classifier.classes):
            rival, digit = in_order(pair)
            self.plots.show_pair(evaluation, digit, rival)


class Plots(QWidget):
    def __init__(self, state: State, worker: Worker) -> None:
        super().__init__()
        self._state, self._worker, colours = state, worker, theme.colours
        self._shown: tuple[object, ...] = ()
        self._farthest = 0.0
        self.curve = Plot(tr("Score"), tr("Probability"), self._drag)
        described(
            self.curve,
            tr("S-curve"),
            tr("Each image at its score. With two classes, drag the handle to move the threshold."),
        )
        self._line = self.curve.curve()
        self._line.setPen(line_pen(colours.muted, 1.5))
        self._threshold, self._boundary = (
            self.curve.rule(angle, colours.text, dashed=True) for angle in (0, 90)
        )
        self._dots = [self.curve.dots(colours.muted, 8) for _ in range(2)]
        self._handle = self.curve.dots(colours.text, 15, "d")
        self._was_pressed = self._is_held = False
        self._star = self.curve.dots(colours.text, 17, "star")
        self._legend, self._rival = Legend(), RivalPicker(state)
        self._figures = yielding(label(role="muted", wraps=True))
        self._figures.setObjectName("thresholdFigures")
        self.roc, self.precision = ThresholdPlot(is_roc=True), ThresholdPlot(is_roc=False)
        self._picker = Choice({True: tr("ROC"), False: tr("Precision")}, self._choose)
        described(
            self._picker, tr("Second plot"), tr("Which curve of all the thresholds to show."), "secondPlot"
        )
        self._prefers_roc = True
        self._thresholds: Thresholds | None = None
        heading = row(self._legend, self._rival, stretch=self._legend)
        plots = row(column(heading, self.curve, stretch=self.curve, gap=0), self.roc, self.precision, gap=0)
        for place in range(plots.count()):
            plots.setStretch(place, 1)
        self.setLayout(
            column(plots, row(self._figures, self._picker, stretch=self._figures), stretch=plots, gap=2)
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _choose(self, prefers_roc: bool) -> None:
        self._prefers_roc = prefers_roc
        self._arrange()

    def _arrange(self) -> None:
        has_them, has_room = (
            self._thresholds is not None,
            self.width() >= ROOM_FOR_ALL * theme.font().pixelSize(),
        )
        self.roc.setVisible(has_them and (has_room or self._prefers_roc))
        self.precision.setVisible(has_them and (has_room or not self._prefers_roc))
        self._picker.setVisible(has_them and not has_room)

    def _show_thresholds(self, evaluation: Evaluation) -> None:
        def arrive(found: Thresholds | None) -> None:
            self._thresholds = found
            for plot in (self.roc, self.precision):
                if found:
                    plot.show_thresholds(found, evaluation.classifier.threshold_score)
            self._arrange()

        if len(classes := evaluation.classifier.classes) == 2:
            labels = evaluation.images.labels_among(classes)
            self._worker.follow(
                lambda _: Thresholds.of(evaluation.scores[0, labels >= 0], labels[labels >= 0] == 1), arrive
            )
        else:
            self._worker.cancel()
            arrive(None)

    def show_pair(self, evaluation: Evaluation, digit: Name, rival: Name) -> None:
        classifier, prediction = evaluation.classifier, self._state.subject.prediction
        classes, is_binary = classifier.classes, len(classifier.classes) == 2
        if (wanted := (evaluation, digit, rival)) != self._shown:
            self._shown = wanted
            self._show_images(evaluation, digit, rival)
            self._show_thresholds(evaluation)
        self._rival.refresh(classifier, self._state.pair(classifier, prediction))
        fits = prediction is not None and len(prediction.features) == classifier.parameters.shape[1]
        own = np.array(
            [contrast(classifier, digit, rival) @ prediction.features] if prediction and fits else []
        )
        self._star.setData(own, sigmoid(own))
        star = [("★", theme.colours.text, tr("on the canvas"))] * len(own)
        self._legend.tell([*class_entries((rival, digit), classes), *star])
        # In steps of a quarter, so that the axis holds still.
        reach = float(1.25 ** np.ceil(np.log(max(self._farthest, 7, *np.abs(own))) / np.log(1.25)))
        scores = np.unique(np.r_[np.linspace(-7, 7, 41), -reach, reach]).astype(np.float32)
        self._line.setData(scores, sigmoid(scores))
        self.curve.item.setRange(xRange=(-reach, reach), yRange=(0, 1), padding=0.05)
        self._threshold.setValue(classifier.settings.threshold if is_binary else 0.5)
        self._handle.setData([-0.9 * reach], [classifier.settings.threshold])
        self._handle.setVisible(is_binary)
        self._boundary.setValue(classifier.threshold_score if is_binary else 0)

    def _show_images(self, evaluation: Evaluation, digit: Name, rival: Name) -> None:
        classes, self._farthest = evaluation.classifier.classes, 0
        for dots, name in zip(self._dots, (rival, digit), strict=True):
            scores = leads(evaluation, digit, rival)[evaluation.images.labels_among((name,)) == 0]
            scores = scores[:: len(scores) // (MOST_POINTS + 1) + 1]
            colour, symbol = theme.class_colour(name, classes), SYMBOLS[class_shape(name, classes)]
            dots.setData(scores, sigmoid(scores), brush=theme.faded(colour, 0.65), symbol=symbol)
            self._farthest = float(np.abs(scores).max(initial=self._farthest))
        self.curve.name_axes(tr("Score"), tr("Probability of {name}", name=short(digit)))
        self._figures.setText(_figures_text(evaluation, digit, rival))

    def _drag(self, place: QPointF | None, pressed: bool) -> None:
        classifier, (low, high) = self._state.model.classifier, RANGES["threshold"]
        if place is None or not classifier or len(classifier.classes) != 2:
            return
        is_near = abs(place.y() - classifier.settings.threshold) * self.curve.pixels_per_unit() <= GRIP
        if pressed and self._is_held:
            self._state.training.set("threshold", min(max(round(place.y(), 2), low), high))
        else:
            self._is_held = pressed and is_near and not self._was_pressed
        self._was_pressed = pressed
        shapes = Qt.CursorShape
        self.curve.view.viewport().setCursor(
            shapes.SizeVerCursor if is_near or self._is_held else shapes.ArrowCursor
        )


def _figures_text(evaluation: Evaluation, digit: Name, rival: Name) -> str:
    if len(evaluation.classifier.classes) > 2:
        return tr("The score here is that of {digit} less that of {rival}.", digit=digit, rival=rival)
    precision, recall = evaluation.precision_and_recall(digit)
    return tr(
        "{name} is positive. Threshold {threshold:g}: {errors:,} wrong, "
        "precision {precision}, recall {recall}.",
        name=short(digit),
        threshold=evaluation.classifier.settings.threshold,
        errors=int(evaluation.wrong.sum()),
        precision=percent(precision),
        recall=percent(recall),
    )
