"""Making or changing one of the user's own sets: its name and its classes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QLineEdit, QScrollArea, QWidget

from gui.shared.language import said, tr
from gui.shared.widgets import button, captioned, column, described, label, row
from model.base.errors import DigitlabError
from model.base.names import LONGEST_NAME, MOST_CLASSES, Name, name_of
from model.data.store import OwnSet

Save = Callable[[OwnSet | None, str, list[tuple[int | None, Name]]], None]


class SetDialog(QDialog):
    def __init__(
        self, parent: QWidget, own: OwnSet | None, save: Save, delete: Callable[[OwnSet], None]
    ) -> None:
        super().__init__(parent)
        self._own, self._save, self._delete = own, save, delete
        self.setObjectName("setDialog")
        self.setWindowTitle(tr("Edit the set") if own else tr("New set"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._name = QLineEdit(own.name if own else tr("My symbols"), maxLength=LONGEST_NAME)
        described(self._name, tr("Name"), tr("What the set is called in the list of data."), "setName")
        self._fields: dict[QLineEdit, int | None] = {}  # with each class's id
        self._rows, self._complaint = column(None, gap=4), label(wraps=True)
        (content := QWidget()).setLayout(self._rows)
        self._area = QScrollArea(widgetResizable=True)
        self._area.setWidget(content)
        self._area.setMinimumSize(340, 170)
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._more = button(tr("Add a class"), tr("Up to 100."), self._add_class, "link")
        done = button(tr("Save") if own else tr("Create"), tr("Keep this set."), self._finish, "primary")
        done.setDefault(True)
        remove = button(
            tr("Delete the set"), tr("With its drawings. Undo brings it back."), self._remove_set, "quiet"
        )
        cancel = button(tr("Cancel"), tr("Leave things as they are."), self.reject)
        self.setLayout(
            column(
                captioned(self._name),
                label(tr("Classes, such as ○ and ✕"), "muted"),
                self._area,
                row(self._more, None),
                self._complaint,
                row(remove, None, cancel, done),
                stretch=self._area,
            )
        )
        self.setContentsMargins(18, 16, 18, 14)
        remove.setVisible(own is not None)
        classes: list[tuple[int | None, Name]] = [*own.classes.items()] if own else [(None, "")] * 2
        for key, name in classes:
            self._add_class(key, name)
        next(iter(self._fields), self._name).setFocus()

    def _add_class(self, key: int | None = None, name: Name = "") -> None:
        field = described(QLineEdit(str(name), maxLength=LONGEST_NAME), tr("Class"), tr("Any name or sign."))
        line = QWidget()
        remove = button(
            "×", tr("Delete this class, with its drawings."), partial(self._remove, field, line), "quiet"
        )
        remove.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # from the keyboard, empty its name
        line.setLayout(row(field, remove, gap=2))
        self._rows.insertWidget(len(self._fields), line)
        self.setTabOrder([self._name, *self._fields][-1], field)
        self._fields[field] = key
        self._more.setEnabled(len(self._fields) < MOST_CLASSES)
        field.setFocus()
        QTimer.singleShot(0, field, partial(self._area.ensureWidgetVisible, field))

    def _remove(self, field: QLineEdit, line: QWidget) -> None:
        del self._fields[field]
        self._more.setEnabled(True)
        line.hide()
        self._rows.removeWidget(line)

    def _remove_set(self) -> None:
        assert self._own
        self.accept()
        self._delete(self._own)

    def _finish(self) -> None:
        try:
            classes = [
                (key, name_of(field.text())) for field, key in self._fields.items() if field.text().strip()
            ]
            if len(classes) < 2 or not self._name.text().strip():
                raise DigitlabError("A set needs a name, and at least two classes.")
            self._save(self._own, self._name.text().strip(), classes)
        except DigitlabError as error:
            self._complaint.setText(said(error.message))
        else:
            self.accept()
