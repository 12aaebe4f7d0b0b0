"""The tutor's choice, with its purpose in words."""

from __future__ import annotations

from collections.abc import Iterable

from tutor.coach.advice import Advice, position_of
from tutor.coach.analysis import analyse
from tutor.coach.habits import HABITS, Habit
from tutor.rules import Game, Position, View


def hint(game: Game | Position | View, habits: Iterable[Habit] = HABITS) -> Advice | None:
    """The Advice to follow, from the cards that you have seen.

    It is None when the game is won or stuck, or a real card waits to be named. Your own
    ``habits`` add their reasons, and the choice stays the tutor's.
    """
    position = position_of(game)
    choice = analyse(position.view, habits).choice
    return Advice(choice, position) if choice else None


def habit_hint(game: Game | Position | View, habits: Iterable[Habit] = HABITS) -> Advice | None:
    """The habits' favourite, which stands in for the hint until the compiled code is ready."""
    position = position_of(game)
    choice = analyse(position.view, habits, odds=False).choice
    return Advice(choice, position) if choice else None
