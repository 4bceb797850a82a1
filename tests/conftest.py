import os

import pytest

from gui.system_libraries import problem_with_system

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["LANGUAGE"] = "en"


@pytest.hookimpl(tryfirst=True)
def pytest_configure():
    if problem := problem_with_system():
        raise pytest.UsageError(problem)
