"""Two players that need no compiled code: the habits, and a beginner who plays whatever fits."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from tutor.coach.habits import HABITS, Habit
from tutor.coach.habits.planner import has_unseen, plans_to_send_home
from tutor.coach.habits.remarks import idle_shift
from tutor.coach.habits.scoring import favourite, is_recommended
from tutor.rules import Move, View
from tutor.rules.reach import Line
from tutor.rules.stuck import way_on


def beginner(view: View) -> Move | None:
    """Send home what can go, else move a whole run, else play the pile card, else draw."""
    return next((move for move in view.legal_moves() if not idle_shift(view, move)), None)


def habit_line(view: View, habits: Sequence[Habit] = HABITS) -> Line:
    """The habits' moves up to the first that cannot be reversed. Empty when the game is over.

    Playing the first move and asking again always ends, whatever the habits are. Either they
    reach such a move, and then so they do from the next table; or they would go round in a
    circle, and then the move is that of ``way_on``, which ends by itself.
    """
    line: list[Move] = []
    met = set()
    here = view
    while (table := (here.columns, len(here.turned))) not in met:
        met.add(table)
        if (move := _usual(here) if habits == HABITS else _choice(here, habits)) is None:
            break
        line.append(move)
        after = here.after(move)
        if after.won or is_for_good(here, move):
            return tuple(line)
        here = after
    return (way_on(view) or ())[:1]


def last_resort(view: View) -> Line:
    """When no habit has a move: the lowest card that can get home, or else any way on."""
    plans = plans_to_send_home(view)
    if plans and not view.rules.take_back:
        return plans[min(plans, key=lambda card: (card.rank, plans[card].effort))].line(view)
    return way_on(view) or ()


def _choice(view: View, habits: Sequence[Habit]) -> Move | None:
    best = favourite(view, habits)
    if best and is_recommended(view, best):
        return best.move
    return next(iter(last_resort(view)), None)


@lru_cache(maxsize=2048)
def _usual(view: View) -> Move | None:
    return _choice(view, HABITS)


def is_for_good(view: View, move: Move) -> bool:
    """Whether no later move can bring this table back."""
    if move.card is None:
        return has_unseen(view) or view.rules.trips is not None
    if move.card == view.top or (move.is_home and not view.rules.take_back):
        return True
    column = view.column_uncovered_by(move)
    return column is not None and bool(column.face_down)
