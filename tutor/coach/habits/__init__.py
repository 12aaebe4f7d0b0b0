"""The four habits. Each is a function from a view and a move to a reason, or to None."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from tutor.coach.habits.empty import think_before_emptying
from tutor.coach.habits.hidden import turn_hidden_cards_first
from tutor.coach.habits.home import do_not_rush_home
from tutor.coach.habits.names import TITLES, HabitKey
from tutor.coach.habits.reasons import Reason
from tutor.coach.habits.step import keep_colours_in_step
from tutor.rules import Move, View

__all__ = ["BY_NAME", "HABITS", "TITLES", "Habit"]

Habit = Callable[[View, Move], Reason | Iterable[Reason] | None]

#: Each habit by its short name, which is also the ``habit`` of its reasons.
BY_NAME: dict[str, Habit] = {
    HabitKey.HIDDEN: turn_hidden_cards_first,
    HabitKey.HOME: do_not_rush_home,
    HabitKey.EMPTY: think_before_emptying,
    HabitKey.STEP: keep_colours_in_step,
}
HABITS: tuple[Habit, ...] = tuple(BY_NAME.values())
