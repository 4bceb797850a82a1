"""An area's views, with the buttons that explain and enlarge the one on show."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QIcon, QMouseEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from gui.shared import theme
from gui.shared.language import tr
from gui.shared.widgets import button, column, described, fold, label, row, set_tip
from gui.state import State
from gui.views.texts import view_texts
from model.lessons import AREAS

EXPLANATION_WIDTH = 26  # in heights of the text


class Tabs(QWidget):
    def __init__(
        self,
        state: State,
        area: str,
        views: Mapping[str, QWidget],
        before: Sequence[QWidget] = (),
        after: Sequence[QWidget] = (),
        below: Sequence[QWidget] = (),
    ) -> None:
        """`before` and `after` stand beside the tabs."""
        super().__init__()
        self._state, self.area, self.views, self._texts = state, area, views, view_texts()
        self._bar = QTabBar(documentMode=True, drawBase=False, expanding=False, usesScrollButtons=False)
        self._bar.setElideMode(Qt.TextElideMode.ElideRight)
        described(self._bar, tr("Views"), tr("Ways to look inside the model."))
        self._stack = QStackedWidget()
        for name in AREAS[area]:
            text, view = self._texts[name], views[name]
            self._bar.setTabToolTip(self._bar.addTab(text.title), text.tip)
            view.setAccessibleName(view.accessibleName() or text.title)
            view.setObjectName(view.objectName() or f"{name}View")
            self._stack.addWidget(view)
        self._explanation = label(wraps=True)
        self._explanation.setFixedWidth(EXPLANATION_WIDTH * theme.font().pixelSize())
        explain = fold(tr("Explain this view"), tr("Explain this view"), column(self._explanation), "small")
        explain.setText("?")
        self._enlarge = button(tr("Fill the window"), "", self._toggle, "small", "enlarge")
        heading = row(*before, self._bar, *after, explain, self._enlarge, stretch=self._bar, gap=2)
        self.setLayout(column(heading, self._stack, *below, stretch=self._stack, gap=4))
        self._is_enlarged: bool | None = None
        self._refresh()
        self._bar.currentChanged.connect(lambda index: state.show_view(AREAS[area][index]))
        state.focus_changed.connect(self._refresh)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle()

    def _toggle(self) -> None:
        self._state.toggle_enlarged(self.area)

    def _refresh(self) -> None:
        focus = self._state.focus
        name = getattr(focus, self.area)
        with QSignalBlocker(self._bar):
            self._bar.setCurrentIndex(AREAS[self.area].index(name))
        self._stack.setCurrentWidget(self.views[name])
        self._explanation.setText(self._texts[name].explanation)
        if (is_enlarged := focus.is_enlarged and focus.area == self.area) != self._is_enlarged:
            self._is_enlarged = is_enlarged
            self._enlarge.setIcon(QIcon(str(theme.ICONS / ("shrink.svg" if is_enlarged else "enlarge.svg"))))
            set_tip(
                self._enlarge,
                tr("Back to all the panels (Esc).")
                if is_enlarged
                else tr("Fill the window with this view (F9)."),
            )


class Seat(QWidget):
    """Where tabs are when they do not fill the window."""

    def __init__(self, tabs: Tabs) -> None:
        super().__init__()
        self.tabs, self._layout = tabs, column(tabs)
        self.setLayout(self._layout)

    def take_back(self) -> None:
        self._layout.addWidget(self.tabs)
