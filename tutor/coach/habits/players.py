"""Two players that need no compiled code: the habits, and a beginner who plays whatever fits."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache

from tutor.coach.habits import HABITS, Habit
from tutor.coach.habits.detectors import column_turned_by, has_unseen, is_free_for_home
from tutor.coach.habits.home import do_not_rush_home
from tutor.coach.habits.remarks import idle_shift
from tutor.coach.habits.scoring import Weighed, is_recommended, plans_by, weigh_all
from tutor.coach.habits.trips import look_then_shorten
from tutor.rules import Move, View
from tutor.rules.reach import Line
from tutor.rules.stuck import way_on


def beginner(view: View) -> Move | None:
    """Send home what can go, else move a whole run, else play the pile card, else draw."""
    return next((move for move in view.legal_moves() if not idle_shift(view, move)), None)


def habit_line(view: View, habits: Sequence[Habit] = HABITS) -> Line:
    """The habits' moves up to the first that cannot be reversed. Empty when the game is over."""
    return line_to_progress(view, lambda here: _choice(here, habits))


def line_to_progress(view: View, mover: Callable[[View], Move | None]) -> Line:
    """The moves of ``mover`` up to the first that cannot be reversed.

    Playing the first move and asking again always ends, whatever ``mover`` does. Either it
    reaches such a move, and then so it does from the next table; or it would go round in a
    circle, and then the move is that of ``way_on``, which ends by itself.
    """
    line: list[Move] = []
    met = set()
    here = view
    while (table := (here.columns, len(here.turned))) not in met:
        met.add(table)
        if (move := mover(here)) is None:
            break
        line.append(move)
        after = here.after(move)
        if after.won or is_for_good(here, move):
            return tuple(line)
        here = after
    return (way_on(view) or ())[:1]


def favourite(view: View, habits: Sequence[Habit] = HABITS) -> Weighed | None:
    """The move that the habits would play. None when they are out of ideas."""
    return _usual_favourite(view) if habits == HABITS else _favourite(view, habits)


def _favourite(view: View, habits: Sequence[Habit]) -> Weighed | None:
    return _best_of(view, habits, _contenders(view, habits))


def _best_of(view: View, habits: Sequence[Habit], moves: list[Move]) -> Weighed | None:
    best = next(iter(weigh_all(view, habits, moves)), None)
    return best if best and is_recommended(view, best) else None


def _contenders(view: View, habits: Sequence[Habit]) -> list[Move]:
    """The moves that could come first, or none where any could.

    To weigh only these saves most of the time, and a lone one is always worth playing.
    """
    if habits != HABITS and not (do_not_rush_home in habits and all(h in HABITS for h in habits)):
        return []
    moves = view.legal_moves()
    if safe := [m for m in moves if m.card and m.is_home and is_free_for_home(view, m.card)]:
        return safe
    plans = plans_by(view, habits)
    if plans.best is None:
        return []
    # Only looking first, and shortening the pile, can come before the best plan.
    return [move for move in moves if move == plans.best.move or look_then_shorten(plans, move)]


@lru_cache(maxsize=2048)
def _usual_favourite(view: View) -> Weighed | None:
    return _favourite(view, HABITS)


def _choice(view: View, habits: Sequence[Habit]) -> Move | None:
    moves = _contenders(view, habits)
    if len(moves) == 1:
        return moves[0]
    best = _best_of(view, habits, moves)
    return best.move if best else next(iter(way_on(view) or ()), None)


def is_for_good(view: View, move: Move) -> bool:
    """Whether no later move can bring this table back."""
    if move.card is None:
        return has_unseen(view) or view.rules.trips is not None
    if move.card == view.top or (move.is_home and not view.rules.take_back):
        return True
    return column_turned_by(view, move) is not None
