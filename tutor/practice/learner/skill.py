"""A learner's win rate, estimated from what their decisions gave up and not from who won.

The plain sum of costs is ruled by a few large ones. So each cost counts by its square root, per
hidden card turned while the game was in the balance. A line fitted to simulated players turns that
rate into a win rate.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tutor.coach.analysis import analyse
from tutor.engine.odds.results import Chance, Cost
from tutor.practice.learner.rows import Measured
from tutor.practice.topics import stored_keys
from tutor.rules import Move, View

#: Skill is judged by this many of the latest games, so that getting better shows.
GAMES = 20
#: There is no estimate until the hidden cards turned unaided add up to this stake.
LEAST_STAKE = 4


class Fit(NamedTuple):
    """The constants that ``python -m benchmarks.skill --fit`` prints."""

    #: The tutor's own win rate, which is the most that this measure can show.
    best: float
    #: Where the line starts, and how fast the win rate falls with the loss.
    top: float
    slope: float
    #: The variance of the loss in a stretch of play, for each unit of loss expected.
    noise: float
    #: How far from the line a player's true win rate tends to lie.
    misfit: float


FIT = Fit(best=0.755, top=0.79, slope=2.73, noise=0.309, misfit=0.026)


class Step(NamedTuple):
    """One of the learner's own moves, with what it cost and the habit to blame."""

    view: View
    move: Move
    #: The tutor's chance of winning before the move.
    chance: float
    cost: Cost
    habit: str = ""


def step_of(view: View, move: Move) -> Step:
    """The tutor's view of ``move``. This waits for the fair odds."""
    found = analyse(view).as_played(move)
    habit, _ = stored_keys(None if found.grade.sound else found.diagnosis)
    return Step(view, move, found.analysis.chance.value, found.cost, habit)


def measure(steps: Iterable[Step], began: int) -> Measured:
    """The row for one deal."""
    lost: dict[str, float] = {}
    moves, stake = 0, 0.0
    for view, move, chance, cost, habit in steps:
        moves += 1
        if (column := view.column_uncovered_by(move)) and column.hidden:
            # A game all but decided leaves little to get wrong, which would flatter the player.
            stake += 4 * chance * (1 - chance)
        if cost.low > 0:
            lost[habit] = round(lost.get(habit, 0) + math.sqrt(cost.value), 3)
    return Measured(-began, moves, round(stake, 3), lost)


def estimate(games: Sequence[Measured], fit: Fit = FIT) -> Chance | None:
    """The win rate that the latest of ``games`` point to, with a 95% interval."""
    games = games[-GAMES:]
    stake = sum(game.stake for game in games)
    if stake < LEAST_STAKE:
        return None
    # The square root of a rate has much the same error whatever the rate.
    root = math.sqrt(sum(sum(game.lost.values()) for game in games) / stake)
    error = 1.96 * math.sqrt(fit.noise / stake) / 2
    value, low, high = (
        min(fit.best, max(0.0, fit.top - fit.slope * max(0.0, each) ** 2))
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


def then_and_now(games: Sequence[Measured]) -> tuple[Chance, Chance] | None:
    """The estimates from the first games and from as many of the latest, which share none."""
    half = min(len(games) // 2, GAMES)
    first, latest = estimate(games[:half]), estimate(games[len(games) - half :])
    return (first, latest) if first and latest else None
