"""Using the real window through mouse and key events."""

import time

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QAction, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox, QWidget

from gui.app import open_window
from model.vision.sketch import EXTENT
from tests.handwriting import placed

LEFT = Qt.MouseButton.LeftButton


def turn():
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def control(parent, kind, text):
    return next(widget for widget in parent.findChildren(kind) if widget.text() == text)


class User:
    def __init__(self, home, target=None):
        self.home = home
        self.window = open_window(home, home, target)
        self.state = self.window.state
        self.window.resize(1280, 720)
        self.window.activateWindow()
        self.until(lambda: not self.state.data.loader.busy)

    def __getitem__(self, name):
        return self.window.findChild(QWidget, name)

    def until(self, condition, seconds=60):
        deadline = time.monotonic() + seconds
        turn()
        while not condition():
            assert time.monotonic() < deadline, "the window did not get there"
            time.sleep(0.002)
            turn()

    def wait(self, seconds):
        deadline = time.monotonic() + seconds
        self.until(lambda: time.monotonic() > deadline, seconds + 60)

    def settle(self):
        self.until(lambda: not any(worker.busy for worker in self.state.workers))

    def rest(self):
        """Until the views, which follow on timers and from workers, have caught up."""
        for _ in range(3):
            self.wait(0.025)
            self.settle()

    def hurry(self):
        self.state.training.set_pace(0)
        self.settle()

    def click(self, name, at=None):
        widget = self[name] if isinstance(name, str) else name
        QTest.mouseClick(widget, LEFT, pos=widget.rect().center() if at is None else QPointF(at).toPoint())
        turn()

    def click_image(self, place):
        self.click(self["mosaic"].viewport(), self["mosaic"].tile(place).center())

    def press(self, key, modifiers=Qt.KeyboardModifier.NoModifier):
        self.window.activateWindow()
        turn()
        QTest.keyClick(QApplication.focusWidget() or self.window, key, modifiers)
        turn()

    def pick(self, name, text):
        box = self[name]
        index = box.findText(text)
        assert index >= 0
        box.setCurrentIndex(index)
        box.activated.emit(index)

    def type(self, name, text):
        self[name].selectAll()
        QTest.keyClicks(self[name], text + "\r")

    def command(self, text):
        next(
            action for action in self.window.menuBar().findChildren(QAction) if action.text() == text
        ).trigger()
        turn()

    def choose_file(self, path, kind=None):
        dialog = self.window.findChild(QFileDialog)
        if kind:
            dialog.selectNameFilter(next(name for name in dialog.nameFilters() if kind in name))
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        turn()

    def drop(self, *paths):
        content = QMimeData()
        content.setUrls([QUrl.fromLocalFile(path) for path in paths])
        modifiers = Qt.KeyboardModifier.NoModifier
        self.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, content, LEFT, modifiers))
        self.settle()

    def open(self, path):
        self.window.files.open_argument(str(path))
        self.settle()

    def train(self):
        self.click("trainButton")
        self.settle()

    def load(self, name, size=None):
        self.pick("dataPicker", name)
        if size:
            self.type("size", str(size))
        self.settle()

    def draw(self, strokes, size=330, centre=(EXTENT / 2, EXTENT / 2), button=LEFT, on_move=turn):
        canvas = self["canvas"]
        for stroke in placed(strokes, size, centre):
            points = [
                QPoint(*(round(value * canvas.width() / EXTENT) for value in point)) for point in stroke
            ]
            QTest.mousePress(canvas, button, pos=points[0])
            for point in points[1:]:
                QTest.mouseMove(canvas, point)
                on_move()
            QTest.mouseRelease(canvas, button, pos=points[-1])
        self.until(lambda: self.state.subject.writing.is_settled)

    def errors(self):
        """The texts of the error boxes, which are then closed."""
        turn()
        boxes = [box for box in self.window.findChildren(QMessageBox) if box.isVisible()]
        texts = [box.text() + box.detailedText() for box in boxes]
        for box in boxes:
            box.accept()
        return texts

    def quit(self):
        if self.window:
            while not self.window.close():
                self.errors()
            self.window.deleteLater()
            turn()
            self.window = None
