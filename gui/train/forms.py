"""The form of settings."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gui.shared.language import said, tr
from gui.shared.widgets import (
    Choice,
    captioned,
    column,
    described,
    fold,
    row,
    set_tip,
    yielding,
)
from gui.shared.words import choice_names, setting_texts
from gui.state import State
from gui.train.data_fields import DataFields
from gui.train.fields import NumberField, grid_of
from gui.train.measure_fields import MeasureFields
from model.learning.settings import CHOICES, RANGES

IN_VIEW = ("solver", "rate", "steps", "penalty")
FOLDED = ("strength", "multiclass", "rate_rule", "batch_size", "threshold", "seed")


class SettingsForm(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state, self._texts = state, setting_texts()
        self._data = DataFields(state, self)
        self._measures = MeasureFields(state)
        self._fields = {name: self._field(name) for name in ("features", *IN_VIEW, *FOLDED)}
        self.more = fold(
            tr("More settings…"),
            tr("The rest of the hyperparameters."),
            grid_of([self._fields[name] for name in FOLDED], 3),
            "link",
        )
        first = row(gap=8)
        for field, share in ((self._data.source, 21), (self._data.images, 9), (self._fields["features"], 12)):
            first.addLayout(captioned(yielding(field)), share)
        second = row(gap=8)
        for name, share in zip(IN_VIEW, (7, 5, 4, 4), strict=True):
            second.addLayout(captioned(yielding(self._fields[name])), share)
        self.setLayout(column(first, self._measures, second, gap=6))
        self._data.refresh()  # only now, since its captions were taken from its plain names
        state.training.settings_changed.connect(self._refresh)
        self._refresh()

    def _field(self, name: str) -> Choice | NumberField:
        choose = partial(self._state.training.set, name)
        field = (
            Choice({value: choice_names()[value] for value in CHOICES[name]}, choose)
            if name in CHOICES
            else NumberField(*RANGES[name], choose)
        )
        described(field, *self._texts[name], name)
        return field

    def _refresh(self) -> None:
        self._measures.refresh()
        settings = self._state.training.settings
        unused = settings.unused(len(self._state.data.dataset.train.classes))
        for name, field in self._fields.items():
            field.show_value(getattr(settings, name))
            field.setEnabled(name not in unused)
            set_tip(field, said(unused[name]) if name in unused else self._texts[name][1])
