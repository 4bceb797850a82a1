"""The cost curves on show: the present run's, and earlier ones to compare it with."""

from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from PySide6.QtCore import QObject, Signal

MOST_UNPINNED, MOST_PINNED = 5, 5

Points = tuple[tuple[int, float, float], ...]  # step, seconds, cost


@dataclass(frozen=True, eq=False)
class Curve:
    facts: dict[str, Any]  # the data and the settings that made it
    train: Points = ()
    test: tuple[float | None, ...] = ()  # for each of those points; None until it has been measured
    pinned: bool = False
    colour: int = 0


class Curves(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.current: Curve | None = None
        self.earlier: list[Curve] = []
        self.minimum: float | None = None
        self.by_seconds = self.log_scale = self.shows_minimum = False

    def show(self, curve: Curve) -> None:
        self.current = curve
        self.changed.emit()

    def retire(self, successor: dict[str, Any] | None = None) -> None:
        """The present curve becomes an earlier one. Those that `successor` only repeats are dropped."""
        if self.current and len(self.current.train) > 1:
            colour = next(number for number in count() if all(old.colour != number for old in self.earlier))
            self.earlier.append(replace(self.current, colour=colour))
        loose = [curve for curve in self.earlier if not curve.pinned and curve.facts != successor]
        self.earlier = [curve for curve in self.earlier if curve.pinned or curve in loose[-MOST_UNPINNED:]]
        self.current = self.minimum = None
        self.changed.emit()

    @property
    def can_pin(self) -> bool:
        return sum(curve.pinned for curve in self.earlier) < MOST_PINNED

    def toggle_pin(self, curve: Curve) -> None:
        self._keep([replace(old, pinned=not old.pinned) if old is curve else old for old in self.earlier])

    def remove(self, curve: Curve) -> None:
        self._keep([old for old in self.earlier if old is not curve])

    def remove_unpinned(self) -> None:
        self._keep([old for old in self.earlier if old.pinned])

    def show_log_scale(self, shown: bool) -> None:
        self.log_scale = shown
        self.changed.emit()

    def show_seconds(self, shown: bool) -> None:
        self.by_seconds = shown
        self.changed.emit()

    def show_minimum(self, shown: bool) -> None:
        self.shows_minimum = shown
        self.changed.emit()

    def set_minimum(self, cost: float) -> None:
        self.minimum = cost
        self.changed.emit()

    def differences(self, curve: Curve) -> dict[str, Any]:
        """The facts of `curve` that not all of the curves on show share."""
        others = [other.facts for other in (self.current, *self.earlier) if other]
        return {
            name: value
            for name, value in curve.facts.items()
            if any(facts.get(name, value) != value for facts in others)
        }

    def _keep(self, earlier: list[Curve]) -> None:
        self.earlier = earlier
        self.changed.emit()
