"""What every possible threshold would give: the ROC curve and the precision–recall curve."""

from typing import NamedTuple, Self

import numpy as np

from model.base.arrays import Flags, Floats


class Thresholds(NamedTuple):
    """From one above every score, down through each of them."""

    scores: Floats  # the lowest that is answered as positive
    false_positive_rates: Floats
    recalls: Floats  # also called the true positive rate
    precisions: Floats

    @classmethod
    def of(cls, scores: Floats, is_positive: Flags) -> Self | None:
        """None unless there are images of both kinds."""
        if is_positive.all() or not is_positive.any():
            return None
        order = np.argsort(-scores)
        scores, found = scores[order], np.cumsum(is_positive[order])
        last = np.flatnonzero(np.append(scores[1:] != scores[:-1], True))  # equal scores pass together
        true, false = found[last], last + 1 - found[last]
        return cls(
            np.append(np.inf, scores[last]),
            np.append(0, false / false[-1]),
            np.append(0, true / true[-1]),
            np.append(1, true / (true + false)),
        )

    @property
    def roc_area(self) -> float:
        """The chance that a positive image scores above a negative one."""
        return float(np.trapezoid(self.recalls, self.false_positive_rates))

    @property
    def average_precision(self) -> float:
        """The area under the precision–recall curve, taken in steps."""
        return float(np.diff(self.recalls) @ self.precisions[1:])

    def place_of(self, score: float) -> int:
        """For the threshold that answers positive above this score."""
        return int(np.count_nonzero(self.scores > score)) - 1
