"""The Compare menu: earlier runs, a range of rates, and the true minimum."""

from functools import partial

from PySide6.QtWidgets import QMenu

from gui.shared.language import tr
from gui.shared.widgets import menu_text
from gui.state import State
from gui.train.cost_curve import curve_name


def fill_comparisons(state: State, menu: QMenu) -> None:
    curves = state.curves
    menu.addAction(tr("Try a range of rates"), state.try_rates).setEnabled(state.training.settings.descends)
    for text, is_shown, show in (
        (tr("Show the true minimum"), curves.shows_minimum, curves.show_minimum),
        (tr("Seconds instead of steps"), curves.by_seconds, curves.show_seconds),
    ):
        action = menu.addAction(text, partial(show, not is_shown))
        action.setCheckable(True)
        action.setChecked(is_shown)
    menu.addSeparator()
    for curve in reversed(curves.earlier):
        own = menu.addMenu(menu_text(curve_name(curves, curve)))
        pin = own.addAction(tr("Unpin") if curve.pinned else tr("Pin"), partial(curves.toggle_pin, curve))
        pin.setEnabled(curve.pinned or curves.can_pin)
        own.addAction(tr("Remove"), partial(curves.remove, curve))
    menu.addAction(tr("Remove all but the pinned"), curves.remove_unpinned).setEnabled(bool(curves.earlier))
