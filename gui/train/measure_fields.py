"""The row of the form that is there only while the features are measures."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gui.shared.language import said, tr
from gui.shared.widgets import Choice, check_box, described, row, yielding
from gui.shared.words import setting_texts
from gui.state import State
from model.features.measures import HIGHEST_DEGREE, TITLES


class MeasureFields(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state, texts = state, setting_texts()
        titles = {name: said(title) for name, title in TITLES.items()}
        self._first = Choice(titles, partial(self._choose, 0))
        self._second = Choice(titles | {None: tr("No second")}, partial(self._choose, 1))
        described(self._first, tr("First measure"), texts["measures"][1], "measures")
        described(self._second, tr("Second measure"), texts["measures"][1], "secondMeasure")
        degrees = {degree: tr("Degree {degree}", degree=degree) for degree in range(1, HIGHEST_DEGREE + 1)}
        self._degree = described(
            Choice(degrees, partial(state.training.set, "degree")), *texts["degree"], "degree"
        )
        self._scaled = check_box(*texts["scaled"], partial(state.training.set, "scaled"))
        self._scaled.setObjectName("scaled")
        self.setLayout(layout := row())
        for field, share in ((self._first, 4), (self._second, 4), (self._degree, 3)):
            layout.addWidget(yielding(field), share)
        layout.addWidget(self._scaled)

    def refresh(self) -> None:
        settings = self._state.training.settings
        self.setVisible("measures" in settings.kind.options)
        first, second = (*settings.measures, None)[:2]
        self._first.show_value(first)
        self._second.show_value(second)
        self._degree.show_value(settings.degree)
        self._scaled.setChecked(settings.scaled)

    def _choose(self, place: int, name: str | None) -> None:
        """Choosing the other one's measure swaps the two."""
        pair = [*self._state.training.settings.measures, None][:2]
        if name and pair[1 - place] == name:
            pair.reverse()
        pair[place] = name
        self._state.training.set("measures", tuple(filter(None, pair)))
