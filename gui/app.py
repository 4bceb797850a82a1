"""Starting the application."""

import ctypes
import gc
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import cv2
from PySide6.QtCore import QStandardPaths, Qt, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from gui.shared.theme import ICONS
from gui.shell.window import Window
from gui.state import State
from gui.state.session import Session
from gui.system_libraries import NO_DISPLAY
from model.base.threads import one_blas_thread

M_ARENA_MAX = -8


def run(target: str | None) -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    app = application()
    places = QStandardPaths.StandardLocation
    data, settings = (
        Path(QStandardPaths.writableLocation(place))
        for place in (places.AppDataLocation, places.AppConfigLocation)
    )
    window = open_window(data, settings, target)
    sys.excepthook = lambda _kind, error, _trace: window.state.notices.fail(error)
    return app.exec()


@cache
def application() -> QApplication:
    """With the process set up for a window that shares two cores with training."""
    # While a solver runs Python code, the window waits this long for each of its turns.
    # Windows counts whole milliseconds, and spins on less.
    sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0005)
    one_blas_thread()
    cv2.setNumThreads(1)
    if sys.platform == "linux":
        # With a heap for each thread, glibc would sit on hundreds of megabytes that were freed.
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
    gc.freeze()  # so that no collection has to walk through the libraries' objects in mid-stroke
    gc.enable()
    with _instead_of_aborting():
        app = QApplication(sys.argv[:1])
    # Qt would drop the points of a quick stroke, and cut its corners.
    app.setAttribute(Qt.ApplicationAttribute.AA_CompressHighFrequencyEvents, False)
    app.setApplicationName("Digitlab")
    app.setWindowIcon(QIcon(str(ICONS / "digitlab.svg")))
    return app


@contextmanager
def _instead_of_aborting() -> Iterator[None]:
    """Qt dumps core when it cannot reach the display, and blames a library."""
    warnings = []

    def hear(kind: QtMsgType, _context: object, text: str) -> None:
        warnings.append(text)
        if kind == QtMsgType.QtFatalMsg:
            print(f"{NO_DISPLAY}\nQt says: {warnings[0]}", file=sys.stderr, flush=True)
            os._exit(1)

    qInstallMessageHandler(hear)
    yield
    qInstallMessageHandler(None)
    for text in warnings:
        print(text, file=sys.stderr)


def open_window(data_folder: Path, settings_folder: Path, target: str | None = None) -> Window:
    state = State(data_folder)
    session = Session(state, data_folder, settings_folder)
    window = Window(state, session)
    window.show()
    session.resume(opens_something_else=target is not None)
    if target is not None:
        window.files.open_argument(target)
    return window
