"""The runs on show: the present one, and earlier ones to compare it with."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from PySide6.QtCore import QObject, Signal

from model.learning.record import BY_HAND, Record

MOST_UNPINNED, MOST_PINNED = 7, 5


@dataclass(frozen=True, eq=False)
class Curve(Record):
    number: int = 0  # in the order of making
    pinned: bool = False
    colour: int = 0


class Curves(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.current: Curve | None = None
        self.earlier: list[Curve] = []
        self.minimum: float | None = None
        self._numbers = count(1)
        self.by_seconds = self.log_scale = self.shows_minimum = False

    @property
    def all(self) -> list[Curve]:
        return sorted(filter(None, (*self.earlier, self.current)), key=lambda curve: curve.number)

    @property
    def pinned(self) -> list[Curve]:
        return [curve for curve in self.all if curve.pinned and curve.classifier]

    def next_number(self) -> int:
        return next(self._numbers)

    def add_pinned(self, records: Sequence[Record]) -> None:
        self._keep(
            [
                Curve(**vars(each), number=self.next_number(), pinned=True, colour=place)
                for place, each in enumerate(records)
            ]
        )

    def numbered(self, number: int) -> Curve | None:
        return next((curve for curve in self.all if curve.number == number), None)

    def show(self, curve: Curve) -> None:
        self.current = curve
        self._keep([old for old in self.earlier if old.number != curve.number])

    def amend(self, number: int, **changes: Any) -> None:
        """If that run is still here."""
        if self.current and self.current.number == number:
            self.current = replace(self.current, **changes)
        self._keep([replace(old, **changes) if old.number == number else old for old in self.earlier])

    def retire(self, successor: dict[str, Any] | None = None) -> None:
        """The present curve becomes an earlier one. Those that `successor` only repeats are dropped."""
        if self.current and len(self.current.train) > 1:
            taken = [old.colour for old in self.earlier]
            colour = next(
                number for number in (self.current.colour, *range(len(taken) + 1)) if number not in taken
            )
            self.earlier.append(replace(self.current, colour=colour))
        self.earlier.sort(key=lambda curve: curve.number)
        loose = [curve for curve in self.earlier if not curve.pinned and curve.facts != successor]
        self.current = self.minimum = None
        self._keep([curve for curve in self.earlier if curve.pinned or curve in loose[-MOST_UNPINNED:]])

    @property
    def can_pin(self) -> bool:
        return sum(curve.pinned for curve in self.all) < MOST_PINNED

    def toggle_pin(self, curve: Curve) -> None:
        self.amend(curve.number, pinned=not curve.pinned)

    def remove(self, curve: Curve) -> None:
        self._keep([old for old in self.earlier if old.number != curve.number])

    def restore(self, curve: Curve) -> None:
        if not self.numbered(curve.number):
            self._keep([*self.earlier, replace(curve, pinned=curve.pinned and self.can_pin)])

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

    def differences(self, curve: Curve, among: Sequence[Curve] = ()) -> dict[str, Any]:
        """The facts of `curve` that not all of the curves share. The limit on steps counts only by itself."""
        others = [other.facts for other in among or self.all]
        found = {
            name: value
            for name, value in curve.facts.items()
            if any(facts.get(name, value) != value for facts in others) or name == BY_HAND
        }
        return {name: value for name, value in found.items() if name != "steps" or len(found) == 1}

    def _keep(self, earlier: list[Curve]) -> None:
        self.earlier = earlier
        self.changed.emit()
