"""The data area: the mosaic, what it shows, and changes to its images."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QMenu

from gui.data.mosaic import Mosaic
from gui.data.plane import PlaneView
from gui.shared.language import tr
from gui.shared.widgets import (
    Steady,
    button,
    card,
    described,
    label,
    menu_button,
    menu_text,
    refilled,
    row,
    set_text,
)
from gui.shared.words import short
from gui.state import State
from gui.views.tabs import Seat, Tabs
from model.data.bundled import DIGITS
from model.data.database import REMOVED, TEST, TRAIN


class DataPanel(QFrame):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._listed: tuple[object, ...] = ()
        self._mosaic = described(
            Mosaic(),
            tr("Images"),
            tr("Click an image to classify it. 1→0 marks a 1 that is read as 0."),
            "mosaic",
        )
        self._mosaic.chosen.connect(state.gallery.choose)
        self._mosaic.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._mosaic.customContextMenuRequested.connect(self._open_menu)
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
        filters = Steady(row(self._train, self._test, self._wrong, None, more, gap=2))
        heading = label(tr("Data"), "heading")
        heading.setMinimumWidth(heading.fontMetrics().horizontalAdvance(heading.text() * 3) // 2)
        views = {"mosaic": self._mosaic, "plane": PlaneView(state)}
        self.seat = Seat(Tabs(state, "data_view", views, before=[heading], below=[filters]))
        card(self, self.seat)
        self._mosaic.removal_asked.connect(partial(state.gallery.move, REMOVED))
        state.training.changed.connect(self._mark_batch)
        state.gallery.changed.connect(self._refresh)
        self._refresh()

    def _mark_batch(self) -> None:
        training = self._state.training
        batch = None if self._state.focus.tests else training.batch
        self._mosaic.mark(
            frozenset(() if batch is None else batch.tolist()), follows=not self._state.model.is_moving
        )

    def _refresh(self) -> None:
        gallery, focus = self._state.gallery, self._state.focus
        images, evaluation = gallery.images, gallery.evaluation
        self._mosaic.empty_text = self._empty_text()
        answers = evaluation.answers if evaluation else None
        self._mosaic.classes = self._state.classes
        self._mosaic.display(images.images, images.named, answers, gallery.rows, gallery.selected)
        if (
            listed := (self._state.data.selection, focus.tests, focus.only_wrong, focus.cell, focus.by_loss)
        ) != self._listed:
            self._listed = listed
            self._mosaic.verticalScrollBar().setValue(0)
        self._mark_batch()
        self._train.setChecked(not focus.tests)
        self._test.setChecked(focus.tests)
        self._wrong.setChecked(focus.only_wrong or focus.cell is not None)
        if focus.cell:
            set_text(self._wrong, menu_text(f"{short(focus.cell[0])}→{short(focus.cell[1])} ×"))
        else:
            set_text(
                self._wrong,
                tr("{count:,} wrong", count=int(evaluation.wrong.sum())) if evaluation else tr("Wrong"),
            )

    def _empty_text(self) -> str:
        state = self._state
        if len(state.gallery.images):
            return (
                tr("There are none.")
                if state.gallery.evaluation
                else tr("Press Train, and the misread images will be here.")
            )
        if state.focus.tests:
            return tr("There are no test images. Select some training images, and move them here with Edit.")
        if state.data.own_set:
            return tr("No images yet. Draw one, and press its class under the canvas.")
        return tr("No images yet. Draw a digit and press its number to add it to My digits.")

    def _toggle_wrong(self) -> None:
        self._state.look_at(only_wrong=self._wrong.isChecked(), cell=None)

    def _open_menu(self, point: QPoint) -> None:
        self._menu.popup(self._mosaic.mapToGlobal(point))

    def _fill_menu(self, menu: QMenu) -> None:
        state, focus = self._state, self._state.focus
        relabel = menu.addMenu(tr("Relabel as"))
        for name in state.data.classes:
            relabel.addAction(
                f"&{name}" if name in DIGITS else menu_text(str(name)), partial(state.gallery.relabel, name)
            )
        other, text = (TRAIN, tr("Move to training")) if focus.tests else (TEST, tr("Move to test"))
        menu.addAction(text, partial(state.gallery.move, other))
        menu.addAction(tr("Remove"), partial(state.gallery.move, REMOVED))
        for action in menu.actions():
            action.setEnabled(bool(state.gallery.selected))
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
