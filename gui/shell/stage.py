"""Where one area's views fill the window, over a slim bar for training."""

from PySide6.QtWidgets import QFrame

from gui.shared import theme
from gui.shared.widgets import card, column, row
from gui.state import State
from gui.train.figures import Figures
from gui.train.transport import Transport
from gui.views.tabs import Seat

FIGURES_WIDTH = 33  # in heights of the text


class Stage(QFrame):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.setObjectName("stage")
        self._seat: Seat | None = None
        self._room, controls, figures = column(), Transport(state, self), Figures(state, is_named=False)
        figures.setFixedWidth(FIGURES_WIDTH * theme.font().pixelSize())
        bar = row(
            controls.train,
            controls.pause,
            controls.step,
            controls.timeline,
            figures,
            stretch=controls.timeline,
        )
        card(self, self._room, bar, stretch=self._room)

    def borrow(self, seat: Seat | None) -> None:
        if seat is not self._seat:
            if self._seat:
                self._seat.take_back()
            if seat:
                self._room.insertWidget(0, seat.tabs, 1)
            self._seat = seat
