"""The record of a run, in a fixed amount of memory however long the run is."""

from typing import Generic, TypeVar

Entry = TypeVar("Entry")


class History(Generic[Entry]):
    """Keeps the first entries, where most happens, the latest, and evenly spaced ones between."""

    def __init__(self, capacity: int) -> None:
        self.entries: list[Entry] = []
        self._capacity, self._opening = capacity, capacity // 8
        self._count, self._stride = 0, 1
        self._keeps_last = True

    def add(self, entry: Entry) -> None:
        if not self._keeps_last:
            self.entries.pop()
        if len(self.entries) >= self._capacity:
            del self.entries[self._opening + 1 :: 2]
            self._stride *= 2
        self._keeps_last = (self._count - self._opening) % self._stride == 0
        self._count += 1
        self.entries.append(entry)
