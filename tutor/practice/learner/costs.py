"""What each habit costs a learner across their games, and how that is changing."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from tutor.practice.learner.rows import Measured
from tutor.practice.learner.skill import FITS, GAMES, LEAST_STAKE, estimate, halves, shares, stake


class HabitCost(NamedTuple):
    """A habit's part of the gap between the learner's win rate and the tutor's."""

    #: Its key, or "" for the poor moves that no one habit explains.
    habit: str
    #: In the latest games: 0.07 is 7 games in 100.
    cost: float
    #: The same in as many of the first games. None until there are enough to compare.
    before: float | None
    #: Whether the two differ by more than chance would make them.
    changed: bool


def habit_costs(games: Sequence[Measured], draw: int) -> list[HabitCost]:
    """The costliest first. A habit that costs nothing, and cost nothing before, is left out."""
    first, latest = halves(games)
    if min(stake(first), stake(latest)) < LEAST_STAKE:
        first, latest = (), games[-GAMES:]
    now, before = _costs(latest, draw), _costs(first, draw)
    found = [
        HabitCost(
            habit,
            now.get(habit, 0.0),
            before.get(habit, 0.0) if first else None,
            bool(first) and _differ(habit, first, latest, draw),
        )
        for habit in {**now, **before}
    ]
    return sorted(found, key=lambda each: -each.cost)


def _costs(games: Sequence[Measured], draw: int) -> dict[str, float]:
    skill = estimate(games, FITS[draw])
    if skill is None:
        return {}
    return {
        habit: share * (FITS[draw].best - skill.value) for habit, share in shares(games).items()
    }


def _differ(habit: str, first: Sequence[Measured], latest: Sequence[Measured], draw: int) -> bool:
    one, other = (
        math.sqrt(sum(game.lost.get(habit, 0) for game in games) / stake(games))
        for games in (first, latest)
    )
    error = math.sqrt(FITS[draw].noise * (1 / stake(first) + 1 / stake(latest))) / 2
    return abs(one - other) > 1.96 * error
