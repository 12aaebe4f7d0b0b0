"""A View as a few whole numbers, for the compiled code."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tutor.engine.cardsets import ALL, BIT, FIRST_TWINS, KINGS
from tutor.engine.jit import inlined
from tutor.rules import Card, Rules, View
from tutor.rules.cards import KING

#: In place of a card: none, or none that is known.
NOBODY = -1


# The flags are a sum of these. The first four are rules of the game.
THREE, LIMITED, SPLIT, TAKE_BACK = 1, 2, 4, 8
#: A move that only prepares another must be followed by that one.
FOCUSED = 16
#: Safe cards go home by themselves: from the columns, and from the pile.
TIDY_COLUMNS, TIDY_PILE = 32, 64
#: Cards may come back from home in this search.
REACH_BACK = 128
#: Only the top turned-over card plays, or no pile card does.
TOP_ONLY, NO_PILE = 256, 512
#: A table is searched once, whichever move led to it. That is faster, and misses a few plans.
HASTY = 1024
#: Only turning a card ends a plan, even when trips are limited or nothing is hidden.
OPEN_ENDED = 2048

# A packed move is a card's number plus one of these.
HOME, COLUMN, OTHER_COLUMN = 0, 64, 128
CARD_BITS = 63


class PackedState(NamedTuple):
    """What changes as cards move. It holds nothing about cards that have not been seen."""

    #: The face-up column cards.
    up: int
    #: The first face-up card of each column, but for kings with nothing under them.
    bases: int
    #: The cards that lie on the twin of the card four places up.
    crossed: int
    home: int
    pile: int
    #: How many pile cards are turned over.
    turned: int
    #: How many more trips may be started, when that is limited.
    trips: int
    spaces: int
    #: How many column cards have not been seen.
    hidden: int
    #: The cards that may make the next move.
    focus: int
    #: The card that has just left a hidden card bare, or NOBODY.
    left: int


class Scene(NamedTuple):
    """All that plans and odds depend on. Views that differ only by harmless draws share one."""

    state: PackedState
    #: For each column with unseen cards: the card on them (NOBODY if bare), and how many.
    stacks: tuple[tuple[int, int], ...]
    #: The pile in the order of a trip, with NOBODY for each unseen card.
    order: tuple[int, ...]
    flags: int

    @property
    def unseen(self) -> int:
        return ALL & ~(self.state.up | self.state.home | self.state.pile)

    @property
    def looking(self) -> bool:
        """Whether the pile still holds cards that have not been seen."""
        return NOBODY in self.order


@lru_cache(maxsize=256)
def pack(view: View) -> Scene:
    """The Scene of ``view``."""
    flags = flags_of(view.rules)
    up = bases = crossed = spaces = 0
    stacks = []
    for _, face_down, face_up in view.columns:
        run = [BIT[card] for card in face_up]
        up |= _set_of(run)
        if face_down:
            stacks.append((run[0] if run else NOBODY, len(face_down)))
        elif not run:
            spaces += 1
        if run and (face_down or face_up[0].rank != KING):
            bases |= 1 << run[0]
        if not flags & SPLIT:
            crossed |= _set_of(card for i, card in enumerate(run[1:]) if card + 4 != run[i])
    if flags & SPLIT:
        crossed = standard_crossing(up, bases)
    order = tuple(BIT[card] if card else NOBODY for card in view.turned + view.draw_pile)
    pile = _set_of(card for card in order if card != NOBODY)
    home = home_cards(view.home)
    turned = len(view.turned)
    if NOBODY not in order and drawing_changes_nothing(turned, len(order), flags):
        turned = 0
    trips = max(view.rules.trips - view.trip, 0) if view.rules.trips else 0
    # A trip in which no card is played is wasted, so more trips than cards are no use.
    trips = min(trips, len(order) + 1)
    hidden = sum(count for _, count in stacks)
    state = PackedState(up, bases, crossed, home, pile, turned, trips, spaces, hidden, ALL, NOBODY)
    return Scene(state, tuple(stacks), order, flags)


def home_cards(home: tuple[int, ...]) -> int:
    """The set of the cards in home piles of these heights."""
    return sum(_HOME_PILES[suit][rank] for suit, rank in enumerate(home))


def flags_of(rules: Rules) -> int:
    return (
        THREE * (rules.draw == 3)
        + LIMITED * (rules.trips is not None)
        + SPLIT * rules.split_runs
        + TAKE_BACK * rules.take_back
    )


def family(flags: int) -> int:
    """0 to 3: draw 1, draw 3, and then the same two with limited trips."""
    return flags & (THREE | LIMITED)


@inlined
def drawing_changes_nothing(turned: int, cards: int, flags: int) -> bool:
    """Whether the same pile cards are within reach as at the start of a trip."""
    return not flags & LIMITED and (not flags & THREE or turned % 3 == 0 or turned == cards)


@inlined
def safe_cards(home: int) -> int:
    """The aces and 2s, and each card whose two lower cards of the other colour are home."""
    pairs = home & home >> 1 & FIRST_TWINS
    return pairs * 3 << 4 | 0xFF


def standard_crossing(up: int, bases: int) -> int:
    """While runs may split, which twin a card lies on does not matter: settle on one way."""
    lying = up & ~bases & ~KINGS
    return lying & ~(up >> 4)


def _set_of(numbers: Iterable[int]) -> int:
    cards = 0
    for number in numbers:
        cards |= 1 << number
    return cards


_HOME_PILES = [
    [_set_of(BIT[Card(rank, suit)] for rank in range(1, top + 1)) for top in range(KING + 1)]
    for suit in range(4)
]
