"""A learner's win rate, estimated from what their decisions gave up and not from who won.

The plain sum of costs is ruled by a few large ones. So each cost counts by its square root, per
hidden card turned while the game was in the balance. A curve fitted to simulated players turns that
rate into a win rate.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tutor.coach.analysis import analyse
from tutor.coach.habits.players import habit_line
from tutor.coach.review.decisions import broken_habit
from tutor.engine.odds.results import Chance, Cost
from tutor.practice.learner.rows import Measured
from tutor.rules import Move, View

#: Skill is judged by this many of the latest games, so that getting better shows.
GAMES = 20
#: There is no estimate until the hidden cards turned unaided add up to this stake.
LEAST_STAKE = 4
#: The weight of a move that the habits would make too. The tutor picks its exceptions from many
#: plans on the very samples that then price them, so such a move seems dearer than it is.
_BY_HABIT = 0.25


class Fit(NamedTuple):
    """The constants that ``python -m benchmarks.skill --fit`` prints."""

    #: The tutor's own win rate, which is the most that this measure can show.
    best: float
    #: The win rate is ``top * exp(-slope * loss)``.
    top: float
    slope: float
    #: The variance of the loss in a stretch of play, for each unit of loss expected.
    noise: float
    #: How far from the curve a player's true win rate tends to lie.
    misfit: float


#: For each draw.
FITS = {
    1: Fit(best=0.744, top=0.744, slope=4.968, noise=0.301, misfit=0.038),
    3: Fit(best=0.554, top=0.571, slope=12.135, noise=0.285, misfit=0.024),
}


class Step(NamedTuple):
    """One of the learner's own moves, with what it cost and the habit to blame."""

    view: View
    move: Move
    #: The tutor's chance of winning before the move.
    chance: float
    cost: Cost
    habit: str = ""
    weight: float = 1.0


def step_of(view: View, move: Move) -> Step:
    """The tutor's view of ``move``. This waits for the fair odds."""
    found = analyse(view).as_played(move)
    weight = _BY_HABIT if found.cost.low > 0 and move in habit_line(view)[:1] else 1.0
    habit = broken_habit(found) or ""
    return Step(view, move, found.analysis.chance.value, found.cost, habit, weight)


def measure(steps: Iterable[Step], began: int) -> Measured:
    """The row for one deal."""
    lost: dict[str, float] = {}
    moves, at_stake = 0, 0.0
    for view, move, chance, cost, habit, weight in steps:
        moves += 1
        if (column := view.column_uncovered_by(move)) and column.hidden:
            # A game all but decided leaves little to get wrong, which would flatter the player.
            at_stake += 4 * chance * (1 - chance)
        if cost.low > 0:
            lost[habit] = round(lost.get(habit, 0) + weight * math.sqrt(cost.value), 3)
    return Measured(-began, moves, round(at_stake, 3), lost)


def estimate(games: Sequence[Measured], fit: Fit) -> Chance | None:
    """The win rate that the latest of ``games`` point to, with a 95% interval."""
    games = games[-GAMES:]
    if (at_stake := stake(games)) < LEAST_STAKE:
        return None
    # The square root of a rate has much the same error whatever the rate.
    root = math.sqrt(sum(sum(game.lost.values()) for game in games) / at_stake)
    error = 1.96 * math.sqrt(fit.noise / at_stake) / 2
    value, low, high = (
        min(fit.best, fit.top * math.exp(-fit.slope * max(0.0, each) ** 2))
        for each in (root, root + error, root - error)
    )
    below, above = (math.hypot(gap, 1.96 * fit.misfit) for gap in (value - low, high - value))
    return Chance(max(value, 0.01), max(0.0, value - below), value + above)


def shares(games: Sequence[Measured]) -> dict[str, float]:
    """Each habit's share of what the latest games gave up, the largest first."""
    lost: Counter[str] = Counter()
    for game in games[-GAMES:]:
        lost.update(game.lost)
    return {habit: part / lost.total() for habit, part in lost.most_common() if part}


def stake(games: Iterable[Measured]) -> float:
    return sum(game.stake for game in games)


def halves(games: Sequence[Measured]) -> tuple[Sequence[Measured], Sequence[Measured]]:
    """The first games and as many of the latest, which share none."""
    half = min(len(games) // 2, GAMES)
    return games[:half], games[len(games) - half :]


def then_and_now(games: Sequence[Measured], draw: int = 1) -> tuple[Chance, Chance] | None:
    """The estimates from the two ``halves``."""
    first, latest = (estimate(half, FITS[draw]) for half in halves(games))
    return (first, latest) if first and latest else None
