"""Whatever is opened, dropped or pasted: a picture, a data set, a model or a lesson."""

from collections.abc import Callable
from functools import partial, reduce
from pathlib import Path
from typing import TypeVar

from PIL import Image
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget
from shiboken6 import isValid

from gui.data.preview import Preview
from gui.shared.dialogs import ask_for_paths, ask_where_to_save
from gui.shared.language import tr
from gui.state import State
from gui.state.session import Session
from gui.state.subject import Photo
from model import lessons
from model.base.arrays import Pixels
from model.base.errors import DigitlabError, Message
from model.base.files import display_name
from model.base.progress import Report
from model.base.tables import write_answers
from model.data.bundled import CREDITS, DIGITS
from model.data.dataset import Dataset
from model.data.interpretation import Interpretation
from model.data.selection import Selection
from model.learning.classifier import Classifier
from model.learning.model_file import is_model, open_model
from model.reading.ready_made import ready_made_reader
from model.reading.sets import open_data
from model.vision import picture

Content = TypeVar("Content")


class Opening:
    def __init__(self, window: QWidget, state: State, session: Session) -> None:
        self._window, self._state, self._session = window, state, session
        self._unseen: list[tuple[Path, Interpretation]] = []  # the first is in the preview

    def ask_for_file(self) -> None:
        ask_for_paths(
            self._window,
            tr("Open a picture, data set, model or lesson"),
            "",
            self.open_all,
            QFileDialog.FileMode.ExistingFiles,
        )

    def ask_for_folder(self) -> None:
        ask_for_paths(
            self._window,
            tr("Open a folder with a folder for each class"),
            "",
            self.open_all,
            QFileDialog.FileMode.Directory,
        )

    def ask_for_sets(self) -> None:
        ask_for_paths(
            self._window, tr("Merge into my set"), "", self.merge_files, QFileDialog.FileMode.ExistingFiles
        )

    def open_argument(self, target: str) -> None:
        if target in (*CREDITS, "mine"):
            self._state.choose_data(Selection(target))
        else:
            self.open(Path(target), previews=False)

    def open_all(self, paths: list[Path]) -> None:
        for path in paths:
            self.open(path)
        if (count := sum(map(picture.is_picture, paths))) > 1:
            note = Message(
                "The canvas shows the last of {count:,} pictures. Undo goes back through them.", count=count
            )
            self._state.opener.queue(lambda _: note, self._state.notices.tell)

    def open(self, path: Path, previews: bool = True) -> None:
        path, state = path.absolute(), self._state
        if picture.is_picture(path):
            self._load(
                path,
                lambda report: Photo.of(picture.open_picture(path).grey, display_name(path), report),
                self._show_photo,
            )
        elif lessons.is_lesson(path):
            self._load(path, lambda _: lessons.open_lesson(path), state.tutor.start)
        elif is_model(path):
            self._load(path, lambda _: open_model(path), state.use_model)
        else:
            self._load(path, partial(open_data, path), partial(self._arrive, path, previews))

    def paste(self) -> None:
        self.take(QApplication.clipboard().mimeData())

    def take(self, content: QMimeData | None) -> None:
        if (
            paths := [Path(url.toLocalFile()) for url in content.urls() if url.isLocalFile()]
            if content
            else []
        ):
            self.open_all(paths)
        elif content and content.hasImage():
            image = QImage(content.imageData())
            self._state.opener.queue(
                lambda report: Photo.of(_grey(image), tr("Pasted page"), report), self._show_photo
            )
        else:
            self._state.notices.tell(Message("There is no picture or file to paste."))

    def merge_files(self, paths: list[Path]) -> None:
        self._merge(lambda report: [open_data(path, report).dataset() for path in paths])

    def _load(self, path: Path, read: Callable[[Report], Content], use: Callable[[Content], None]) -> None:
        def done(content: Content) -> None:
            self._session.remember(path)
            self._state.notices.tell(Message("Opened {file}.", file=display_name(path)))
            use(content)

        self._state.opener.queue(read, done)

    def _show_photo(self, photo: Photo) -> None:
        self._state.subject.put(photo)
        if not self._state.subject.writing.digits:
            self._state.notices.tell(Message("No digits were found in the picture."))

    def _arrive(self, path: Path, previews: bool, found: Interpretation) -> None:
        if previews or not found.is_labelled or found.labelling.is_open:
            self._unseen.append((path, found))
            if len(self._unseen) == 1:
                self._preview()
        else:
            self._use(path, found)

    def _preview(self) -> None:
        """Several data files are shown one after another."""

        def go_on() -> None:
            del self._unseen[0]
            if self._unseen:
                self._preview()

        path, found = self._unseen[0]
        preview = Preview(
            self._window, found, partial(self._use, path), self._merge_found, self._ask_for_answers
        )
        preview.finished.connect(go_on)
        preview.labels_chosen.connect(partial(self._read_again, path, preview))
        preview.open()

    def _read_again(self, path: Path, preview: Preview, labels: str) -> None:
        def read(report: Report) -> Interpretation | Message:
            try:
                return open_data(path, report, labels)
            except DigitlabError as error:
                return error.message

        def show(found: Interpretation | Message) -> None:
            if isValid(preview):
                preview.show_failure(found) if isinstance(found, Message) else preview.show_found(found)

        self._state.opener.queue(read, show)

    def _use(self, path: Path, found: Interpretation) -> None:
        selection = Selection(
            str(path), transposed=found.transposed, inverted=found.inverted, labels=found.labelling.chosen
        )
        self._state.opener.queue(
            lambda _: found.dataset(), lambda whole: self._state.choose_data(selection, whole=whole)
        )
        if told := found.notes_for_training:
            notes = reduce(
                lambda first, second: Message("{first} {second}", first=first, second=second), told
            )
            self._state.notices.tell(notes, Message("Review"), partial(self.open, path))

    def _merge_found(self, found: Interpretation) -> None:
        self._merge(lambda _: [found.dataset()])

    def _merge(self, read: Callable[[Report], list[Dataset]]) -> None:
        """All are read before any is stored, so that one bad file changes nothing."""
        self._state.converter.queue(read, self._state.teaching.merge)

    def _ask_for_answers(self, found: Interpretation) -> None:
        ask_where_to_save(
            self._window, tr("Save the answers"), "answers", ("csv",), partial(self.classify, found)
        )

    def classify(self, found: Interpretation, path: Path) -> None:
        own = self._state.model.classifier
        classifier = own if own and _suits(own) else ready_made_reader()
        if classifier is own:
            message = Message("Saved your model's answers in {file}.", file=display_name(path))
        else:
            message = Message("Saved the ten-digit reader's answers in {file}.", file=display_name(path))
        self._state.converter.queue(
            lambda report: write_answers(
                path, classifier.labels(classifier.scores(found.images(), report)), found.files()
            ),
            lambda _: self._state.notices.tell(message),
        )


def _suits(classifier: Classifier) -> bool:
    """One that knows only some of the digits gives way to the reader."""
    return not set(classifier.classes) < set(DIGITS)


def _grey(image: QImage) -> Pixels:
    picture.check_size(image.width(), image.height())
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return picture.grey(Image.frombytes("RGBA", (image.width(), image.height()), bytes(image.constBits())))
