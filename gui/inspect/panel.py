"""The area that looks inside the model."""

from PySide6.QtWidgets import QFrame

from gui.inspect.confusion import ConfusionView
from gui.inspect.maths import MathsView
from gui.inspect.sigmoid import SigmoidView
from gui.inspect.weights import WeightsView
from gui.inspect.why import WhyView
from gui.shared.widgets import card
from gui.state import State
from gui.views.tabs import Seat, Tabs


class InspectPanel(QFrame):
    def __init__(self, state: State) -> None:
        super().__init__()
        views = {
            "weights": WeightsView(state),
            "why": WhyView(state),
            "sigmoid": SigmoidView(state),
            "confusion": ConfusionView(state),
            "maths": MathsView(state),
        }
        self.seat = Seat(Tabs(state, "view", views))
        card(self, self.seat)
