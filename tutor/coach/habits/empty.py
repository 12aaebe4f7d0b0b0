"""Habit 3: think before emptying a column."""

from __future__ import annotations

from dataclasses import dataclass

from tutor.coach.habits.counts import Count, Told
from tutor.coach.habits.detectors import is_free_for_home, spaces
from tutor.coach.habits.differences import needy, shut_out
from tutor.coach.habits.habit import CourseHabit
from tutor.coach.habits.names import HabitKey, Mistake
from tutor.coach.habits.plan import Plan
from tutor.coach.habits.plans import Plans
from tutor.coach.habits.reasons import Named, Reason
from tutor.engine.cardsets import KINGS, cards_in
from tutor.engine.plans.outcomes import Outcome
from tutor.rules import Card, Column, Move, View
from tutor.rules.cards import KING


def columns_emptied(plan: Outcome) -> int:
    """The card that leaves a column empty uses up a place somewhere else."""
    return plan.emptying


def kings_shut_out(plan: Outcome) -> int:
    """A king that moves in stays, so mind a king that lies on hidden cards."""
    return KINGS & plan.covering & ~plan.movable_soon if plan.placed & KINGS else 0


def name_its_king(plans: Plans, move: Move) -> Reason | None:
    """Empty a column for a king that a plan needs moved, and not before."""
    view = plans.view
    column = _column_emptied_by(view, move)
    if column is None or plans.begun_by(move):
        return None
    if king := _waiting_king(view):
        return KingNeedNotMove(column.number, king)
    return EmptiesForNothing(column.number, next(iter(spaces(view)), None))


@dataclass(frozen=True)
class KingNeedNotMove(Named):
    column: int
    king: Card
    habit = HabitKey.EMPTY
    weight = -0.5
    idle = True

    @property
    def text(self) -> str:
        return (
            f"This empties column {self.column} for the {self.king.name}, "
            "but the habits see no use for that yet."
        )


@dataclass(frozen=True)
class EmptiesForNothing(Named):
    column: int
    #: A column that is empty already, when that is why no king is waiting.
    space: int | None
    habit = HabitKey.EMPTY
    weight = -2
    mistake = Mistake.EMPTYING

    @property
    def text(self) -> str:
        if self.space:
            return f"This empties column {self.column}, though column {self.space} is empty too."
        return f"No king is waiting for column {self.column}, which this empties."


def _column_emptied_by(view: View, move: Move) -> Column | None:
    """The column that ``move`` gives up. A king's shift or a safe card home gives up nothing."""
    column = view.column_uncovered_by(move)
    if column is None or column.face_down:
        return None
    card = column.face_up[0]
    harmless = is_free_for_home(view, card) if move.is_home else card.rank == KING
    return None if harmless else column


def _waiting_king(view: View) -> Card | None:
    """A king that wants a space and that the columns already empty do not serve."""
    firsts = [column.face_up[0] for column in view.columns if column.face_down and column.face_up]
    kings = [card for card in (*firsts, *view.draws_to_reach()) if card.rank == KING]
    return next(iter(kings[len(spaces(view)) :]), None)


def _empties_fewer(better: Plan, worse: Plan) -> Told | None:
    mine, theirs = ((p.outcome.spent | p.outcome.emptying) & ~KINGS for p in (better, worse))
    if mine.bit_count() >= theirs.bit_count():
        return None  # The better plan uses up as many places.
    for card in cards_in(worse.outcome.emptying & better.outcome.end.bases):
        for leg in worse.essential:
            if leg.card == card and leg.onto and (column := worse.view.column_of(card)):
                return Told(
                    f"does not have to empty column {column.number}",
                    f"uses up the place on the {leg.onto.name} to empty column {column.number}",
                    (card.twin,),
                    card,
                )
    return None


def _leaves_a_space(better: Plan, worse: Plan) -> Told | None:
    shut = shut_out(kings_shut_out, better, worse)
    if not shut:
        return None
    king = [leg.card for leg in worse.essential if leg.card.rank == KING and leg.move.column][-1]
    needing = needy(worse.view, shut[0])
    if any(leg.card == shut[0] for leg in better.essential):
        gain = "gives the empty column to"
    else:
        gain = "leaves an empty column for" if spaces(better.end) else "does not shut out"
    return Told(
        f"{gain} {needing}", f"takes the last empty column from {needing}", (shut[0],), king
    )


think_before_emptying = CourseHabit(
    HabitKey.EMPTY,
    "Empty a column only when a king is waiting for it. Of two kings, move the one that has "
    "hidden cards under it.",
    name_its_king,
    (
        Count(HabitKey.EMPTY, "Columns emptied", columns_emptied, (-19, -5), _empties_fewer),
        Count(HabitKey.EMPTY, "Kings shut out", kings_shut_out, (-8, -4), _leaves_a_space),
    ),
)
