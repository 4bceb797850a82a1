"""Colours and sizes, in one place. Blue against orange stays distinct in every common colour blindness."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from resources import FOLDER

ICONS = FOLDER / "icons"
GAP = 8
EARLIER_RUNS = ("#009e73", "#cc79a7", "#b59b00", "#56b4e9", "#8b7bd8", "#8c8c8c")


@dataclass(frozen=True)
class Colours:
    window: str
    card: str
    paper: str
    line: str
    text: str
    muted: str
    accent: str
    on_accent: str
    tint: str
    contrary: str


LIGHT = Colours(
    "#eceff4",
    "#ffffff",
    "#f3f5f9",
    "#d9dee7",
    "#19202c",
    "#5f6b7e",
    "#2563eb",
    "#ffffff",
    "#e4ecfd",
    "#cf5c00",
)
DARK = Colours(
    "#111419",
    "#1b2029",
    "#12161c",
    "#343c4a",
    "#e8ecf3",
    "#98a3b5",
    "#6aa1ff",
    "#0c1524",
    "#233451",
    "#ffa24d",
)
colours = LIGHT


@contextmanager
def applied(choice: str, large_text: bool) -> Iterator[None]:
    """For the widgets made inside. `choice` is "light", "dark" or "system"."""
    global colours
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    colours = DARK if choice == "dark" or (choice == "system" and system_is_dark) else LIGHT
    palette = QPalette(QColor(colours.card), QColor(colours.card))
    roles = QPalette.ColorRole
    for colour, own_roles in (
        (colours.text, (roles.WindowText, roles.Text, roles.ButtonText, roles.ToolTipText)),
        (colours.card, (roles.Base, roles.ToolTipBase)),
        (colours.accent, (roles.Highlight, roles.Accent, roles.Link)),
        (colours.on_accent, (roles.HighlightedText,)),
        (colours.muted, (roles.PlaceholderText,)),
    ):
        for role in own_roles:
            palette.setColor(role, QColor(colour))
    size = 16 if large_text else 13
    font = app.font()
    font.setPixelSize(size)
    sizes = {
        "size": size,
        "small": size - 1,
        "figure": size + 5,
        "answer": size + 25,
        "pad": 6 if large_text else 10,
    }
    style = Template((FOLDER / "style.qss").read_text(encoding="utf-8"))
    app.setStyleSheet("")
    app.setStyle("Fusion")
    app.setPalette(palette)
    app.setFont(font)
    yield  # with a style sheet in place, each widget is styled again for every parent that it gets
    app.setStyleSheet(
        style.substitute(
            asdict(colours) | sizes,
            icons=ICONS.as_posix(),
            faint=blend(colours.card, colours.muted, 0.55).name(),
        )
    )


def font(scale: float = 1, bold: bool = False) -> QFont:
    scaled = QApplication.font()
    scaled.setPixelSize(max(1, round(scaled.pixelSize() * scale)))
    scaled.setBold(bold)
    return scaled


def blend(start: str, end: str, share: float) -> QColor:
    low, high = QColor(start), QColor(end)
    channels = ((low.red(), high.red()), (low.green(), high.green()), (low.blue(), high.blue()))
    red, green, blue = (round(first + share * (last - first)) for first, last in channels)
    return QColor(red, green, blue)


def faded(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result
