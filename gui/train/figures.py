"""The numbers beside the curve."""

from PySide6.QtWidgets import QWidget

from gui.language import tr
from gui.state import State
from gui.widgets import Steady, column, described, label, row, yielding
from gui.words import number, percent
from model.learning.training import Ending


class Figures(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        texts = {
            "step": (tr("Step"), tr("How many steps these weights have taken.")),
            "cost": (tr("Cost"), tr("The mean loss on the training images, plus the penalty.")),
            "trainAccuracy": (tr("Training"), tr("The share of the training images that are read right.")),
            "testAccuracy": (
                tr("Test"),
                tr("The share of the test images, never trained on, that are read right."),
            ),
        }
        self._values = {
            name: described(yielding(label(role="figure")), *text, name) for name, text in texts.items()
        }
        self._captions = {name: yielding(label(text[0], "muted")) for name, text in texts.items()}
        layout = row()
        for name, share in zip(texts, (5, 5, 4, 4), strict=True):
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
        has_converged = training.ending is Ending.CONVERGED and shown is training.snapshots[-1]
        self._captions["step"].setText(tr("Converged at") if has_converged else tr("Step"))
        self._values["step"].setText(number(shown.step) if shown else "–")
        self._values["cost"].setText(number(shown.cost) if shown else "–")
        self._values["trainAccuracy"].setText(percent(assessment.train.accuracy if assessment else None))
        self._values["testAccuracy"].setText(percent(assessment.test.accuracy if assessment else None))
