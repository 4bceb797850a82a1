"""Long work calls a `Report` between its blocks. The caller cancels the work by raising from it."""

from collections.abc import Callable

from model.base.errors import Message

Report = Callable[[Message, float], None]  # what is being done, and the fraction of it that is


def silent(stage: Message, fraction: float) -> None:
    """The report for callers who are not watching."""
