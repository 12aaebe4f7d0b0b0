"""Kinds of card, such as "a red 7", and what each goes on."""

from __future__ import annotations

from typing import NamedTuple

from tutor.rules import DECK, Card
from tutor.rules.cards import ACE, KING, SUIT_NAMES, rank_word


class CardName(NamedTuple):
    """As much of a card as was said."""

    rank: int | None
    suit: int | None = None
    red: bool | None = None

    @property
    def cards(self) -> list[Card]:
        """The cards that the name fits."""
        return [
            card
            for card in DECK
            if self.rank in (None, card.rank)
            and self.suit in (None, card.suit)
            and self.red in (None, card.red)
        ]

    def __str__(self) -> str:
        if self.suit is not None:
            return self.cards[0].name if self.rank else SUIT_NAMES[self.suit][:-1]
        colour = {True: "red ", False: "black ", None: ""}[self.red]
        return colour + (rank_word(self.rank) if self.rank else "card")

    @property
    def one(self) -> str:
        """``a red 7``, ``an ace``, ``the 7♥``."""
        if len(self.cards) == 1:
            return f"the {self}"
        return f"{'an' if str(self).startswith(('a', '8')) else 'a'} {self}"

    def neighbour(self, step: int) -> str:
        """``a black 8``: the kind of card that lies ``step`` ranks higher in a column."""
        rank, colours = (self.rank or 0) + step, {card.red for card in self.cards}
        if len(colours) > 1:
            return f"{CardName(rank).one} of the other colour"
        return CardName(rank, red=not colours.pop()).one

    @property
    def goes_on(self) -> str:
        return "goes into an empty column" if self.rank == KING else f"goes on {self.neighbour(1)}"

    @property
    def takes(self) -> str:
        return "takes no card" if self.rank == ACE else f"takes {self.neighbour(-1)}"


def kind(card: Card) -> CardName:
    """What ``card`` and its twin have in common."""
    return CardName(card.rank, red=card.red)
