"""A position as a few sets of cards, for the search."""

from __future__ import annotations

from itertools import chain, pairwise
from operator import getitem
from typing import NamedTuple, cast

import numpy as np

from tutor.engine.cardsets import BIT, CARD_AT, Ints, card_set
from tutor.rules import DECK, Card, Position
from tutor.rules.cards import KING, SUITS

#: For each bit, the cards of its suit.
SUIT = np.array([card_set(c for c in DECK if c.suit == card.suit) for card in CARD_AT])
#: For each suit and height of its home pile, the cards there.
_HOME = [[card_set(DECK[13 * suit :][:height]) for height in range(14)] for suit in SUITS]
_KINGS = {card for card in DECK if card.rank == KING}

#: Where a step takes its card. With whole runs it matters which parent a card goes on.
HOME, COLUMN, SECOND_PARENT = range(3)
UNLIMITED = 63

#: The rows of the array that holds what no move changes. For each dealt card: the card under it
#: (as a set), how many are, and a weight such that the face-up cards' weights add up to a number
#: of their own. For the pile: its cards in order, and first in the last row the set of them all.
UNDER, DEPTH, WEIGHT, ORDER, PLACE, WHOLE_PILE = range(6)


class State(NamedTuple):
    """What the search knows of a position. A card in none of the first three sets is *placed*."""

    home: int
    #: The column cards that have never moved, but for a face-up king with nothing under it.
    dealt: int
    pile: int
    #: The dealt cards that are face up.
    tops: int
    #: The placed cards that lie on the second of their parents. Empty while runs may split.
    sides: int
    #: The pile cards that drawing reaches without using up a trip, and those of the next trip.
    now: int
    later: int
    #: How many more times the pile may be turned back, or UNLIMITED.
    trips: int
    #: The pile cards that can be had at any time, with no effect on the others. They are its last.
    free: int


def pile_of(position: Position) -> tuple[Card, ...]:
    """The whole pile, in the order of a trip."""
    return cast(tuple[Card, ...], position.turned + position.draw_pile)


def dealt_columns(position: Position) -> list[tuple[Card, ...]]:
    """The cards of each column that have never moved, deepest first."""
    columns = [
        face_down + face_up[:1]
        for _, face_down, face_up in position.columns
        if face_down or (face_up and face_up[0] not in _KINGS)
    ]
    return cast("list[tuple[Card, ...]]", columns)


def encode_deal(position: Position) -> Ints:
    """What stays the same in every position that can follow this one."""
    deal, pile, stride = np.zeros((6, 52), np.int64), pile_of(position), 1
    # Writing a number through a memoryview takes half as long as through the array.
    cells = deal.data.cast("B").cast("q")
    for cards in dealt_columns(position):
        under = 0
        for depth, card in enumerate(cards):
            bit = BIT[card]
            cells[52 * UNDER + bit], cells[52 * DEPTH + bit] = under, depth
            cells[52 * WEIGHT + bit], under = (depth + 1) * stride, 1 << bit
        stride *= len(cards) + 1
    for place, card in enumerate(pile):
        bit = BIT[card]
        cells[52 * ORDER + place], cells[52 * PLACE + bit] = 1 << bit, place
    cells[52 * WHOLE_PILE] = card_set(pile)
    return deal


def encode(position: Position, drawn: int | None = None) -> State:
    """With ``drawn``, only that many cards at the front of the pile have to be drawn for."""
    rules, whole, columns = position.rules, pile_of(position), dealt_columns(position)
    pile = whole[:drawn]
    trips = UNLIMITED if rules.trips is None else max(0, rules.trips - position.trip)
    # A trip that plays no card is wasted, so a trip for every card is as good as no limit.
    if trips >= len(pile):
        trips = UNLIMITED
    shown, last = min(len(position.turned), len(pile)), card_set(pile[-1:])
    now = card_set(pile[shown - 1 if shown else rules.draw - 1 :: rules.draw]) | last
    later = card_set(pile[rules.draw - 1 :: rules.draw]) | last if trips else 0
    if trips == UNLIMITED:
        now, later = now | later, 0
    runs = () if rules.split_runs else (column.face_up for column in position.columns)
    drawn_for, free = card_set(pile), card_set(whole[len(pile) :])
    return State(
        home=sum(map(getitem, _HOME, position.home)),
        dealt=card_set(chain(*columns)),
        pile=drawn_for | free,
        tops=card_set([cards[-1] for cards in columns]),
        sides=card_set(card for run in runs for parent, card in pairwise(run) if BIT[parent] & 1),
        now=now,
        later=later,
        trips=trips,
        free=free,
    )
