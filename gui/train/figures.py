"""The numbers beside the curve."""

from PySide6.QtWidgets import QWidget

from gui.shared.language import said, tr
from gui.shared.widgets import Readout, Steady, column, described, row, set_text, yielding
from gui.shared.words import number, percent
from gui.state import State
from model.data.dataset import overlap_note


class Figures(QWidget):
    def __init__(self, state: State, is_named: bool = True) -> None:
        super().__init__()
        self._state = state
        texts = {
            "step": (tr("Step"), tr("How many steps these weights have taken.")),
            "cost": (tr("Cost"), tr("The mean loss on the training images, plus the penalty.")),
            "trainAccuracy": (
                tr("Training accuracy"),
                tr("The share of the training images that are read right."),
            ),
            "testAccuracy": (
                tr("Test accuracy"),
                tr("The share of the test images that are read right."),
            ),
        }
        self._values = {
            name: described(yielding(Readout("figure")), *text, name * is_named)
            for name, text in texts.items()
        }
        self._captions = {name: yielding(Readout("muted")) for name in texts}
        layout = row()
        for name, share in zip(texts, (8, 12, 11, 9), strict=True):
            layout.addLayout(column(self._captions[name], self._values[name], gap=0), share)
        self.setLayout(column(Steady(layout)))
        for signal in (state.training.changed, state.model.assessed):
            signal.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        training, shown, assessment = (
            self._state.training,
            self._state.training.shown,
            self._state.model.assessment,
        )
        curve = self._state.curves.current
        has_converged = shown and curve and curve.has_converged and shown is training.snapshots[-1]
        overlap = assessment.problem.dataset.overlap if assessment else 0
        figures = {
            "step": (
                tr("Converged at") if has_converged else tr("Step"),
                number(shown.step) if shown else "–",
            ),
            "cost": (tr("Cost"), number(shown.cost) if shown else "–"),
            "trainAccuracy": (
                tr("Training accuracy"),
                percent(assessment.train.accuracy if assessment else None),
            ),
            "testAccuracy": (
                tr("Test, {count:,} seen", count=overlap) if overlap else tr("Test accuracy"),
                percent(assessment.test.accuracy if assessment else None),
            ),
        }
        for name, (caption, text) in figures.items():
            self._captions[name].setText(caption)
            set_text(self._values[name], text, caption)
        self._captions["testAccuracy"].setToolTip(said(overlap_note(overlap)) if overlap else "")
