"""Win rates and paired differences, each with a 95% interval."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

_Z = 1.96


class Rate(NamedTuple):
    """A share of deals won, from 0 to 1."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.1%} ({100 * self.low:.1f} to {100 * self.high:.1f})"


class Difference(NamedTuple):
    """One win rate less another, and how many deals only the first or only the second won."""

    value: float
    low: float
    high: float
    gained: int
    lost: int

    @property
    def clear(self) -> bool:
        """Whether the whole interval lies on one side of zero."""
        return self.low > 0 or self.high < 0

    def __str__(self) -> str:
        value, low, high = (signed(share) for share in self[:3])
        return f"{value} points ({low} to {high})"


def signed(share: float) -> str:
    points = round(100 * share, 1)
    return f"{points:+.1f}".replace("-", "−") if points else "0.0"


def rate(results: Sequence[int]) -> Rate:
    """Wilson's interval, which stays honest with few deals and near 0 or 1."""
    deals = len(results)
    if not deals:
        return Rate(0.0, 0.0, 1.0)
    share, pull = sum(results) / deals, _Z**2 / deals
    middle = (share + pull / 2) / (1 + pull)
    spread = _Z * math.sqrt((share * (1 - share) + pull / 4) / deals) / (1 + pull)
    return Rate(share, max(0.0, min(share, middle - spread)), min(1.0, max(share, middle + spread)))


def difference(first: Sequence[int], second: Sequence[int]) -> Difference:
    """Bonett and Price's interval for paired shares: Wald's, with a win added to each side."""
    gained = sum(a > b for a, b in zip(first, second, strict=True))
    lost = sum(a < b for a, b in zip(first, second, strict=True))
    deals = len(first) + 2
    up, down = (gained + 1) / deals, (lost + 1) / deals
    spread = _Z * math.sqrt((up + down - (up - down) ** 2) / deals)
    value = (gained - lost) / max(1, len(first))
    low, high = min(value, up - down - spread), max(value, up - down + spread)
    return Difference(value, max(-1.0, low), min(1.0, high), gained, lost)
