"""Estimates with 95% intervals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, stdev

Z = 1.959964
#: Four chances in five.
_Z_POWER = 0.841621
_FEWEST_TO_PLAN_FROM = 10
MOST_GAMES = 1_000_000
_SMALL_T = (12.706, 4.303, 3.182, 2.776, 2.571)
_FEWEST_TO_TRUST_NO_SPREAD = 10


@dataclass(frozen=True, slots=True)
class Estimate:
    """`low` and `high` are None where there are too few battles to tell."""

    value: float
    low: float | None
    high: float | None
    count: int

    @property
    def clear_of_zero(self) -> bool:
        return self.low is not None and self.high is not None and (self.low > 0 or self.high < 0)

    def within(self, least: float, most: float) -> "Estimate":
        """With the interval cut to the values that are possible."""
        if self.low is None or self.high is None:
            return self
        return Estimate(self.value, max(least, self.low), min(most, self.high), self.count)


def share(hits: float, count: int) -> Estimate:
    """A proportion, with Wilson's interval.

    >>> estimate = share(60, 100)
    >>> round(estimate.low, 3), round(estimate.high, 3)
    (0.502, 0.691)
    """
    p, pull = hits / count, Z * Z / count
    middle = (p + pull / 2) / (1 + pull)
    spread = Z * math.sqrt(p * (1 - p) / count + pull / (4 * count)) / (1 + pull)
    return Estimate(p, max(0.0, min(p, middle - spread)), min(1.0, max(p, middle + spread)), count)


def mean(values: Sequence[float]) -> Estimate:
    """A mean, with Student's interval."""
    count, middle = len(values), fmean(values)
    deviation = stdev(values) if count > 1 else 0.0
    if deviation == 0 and count < _FEWEST_TO_TRUST_NO_SPREAD:
        return Estimate(middle, None, None, count)
    spread = _student(count - 1) * deviation / math.sqrt(count)
    return Estimate(middle, middle - spread, middle + spread, count)


def paired_shares(differences: Sequence[float]) -> Estimate:
    """The difference between two proportions on the same seeds, with Agresti and Min's interval.

    Each difference is 1, 0 or -1.
    """
    count = len(differences) + 2
    more, fewer = differences.count(1) + 0.5, differences.count(-1) + 0.5
    middle = (more - fewer) / count
    spread = Z * math.sqrt(more + fewer - (more - fewer) ** 2 / count) / count
    return Estimate(fmean(differences), max(-1.0, middle - spread), min(1.0, middle + spread), count - 2)


def count_to_settle(difference: Estimate, played: int) -> int | None:
    """The size of a batch that would show a difference as large as this one looks, four times in five.

    `played` is the size of the batch that gave it. None if it is clear already, or there is too little to
    go on, or no batch could do it.

    >>> count_to_settle(Estimate(0.05, -0.05, 0.15, 100), 100)
    820
    """
    low, high = difference.low, difference.high
    if low is None or high is None or difference.clear_of_zero or difference.count < _FEWEST_TO_PLAN_FROM:
        return None
    reach = (high - low) / 2 * (Z + _Z_POWER) / Z * math.sqrt(played)
    if reach >= abs(difference.value) * math.sqrt(MOST_GAMES):
        return None
    count = math.ceil((reach / difference.value) ** 2)
    step = int(10 ** max(1, len(str(count)) - 2))
    return math.ceil(count / step) * step


def _student(freedom: int) -> float:
    if freedom <= len(_SMALL_T):
        return _SMALL_T[freedom - 1]
    # The Cornish-Fisher expansion is within 0.002 from six degrees of freedom on.
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
    )
    return Z + math.fsum(term / freedom**power for power, term in enumerate(terms, 1))
