"""The ten-digit reader, as My digits have adjusted it."""

from contextlib import suppress

import numpy as np
from PySide6.QtCore import QObject, Signal

from gui.state.data import DataState
from gui.state.notices import Notices
from model.base.arrays import Floats
from model.base.errors import DigitlabError
from model.base.progress import Report
from model.data.dataset import Split
from model.features import features_of
from model.learning.classifier import Classifier
from model.reading.adjustment import adjusted_reader
from model.reading.ready_made import ready_made_reader


class Reader(QObject):
    changed = Signal()

    def __init__(self, data: DataState, notices: Notices) -> None:
        super().__init__()
        self._store, self.worker = data.store, notices.worker()
        self.learns = True
        self.count = 0  # of the drawings that it has learnt from, or would
        self._adjusted: Classifier | None = None
        self._features: dict[int, Floats] = {}  # by origin; the worker's own
        data.drawings_changed.connect(self.adjust)

    @property
    def classifier(self) -> Classifier:
        return (self.learns and self._adjusted) or ready_made_reader()

    def let_learn(self, learns: bool) -> None:
        self.learns = learns
        self.changed.emit()

    def adjust(self) -> None:
        self.worker.follow(self._fit, self._arrive)

    def _fit(self, report: Report) -> tuple[Classifier | None, int]:
        drawings = Split.empty()
        with suppress(DigitlabError):  # an unusable store was reported at the start
            drawings = self._store.mine().train
        assert drawings.origins is not None
        if not drawings:
            return None, 0
        new = drawings[np.array([origin not in self._features for origin in drawings.origins.tolist()])]
        assert new.origins is not None
        rows = features_of(new.images, ready_made_reader().kind, report)
        self._features.update(zip(new.origins.tolist(), rows, strict=True))
        features = np.array([self._features[origin] for origin in drawings.origins.tolist()])
        return adjusted_reader(features, drawings.labels), len(drawings)

    def _arrive(self, outcome: tuple[Classifier | None, int]) -> None:
        self._adjusted, self.count = outcome
        self.changed.emit()
