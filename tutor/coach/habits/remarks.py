"""What the tutor says about a move when no habit does, so that every move has a reason."""

from __future__ import annotations

from dataclasses import dataclass

from tutor.coach.habits.detectors import has_place
from tutor.coach.habits.names import Mistake
from tutor.coach.habits.reasons import Named, Prepares, Reason
from tutor.rules import Card, Move, View
from tutor.rules.cards import KING
from tutor.words.grammar import kind_of
from tutor.words.plans import aim_of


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

    because: Reason
    weight = 0.5

    @property
    def aim(self) -> str:
        return ""

    @property
    def part(self) -> str:
        return self.because.aim if isinstance(self.because, Prepares) else self.because.text


@dataclass(frozen=True)
class LastResort(Prepares):
    """The habits have nothing to offer, but the table is not stuck."""

    @property
    def aim(self) -> str:
        stated = aim_of(self.legs) if len(self.line) > 1 else ""
        return stated or "The habits see nothing better, and this keeps the game going."


@dataclass(frozen=True)
class Finishes(Prepares):
    weight = 1

    @property
    def aim(self) -> str:
        clears = any(leg.card == leg.view.top and not leg.move.is_home for leg in self.legs)
        task = "clear the pile" if clears else "bring the rest home"
        return f"No column hides a card now, so it is time to {task}."


@dataclass(frozen=True)
class MakesWay(Prepares):
    """The tutor's line ends short of a hidden card."""

    weight = 1

    @property
    def aim(self) -> str:
        if self.view.rules.trips is not None:
            return "Trips are limited, so use pile cards while you can."
        before = " before drawing on" * self.line[-1].is_draw
        return aim_of(self.legs) or f"The aim is to play the {self.legs[-1].card.name}{before}."

    @property
    def short_aim(self) -> str:
        return self.aim if self.view.rules.trips is None else "Trips are limited."


@dataclass(frozen=True)
class ThinsPile(Prepares):
    """The first card of the tutor's line is played only because it is on the way."""

    weight = 1
    idea = "Playing a pile card would shorten later trips."

    @property
    def aim(self) -> str:
        view, move, card, _ = self.legs[0]
        gone = card.rank < KING and view.is_home(card.twin)
        if gone or not has_place(view.after(move), card.twin):
            because = "no column card, seen or hidden, is waiting for its place"
        elif card.rank == KING:
            because = "still leaves a space for each king that lies hidden or on hidden cards"
        else:
            because = f"still leaves a place for the {card.twin.name}"
        return f"Playing the {card.name} shortens later trips, and {because}."

    @property
    def short_aim(self) -> str:
        return "Shorten later trips."

    @property
    def part(self) -> str:
        column = self.legs[-1].turns
        return f"Then dig out column {column}." if column else ""


@dataclass(frozen=True)
class LooksFirst(Named):
    @property
    def text(self) -> str:
        return "There is a way to a hidden card already, but a cheaper one may show."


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
        moves = f"Moves the {self.card.name} from one {kind_of(self.parent)} to the other"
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
