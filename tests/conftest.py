import os
import sys

import pytest

from gui.system_libraries import problem_with_system

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["LANGUAGE"] = "en"
if sys.platform == "win32":  # where the offscreen platform finds no fonts by itself
    os.environ["QT_QPA_FONTDIR"] = os.environ["WINDIR"] + "\\Fonts"


@pytest.hookimpl(tryfirst=True)
def pytest_configure():
    if problem := problem_with_system():
        raise pytest.UsageError(problem)
