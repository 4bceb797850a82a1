"""Small windows. None of them blocks, so training and painting go on behind them."""

import html
import os
import traceback
from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLabel,
    QLayout,
    QMessageBox,
    QTreeView,
    QWidget,
)

from gui.shared.language import said, tr
from gui.shared.widgets import column, row
from model import __version__
from model.base.errors import OUT_OF_MEMORY, DigitlabError, is_out_of_memory
from model.base.files import display_name
from model.data.bundled import CREDITS

TYPE_COLUMN = 2


def show_error(parent: QWidget, error: BaseException) -> None:
    details = ""
    if isinstance(error, DigitlabError):
        text = said(error.message)
    elif is_out_of_memory(error):
        text = said(OUT_OF_MEMORY)
    else:
        text = tr("Something went wrong that Digitlab did not expect. Your drawing and your digits are safe.")
        details = "".join(traceback.format_exception(error))
    # A fault in painting repeats with every frame.
    if all(box.text() != text for box in parent.findChildren(QMessageBox) if box.isVisible()):
        box = _box(parent, QMessageBox.Icon.Warning, text, QMessageBox.StandardButton.Ok)
        box.setDetailedText(details)
        _open(box)


def show_about(parent: QWidget) -> None:
    lines = [tr("Logistic regression that you can draw on and watch learn."), *map(said, CREDITS.values())]
    icon, text = QLabel(pixmap=QApplication.windowIcon().pixmap(64)), QLabel(wordWrap=True)
    text.setMinimumWidth(420)
    text.setText(
        f"<h2>Digitlab {__version__}</h2>" + "".join(f"<p>{html.escape(line)}</p>" for line in lines)
    )
    sheet(parent, tr("About Digitlab"), row(column(icon, None), text, gap=16))


def show_shortcuts(parent: QWidget, actions: Iterable[QAction]) -> None:
    native = QKeySequence.SequenceFormat.NativeText
    entries = [
        (action.shortcut().toString(native), action.text().rstrip("…"))
        for action in actions
        if action.shortcuts()
    ]
    entries += [
        ("0 – 9", tr("Keep the drawing as that class, or relabel")),
        ("← →", tr("Move through digits, images and steps")),
        ("↑ ↓", tr("Raise or lower a number")),
        ("Del", tr("Remove the selected images")),
        ("Tab", tr("Go to the next control")),
    ]
    rows = [
        f"<tr><td><b>{html.escape(keys)}</b></td><td>{html.escape(text)}</td></tr>" for keys, text in entries
    ]
    halves = (rows[: (len(rows) + 1) // 2], rows[(len(rows) + 1) // 2 :])
    sheet(
        parent,
        tr("Keyboard shortcuts"),
        row(
            *(column(QLabel(f'<table cellpadding="3">{"".join(half)}</table>'), None) for half in halves),
            gap=24,
        ),
    )


def ask_for_paths(
    parent: QWidget,
    title: str,
    filters: str,
    answered: Callable[[list[Path]], None],
    mode: QFileDialog.FileMode = QFileDialog.FileMode.ExistingFile,
) -> None:
    dialog = QFileDialog(parent, title, "", filters, fileMode=mode)
    dialog.accepted.connect(lambda: answered([Path(name) for name in dialog.selectedFiles()]))
    _open(dialog)


def ask_where_to_save(
    parent: QWidget, title: str, name: str, suffixes: tuple[str, ...], answered: Callable[[Path], None]
) -> None:
    filters = {f"{suffix.upper()} (*.{suffix})": suffix for suffix in suffixes}
    dialog = QFileDialog(parent, title, "", ";;".join(filters), acceptMode=QFileDialog.AcceptMode.AcceptSave)
    dialog.selectFile(name)

    # Qt's default suffix is not used: it skips names with a dot, and GNOME adds it after asking to replace.
    def complete() -> None:
        typed = Path(dialog.selectedFiles()[0])
        if typed.suffix.lower().removeprefix(".") in suffixes:
            answered(typed)
            return
        path = typed.with_name(f"{typed.name}.{filters.get(dialog.selectedNameFilter(), suffixes[0])}")
        if os.path.lexists(path):
            question = tr("{file} already exists. Replace it?", file=display_name(path))
            _confirm(parent, question, lambda: answered(path))
        else:
            answered(path)

    dialog.accepted.connect(complete)
    _open(dialog)


def _confirm(parent: QWidget, question: str, agreed: Callable[[], None]) -> None:
    kinds = QMessageBox.StandardButton
    box = _box(parent, QMessageBox.Icon.Question, question, kinds.Yes | kinds.No)
    box.setDefaultButton(kinds.No)
    box.button(kinds.Yes).clicked.connect(lambda: agreed())
    _open(box)


def _box(
    parent: QWidget, icon: QMessageBox.Icon, text: str, buttons: QMessageBox.StandardButton
) -> QMessageBox:
    box = QMessageBox(icon, "Digitlab", "", buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    return box


def sheet(parent: QWidget, title: str, content: QLayout, can_cancel: bool = False) -> QDialog:
    dialog, kinds = QDialog(parent), QDialogButtonBox.StandardButton
    dialog.setWindowTitle(title)
    buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel if can_cancel else kinds.Ok)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    dialog.setLayout(column(content, buttons))
    dialog.setContentsMargins(18, 16, 18, 14)
    _open(dialog)
    return dialog


def _open(dialog: QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if isinstance(dialog, QFileDialog):  # Qt's own translation lacks these two
        dialog.setLabelText(QFileDialog.DialogLabel.LookIn, tr("Folder:"))
        dialog.setLabelText(QFileDialog.DialogLabel.FileType, tr("Kind:"))
    dialog.open()
    for files in dialog.findChildren(QTreeView):  # in Qt's own file dialog, which names types only in English
        files.hideColumn(TYPE_COLUMN)
