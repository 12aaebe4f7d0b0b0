"""Habit 2: do not rush cards home."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from tutor.coach.habits.counts import Count, Told
from tutor.coach.habits.detectors import (
    is_as_good_as_won,
    is_free_for_home,
    sure_finish,
)
from tutor.coach.habits.differences import needy, shut_out
from tutor.coach.habits.habit import CourseHabit
from tutor.coach.habits.names import HabitKey, Mistake
from tutor.coach.habits.plan import Plan
from tutor.coach.habits.plans import Plans
from tutor.coach.habits.reasons import Named, Prepares, Reason
from tutor.engine.cardsets import BIT, cards_in, next_home, with_twins
from tutor.engine.plans.encoding import PackedState, pack
from tutor.engine.plans.movegen import fitting
from tutor.engine.plans.outcomes import Outcome
from tutor.rules import Card, Move
from tutor.rules.cards import ACE, CHILDREN, PARENTS, name_cards
from tutor.words.grammar import sentence
from tutor.words.kinds import kind


def cards_sent_too_soon(plan: Outcome) -> int:
    """Keep a card while one that fits on it can neither be home nor go there."""
    return plan.rushed & with_twins(~plan.end.home & ~next_home(plan.end.home)) << 4


def cards_left_without_it(plan: Outcome) -> int:
    """It is worst when such a card has to move, and has no other way."""
    return fitting(plan.rushed) & plan.waiting & ~plan.movable_soon


def wait_until_safe(plans: Plans, move: Move) -> Reason | None:
    """Send a card home once no card still in play can need it."""
    view, card = plans.view, move.card
    if (finish := sure_finish(view)) and move == finish[0]:
        return Finishes(Plan(view, finish[: 1 + [each.is_home for each in finish].index(True)]))
    if card is None or not move.is_home:
        freed = view.card_under(move.card)
        frees = freed and view.is_next_home(freed) and view.is_safe(freed)
        return FreesSafeCard(freed) if freed and frees and not plans.begun_by(move) else None
    if view.is_safe(card):
        if is_free_for_home(view, card):
            return SafeHome(card)
        return SafeInThrees(card, 0 if plans.begun_by(move) else 1)
    if is_as_good_as_won(view):
        return NothingLeftToLose(card)
    if start := plans.begun_by(move):  # The counts have weighed it already.
        needing = _needing(start.packed.end, card)
        return UnsafeHome(card, needing, 0) if needing else None
    needing = _needing(pack(view).state, card)
    return UnsafeHome(card, needing, -1) if needing else NotSafeYet(card)


def _needing(state: PackedState, card: Card) -> tuple[Card, ...]:
    """The cards that fit on ``card``, and are not home, next to go, or lying on its twin."""
    settled = state.home | next_home(state.home) | state.up & ~state.bases
    return tuple(child for child in CHILDREN[card] if not settled >> BIT[child] & 1)


@dataclass(frozen=True)
class SafeHome(Named):
    card: Card
    weight: float = 9
    habit = HabitKey.HOME
    enough = True
    idea: ClassVar[str | None] = "A card can go home safely."

    @property
    def text(self) -> str:
        if self.card.rank == ACE:
            return f"The {self.card.name} is safe at home: no card can lie on an ace."
        if self.card.rank == 2:
            return (
                f"The {self.card.name} is safe at home: only an ace fits on it, and aces go home."
            )
        lower = kind(CHILDREN[self.card][0])
        return f"Both {lower}s are home, so no card needs this {self.card.name}."


class SafeInThrees(SafeHome):
    """No card needs it, but in draw 3 its place in the pile matters, so a plan comes first."""

    enough = False
    idea = None


@dataclass(frozen=True)
class NothingLeftToLose(SafeHome):
    weight: float = 8

    @property
    def text(self) -> str:
        return f"Every card is within reach now, so the {self.card.name} is no longer needed."


@dataclass(frozen=True)
class Finishes(Prepares):
    plan: Plan
    habit = HabitKey.HOME
    weight = 8
    enough = excuses = True

    @property
    def aim(self) -> str:
        return "No card is hidden, and sending each card home as soon as it can go now wins."


@dataclass(frozen=True)
class UnsafeHome(Named):
    card: Card
    needing: tuple[Card, ...]
    weight: float
    habit = HabitKey.HOME
    caveat = True
    mistake = Mistake.RUSHING

    @property
    def text(self) -> str:
        verb = "is" if len(self.needing) == 1 else "are"
        who = name_cards(self.needing)
        return sentence(f"{who} {verb} not home and may still need this {self.card.name}")


@dataclass(frozen=True)
class NotSafeYet(Named):
    card: Card
    habit = HabitKey.HOME
    weight = -0.5
    idle = True
    mistake = Mistake.RUSHING

    @property
    def text(self) -> str:
        return f"The {self.card.name} is not safe yet, and the habits see no use in sending it now."


@dataclass(frozen=True)
class FreesSafeCard(Named):
    card: Card
    habit = HabitKey.HOME
    weight = 1

    @property
    def text(self) -> str:
        return f"Uncovers the {self.card.name}, which can then go home safely."


def _more_patient(better: Plan, worse: Plan) -> Told | None:
    for card in cards_in(cards_sent_too_soon(worse.outcome) & ~better.outcome.end.home):
        needing = tuple(c for c in _needing(worse.outcome.end, card) if not worse.has_way(c))
        if needing:
            return Told(
                f"keeps the {card.name} in play for {name_cards(needing, 'or')}",
                f"goes home before it is safe, and {name_cards(needing, 'or')} may still need it",
                needing,
                card,
            )
    return None


def _keeps_the_place(better: Plan, worse: Plan) -> Told | None:
    for card in shut_out(cards_left_without_it, better, worse):
        for parent in PARENTS[card]:
            if worse.end.is_home(parent) and not better.end.is_home(parent):
                needing = needy(worse.view, card)
                return Told(
                    f"keeps the {parent.name} in play for {needing}",
                    f"goes home, and leaves {needing} with no free {kind(parent)}",
                    (card,),
                    parent,
                )
    return None


do_not_rush_home = CourseHabit(
    HabitKey.HOME,
    "Send a card home when it is safe: when both cards of the other colour, one rank lower, are "
    "home. Send any other only to turn a hidden card, or when nothing else helps.",
    wait_until_safe,
    (
        Count(
            HabitKey.HOME, "Cards sent home too soon", cards_sent_too_soon, (-2, -6), _more_patient
        ),
        Count(
            HabitKey.HOME,
            "Cards left without a place",
            cards_left_without_it,
            (-42, -19),
            _keeps_the_place,
        ),
    ),
)
