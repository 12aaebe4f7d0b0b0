"""The candidate moves in the habits' order. Nothing here needs compiled code."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import lru_cache

from tutor.coach.habits import HABITS, Habit
from tutor.coach.habits.detectors import has_unseen
from tutor.coach.habits.plan import Plan
from tutor.coach.habits.players import habit_line
from tutor.coach.habits.reasons import Named
from tutor.coach.habits.remarks import LastResort
from tutor.coach.habits.scoring import Weighed, is_recommended, weigh_all
from tutor.rules import Move, View
from tutor.rules.stuck import way_on

#: Moves that come to the same thing, the habits' favourite first.
Group = tuple[Weighed, ...]


def groups_in_order(view: View, habits: Sequence[Habit]) -> tuple[Group, ...]:
    """Every legal move, grouped, with the one that the habit player makes in front."""
    return _usual_groups(view) if habits == HABITS else _groups(view, habits)


def sameness(view: View, move: Move) -> Hashable:
    """The same for a king's moves to each space, and for a run's moves to each of two twins.

    A run can change twins later at no cost, unless runs may not be split.
    """
    if move.column is None:
        return move
    if view.columns[move.column - 1].empty or view.rules.split_runs:
        return move.card
    return move


@lru_cache(maxsize=256)
def _usual_groups(view: View) -> tuple[Group, ...]:
    return _groups(view, HABITS)


def _groups(view: View, habits: Sequence[Habit]) -> tuple[Group, ...]:
    groups: dict[Hashable, list[Weighed]] = {}
    for weighed in [] if view.won or view.awaits_card else _in_order(view, habits):
        groups.setdefault(sameness(view, weighed.move), []).append(weighed)
    return tuple(map(tuple, groups.values()))


def _in_order(view: View, habits: Sequence[Habit]) -> list[Weighed]:
    weighed = weigh_all(view, habits)
    line = habit_line(view, habits) if way_on(view) else ()
    if not line or (line[0] == weighed[0].move and is_recommended(view, weighed[0])):
        return weighed
    move = line[0]
    plan = way_on(view) or line
    (chosen,) = (each for each in weighed if each.move == move)
    if not (move.is_draw and has_unseen(view)):
        reasons = (
            LastResort(Plan(view, plan if plan[0] == move else line)),
            *(r for r in chosen.reasons if not isinstance(r, Named)),
        )
        chosen = Weighed(move, reasons, sum(reason.weight for reason in reasons))
    return [chosen, *(each for each in weighed if each.move != move)]
