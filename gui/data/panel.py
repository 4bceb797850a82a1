"""The data area: the mosaic, what it shows, and changes to its images."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QMenu

from gui.data.mosaic import Mosaic
from gui.shared.language import tr
from gui.shared.widgets import Steady, button, card, described, label, menu_button, refilled, row, set_text
from gui.state import State
from gui.state.subject import Example
from model.base.arrays import Integers
from model.data.dataset import Split
from model.data.store import REMOVED, TEST, TRAIN


class DataPanel(QFrame):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.mosaic = described(
            Mosaic(),
            tr("Images"),
            tr("Click an image to classify it. 1→0 marks a 1 that is read as 0."),
            "mosaic",
        )
        self.mosaic.chosen.connect(self._classify)
        self.mosaic.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.mosaic.customContextMenuRequested.connect(self._open_menu)
        self._menu = refilled(QMenu(self), self._fill_menu)
        self._train = button(
            tr("Training"),
            tr("Show the images that the model learns from."),
            partial(state.look_at, tests=False),
            "quiet",
        )
        self._test = button(
            tr("Test"),
            tr("Show the images that are kept back to test it."),
            partial(state.look_at, tests=True),
            "quiet",
        )
        self._wrong = button(
            tr("Wrong"), tr("Show only the images that are misread."), self._toggle_wrong, "quiet"
        )
        for name, toggle in {
            "showTraining": self._train,
            "showTest": self._test,
            "showWrong": self._wrong,
        }.items():
            toggle.setCheckable(True)
            toggle.setObjectName(name)
        more = menu_button(
            tr("Edit"), tr("Sort the images, or change the selected ones."), self._fill_menu, "quiet"
        )
        card(
            self,
            Steady(
                row(label(tr("Data"), "heading"), None, self._train, self._test, self._wrong, more, gap=2)
            ),
            self.mosaic,
            stretch=self.mosaic,
        )
        for signal in (state.focus_changed, state.model.assessed):
            signal.connect(self._refresh)
        state.subject.page_changed.connect(self._follow_page)
        self._refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._move(REMOVED)
        else:
            super().keyPressEvent(event)

    def relabel(self, label: int) -> None:
        if images := self._selected():
            self._state.data.relabel(images, label)

    def _move(self, place: int) -> None:
        if images := self._selected():
            self._state.data.move(images, place)

    def _selected(self) -> Split:
        return self._state.images[np.array(sorted(self.mosaic.selected), np.intp)]

    def _refresh(self) -> None:
        state, focus = self._state, self._state.focus
        evaluation, rows = state.evaluation, self._rows()
        self.mosaic.empty_text = self._empty_text()
        self.mosaic.display(
            state.images.images, state.images.named, evaluation.answers if evaluation else None, rows
        )
        self._train.setChecked(not focus.tests)
        self._test.setChecked(focus.tests)
        self._wrong.setChecked(focus.only_wrong or focus.cell is not None)
        if focus.cell:
            set_text(self._wrong, f"{focus.cell[0]}→{focus.cell[1]} ×")
        else:
            set_text(
                self._wrong,
                tr("{count:,} wrong", count=int(evaluation.wrong.sum())) if evaluation else tr("Wrong"),
            )

    def _rows(self) -> Integers | None:
        focus, evaluation = self._state.focus, self._state.evaluation
        if not evaluation:
            return np.empty(0, np.intp) if focus.only_wrong or focus.cell else None
        if focus.cell:
            rows = np.flatnonzero(
                (evaluation.images.named == focus.cell[0]) & (evaluation.answers == focus.cell[1])
            )
        else:
            rows = np.flatnonzero(evaluation.wrong | (not focus.only_wrong))
        return rows[np.argsort(-evaluation.losses[rows])] if focus.by_loss else rows

    def _empty_text(self) -> str:
        state = self._state
        if len(state.images):
            return (
                tr("There are none.")
                if state.evaluation
                else tr("Press Train, and the misread images will be here.")
            )
        if state.focus.tests:
            return tr("There are no test images. Select some training images, and move them here with Edit.")
        return tr("No images yet. Draw a digit and press its number to add it to My digits.")

    def _toggle_wrong(self) -> None:
        self._state.look_at(only_wrong=self._wrong.isChecked(), cell=None)

    def _classify(self, row: int) -> None:
        images = self._state.images
        self._state.subject.put(Example(images.images[row], images.names[images.labels[row]]))

    def _follow_page(self) -> None:
        if not isinstance(self._state.subject.page, Example):
            self.mosaic.selected = set()
            self.mosaic.viewport().update()

    def _open_menu(self, point: QPoint) -> None:
        self._menu.popup(self.mosaic.mapToGlobal(point))

    def _fill_menu(self, menu: QMenu) -> None:
        state, focus = self._state, self._state.focus
        relabel = menu.addMenu(tr("Relabel as"))
        for digit in range(10):
            relabel.addAction(f"&{digit}", partial(self.relabel, digit))
        other, text = (TRAIN, tr("Move to training")) if focus.tests else (TEST, tr("Move to test"))
        menu.addAction(text, partial(self._move, other))
        menu.addAction(tr("Remove"), partial(self._move, REMOVED))
        for action in menu.actions():
            action.setEnabled(bool(self.mosaic.selected))
        edits = state.data.loaded.edited
        menu.addAction(
            tr("Restore the original ({count:,} edited)", count=edits), state.data.revert
        ).setEnabled(edits > 0)
        menu.addSeparator()
        by_loss = menu.addAction(
            tr("Sort by loss, worst first"), partial(state.look_at, by_loss=not focus.by_loss)
        )
        by_loss.setCheckable(True)
        by_loss.setChecked(focus.by_loss)
