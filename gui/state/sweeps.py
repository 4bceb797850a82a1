"""The sweep that was last asked for."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from gui.state.data import DataState
from gui.state.notices import Notices
from gui.state.training import TrainingState
from model.insight.sweep import Sweep, fit_for_sweep, sweep


class Sweeps(QObject):
    changed = Signal()

    def __init__(self, data: DataState, training: TrainingState, notices: Notices) -> None:
        super().__init__()
        self._data, self._training, self.worker = data, training, notices.worker()
        self.found: Sweep | None = None
        self.worker.changed.connect(self.changed)
        data.leaving.connect(self.close)

    def start(self, over: str) -> None:
        dataset, settings, self.found = self._data.dataset, self._training.settings, None
        chosen = fit_for_sweep(over, settings, self._training.chosen)
        self.worker.start(
            lambda report: sweep(
                self._data.problem(dataset, settings.kind, report), chosen, over, (), report
            ),
            self._arrive,
        )

    def use_best(self) -> None:
        if not (found := self.found):
            return

        def train() -> None:
            self._training.choose(found.chosen)
            self._training.train()

        self.close()
        if found.over == "limit":
            self._data.choose(replace(self._data.selection, size=int(found.best)), train)
        else:
            train()

    def close(self) -> None:
        self.found = None
        self.worker.cancel()

    def _arrive(self, found: Sweep) -> None:
        self.found = found
        self.changed.emit()
