"""The Compare menu: sweeps, a range of rates, and the true minimum."""

from functools import partial

from PySide6.QtWidgets import QMenu

from gui.shared.language import tr
from gui.state import State


def fill_comparisons(state: State, menu: QMenu) -> None:
    curves = state.curves
    sweeps = {
        "strength": tr("Sweep λ"),
        "rate": tr("Sweep the rate"),
        "limit": tr("Sweep the number of images"),
    }
    for over, text in sweeps.items():
        menu.addAction(text, partial(state.sweep, over))
    menu.addSeparator()
    menu.addAction(tr("Try a range of rates"), state.try_rates).setEnabled(state.training.settings.descends)
    for text, is_shown, show in (
        (tr("Show the true minimum"), curves.shows_minimum, curves.show_minimum),
        (tr("Seconds instead of steps"), curves.by_seconds, curves.show_seconds),
    ):
        action = menu.addAction(text, partial(show, not is_shown))
        action.setCheckable(True)
        action.setChecked(is_shown)
    menu.addSeparator()
    menu.addAction(tr("Remove all but the pinned"), curves.remove_unpinned).setEnabled(bool(curves.earlier))
