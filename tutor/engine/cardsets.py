"""Sets of cards, each held in the bits of one integer.

A card's bit is ``4 * (rank - 1) + 2 * ladder + twin``. The two *ladders* are the two ways to
alternate colours from ace to king, so twins are neighbours and a card's parents lie four bits up.
Whole sets can then be moved with a shift.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeAlias

from tutor.engine.jit import inlined
from tutor.rules import DECK, Card
from tutor.rules.cards import HEARTS, SPADES

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Ints: TypeAlias = "NDArray[np.int64]"


BIT = {
    card: 4 * (card.rank - 1) + 2 * ((card.red + card.rank) % 2) + (card.suit in (HEARTS, SPADES))
    for card in DECK
}
CARD_AT = sorted(DECK, key=BIT.__getitem__)
_ALONE = {card: 1 << bit for card, bit in BIT.items()}


def card_set(cards: Iterable[Card]) -> int:
    return sum(map(_ALONE.__getitem__, cards))


def cards_in(cards: int) -> list[Card]:
    return [card for bit, card in enumerate(CARD_AT) if cards >> bit & 1]


ALL = (1 << 52) - 1
ACES = 0xF
KINGS = ACES << 48
FIRST_TWINS = ALL // 3
FIRST_LADDER = ALL // 5


@inlined
def twins(cards: int) -> int:
    """Each card swapped for the other of its rank and colour."""
    return (cards & FIRST_TWINS) << 1 | (cards >> 1) & FIRST_TWINS


@inlined
def with_twins(cards: int) -> int:
    return ((cards | cards >> 1) & FIRST_TWINS) * 3


@inlined
def pairs(cards: int) -> int:
    """Those of the cards whose twin is among them too."""
    return (cards & cards >> 1 & FIRST_TWINS) * 3


@inlined
def other_colour(cards: int) -> int:
    """Each card swapped for one of its rank and the other colour. Four bits on is its own suit."""
    return (cards & FIRST_LADDER) << 2 | (cards >> 2) & FIRST_LADDER


@inlined
def next_home(home: int) -> int:
    return (other_colour(home) << 4 | ACES) & ~home & ALL
