"""Habit 3: think before emptying a column."""

from __future__ import annotations

from dataclasses import dataclass

from tutor.coach.habits.detectors import is_free_for_home, spaces
from tutor.coach.habits.names import HabitKey, Mistake
from tutor.coach.habits.planner import plans_to_turn
from tutor.coach.habits.reasons import Named, Reason
from tutor.rules import Card, Column, Move, View
from tutor.rules.cards import KING
from tutor.words.grammar import count


def think_before_emptying(view: View, move: Move) -> Reason | None:
    """Habit 3: empty a column when a king is waiting, and give it to a king on hidden cards."""
    column = _column_emptied_by(view, move)
    if column is None:
        return _choice_of_king(view, move)
    if king := _planned_king(view, move, column) or _waiting_king(view):
        led = view.column_of(king)
        return EmptiesForKing(column.number, king, led.number if led else None)
    return EmptiesForNothing(column.number, next(iter(spaces(view)), None))


@dataclass(frozen=True)
class EmptiesForKing(Named):
    column: int
    king: Card
    #: The column that the king leads, or None for a king in the pile.
    king_column: int | None
    habit = HabitKey.EMPTY
    weight = 1
    idle = True

    @property
    def text(self) -> str:
        where = f"in column {self.king_column}" if self.king_column else "in the pile"
        return (
            f"The {self.king.name} is waiting {where}, so empty column {self.column} is not wasted."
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


@dataclass(frozen=True)
class RightKing(Named):
    king: Card
    hidden: int
    other: Card
    habit = HabitKey.EMPTY
    weight = 0

    @property
    def text(self) -> str:
        return (
            f"The {self.king.name} has {count(self.hidden, 'hidden card')} under it, "
            f"so by habit it gets the space before the {self.other.name} from the pile."
        )


@dataclass(frozen=True)
class WrongKing(Named):
    king: Card
    other: Card
    column: int
    habit = HabitKey.EMPTY
    weight = -4

    @property
    def text(self) -> str:
        return (
            f"The {self.king.name} takes the only space from the {self.other.name}, "
            f"which would turn a hidden card in column {self.column}."
        )


def _column_emptied_by(view: View, move: Move) -> Column | None:
    """The column that ``move`` gives up. A king's shift or a safe card home gives up nothing."""
    column = view.column_uncovered_by(move)
    if column is None or column.face_down:
        return None
    card = column.face_up[0]
    harmless = is_free_for_home(view, card) if move.is_home else card.rank == KING
    return None if harmless else column


def _kings_on_hidden_cards(view: View) -> list[Column]:
    """The columns that a king leads with hidden cards under it, the deepest first."""
    led = [c for c in view.columns if c.face_down and c.face_up and c.face_up[0].rank == KING]
    return sorted(led, key=lambda column: -column.hidden)


def _planned_king(view: View, move: Move, column: Column) -> Card | None:
    """The king that the best plan begun by ``move`` puts into ``column``."""
    begun = {n: plan for n, plan in plans_to_turn(view).items() if plan.moves[0] == move}
    best = max(begun, key=lambda n: (-begun[n].cost, view.columns[n - 1].hidden), default=None)
    moves = begun[best].moves if best else ()
    return next((step.card for step in moves if step.column == column.number), None)


def _waiting_king(view: View) -> Card | None:
    """A king that wants a space and that the columns already empty do not serve."""
    kings = [column.face_up[0] for column in _kings_on_hidden_cards(view)]
    kings += [card for card in view.draws_to_reach() if card.rank == KING]
    return next(iter(kings[len(spaces(view)) :]), None)


def _choice_of_king(view: View, move: Move) -> Reason | None:
    """The reason when a king from the pile and a king on hidden cards want the same space."""
    king, top = move.card, view.top
    if not (king and top and king.rank == top.rank == KING) or move.is_home:
        return None
    led = _kings_on_hidden_cards(view)
    if not led or len(spaces(view)) != 1:
        return None
    if king == top:
        return WrongKing(king, led[0].face_up[0], led[0].number)
    column = view.column_of(king)
    return RightKing(king, column.hidden, top) if column in led and column else None
