"""The window's controls, made so that each has a name, a tooltip and plain text."""

import html
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QVBoxLayout,
    QWidget,
)

from gui.shared.theme import GAP, ICONS

Widget = TypeVar("Widget", bound=QWidget)
Part = QWidget | QLayout | None  # None is a gap that stretches
SMALLEST_TEXT = 9  # pixels


def described(widget: Widget, name: str, tip: str, object_name: str = "") -> Widget:
    widget.setAccessibleName(name)
    set_tip(widget, tip)
    if object_name:
        widget.setObjectName(object_name)
    return widget


def set_tip(widget: QWidget, tip: str) -> None:
    widget.setToolTip(as_tip(tip))


def as_tip(text: str) -> str:
    return f"<p>{html.escape(text)}</p>"  # as a paragraph it wraps


def set_text(widget: QLabel | QPushButton, text: str, name: str = "") -> None:
    """A screen reader says the accessible name instead of the text, so the name has to hold it."""
    widget.setText(text)
    widget.setAccessibleName(": ".join(filter(None, (name, text))))


def set_role(widget: QWidget, role: str) -> None:
    """Roles are styled in resources/style.qss."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().polish(widget)


def label(text: str = "", role: str = "", wraps: bool = False) -> QLabel:
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wraps)
    set_role(widget, role)
    return widget


class Readout(QLabel):
    """A value that is never clipped: it shrinks to fit, then wraps, and only then is abridged."""

    def __init__(self, role: str) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setMinimumWidth(1)
        set_role(self, role)

    def paintEvent(self, event: QPaintEvent) -> None:
        needed = self.fontMetrics().horizontalAdvance(self.text())
        if needed <= self.width():
            super().paintEvent(event)
            return
        font = self.font()
        font.setPixelSize(max(SMALLEST_TEXT, font.pixelSize() * self.width() // needed - 1))
        with QPainter(self) as painter:
            painter.setFont(font)
            metrics = painter.fontMetrics()
            room = (self.width() - metrics.averageCharWidth()) * max(1, self.height() // metrics.height())
            text = metrics.elidedText(self.text(), Qt.TextElideMode.ElideMiddle, room)
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWrapAnywhere, text)


def yielding(widget: Widget) -> Widget:
    """Its content never widens the window."""
    policy = widget.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    widget.setSizePolicy(policy)
    return widget


def button(
    text: str, tip: str, action: Callable[[], object] | None = None, role: str = "", icon: str = ""
) -> QPushButton:
    widget = described(QPushButton("" if icon else text), text, tip)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    set_role(widget, role)
    if icon:
        widget.setIcon(QIcon(str(ICONS / f"{icon}.svg")))
        widget.setIconSize(QSize(18, 18))
    if action:
        widget.clicked.connect(lambda: action())
    return widget


def menu_button(text: str, tip: str, fill: Callable[[QMenu], None], role: str = "") -> QPushButton:
    widget = button(text, tip, role=role)
    widget.setProperty("opens", True)
    widget.setMenu(refilled(QMenu(widget), fill))
    return widget


def fold(text: str, tip: str, content: QLayout, role: str = "") -> QPushButton:
    """A button that opens `content` beneath it, over the window and not in place of any of it."""
    opener = button(text, tip, role=role)
    popup = QFrame(opener, Qt.WindowType.Popup)
    popup.setObjectName("popup")
    popup.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
    content.setContentsMargins(10, 10, 10, 10)
    popup.setLayout(content)

    def unfold() -> None:
        popup.adjustSize()
        corner, right = opener.mapToGlobal(QPoint(0, opener.height() + 2)), opener.window().geometry().right()
        popup.move(min(corner.x(), right - popup.width() - GAP), corner.y())
        popup.show()
        popup.focusNextChild()

    opener.clicked.connect(unfold)
    return opener


def refilled(menu: QMenu, fill: Callable[[QMenu], None]) -> QMenu:
    """The menu is made afresh whenever it opens."""

    def refill() -> None:
        menu.clear()
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        fill(menu)

    menu.aboutToShow.connect(refill)
    return menu


def menu_text(text: str) -> str:
    return text.replace("&", "&&").replace("\t", " ")


def check_box(text: str, tip: str, toggled: Callable[[bool], object]) -> QCheckBox:
    widget = described(QCheckBox(text), text, tip)
    widget.clicked.connect(lambda: toggled(widget.isChecked()))
    return widget


class Choice(QComboBox):
    def __init__(self, options: Mapping[Any, str], chosen: Callable[[Any], object]) -> None:
        super().__init__(maxVisibleItems=16)
        self._options: dict[Any, str] = {}
        self.offer(options)
        self.activated.connect(lambda index: chosen(list(self._options)[index]))

    def offer(self, options: Mapping[Any, str]) -> None:
        if options != self._options:
            self._options = dict(options)
            self.clear()
            self.addItems(list(options.values()))

    def show_value(self, value: object) -> None:
        if (
            index := list(self._options).index(value) if value in self._options else -1
        ) != self.currentIndex():
            self.setCurrentIndex(index)

    def paintEvent(self, event: QPaintEvent) -> None:
        """A long choice loses its middle, since its end may say "edited"."""
        option, box = QStyleOptionComboBox(), QStyle.ComplexControl.CC_ComboBox
        self.initStyleOption(option)
        room = self.style().subControlRect(box, option, QStyle.SubControl.SC_ComboBoxEditField, self).width()
        text = self.currentText() or self.placeholderText()
        option.currentText = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, room)
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(box, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 3 * GAP)
        super().showPopup()


class Steady(QWidget):
    """Holds text that changes many times a second, so that the layouts around it are not redone each time."""

    def __init__(self, content: QLayout) -> None:
        super().__init__()
        self._content = QWidget(self)
        self._content.setLayout(content)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(0, self._content.sizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._content.resize(self.size())


def card(owner: QFrame, *parts: Part, stretch: Part = None) -> None:
    set_role(owner, "card")
    layout = column(*parts, stretch=stretch)
    layout.setContentsMargins(12, 10, 12, 10)
    owner.setLayout(layout)


def row(*parts: Part, stretch: Part = None, gap: int = GAP) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, stretch, gap)


def column(*parts: Part, stretch: Part = None, gap: int = GAP) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, stretch, gap)


def captioned(control: QWidget) -> QBoxLayout:
    caption = label(control.accessibleName(), "muted")
    caption.setBuddy(control)
    return column(caption, control, gap=2)


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], stretch: Part, gap: int) -> QBoxLayout:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(gap)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QWidget):
            layout.addWidget(part, int(part is stretch))
        else:
            layout.addLayout(part, int(part is stretch))
    return layout
