"""The tabs that hold the views."""

from PySide6.QtWidgets import QFrame, QTabWidget, QWidget

from gui.inspect.confusion import ConfusionView
from gui.inspect.maths import MathsView
from gui.inspect.sigmoid import SigmoidView
from gui.inspect.weights import WeightsView
from gui.inspect.why import WhyView
from gui.shared.language import tr
from gui.shared.widgets import card, described
from gui.state import State
from model.lessons import VIEWS


def view_texts() -> dict[str, tuple[str, str]]:
    return {
        "weights": (tr("Weights"), tr("What the model has learnt, as a picture for each class.")),
        "why": (tr("Why"), tr("Which parts of the drawing speak for the answer, and which against.")),
        "sigmoid": (tr("S-curve"), tr("How scores become probabilities, and where the boundary lies.")),
        "confusion": (
            tr("Confusion"),
            tr("Which classes are taken for which. Click a cell to see its images."),
        ),
        "maths": (tr("Maths"), tr("The formulas, with this step's numbers in them.")),
    }


class InspectPanel(QFrame):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._tabs = QTabWidget(documentMode=True)
        self._tabs.tabBar().setDrawBase(False)
        self._tabs.tabBar().setExpanding(False)
        described(self._tabs.tabBar(), tr("Views"), tr("Ways to look inside the model."))
        views = (
            WeightsView(state),
            WhyView(state),
            SigmoidView(state),
            ConfusionView(state),
            MathsView(state),
        )
        for name, view in zip(VIEWS, views, strict=True):
            title, tip = view_texts()[name]
            described(view, title, tip, f"{name}View").setContentsMargins(0, 6, 0, 0)
            self._tabs.setTabToolTip(self._tabs.addTab(view, title), tip)
        card(self, self._tabs)
        self._refresh()
        self._tabs.currentChanged.connect(lambda index: state.look_at(view=VIEWS[index]))
        state.focus_changed.connect(self._refresh)

    def picture(self) -> QWidget:
        """The view on show."""
        return self._tabs.currentWidget()

    def _refresh(self) -> None:
        self._tabs.setCurrentIndex(VIEWS.index(self._state.focus.view))
