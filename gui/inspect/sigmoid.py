"""Two digits' images on the S-curve, and in a plane with the boundary between them."""

import html

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QLabel, QWidget

from gui.inspect.view import RivalPicker, View
from gui.shared import theme
from gui.shared.language import tr
from gui.shared.plots import Plot, line_pen
from gui.shared.widgets import column, described, label, row, yielding
from gui.shared.words import percent
from gui.state import State
from model.base.names import in_order
from model.insight.explanation import Plane, plane
from model.learning.settings import RANGES
from model.logistic.losses import Sigmoid

sigmoid = Sigmoid().probabilities
GRIP = 9  # pixels from the threshold's line within which it can be taken hold of


class SigmoidView(View):
    def __init__(self, state: State) -> None:
        super().__init__(state, state.model.assessed, state.subject.changed, rest_ms=60)
        self.plots: Plots | None = None  # made when first seen, as they are slow to make
        self._asked: tuple[object, ...] = ()

    def missing(self) -> str | None:
        return (
            None if self.state.gallery.evaluation else tr("Press Train, and this view will follow the run.")
        )

    def refresh(self) -> None:
        state, assessment = self.state, self.state.model.assessment
        pair = state.pair(state.model.classifier, state.subject.prediction)
        if not self.plots:
            self.plots = Plots(state)
            self.setLayout(layout := column(self.plots))
            self.plots.show()
            layout.activate()
        self.plots.setVisible(assessment is not None)
        self.update()
        if not (assessment and pair and set(pair) <= set(assessment.classifier.classes)):
            return
        rival, digit = in_order(pair)
        if (wanted := (assessment.train, state.focus.tests, digit, rival)) != self._asked:
            self._asked = wanted
            features, images = assessment.problem.parts[state.focus.tests]
            state.plotter.follow(
                lambda _: plane(assessment.classifier, features, images, digit, rival), self.plots.show_plane
            )
        elif not state.plotter.busy:
            self.plots.show_subject()


class Plots(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state, colours = state, theme.colours
        self._plane: Plane | None = None
        self.curve = Plot(tr("Score"), tr("Probability"), self._drag)
        described(
            self.curve,
            tr("S-curve"),
            tr("Each image at its score. With two classes, drag the handle to move the threshold."),
        )
        self._map = Plot(tr("Score"), "")
        described(
            self._map,
            tr("Plane"),
            tr("The images along the weights and across them. The line is the decision boundary."),
        )
        self._map.item.hideAxis("left")
        self._line = self.curve.curve()
        self._line.setPen(line_pen(colours.muted, 1.5))
        self._threshold = self.curve.rule(0, colours.text, dashed=True)
        self._boundaries = [
            plot.rule(90, colours.text, dashed=plot is self.curve) for plot in (self.curve, self._map)
        ]
        self._dots = [
            (
                plot.dots(theme.faded(colours.contrary, 0.65), 8, "t1"),
                plot.dots(theme.faded(colours.accent, 0.65), 7),
            )
            for plot in (self.curve, self._map)
        ]
        self._handle = self.curve.dots(colours.text, 15, "d")
        self._was_pressed = self._is_held = False
        self._stars = [plot.dots(colours.text, 17, "star") for plot in (self.curve, self._map)]
        self._key, self._figures, self._rival = (
            yielding(QLabel()),
            yielding(label(role="muted", wraps=True)),
            RivalPicker(state),
        )
        self._figures.setObjectName("thresholdFigures")
        plots = row(gap=0)
        plots.addWidget(self.curve, 4)
        plots.addWidget(self._map, 3)
        self.setLayout(
            column(row(self._key, self._rival, stretch=self._key), plots, self._figures, stretch=plots, gap=2)
        )

    def show_plane(self, found: Plane) -> None:
        self._plane, (scores, across) = found, found.places
        for heights, groups in zip((sigmoid(scores), across), self._dots, strict=True):
            for dots, members in zip(groups, (~found.is_digit, found.is_digit), strict=True):
                dots.setData(scores[members], heights[members])
        colours, (rival, digit) = (
            theme.colours,
            (html.escape(str(name)) for name in (found.rival, found.digit)),
        )
        self._key.setText(
            f'<span style="color: {colours.contrary}">▲ {rival}</span> &nbsp; '
            f'<span style="color: {colours.accent}">● {digit}</span> &nbsp; ★ {tr("on the canvas")}'
        )
        self.show_subject()

    def show_subject(self) -> None:
        found, classifier, prediction = (
            self._plane,
            self._state.model.classifier,
            self._state.subject.prediction,
        )
        self._rival.refresh(classifier, self._state.pair(classifier, prediction))
        if not (found and classifier and {found.digit, found.rival} <= set(classifier.classes)):
            return
        fits = prediction is not None and len(prediction.features) == found.axes.shape[1]
        own = found.axes @ prediction.features[:, None] if prediction and fits else found.places[:, :0]
        for star, height in zip(self._stars, (sigmoid(own[0]), own[1]), strict=True):
            star.setData(own[0], height)
        reach, spread = (
            float(value)
            for value in _rounded_up(
                np.maximum(np.abs(np.hstack([found.places, own])).max(1, initial=0), (7, 1))
            )
        )
        scores = np.unique(np.r_[np.linspace(-7, 7, 41), -reach, reach]).astype(np.float32)
        self._line.setData(scores, sigmoid(scores))
        self.curve.item.setRange(xRange=(-reach, reach), yRange=(0, 1), padding=0.05)
        self._map.item.setRange(xRange=(-reach, reach), yRange=(-spread, spread), padding=0.05)
        is_binary = len(classifier.classes) == 2
        self._threshold.setValue(classifier.settings.threshold if is_binary else 0.5)
        self._handle.setData([-0.9 * reach], [classifier.settings.threshold])
        self._handle.setVisible(is_binary)
        for boundary in self._boundaries:
            boundary.setValue(classifier.threshold_score if is_binary else 0)
        self._figures.setText(self._figures_text(found, is_binary))

    def _figures_text(self, found: Plane, is_binary: bool) -> str:
        evaluation, shown = self._state.gallery.evaluation, len(found.is_digit)
        sample = (
            " " + tr("Showing {shown:,} of {total:,}.", shown=shown, total=found.total)
            if shown < found.total
            else ""
        )
        if not (is_binary and evaluation and found.digit in evaluation.classes):
            return (
                tr(
                    "The score here is that of {digit} less that of {rival}.",
                    digit=found.digit,
                    rival=found.rival,
                )
                + sample
            )
        precision, recall = evaluation.precision_and_recall(found.digit)
        return (
            tr(
                "Threshold {threshold:g}: {errors:,} wrong, precision {precision}, recall {recall}.",
                threshold=evaluation.classifier.settings.threshold,
                errors=int(evaluation.wrong.sum()),
                precision=percent(precision),
                recall=percent(recall),
            )
            + sample
        )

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


def _rounded_up(values: np.ndarray) -> np.ndarray:
    """In steps of a quarter, so that the axes hold still."""
    return np.asarray(1.25 ** np.ceil(np.log(values) / np.log(1.25)))
