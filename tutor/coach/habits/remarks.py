"""What the tutor says about a move when no habit does, so that every move has a reason."""

from __future__ import annotations

from dataclasses import dataclass

from tutor.coach.habits.names import Mistake
from tutor.coach.habits.plan import Plan
from tutor.coach.habits.reasons import Named, Prepares, Reason
from tutor.rules import Card, Move, View
from tutor.rules.cards import KING
from tutor.words.kinds import kind


@dataclass(frozen=True)
class GoesHome(Named):
    """With no habit to hold it back, a card that can go home goes."""

    card: Card
    weight = 9

    @property
    def text(self) -> str:
        return f"The {self.card.name} is the next card for its home pile."


@dataclass(frozen=True)
class Fits(Named):
    card: Card
    idle = True

    @property
    def text(self) -> str:
        return f"The {self.card.name} fits, and no habit speaks for or against it."


@dataclass(frozen=True)
class Draws(Named):
    turns_back: bool
    idle = True

    @property
    def text(self) -> str:
        if self.turns_back:
            return "Starts the next trip, with the cards in the same order."
        return "Changes nothing in the columns, and shows another pile card."


@dataclass(frozen=True)
class DrawsTo(Prepares):
    """Drawing reaches a card that the habits would play."""

    plan: Plan
    because: Reason
    weight = 0.5

    @property
    def aim(self) -> str:
        return self.because.aim if isinstance(self.because, Prepares) else self.because.text


@dataclass(frozen=True)
class LastResort(Prepares):
    """The habits have nothing to offer, but the table is not stuck."""

    plan: Plan

    @property
    def aim(self) -> str:
        if self.plan.turns or not self.plan.view.hidden:
            return super().aim
        goal = self.plan.legs[-1] if self.plan.legs else None
        if goal is None or not goal.move.is_home:
            return "The habits see no way to turn a hidden card yet."
        left = f"Their last resort is to send the {goal.card.name} home."
        return f"The habits see no way to turn a hidden card. {left} {super().aim}".strip()


class Pointless(Named):
    """The move leaves the table no better than it was."""

    weight = -3
    idle = pointless = True
    mistake = Mistake.WASTING


@dataclass(frozen=True)
class SwapsTwins(Pointless):
    card: Card
    parent: Card
    mistake = Mistake.SHIFTING

    @property
    def text(self) -> str:
        moves = f"Moves the {self.card.name} from one {kind(self.parent)} to the other"
        return f"{moves}, and the habits see no use for the {self.parent.name} that it uncovers."


@dataclass(frozen=True)
class ShufflesKing(Pointless):
    card: Card
    mistake = Mistake.SHIFTING

    @property
    def text(self) -> str:
        return f"Only swaps one empty column for another: nothing lies under the {self.card.name}."


@dataclass(frozen=True)
class TakesBack(Pointless):
    card: Card

    @property
    def text(self) -> str:
        return f"Gives up a card from home, and the habits see no use for the {self.card.name}."


@dataclass(frozen=True)
class DeadPile(Pointless):
    @property
    def text(self) -> str:
        return "You have seen the whole pile, and no other card that it can show has a place."


def idle_shift(view: View, move: Move) -> Pointless | None:
    """The reason against a move that only rearranges cards, were it to prepare nothing."""
    card = move.card
    if card is None or move.is_home or card == view.top:
        return None
    column = view.column_of(card)
    if column is None:
        return TakesBack(card)
    if index := column.face_up.index(card):
        return SwapsTwins(card, column.face_up[index - 1])
    return ShufflesKing(card) if card.rank == KING and not column.face_down else None
