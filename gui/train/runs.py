"""The runs so far, as a table; or the last sweep, until it is closed."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QColor, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem

from gui.shared import theme
from gui.shared.language import tr
from gui.shared.widgets import as_tip, column, described
from gui.shared.words import facts_text, number, percent
from gui.state import State
from gui.state.curves import MOST_PINNED, Curve
from gui.train.cost_curve import curve_name
from gui.train.sweep_plots import SweepPlots
from gui.views.view import View
from model.base.errors import Message


class RunsView(View):
    def __init__(self, state: State) -> None:
        super().__init__(state, state.curves.changed, state.sweeps.changed, rest_ms=20)
        self.table: Table | None = None  # both are made when first seen
        self.plots: SweepPlots | None = None
        self._layout = column()
        self.setLayout(self._layout)

    def missing(self) -> str | None:
        if self.state.sweeps.worker.busy:
            return tr("Trying each value…")
        is_empty = not (self.state.sweeps.found or _runs(self.state))
        return (
            tr("Each run gets a row here. Compare has sweeps, which try several values.")
            if is_empty
            else None
        )

    def refresh(self) -> None:
        found, is_shown = self.state.sweeps.found, not self.missing()
        if not self.table:
            self._layout.addWidget(table := Table(self.state))
            self.table = table
        if found and not self.plots:
            self._layout.addWidget(plots := SweepPlots(self.state))
            self.plots = plots
        self.table.setVisible(is_shown and not found)
        self.table.refresh()
        if self.plots:
            self.plots.setVisible(is_shown and bool(found))
            if found:
                self.plots.show_sweep(found)
        self.update()


class Table(QTableWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state, self._shown = state, list[Curve]()
        tip = tr("Click a run to bring it back. Tick it to pin it, so that it is kept. Delete removes it.")
        described(self, tr("Runs"), tip, "runsTable")
        headings = (tr("Run"), tr("Steps"), tr("Time\n(s)"), tr("Training\ncost"), tr("Training\naccuracy"))
        self.setColumnCount(len(headings) + 2)
        self.setHorizontalHeaderLabels([*headings, tr("Test\ncost"), tr("Test\naccuracy")])
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setHighlightSections(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(round(2.6 * theme.font().pixelSize()))  # two lines
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.itemSelectionChanged.connect(self._choose)
        self.itemChanged.connect(self._pin)

    def refresh(self) -> None:
        curves, before, self._shown = self._state.curves, self._shown, _runs(self._state)
        with QSignalBlocker(self):
            self.setRowCount(len(self._shown))
            for row, curve in enumerate(self._shown):
                steps, seconds, cost, train_accuracy, test_cost, test_accuracy = curve.results
                costs = ["–" if each is None else number(each, 3) for each in (cost, test_cost)]
                texts = (
                    curve_name(curves, curve),
                    number(steps),
                    f"{seconds:.2f}",
                    costs[0],
                    percent(train_accuracy),
                )
                for place, text in enumerate((*texts, costs[1], percent(test_accuracy))):
                    self._cell(row, place).setText(text)
                name = self._cell(row, 0)
                name.setToolTip(as_tip(facts_text(curve.facts)))
                name.setCheckState(Qt.CheckState.Checked if curve.pinned else Qt.CheckState.Unchecked)
                name.setForeground(
                    QColor(
                        theme.colours.accent if curve is curves.current else theme.run_colour(curve.colour)
                    )
                )
            if curves.current in self._shown:
                self.selectRow(self._shown.index(curves.current))
            else:
                self.clearSelection()
        if len(self._shown) > len(before):
            self.scrollToBottom()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The figures spread out where there is room."""
        spare = self.width() - 20 * theme.font().pixelSize()
        self.horizontalHeader().setMinimumSectionSize(max(spare // 8, 2 * theme.font().pixelSize()))
        super().resizeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        rows = {index.row() for index in self.selectedIndexes()}
        if rows and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._state.remove_run(self._shown[rows.pop()])
        elif rows and event.key() == Qt.Key.Key_Space:
            self._pin(self._cell(rows.pop(), 0))
        else:
            super().keyPressEvent(event)

    def _cell(self, row: int, place: int) -> QTableWidgetItem:
        if not (item := self.item(row, place)):
            self.setItem(row, place, item := QTableWidgetItem())
            if place:
                item.setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        return item

    def _choose(self) -> None:
        curves = self._state.curves
        for row in {index.row() for index in self.selectedIndexes()}:
            if (curve := curves.numbered(self._shown[row].number)) and curve is not curves.current:
                self._state.bring_back(curve)

    def _pin(self, item: QTableWidgetItem) -> None:
        curves = self._state.curves
        if (curve := curves.numbered(self._shown[item.row()].number)) and (curve.pinned or curves.can_pin):
            curves.toggle_pin(curve)
        else:
            self._state.notices.tell(Message("At most {count} runs can be pinned.", count=MOST_PINNED))
            self.refresh()


def _runs(state: State) -> list[Curve]:
    return [curve for curve in state.curves.all if len(curve.train) > 1]
