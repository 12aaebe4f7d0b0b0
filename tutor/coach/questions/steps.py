"""A move as a learner describes it, which may fit several moves, or none that is legal."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from tutor.rules import DRAW, Card, Move, View
from tutor.rules.cards import name_cards
from tutor.rules.reach import Line
from tutor.words.kinds import CardName, kind
from tutor.words.lines import played

Cards = tuple[Card, ...]


class Zone(StrEnum):
    HOME = "home"
    SPACE = "space"


#: Where a card goes: a zone, a column by its number, or onto one of some cards.
Target = Zone | int | Cards


def any_of(cards: Sequence[Card]) -> str:
    """``the 7♥``, ``a red 7``, ``a 7``, ``a heart``, or else the cards with "or" between them."""
    first = cards[0]
    names = kind(first), CardName(first.rank), CardName(None, first.suit)
    for name in (*names, CardName(None, red=first.red)):
        if set(name.cards) == set(cards):
            return name.one
    return name_cards(cards, "or") if len(cards) <= 4 else f"one of {len(cards)} cards"


@dataclass(frozen=True)
class Step:
    """One of ``cards`` going ``to`` a place, or anywhere. With no cards it is a draw."""

    cards: Cards = ()
    to: Target | None = None

    @classmethod
    def of(cls, view: View, move: Move) -> Step:
        """The step that means just ``move``."""
        if move.card is None:
            return cls()
        if move.column is None:
            return cls((move.card,), Zone.HOME)
        column = next((c for c in view.columns if c.number == move.column), None)
        last = column.last if column else None
        return cls((move.card,), (last,) if last else move.column)

    @property
    def words(self) -> str:
        """``move the 7♥ onto a black 8``."""
        if not self.cards:
            return "draw"
        if self.to is Zone.HOME:
            return f"send {any_of(self.cards)} home"
        return f"move {any_of(self.cards)} {self.place}".strip()

    @property
    def place(self) -> str:
        if isinstance(self.to, tuple):
            return f"onto {any_of(self.to)}"
        if isinstance(self.to, int):
            return f"to column {self.to}"
        return {Zone.HOME: "home", Zone.SPACE: "into an empty column", None: ""}[self.to]

    def fits(self, view: View, move: Move) -> bool:
        """Whether ``move``, played on ``view``, is this step."""
        if move.card is None or move.card not in self.cards:
            return move.is_draw and not self.cards
        if self.to is None:
            return True
        if move.column is None:
            return self.to is Zone.HOME
        column = view.columns[move.column - 1]
        if isinstance(self.to, tuple):
            return column.last in self.to
        return column.empty if self.to is Zone.SPACE else self.to == column.number

    def moves(self, view: View) -> list[Move]:
        """The legal moves that are this step. Unless one is named, empty columns count as one."""
        spare = [column.number for column in view.columns if column.empty][1:]
        moves = [move for move in view.legal_moves() if self.fits(view, move)]
        return [move for move in moves if move.column not in spare or move.column == self.to]

    def lines(self, view: View) -> list[Line]:
        """Its legal moves or, failing those, the ones that drawing to a pile card allows."""
        if moves := self.moves(view):
            return [(move,) for move in moves]
        return [
            (*[DRAW] * draws, move)
            for card, draws in view.draws_to_reach().items()
            if card in self.cards
            for move in self.moves(played(view, [DRAW] * draws))
        ]

    def attempt(self, view: View, card: Card) -> Move | None:
        """The move of ``card`` that this step describes, legal or not, if its place is there."""
        if self.to is Zone.HOME:
            return Move(card)
        tries = (Move(card, column.number) for column in view.columns)
        return next((move for move in tries if self.to and self.fits(view, move)), None)
