"""What the tutor says about a move when no habit does, so that every move has a reason."""

from __future__ import annotations

from dataclasses import dataclass

from tutor.coach.habits.reasons import Named, Prepares, Reason
from tutor.rules import Card, Move, View
from tutor.rules.cards import KING
from tutor.words.grammar import kind_of, sentence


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

    @property
    def text(self) -> str:
        return f"The {self.card.name} fits, and no habit speaks for or against it."


@dataclass(frozen=True)
class ShiftsThrees(Named):
    card: Card

    @property
    def text(self) -> str:
        return f"Taking the {self.card.name} regroups the threes behind it on the next trip."


@dataclass(frozen=True)
class Draws(Named):
    turns_back: bool

    @property
    def text(self) -> str:
        if self.turns_back:
            return "Starts the next trip, with the cards in the same order."
        return "Changes nothing in the columns, and shows another pile card."


@dataclass(frozen=True)
class DrawsTo(Prepares):
    """Drawing reaches a card that the habits would play."""

    because: Reason
    weight = 0.5

    @property
    def text(self) -> str:
        return f"{sentence(self.rest)} {self.because.text}"


@dataclass(frozen=True)
class LastResort(Prepares):
    """The habits have nothing to offer, but the table is not stuck."""

    @property
    def text(self) -> str:
        plan = self.legs
        if not plan or len(self.line) == 1:
            return "The habits see nothing better, and this keeps the game going."
        return f"This keeps the game going. {sentence(self.rest)}"


@dataclass(frozen=True)
class Finishes(Prepares):
    weight = 1

    @property
    def text(self) -> str:
        plan = self.legs
        next_home = next((i for i, leg in enumerate(plan) if leg.move.is_home), len(plan) - 1)
        done = "No column hides a card now, so it is time to bring the rest home."
        if not next_home and not plan[0].draws:
            return done
        return f"{done} {sentence(self.told(plan[: next_home + 1]))}"


@dataclass(frozen=True)
class MakesWay(Prepares):
    """The tutor's line ends short of a hidden card."""

    weight = 1

    @property
    def text(self) -> str:
        plan, limited = self.legs, self.view.rules.trips is not None
        aim = "Trips are limited, so use pile cards while you can." if limited else ""
        if len(plan) == 1 and not self.line[0].is_draw:
            return aim or f"The tutor plays the {plan[0].card.name} before drawing on."
        return f"{sentence(self.rest)} {aim}".strip()


@dataclass(frozen=True)
class LooksFirst(Named):
    @property
    def text(self) -> str:
        return "There is a way to a hidden card already, but a cheaper one may show."


class Pointless(Named):
    """The move leaves the table no better than it was."""

    weight = -3


@dataclass(frozen=True)
class SwapsTwins(Pointless):
    card: Card
    parent: Card

    @property
    def text(self) -> str:
        return f"Only moves the {self.card.name} from one {kind_of(self.parent)} to the other."


@dataclass(frozen=True)
class ShufflesKing(Pointless):
    card: Card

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
