import os
import subprocess
import sys
import threading
from string import Formatter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QSlider

from gui import system_libraries
from gui.shared.language import translated, use_language
from tests.benchmarks.measuring import ROOT
from tests.handwriting import SEVEN
from tests.tools.random_walk import walk
from tests.tools.translations import stored_translations, texts_in_use


def test_every_text_is_translated_with_its_placeholders_and_compiled(qapp):
    def placeholders(text):
        return {(name, layout) for _, name, layout, _ in Formatter().parse(text) if name}

    stored = stored_translations()
    assert set(stored) == set(texts_in_use()), "run python -m tests.tools.translations"
    use_language("zh_CN")
    compiled = {text: translated(text) for text in stored}
    use_language("en")
    assert compiled == stored
    assert all(placeholders(text) == placeholders(translation) for text, translation in stored.items())


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_switching_language_keeps_the_work_and_fits_a_projector(user, language):
    user.draw(SEVEN)
    user.window.session.prefer(language=language, text_size=16, theme="dark")
    user.wait(0.05)
    assert (user["trainButton"].text(), user["readerAnswer"].text()) == (
        {"en": "Train", "zh_CN": "训练"}[language],
        "7",
    )
    assert user.window.minimumSizeHint().width() <= 1280 and user.window.minimumSizeHint().height() <= 690


def test_every_control_has_a_name_a_tooltip_and_a_keyboard_route(user):
    kinds = (QAbstractButton, QComboBox, QLineEdit, QSlider)
    controls = [
        widget for kind in kinds for widget in user.window.workspace.findChildren(kind) if widget.isVisible()
    ]
    reached = []
    for _ in range(60):
        user.press(Qt.Key.Key_Tab)
        reached.append(user.window.focusWidget())
    assert len(controls) > 20
    for control in controls:
        assert (
            control.accessibleName() and control.toolTip() and (control in reached or not control.isEnabled())
        )
    order = [
        reached.index(user[name])
        for name in ("clearButton", "lessonPicker", "dataPicker", "rate", "trainButton", "timeline", "mosaic")
    ]
    assert order == sorted(order)


def test_a_missing_system_library_is_named_with_its_package(monkeypatch):
    monkeypatch.setattr(system_libraries.sys, "platform", "linux")
    monkeypatch.setattr(system_libraries, "ALWAYS", {"libnot-there.so.9": "libnot-there9"})
    assert (
        "libnot-there.so.9\nOn Debian or Ubuntu: sudo apt install libnot-there9"
        in system_libraries.problem_with_system()
    )


def test_a_short_random_walk_raises_nothing_and_leaks_no_thread(tmp_path, qapp):
    walk(tmp_path, 400, seed=1)
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("worker")]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a DISPLAY")
def test_a_display_that_is_not_there_is_one_message(tmp_path):
    # A path names a local socket only, where a number would be tried over TCP as well.
    environment = os.environ | {"QT_QPA_PLATFORM": "xcb", "DISPLAY": f"unix:{tmp_path}/none"}
    result = subprocess.run(
        [sys.executable, "main.py"], env=environment, cwd=ROOT, capture_output=True, timeout=60
    )
    assert result.returncode == 1 and result.stderr.startswith(b"Digitlab ")


def test_the_process_is_set_up_for_windows_and_macos():
    probe = """
import os, sys, model
limit = os.environ["VECLIB_MAXIMUM_THREADS"], "numpy" in sys.modules
import gui.app, types
gui.app.sys = types.SimpleNamespace(**vars(sys) | {"platform": "win32"})
gui.app.application()
print(*limit, sys.getswitchinterval())
"""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("VECLIB")}
    assert subprocess.check_output([sys.executable, "-c", probe], cwd=ROOT, env=environment).split() == [
        b"1",
        b"False",
        b"0.001",
    ]
