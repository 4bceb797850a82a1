import gc

import pytest

from gui.shared.language import use_language
from tests.gui.user import User


@pytest.fixture
def launch(qtbot, tmp_path):
    """Opens windows that share one home folder."""
    users = []

    def open_one(target=None):
        users.append(User(tmp_path / "home", target))
        return users[-1]

    yield open_one
    for user in users:
        user.quit()
    gc.collect()  # here, and not later on some worker's thread
    use_language("en")


@pytest.fixture
def user(launch):
    """At a window whose first training has finished."""
    user = launch()
    user.hurry()
    return user
