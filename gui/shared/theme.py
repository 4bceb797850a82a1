"""Colours and sizes, in one place. Blue against orange stays distinct in every common colour blindness."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from resources import FOLDER

ICONS = FOLDER / "icons"
GAP = 8
TEXT_SIZES = (11, 12, 13, 14, 16, 18, 21, 24)  # in pixels
USUAL_TEXT, LARGE_TEXT = 13, 16  # the second is the largest at which the window fits 1280 × 720
# After orange and blue. They are mid-toned, to show on light and on dark.
LATER_CLASSES = ("#009e73", "#d55fa8", "#a89200", "#1fa8c9", "#8f66e0", "#a5673f", "#6aa121")
EARLIER_RUNS = ("#009e73", "#cc79a7", "#b59b00", "#8b7bd8", "#8c8c8c", "#a5673f", "#56b4e9")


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
    alert: str  # for what is misread; no class has it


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
    "#c8102e",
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
    "#ff5d73",
)
colours = LIGHT


@contextmanager
def applied(choice: str, size: int = USUAL_TEXT) -> Iterator[None]:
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
    font = app.font()
    font.setPixelSize(size)
    sizes = {
        "size": size,
        "small": size - 1,
        "tiny": size - 3,
        "figure": size + 5,
        "answer": size + 25,
        "pad": 6 if size >= LARGE_TEXT else 10,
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
            faint=faint(),
        )
    )


def class_colour(name: object, classes: Sequence[object]) -> str:
    """The same in every view. Of two classes, the first has the colour of negative weights."""
    palette = (colours.contrary, colours.accent, *LATER_CLASSES, colours.text)
    return palette[classes.index(name) % len(palette)] if name in classes else colours.muted


def faint() -> str:
    return blend(colours.card, colours.muted, 0.55).name()


def run_colour(number: int) -> str:
    return EARLIER_RUNS[number % len(EARLIER_RUNS)]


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
