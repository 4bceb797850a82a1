"""Which images and classes the views are about."""

from dataclasses import dataclass
from typing import TypedDict

from model.base.names import Name


@dataclass(frozen=True)
class Focus:
    view: str = "weights"
    train_view: str = "curve"
    data_view: str = "mosaic"
    area: str = "train_view"  # which of those three was last chosen
    is_enlarged: bool = False  # whether that area fills the window
    shows_code: bool = False
    tests: bool = False
    only_wrong: bool = False
    by_loss: bool = False
    cell: tuple[Name, Name] | None = None  # of the confusion matrix: label and answer
    rival: Name | None = None  # None is the runner-up


class FocusChanges(TypedDict, total=False):
    view: str
    train_view: str
    data_view: str
    area: str
    is_enlarged: bool
    shows_code: bool
    tests: bool
    only_wrong: bool
    by_loss: bool
    cell: tuple[Name, Name] | None
    rival: Name | None
