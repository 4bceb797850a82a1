"""What was understood of a data file, for the user to accept or overrule."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from gui.data.mosaic import Mosaic
from gui.shared.language import said, tr
from gui.shared.widgets import button, check_box, column, described, label, row, yielding
from gui.shared.words import digits_text
from model.data.interpretation import Interpretation

Use = Callable[[Interpretation], None]


class Preview(QDialog):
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
        self._transpose.setChecked(found.transposed)
        self._invert.setChecked(found.inverted)

        uses = [(tr("Classify…"), tr("Answer for every image, and save the answers as a table."), classify)]
        if found.is_labelled:
            uses.append((tr("Add to My digits"), tr("Merge these images into your own set."), merge))
            uses.append((tr("Open"), tr("Train and test on these images."), train))
        buttons = [button(text, tip, partial(self._use, use)) for text, tip, use in uses]
        buttons[-1].setProperty("role", "primary")
        buttons[-1].setDefault(True)
        cancel = button(tr("Cancel"), tr("Keep the data that is open now."), self.reject)
        layout = column(
            yielding(label(found.name, "heading")),
            label(self._summary(), "muted"),
            self._mosaic,
            self._notes,
            row(self._transpose, self._invert, None, cancel, *buttons),
            stretch=self._mosaic,
        )
        layout.setContentsMargins(16, 14, 16, 14)
        self.setLayout(layout)
        buttons[-1].setFocus()
        self._overrule()

    def _summary(self) -> str:
        found = self._found
        if not found.is_labelled:
            return tr("{count:,} images without labels.", count=found.count)
        digits = digits_text(found.classes)
        if len(found.parts) == 2:
            train, test = (len(part.images) for part in found.parts)
            return tr(
                "{train:,} training and {test:,} test images: {digits}.",
                train=train,
                test=test,
                digits=digits,
            )
        return tr(
            "{count:,} images: {digits}. A fifth will be kept back for testing.",
            count=found.count,
            digits=digits,
        )

    def _overrule(self, _checked: bool = False) -> None:
        self._found = self._found.overruled(self._transpose.isChecked(), self._invert.isChecked())
        self._mosaic.display(*self._found.sample(30))
        self._notes.setText(" ".join(map(said, self._found.notes)))

    def _use(self, use: Use) -> None:
        self.accept()
        use(self._found)
