"""Deals that are proved winnable, and rated by how often a careless habit player wins them.

``tools/rate_deals.py`` makes ``deals.csv``. Picking a deal only reads it.
"""

from __future__ import annotations

import csv
import functools
import random
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from tutor.rules import PRACTICE, Rules, TutorError
from tutor.rules.options import checked_rules

LEVELS = ("easy", "medium", "hard")
FILE = Path(__file__).parent / "deals.csv"

#: How often each deal was played, and the wins that give each level.
PLAYS = 10
_WINS = {"easy": range(8, PLAYS + 1), "medium": range(3, 8), "hard": range(3)}
_FEWEST_DEALS = 10


class Rated(NamedTuple):
    """A deal that is winnable with this draw and these trips, with no take-back."""

    draw: int
    trips: int | None
    deal: int
    wins: int
    #: Whether it is also proved winnable when runs cannot be split.
    whole_runs: bool


def winnable_deal(
    rules: Rules = PRACTICE,
    level: str = "easy",
    *,
    avoid: Collection[int | None] = (),
    rng: random.Random | None = None,
) -> int:
    """The number of a deal that can be won under ``rules``. It is in ``avoid`` only if all are."""
    if level not in LEVELS:
        raise TutorError(f'The level is "easy", "medium" or "hard", not {level!r:.40}.')
    deals = levels(rules)[level]
    return (rng or random.Random()).choice([n for n in deals if n not in avoid] or deals)


def level_of(number: int | None, rules: Rules = PRACTICE) -> str | None:
    """The level of a deal under ``rules``, or None if it has not been rated."""
    return next((level for level, deals in levels(rules).items() if number in deals), None)


def levels(rules: Rules) -> dict[str, list[int]]:
    """The deals of each level. Where hardly any deal is easy, the levels are thirds by wins."""
    checked_rules(rules)
    # A winning line stays legal with more trips, with take-back and with split runs.
    trips = rules.trips and (3 if rules.trips >= 3 else 1)
    deals = [
        rated
        for rated in all_rated()
        if (rated.draw, rated.trips) == (rules.draw, trips)
        if rules.split_runs or rated.whole_runs
    ]
    by_wins = {level: [d.deal for d in deals if d.wins in wins] for level, wins in _WINS.items()}
    if min(map(len, by_wins.values())) >= _FEWEST_DEALS:
        return by_wins
    ranked = [rated.deal for rated in sorted(deals, key=lambda rated: -rated.wins)]
    third = len(ranked) // 3
    return dict(zip(LEVELS, (ranked[:third], ranked[third:-third], ranked[-third:]), strict=True))


@functools.cache
def all_rated() -> tuple[Rated, ...]:
    with FILE.open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file)
    return tuple(
        Rated(int(draw), int(trips) if trips else None, int(deal), int(wins), whole_runs == "1")
        for draw, trips, deal, wins, whole_runs in rows
    )
