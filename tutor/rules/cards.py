"""The 52 cards, their names, and which of them fit together."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

CLUBS, DIAMONDS, HEARTS, SPADES = SUITS = (0, 1, 2, 3)
RED_SUITS = (DIAMONDS, HEARTS)
BLACK_SUITS = (CLUBS, SPADES)
SUIT_LETTERS = "CDHS"
SUIT_SYMBOLS = "♣♦♥♠"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")

ACE, JACK, QUEEN, KING = 1, 11, 12, 13
RANK_LETTERS = "A23456789TJQK"
_RANK_WORDS = {ACE: "ace", JACK: "jack", QUEEN: "queen", KING: "king"}


class Card(NamedTuple):
    """A playing card: ``rank`` is 1 (ace) to 13 (king), ``suit`` 0 to 3 for ♣ ♦ ♥ ♠."""

    rank: int
    suit: int

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 1] + SUIT_LETTERS[self.suit]

    def __repr__(self) -> str:
        return str(self)

    @property
    def red(self) -> bool:
        return self.suit in RED_SUITS

    @property
    def colour(self) -> str:
        return "red" if self.red else "black"

    @property
    def name(self) -> str:
        """The card as a learner reads it: ``10♦``."""
        rank = "10" if self.rank == 10 else RANK_LETTERS[self.rank - 1]
        return rank + SUIT_SYMBOLS[self.suit]

    @property
    def spoken(self) -> str:
        """The card as it is said aloud: ``queen of hearts``."""
        return f"{rank_word(self.rank)} of {SUIT_NAMES[self.suit]}"

    @property
    def twin(self) -> Card:
        """The other card of this rank and colour."""
        return Card(self.rank, 3 - self.suit)

    def fits_on(self, other: Card) -> bool:
        """Whether this card may lie on ``other`` in a column."""
        return other.rank == self.rank + 1 and (other.suit in RED_SUITS) != (self.suit in RED_SUITS)


DECK = tuple(Card(rank, suit) for suit in SUITS for rank in range(ACE, KING + 1))


def _other_colour(card: Card, step: int) -> tuple[Card, ...]:
    return tuple(c for c in DECK if c.rank == card.rank + step and c.red != card.red)


#: The two cards that each card can lie on, and the two that can lie on it.
PARENTS = {card: _other_colour(card, +1) for card in DECK}
CHILDREN = {card: _other_colour(card, -1) for card in DECK}

_SUIT_OF = {
    sign: suit for signs in (SUIT_LETTERS, SUIT_SYMBOLS, "♧♢♡♤") for suit, sign in enumerate(signs)
}
#: One card in notation, for use inside a larger case-insensitive pattern.
CARD_PATTERN = rf"(?:10|[{RANK_LETTERS}])\s?[{''.join(_SUIT_OF)}][\ufe0e\ufe0f]?"


@lru_cache(maxsize=512)
def read_card(text: str) -> Card | None:
    """Read ``7H``, ``10d``, ``TD`` or ``7♥``. Anything else gives None."""
    text = text.strip().upper()
    if not re.fullmatch(CARD_PATTERN, text):
        return None
    rank = 10 if text.startswith("10") else RANK_LETTERS.index(text[0]) + 1
    return Card(rank, _SUIT_OF[text.rstrip("\ufe0e\ufe0f")[-1]])


def rank_word(rank: int) -> str:
    """``ace``, ``7``, ``queen``."""
    return _RANK_WORDS.get(rank, str(rank))


def join_words(words: Iterable[str], last: str = "and") -> str:
    """``a``, ``a and b``, ``a, b and c``."""
    *rest, final = words
    return f"{', '.join(rest)} {last} {final}" if rest else final


def name_cards(cards: Iterable[Card], last: str = "and") -> str:
    """``the 4♥ and the 4♦``."""
    return join_words((f"the {card.name}" for card in cards), last)
