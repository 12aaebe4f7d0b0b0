"""Habit 4: keep red and black in step."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from tutor.coach.habits.detectors import home_plans_begun_by
from tutor.coach.habits.names import HabitKey
from tutor.coach.habits.reasons import Named, Prepares, Reason
from tutor.rules import Card, Move, View
from tutor.rules.cards import BLACK_SUITS, KING, RED_SUITS

#: A colour lags when it has this many fewer cards home than the other.
_LAG = 2


def keep_colours_in_step(view: View, move: Move) -> Reason | None:
    """Habit 4: when one colour lags at home, prefer the moves that free its next cards."""
    behind, wanted = lagging_cards(view.home)
    if move.is_home and move.card in wanted:
        return CatchesUp(move.card, behind)
    for card, plan in home_plans_begun_by(view, move) if wanted else ():
        if card in wanted:
            return FreesLaggingCard(view, plan, card, behind)
    return None


@dataclass(frozen=True)
class CatchesUp(Named):
    card: Card
    behind: int
    habit = HabitKey.STEP
    weight = 1

    @property
    def text(self) -> str:
        return f"{lag(self.card, self.behind)}, and the {self.card.name} narrows the gap."


@dataclass(frozen=True)
class FreesLaggingCard(Prepares):
    card: Card
    behind: int
    habit = HabitKey.STEP
    weight = 1

    @property
    def aim(self) -> str:
        return f"{lag(self.card, self.behind)}, and needs the {self.card.name}."


def lag(card: Card, behind: int) -> str:
    return f"{card.colour.capitalize()} is {behind} cards behind at home"


@lru_cache(maxsize=256)
def lagging_cards(home: tuple[int, ...]) -> tuple[int, tuple[Card, ...]]:
    """How far one colour is behind at home, and the safe cards that it needs next."""
    lead = sum(home[suit] for suit in BLACK_SUITS) - sum(home[suit] for suit in RED_SUITS)
    if abs(lead) < _LAG:
        return 0, ()
    piles = View((), home=home)
    wanted = (Card(home[suit] + 1, suit) for suit in (RED_SUITS if lead > 0 else BLACK_SUITS))
    return abs(lead), tuple(card for card in wanted if card.rank <= KING and piles.is_safe(card))
