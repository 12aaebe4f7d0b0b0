"""Habit 1: turn hidden cards first."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from tutor.coach.habits import threes
from tutor.coach.habits.detectors import has_place, needs_no_plan, playable_in_pile
from tutor.coach.habits.names import HabitKey, Mistake
from tutor.coach.habits.planner import Plan, cost_of, has_unseen, once_per_view, plans_to_turn
from tutor.coach.habits.reasons import Named, Prepares, Reason
from tutor.rules import Card, Column, Move, View
from tutor.rules.cards import CHILDREN, KING, PARENTS, join_words
from tutor.words.grammar import count, kind_of
from tutor.words.lines import legs, played

#: More kinds of card than this are too many to look out for.
_MOST_WANTED = 3
#: With this many playable cards within reach, more add little.
_ENOUGH_IN_REACH = 3


def turn_hidden_cards_first(view: View, move: Move) -> Reason | None:
    """Habit 1: turn a hidden card, from the deepest column first, or prepare to turn one."""
    column = view.column_uncovered_by(move)
    if column and column.hidden:
        return _turning(view, column)
    if move.card and move.card == view.top and threes.is_learning_pile(view):
        return threes.PileNotSeen(move.card)
    if prepares := _prepared_turn(view, move):
        return prepares
    if move.is_draw and has_unseen(view):
        return looking(view)
    if move.card and move.card == view.top and not move.is_home:
        return _idle_pile_card(view, move.card)
    return None


@dataclass(frozen=True)
class TurnsHiddenCard(Named):
    card: Card
    column: int
    hidden: int
    #: The column with most hidden cards among the others where one can be turned as freely.
    rival: int | None = None
    rival_hidden: int = 0
    habit = HabitKey.HIDDEN
    weight = 6
    enough = True

    @property
    def precedence(self) -> tuple[int, ...]:
        return (self.hidden,)

    @property
    def text(self) -> str:
        turns = f"Turns {'the last' if self.hidden == 1 else 'a'} hidden card in column"
        if self.rival is None or self.rival_hidden == self.hidden:
            return f"{turns} {self.column}."
        if self.hidden > self.rival_hidden:
            return f"{turns} {self.column}, the deepest you can reach."
        return f"{turns} {self.column}, though column {self.rival} hides more."


@dataclass(frozen=True)
class PreparesTurn(Prepares):
    column: int
    habit = HabitKey.HIDDEN
    weight = 4

    @cached_property
    def precedence(self) -> tuple[int, ...]:
        hidden, moves = self.view.columns[self.column - 1].hidden, len(self.plan.moves)
        if self.view.rules.draw == 1 or self.view.rules.trips:
            return -self.plan.cost, hidden, -moves
        # In draw 3 it matters as much that the pile still has something to give afterwards.
        alive = min(len(playable_in_pile(played(self.view, self.line))), _ENOUGH_IN_REACH)
        return alive + hidden - self.plan.cost, -moves


@dataclass(frozen=True)
class LooksInPile(Named):
    unseen: int
    #: One card of each kind that a run with hidden cards under it could move onto.
    wanted: tuple[Card, ...]
    habit = HabitKey.HIDDEN
    weight = 2

    @property
    def cards(self) -> tuple[Card, ...]:
        return ()

    @property
    def text(self) -> str:
        if not self.wanted:
            return f"The draw pile holds {count(self.unseen, 'card')} that you have not seen."
        kinds = join_words((f"a {kind_of(card)}" for card in self.wanted), "or")
        return f"Look for {kinds}: it would let a hidden card turn."


@dataclass(frozen=True)
class CanWait(Named):
    card: Card
    comes_round: bool
    habit = HabitKey.HIDDEN
    weight = -2
    idle = True
    mistake = Mistake.FITTING

    @property
    def text(self) -> str:
        idle = f"The {self.card.name} fits, but the habits see no use for it yet."
        return f"{idle} Left in the pile, it comes round again." if self.comes_round else idle


class KingCanWait(CanWait):
    habit = HabitKey.EMPTY


@dataclass(frozen=True)
class FewTripsLeft(Named):
    card: Card
    trips: int
    habit = HabitKey.HIDDEN
    weight = 4.5
    idea = "Trips are limited, so use a pile card while you can."

    @property
    def text(self) -> str:
        if not self.trips:
            return f"This is the last trip, so play the {self.card.name} while you can."
        left = count(self.trips, "more trip")
        return f"With only {left}, play the {self.card.name} while you can."


def looking(view: View) -> Reason:
    """The reason for drawing on the first trip, with the cards that would help at once."""
    unseen = set(view.unknown_cards())
    wanted: dict[tuple[Card, ...], Card] = {}
    for column in sorted(view.columns, key=lambda column: -column.hidden):
        if column.hidden and column.face_up and not has_place(view, column.face_up[0]):
            parents = PARENTS[column.face_up[0]]
            for parent in unseen.intersection(parents):
                # To look for a card like the one that shows would make no sense.
                if has_place(view, parent) and view.top not in parents:
                    wanted[parents] = parents[0]
    if threes.is_learning_pile(view):
        return threes.LearnsPile(view.draw_pile.count(None))
    return LooksInPile(view.draw_pile.count(None), tuple(wanted.values())[:_MOST_WANTED])


def _turning(view: View, column: Column) -> Reason:
    """The reason for turning a card in ``column``, weighed against the other columns."""
    uncovered = filter(None, map(view.column_uncovered_by, view.legal_moves()))
    rivals = [other for other in uncovered if other.hidden and other != column]
    facts = column.face_up[0], column.number, column.hidden
    rival = max(rivals, key=lambda other: other.hidden, default=None)
    # A safe card goes home first and leaves every other turn open, so depth is no objection.
    if rival is None or (rival.hidden > column.hidden and _is_safe_now(view, column)):
        return TurnsHiddenCard(*facts)
    return TurnsHiddenCard(*facts, rival.number, rival.hidden)


def _is_safe_now(view: View, column: Column) -> bool:
    card = column.face_up[0]
    return card == column.last and view.is_next_home(card) and view.is_safe(card)


def _prepared_turn(view: View, move: Move) -> Reason | None:
    """The best plan for turning a hidden card that ``move`` begins."""
    if needs_no_plan(view, move):
        return None
    begun = _turns_by_first_move(view).get(move, [])
    if move.card and move.card == view.top:
        begun = _turns_through_top_card(view, move, move.card) or begun
    if view.rules.trips is None and has_unseen(view):
        begun = [(number, plan) for number, plan in begun if _needs_no_look(view, plan)]
    found = [PreparesTurn(view, plan, number) for number, plan in begun]
    return max(found, key=lambda reason: reason.precedence) if found else None


def _needs_no_look(view: View, plan: Plan) -> bool:
    """Looking through the pile is free, so a plan that draws or rushes a card home can wait."""
    line = plan.line(view)
    rushes = (leg.move.is_home and not leg.view.is_safe(leg.card) for leg in legs(view, line))
    return not any(move.is_draw for move in line) and not any(rushes)


@once_per_view
def _turns_by_first_move(view: View) -> dict[Move, list[tuple[int, Plan]]]:
    begun: dict[Move, list[tuple[int, Plan]]] = {}
    for number, plan in plans_to_turn(view).items():
        begun.setdefault(plan.first(view), []).append((number, plan))
    return begun


def _turns_through_top_card(view: View, move: Move, card: Card) -> list[tuple[int, Plan]]:
    """The plans name one of two twins, and one of two places. Trying the move covers the rest."""
    before = plans_to_turn(view)
    used = (step.card for plan in before.values() for step in plan.moves)
    if view.rules.open_pile and {card, card.twin, *CHILDREN[card]}.isdisjoint(used):
        return []
    return [
        (number, Plan((move, *rest.moves), cost_of(view, move) + rest.cost))
        for number, rest in plans_to_turn(view.after(move)).items()
        if number not in before or len(rest.moves) < len(before[number].moves)
    ]


def _idle_pile_card(view: View, card: Card) -> Reason | None:
    """What to do with a pile card that fits but prepares nothing."""
    if view.rules.trips is not None:
        return FewTripsLeft(card, view.rules.trips - view.trip)
    if not view.hidden:
        return None
    return (KingCanWait if card.rank == KING else CanWait)(card, view.rules.draw == 1)
