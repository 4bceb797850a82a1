"""The view that keeps the derivation's numbers in step with the run."""

from PySide6.QtWidgets import QTextBrowser

from gui.inspect.maths_text import Origin, derivation
from gui.shared.language import tr
from gui.shared.widgets import check_box, column, described, row
from gui.state import State
from gui.state.subject import Example
from gui.views.view import View
from model.base.progress import Report
from model.insight.derivation import image_numbers, next_batch, step_numbers

REST_MS = 200  # numbers that change faster cannot be read, and laying them out takes most of a frame


class MathsView(View):
    def __init__(self, state: State) -> None:
        super().__init__(state, state.model.assessed, state.subject.changed, rest_ms=REST_MS)
        self.page = described(QTextBrowser(), tr("Maths"), tr("The blue numbers are from the step on show."))
        self.page.document().setDocumentMargin(0)
        self.page.document().setUndoRedoEnabled(False)
        self._code = check_box(
            tr("Show the code"),
            tr("Under each formula, the lines of NumPy that compute it."),
            lambda shown: state.look_at(shows_code=shown),
        )
        self._code.setObjectName("showCode")
        self.setLayout(column(self.page, row(None, self._code), gap=2))
        self._has_code = False
        self._asked: tuple[object, ...] = ()

    def missing(self) -> str | None:
        return None if self.state.model.assessment else tr("Press Train, and this view will follow the run.")

    def refresh(self) -> None:
        assessment, subject = self.state.model.assessment, self.state.subject
        shows_code = self.state.focus.shows_code
        self._code.setChecked(shows_code)
        for part in (self.page, self._code):
            part.setVisible(assessment is not None)
        self.update()
        if not (assessment and len(assessment.problem.train)) or subject.is_drawing or not self.isVisible():
            return
        classifier, problem, prediction = assessment.classifier, assessment.problem, subject.prediction
        features, label = problem.train[0], problem.dataset.train[:1].classes[0]
        origin: Origin = "training"
        step = assessment.step
        batch = slice(None) if step is None else next_batch(classifier.settings, len(problem.train), step)
        if not isinstance(batch, slice) and len(batch) == 1:
            features, (label,), origin = (
                problem.train[batch[0]],
                problem.dataset.train[batch].classes,
                "batch",
            )
        elif (
            prediction
            and len(prediction.features) == len(features)
            and prediction.digit in classifier.classes
        ):
            features, label, origin = prediction.features, prediction.digit, "drawing"
            if isinstance(subject.page, Example) and subject.page.label in classifier.classes:
                label, origin = subject.page.label, "example"
        if (wanted := (assessment.train, label, origin, features.tobytes(), shows_code)) == self._asked:
            return
        self._asked = wanted

        def write_up(_: Report) -> str:
            # A model from a file or from other data has no next step here.
            numbers = None if step is None else step_numbers(problem, classifier, step, label)
            return derivation(
                classifier, image_numbers(classifier, features, label), numbers, origin, shows_code
            )

        self.worker.follow(write_up, self._show)

    def _show(self, text: str) -> None:
        place = self.page.verticalScrollBar().value()
        self.page.setHtml(text)
        self.page.verticalScrollBar().setValue(place)
        had_code, self._has_code = self._has_code, not (first := self.page.document().find("def ")).isNull()
        if self._has_code and not had_code:
            bar = self.page.verticalScrollBar()
            bar.setValue(place + self.page.cursorRect(first).center().y() - self.page.height() // 2)
