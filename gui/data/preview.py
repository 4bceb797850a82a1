"""What was understood of a data file, for the user to accept or overrule."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QWidget

from gui.data.mosaic import Mosaic
from gui.shared.language import said, tr
from gui.shared.widgets import Choice, button, check_box, column, described, label, row, set_role, yielding
from gui.shared.words import digits_text
from model.base.errors import Message
from model.data.interpretation import Interpretation

Use = Callable[[Interpretation], None]


class Preview(QDialog):
    labels_chosen = Signal(str)  # the file is then read again, and `show_found` follows

    def __init__(self, parent: QWidget, found: Interpretation, train: Use, merge: Use, classify: Use) -> None:
        super().__init__(parent)
        self.setObjectName("dataPreview")
        self.setWindowTitle(tr("Open data"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._found = found
        self._mosaic = described(
            Mosaic(),
            tr("Images"),
            tr("They should be upright, and coloured like the canvas."),
            "previewMosaic",
        )
        self._mosaic.setMinimumSize(640, 250)
        self._notes = label(wraps=True)
        self._transpose = check_box(tr("Transpose"), tr("Swap the rows and the columns."), self._overrule)
        self._invert = check_box(tr("Invert"), tr("Swap the ink and the paper."), self._overrule)
        self._summary, self._labels_caption = label("", "muted"), label(tr("Labels"))
        self._labels = described(
            Choice({}, self._choose_labels),
            tr("Labels"),
            tr("The column, array or part of the files' names that says what each image is."),
            "labelsPicker",
        )
        uses = [
            (tr("Classify…"), tr("Answer for every image, and save the answers as a table."), classify),
            (tr("Add to my set"), tr("Merge them into My digits, or into a set of your own."), merge),
            (tr("Open"), tr("Train and test on these images."), train),
        ]
        self._buttons = [button(text, tip, partial(self._use, use)) for text, tip, use in uses]
        cancel = button(tr("Cancel"), tr("Keep the data that is open now."), self.reject)
        layout = column(
            yielding(label(found.name, "heading")),
            row(self._summary, None, self._labels_caption, self._labels),
            self._mosaic,
            self._notes,
            row(self._transpose, self._invert, None, cancel, *self._buttons),
            stretch=self._mosaic,
        )
        layout.setContentsMargins(16, 14, 16, 14)
        self.setLayout(layout)
        self.show_found(found)

    def show_found(self, found: Interpretation) -> None:
        self._found, labelling = found, found.labelling
        self._summary.setText(_summary(found))
        self._labels.offer({name: name for name in labelling.choices})
        self._labels.show_value(labelling.chosen)
        for part in (self._labels, self._labels_caption):
            part.setVisible(len(labelling.choices) > found.is_labelled)
        primary = self._buttons[-1 if found.is_labelled else 0]
        for each in self._buttons:
            each.setEnabled(True)
            each.setVisible(found.is_labelled or each is primary)
            each.setDefault(each is primary)
            set_role(each, "primary" if each is primary else "")
        (self._labels if labelling.is_open else primary).setFocus()
        self._transpose.setChecked(found.transposed)
        self._invert.setChecked(found.inverted)
        self._overrule()

    def show_failure(self, cause: Message) -> None:
        self.show_found(self._found)
        self._notes.setText(said(cause))

    def _choose_labels(self, name: str) -> None:
        for each in self._buttons:
            each.setEnabled(False)
        self.labels_chosen.emit(name)

    def _overrule(self, _checked: bool = False) -> None:
        self._found = self._found.overruled(self._transpose.isChecked(), self._invert.isChecked())
        self._mosaic.display(*self._found.sample(30))
        asks = [tr("The labels could be in more than one place. Check them, and choose above.")]
        self._notes.setText(
            " ".join([*asks * self._found.labelling.is_open, *map(said, self._found.notes_for_training)])
        )

    def _use(self, use: Use) -> None:
        self.accept()
        use(self._found.confirmed())


def _summary(found: Interpretation) -> str:
    train, test, digits = found.count("train"), found.count("test"), digits_text(found.classes)
    if not found.is_labelled:
        return tr("{count:,} images without labels.", count=found.count())
    if test:
        return tr(
            "{train:,} training and {test:,} test images: {digits}.", train=train, test=test, digits=digits
        )
    return tr(
        "{count:,} images: {digits}. A fifth will be kept back for testing.", count=train, digits=digits
    )
