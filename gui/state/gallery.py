"""The images on show, and those of them that are selected."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QObject, Signal

from gui.state.current_model import CurrentModel
from gui.state.data import DataState
from gui.state.focus import Focus
from gui.state.subject import Example, SubjectState
from model.base.arrays import Integers
from model.base.names import Name
from model.data.dataset import Split
from model.insight.evaluation import Evaluation


class Gallery(QObject):
    changed = Signal()

    def __init__(
        self, data: DataState, model: CurrentModel, subject: SubjectState, focus: Callable[[], Focus]
    ) -> None:
        super().__init__()
        self._data, self._model, self._subject, self._focus = data, model, subject, focus
        self._chosen: tuple[Split, frozenset[int]] | None = None  # rows, and which images they are rows of
        model.assessed.connect(self.changed)
        subject.page_changed.connect(self._follow_page)

    @property
    def images(self) -> Split:
        return self._data.dataset.test if self._focus().tests else self._data.dataset.train

    @property
    def evaluation(self) -> Evaluation | None:
        """Of `images`."""
        assessment = self._model.assessment
        return assessment and (assessment.test if self._focus().tests else assessment.train)

    @property
    def rows(self) -> Integers:
        """Which of `images` are on show, in order."""
        focus, evaluation = self._focus(), self.evaluation
        if not evaluation:
            return np.arange(0 if focus.only_wrong or focus.cell else len(self.images))
        if focus.cell:
            rows = np.flatnonzero(
                (self.images.named == focus.cell[0]) & (evaluation.answers == focus.cell[1])
            )
        else:
            rows = np.flatnonzero(evaluation.wrong | (not focus.only_wrong))
        return rows[np.argsort(-evaluation.losses[rows])] if focus.by_loss else rows

    @property
    def selected(self) -> frozenset[int]:
        """Only those on show, so that no edit can reach any other."""
        if not (self._chosen and self._chosen[0] is self.images):
            return frozenset()
        rows = self.rows
        return frozenset(rows[np.isin(rows, list(self._chosen[1]))].tolist())

    def choose(self, row: int, selected: frozenset[int]) -> None:
        """The image in this row goes on the canvas."""
        images = self.images
        self._chosen = images, selected
        self._subject.put(Example(images.images[row], images.names[images.labels[row]]))
        self.changed.emit()

    def relabel(self, label: Name) -> None:
        if images := self._selected_images():
            self._data.relabel(images, label)

    def move(self, place: int) -> None:
        if images := self._selected_images():
            self._data.move(images, place)

    def _selected_images(self) -> Split:
        return self.images[np.array(sorted(self.selected), np.intp)]

    def _follow_page(self) -> None:
        if self._chosen and not isinstance(self._subject.page, Example):
            self._chosen = None
            self.changed.emit()
