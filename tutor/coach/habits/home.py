"""Habit 2: do not rush cards home."""

from __future__ import annotations

from dataclasses import dataclass

from tutor.coach.habits import threes
from tutor.coach.habits.detectors import home_plans_begun_by, is_as_good_as_won, is_free_for_home
from tutor.coach.habits.names import HabitKey, Mistake
from tutor.coach.habits.reasons import Named, Prepares, Reason
from tutor.rules import Card, Move, View
from tutor.rules.cards import ACE, CHILDREN, name_cards
from tutor.words.grammar import kind_of, sentence


def do_not_rush_home(view: View, move: Move) -> Reason | list[Reason] | None:
    """Habit 2: send a card home once no card still in play can need it."""
    card = move.card
    if card is None or not move.is_home:
        return _freed_safe_card(view, move)
    if not view.is_safe(card):
        if is_as_good_as_won(view):
            return NothingLeftToLose(card)
        return UnsafeHome(card, tuple(child for child in CHILDREN[card] if not view.is_home(child)))
    if not threes.regroups(view, move):
        return SafeHome(card)
    if is_free_for_home(view, card):
        return [SafeHome(card), threes.ShiftsThrees(card)]
    if threes.is_learning_pile(view):
        return SafeInThrees(card)
    return [SafeInThrees(card), threes.ShiftsThrees(card)]


@dataclass(frozen=True)
class SafeHome(Named):
    card: Card
    habit = HabitKey.HOME
    weight = 9
    enough = True
    idea = "A card can go home safely."

    @property
    def text(self) -> str:
        if self.card.rank == ACE:
            return f"The {self.card.name} is safe at home: no card can lie on an ace."
        if self.card.rank == 2:
            return (
                f"The {self.card.name} is safe at home: only an ace fits on it, and aces go home."
            )
        lower = kind_of(CHILDREN[self.card][0])
        return f"Both {lower}s are home, so no card needs this {self.card.name}."


class SafeInThrees(SafeHome):
    """No card needs it, but in draw 3 its place in the pile matters, so a plan comes first."""

    weight = 1
    enough = False


class NothingLeftToLose(SafeHome):
    weight = 8

    @property
    def text(self) -> str:
        return f"Every card is within reach now, so the {self.card.name} is no longer needed."


@dataclass(frozen=True)
class UnsafeHome(Named):
    card: Card
    needing: tuple[Card, ...]
    habit = HabitKey.HOME
    weight = -1
    mistake = Mistake.RUSHING

    @property
    def text(self) -> str:
        verb = "is" if len(self.needing) == 1 else "are"
        who = name_cards(self.needing)
        return sentence(f"{who} {verb} not home and may still need this {self.card.name}")


@dataclass(frozen=True)
class FreesSafeCard(Prepares):
    card: Card
    habit = HabitKey.HOME
    weight = 1

    @property
    def aim(self) -> str:
        return f"The {self.card.name} can be sent home, where it is safe."


def _freed_safe_card(view: View, move: Move) -> Reason | None:
    """The reason for a move that frees a safe card for home and uses nothing up."""
    for card, plan in home_plans_begun_by(view, move):
        if view.is_safe(card) and not plan.cost:
            return FreesSafeCard(view, plan, card)
    return None
