"""The players that only the evidence uses: those who break a habit, and random moves."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import replace

from tutor.coach.habits import HABITS
from tutor.coach.habits.habit import CourseHabit, Said
from tutor.coach.habits.next_move import (
    leave_a_next_move,
    other_columns_open,
    unseen_cards_with_a_move,
)
from tutor.coach.habits.plans import Plans
from tutor.coach.habits.threes import pile_cards_out_of_reach
from tutor.coach.habits.trips import look_then_shorten, use_each_trip
from tutor.coach.habits.twin import twins_shut_out
from tutor.experiments.checklist import Checklist
from tutor.experiments.comparison.playing import Player
from tutor.experiments.four_habits import FourHabits, plays_from_pile, sends_home
from tutor.rules import Move, Position, View
from tutor.rules.cards import KING
from tutor.rules.stuck import is_stuck

_MOST_RANDOM_MOVES = 20_000


def sends_red_home(view: View, move: Move) -> bool:
    return move.is_home and move.card is not None and move.card.red


def empties_or_fills(view: View, move: Move) -> bool:
    """Empties a column with no thought of a king, or gives a gap to a king from the pile."""
    if move.card is None or move.is_home:
        return False
    if move.card.rank == KING:
        return move.card == view.top
    column = view.column_uncovered_by(move)
    return column is not None and not column.hidden


class _Broken(CourseHabit):
    """A habit, halved or turned round. Its own class keeps it from being equal to the true one."""


def _shortens_only(plans: Plans, move: Move) -> Said:
    return None if move.is_draw else look_then_shorten(plans, move)


def _looks_only(plans: Plans, move: Move) -> Said:
    return look_then_shorten(plans, move) if move.is_draw else None


def _with(broken: _Broken) -> list[CourseHabit]:
    return [broken if habit.key == broken.key else habit for habit in HABITS]


def _with_half_of_trips(rule: Callable[[Plans, Move], Said]) -> list[CourseHabit]:
    return _with(_Broken(use_each_trip.key, use_each_trip.advice, rule, use_each_trip.counts))


def _against(habit: CourseHabit) -> list[CourseHabit]:
    """The habits, preferring the plans that ``habit`` counts as worse."""
    counts = (replace(each, weights=(-each.weights[0], -each.weights[1])) for each in habit.counts)
    return _with(_Broken(habit.key, habit.advice, habit.rule, tuple(counts)))


#: Each is one of ``PLAYERS``, with one habit or half of one broken.
BREAKERS: dict[str, Player] = {
    "four habits, shallowest": FourHabits(shallowest=True),
    "four habits, every pile card": FourHabits(tempted=plays_from_pile),
    "four habits, everything home": FourHabits(tempted=sends_home),
    "four habits, hasty gaps": FourHabits(tempted=empties_or_fills),
    "four habits, red ahead": FourHabits(tempted=sends_red_home),
    "four habits, no help": FourHabits(helps_lagging=False),
    "checklist, twins shut out": Checklist().breaking(twins_shut_out),
    "checklist, columns closed": Checklist().breaking(other_columns_open),
    "checklist, unseen cards stuck": Checklist().breaking(unseen_cards_with_a_move),
    "checklist, pile cards buried": Checklist().breaking(pile_cards_out_of_reach),
    "habits, no next move": _against(leave_a_next_move),
    "habits, no looking first": _with_half_of_trips(_shortens_only),
    "habits, no shortening": _with_half_of_trips(_looks_only),
}


def wins_at_random(position: Position, rng: random.Random) -> bool:
    """Whether choosing evenly among all legal moves wins, given as many moves as it takes."""
    for played in range(_MOST_RANDOM_MOVES):
        moves = position.legal_moves()
        if position.won or not moves or (played % 100 == 0 and is_stuck(position.view)):
            break
        position = position.after(rng.choice(moves))
    return position.won
