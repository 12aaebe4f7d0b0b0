"""What the network is told about a table: a list of rows of its weights, one for each fact.

Only cards that have been seen are read, and how many lie hidden under them.
"""

from __future__ import annotations

import math
from itertools import accumulate

from tutor.engine.cardsets import ALL, KINGS, Ints, next_home, other_colour, twins, with_twins
from tutor.engine.jit import count, inlined, lowest
from tutor.engine.plans.encoding import LIMITED, NOBODY, THREE, PackedState, safe_cards
from tutor.engine.plans.movegen import (
    BEFORE,
    DEPTH,
    column_ends,
    fitting,
    with_place,
    within_reach,
)

# A card's status is one of 8: unseen, home, lying on another, first in a column with hidden
# cards or without, or in the pile and within reach, nearly so, or far from it. Two twins have one
# of 36 pairs of them. A card's ease is one of 4: it can move now, after a little or much
# preparation, or not at all.
_SHAPES = (
    (26, 36),  # twins: which, and their statuses
    (2, 36, 36),  # twins: low or high, their statuses, and those of the twins that they fit on
    (3, 3, 36),  # kings: spaces, columns that could be emptied, and statuses
    (13, 7, 4),  # a column's first card: rank, cards under it, ease
    (3, 36, 8),  # the same: few or many under it, the statuses of its parents, and of its twin
    (3, 8, 4, 4),  # the same: few or many, lower cards of its suit in play, those unseen, ease
    (4, 14, 8),  # a suit: which, cards home, and how many more have been seen in a row
    (8, 8, 8),  # a suit: the statuses of its next three cards
    (22, 7),  # cards hidden, and cards hidden in the column just left
    (7, 4, 4),  # that again, spaces, and kings that want one
    (25, 4),  # cards in the pile, and trips left
    (3, 12, 4),  # by ease: unseen cards, in elevenths, and first cards of columns
    (3, 22, 8),  # by ease: cards hidden, and unseen cards that could not move
    (3, 7, 12),  # by ease: first cards on hidden ones, and how many they hide, in twos
    (13, 4, 4, 2),  # a pile card: rank, reach, ease, and whether a first card needs it
    (24, 4, 3),  # the same: place, reach, and use
    (3, 4, 3, 3, 3),  # the same: place in its three, reach, its use and that of the next two
    (3, 4, 4, 5, 2),  # the same: place in its three, reach, parents, lower card, and a need
    (3, 32, 3, 2),  # with limited trips: trips left, draws away, use, and a need
    (8, 8, 3),  # pile cards to play now, those to play next, and how the threes are out of step
)
_STARTS = list(accumulate(map(math.prod, _SHAPES), initial=0))
_TWINS, _FITS, _KINGS, _RANK, _PARENTS, _LOWER, _SUIT, _NEXT, _HIDDEN, _SPACES = _STARTS[:10]
_PILE, _UNSEEN, _STRANDED, _DIGS, _CARD, _PLACE, _COVERS, _ORDER, _AWAY, _MOBILITY = _STARTS[10:20]
#: How many facts there could be.
FACTS = _STARTS[-1]
#: More facts than one table has.
MOST_FACTS = 224

#: Every third place in the pile, counting from 1.
_THIRDS = sum(1 << place for place in range(3, 28, 3))
#: The suit of the first ace. A suit changes ladder at every rank.
_FIRST_SUIT = sum(1 << 4 * rank + 2 * (rank % 2) for rank in range(13))


@inlined
def list_facts(state: PackedState, layout: Ints, flags: int, facts: Ints, scratch: Ints) -> int:
    """Write the table's facts to ``facts``, and give their number."""
    ends = column_ends(state)
    unseen = ALL & ~(state.up | state.home | state.pile)
    covering, bases = 0, state.bases
    while bases:
        covering |= (layout[DEPTH + lowest(bases)] > 0) << lowest(bases)
        bases &= bases - 1
    fits = with_place(state)
    now = fits | next_home(state.home)
    near = nearly = farther = state.pile
    if flags & (THREE | LIMITED):
        near, nearly, farther = _reach(state, layout, flags, now, scratch)
    free = state.bases & ~covering
    soon = _movable(state, ends, free, nearly, ALL if flags & THREE else 0) | now
    ease = now, soon, _movable(state, ends, free, state.pile, ALL) | soon
    status = (
        state.home | covering | near | state.pile & ~nearly,
        state.up & ~free | state.pile & ~near,
        free | state.pile,
    )
    size = _of_twins(state, status, count(free), facts)
    size = _of_columns(state, layout, status, ease, unseen, facts, size)
    size = _of_suits(state, status, unseen, facts, size)
    size = _of_table(state, layout, ease, unseen, covering, facts, size)
    if flags & (THREE | LIMITED):
        reach = near, nearly, farther
        size = _of_pile(state, layout, flags, reach, ease, covering & ~fits, scratch, facts, size)
    return size


@inlined
def _level(levels: tuple[int, int, int], card: int) -> int:
    """How many of three growing sets leave ``card`` out."""
    return 3 - (levels[0] >> card & 1) - (levels[1] >> card & 1) - (levels[2] >> card & 1)


@inlined
def _status(status: tuple[int, int, int], card: int) -> int:
    return status[0] >> card & 1 | (status[1] >> card & 1) << 1 | (status[2] >> card & 1) << 2


@inlined
def _statuses(status: tuple[int, int, int], card: int) -> int:
    one, other = _status(status, card), _status(status, card ^ 1)
    high = max(one, other)
    return (high * (high + 1) >> 1) + min(one, other)


@inlined
def _movable(state: PackedState, ends: int, free: int, pile: int, unsafe: int) -> int:
    """The cards that might move, were ``pile`` at hand and could a place be used twice."""
    lying = state.up & ~state.bases & ~KINGS
    fits, home = with_place(state), state.home
    while True:
        loose = pile | state.up & with_twins(ends | (home & lying) << 4)
        more_home = home | next_home(home) & loose & (unsafe | safe_cards(home))
        more = fits | fitting(pile & fits) | twins(home & lying)
        if free & (fits | home):
            more |= KINGS
        if more == fits and more_home == home:
            return fits | home | next_home(home)
        fits, home = more, more_home


@inlined
def _reach(
    state: PackedState, layout: Ints, flags: int, playable: int, order: Ints
) -> tuple[int, int, int]:
    """The pile cards that show as it is, once one is taken, and roughly once two are.

    It also writes the pile to ``order``, from place 1.
    """
    size, cards, useful = count(state.pile), state.pile, 0
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        place = count(state.pile & layout[BEFORE + card]) + 1
        order[place] = card
        useful |= (playable >> card & 1) << place
    if not flags & THREE:
        ahead = within_reach(ALL, _on_last_trip(state), layout, flags)
        reach = within_reach(ALL, state, layout, flags)
        return ahead, reach, reach
    again = _THIRDS if state.trips or not flags & LIMITED else 0
    near = (_THIRDS | 1) << state.turned | 1 << size | (0 if flags & LIMITED else again)
    nearly = near | again
    taken = nearly & useful
    while taken:
        place = lowest(taken)
        taken &= taken - 1
        nearly |= 1 << place - 1 | _THIRDS << place | again << 1 & -1 << place
    farther = nearly | (nearly & useful) >> 1
    if count(nearly & useful) > 1:
        others = nearly & useful & (nearly & useful) - 1
        farther |= -1 << lowest(others)
    first = second = third = 0
    for place in range(1, size + 1):
        first |= (near >> place & 1) << order[place]
        second |= (nearly >> place & 1) << order[place]
        third |= (farther >> place & 1) << order[place]
    return first, second, third


@inlined
def _on_last_trip(state: PackedState) -> PackedState:
    up, bases, crossed, home, pile, turned, _, spaces, hidden, focus, left = state
    return PackedState(up, bases, crossed, home, pile, turned, 0, spaces, hidden, focus, left)


@inlined
def _of_twins(state: PackedState, status: tuple[int, int, int], free: int, facts: Ints) -> int:
    size = 0
    for ladder in range(2):
        above = _statuses(status, 48 + 2 * ladder)
        facts[size] = _KINGS + (min(state.spaces, 2) * 3 + min(free, 2)) * 36 + above
        facts[size + 1] = _TWINS + (24 + ladder) * 36 + above
        size += 2
        for rank in range(11, -1, -1):
            card = 4 * rank + 2 * ladder
            if state.home >> card & 3 == 3:
                break
            here = _statuses(status, card)
            facts[size] = _TWINS + (card >> 1) * 36 + here
            facts[size + 1] = _FITS + ((rank > 4) * 36 + here) * 36 + above
            size, above = size + 2, here
    return size


@inlined
def _suit_of(card: int) -> int:
    suit = _FIRST_SUIT << (card & 1)
    return suit if suit >> card & 1 else other_colour(suit)


@inlined
def _of_columns(
    state: PackedState,
    layout: Ints,
    status: tuple[int, int, int],
    ease: tuple[int, int, int],
    unseen: int,
    facts: Ints,
    size: int,
) -> int:
    bases = state.bases
    while bases:
        card = lowest(bases)
        bases &= bases - 1
        depth, level = min(layout[DEPTH + card], 6), _level(ease, card)
        many = (depth > 0) + (depth > 2)
        parents = _statuses(status, card + 4) if card < 48 else 2
        lower = _suit_of(card) & (1 << card) - 1 & ~state.home
        lacking = min(count(lower), 7) * 4 + min(count(lower & unseen), 3)
        facts[size] = _RANK + ((card >> 2) * 7 + depth) * 4 + level
        facts[size + 1] = _PARENTS + (many * 36 + parents) * 8 + _status(status, card ^ 1)
        facts[size + 2] = _LOWER + (many * 32 + lacking) * 4 + level
        size += 3
    return size


@inlined
def _of_suits(
    state: PackedState, status: tuple[int, int, int], unseen: int, facts: Ints, size: int
) -> int:
    for ace in range(4):
        suit = _suit_of(ace)
        left, height = suit & ~state.home, count(suit & state.home)
        missing = suit & unseen
        in_a_row = count(left & (missing & -missing) - 1)
        coming = 0
        for _ in range(3):
            coming = coming * 8 + (_status(status, lowest(left)) if left else 1)
            left &= left - 1
        facts[size] = _SUIT + (ace * 14 + height) * 8 + min(in_a_row, 7)
        facts[size + 1] = _NEXT + coming
        size += 2
    return size


@inlined
def _of_table(
    state: PackedState,
    layout: Ints,
    ease: tuple[int, int, int],
    unseen: int,
    covering: int,
    facts: Ints,
    size: int,
) -> int:
    bare = min(layout[DEPTH + state.left], 6) if state.left != NOBODY else 0
    hidden = min(state.hidden, 21)
    kings = min(count((unseen | covering) & KINGS), 3)
    facts[size] = _HIDDEN + hidden * 7 + bare
    facts[size + 1] = _SPACES + (bare * 4 + min(state.spaces, 3)) * 4 + kings
    facts[size + 2] = _PILE + min(count(state.pile), 24) * 4 + min(state.trips, 3)
    size += 3
    for level in range(3):
        share = 11 * count(unseen & ease[level]) // max(count(unseen), 1)
        digs, under = covering & ease[level], 0
        ways = min(count(digs), 6)
        while digs:
            under += layout[DEPTH + lowest(digs)]
            digs &= digs - 1
        facts[size] = _UNSEEN + (level * 12 + share) * 4 + min(ways, 3)
        facts[size + 1] = (
            _STRANDED + (level * 22 + hidden) * 8 + min(count(unseen & ~ease[level]), 7)
        )
        facts[size + 2] = _DIGS + (level * 7 + ways) * 12 + min(under + 1 >> 1, 11)
        size += 3
    return size


@inlined
def _of_pile(
    state: PackedState,
    layout: Ints,
    flags: int,
    reach: tuple[int, int, int],
    ease: tuple[int, int, int],
    stranded: int,
    order: Ints,
    facts: Ints,
    size: int,
) -> int:
    needed = with_twins(stranded << 4 & ALL)
    after_next = following = 0
    for place in range(min(count(state.pile), 24), 0, -1):
        card = order[place]
        far, level, need = _level(reach, card), _level(ease, card), needed >> card & 1
        use = max(2 - level, 0)
        facts[size] = _CARD + (((card >> 2) * 4 + far) * 4 + level) * 2 + need
        earlier = state.pile & layout[BEFORE + card]
        parents = with_twins(16 << card & ALL) & state.pile
        lower = other_colour(1 << card) >> 4
        where = (lower & ~state.home != 0) * (
            1 + (lower & state.up != 0) + 2 * (lower & state.pile != 0) + (lower & earlier != 0)
        )
        kin = ((parents & earlier != 0) * 2 + (parents & ~earlier != 0)) * 5 + where
        slot = (place % 3 if flags & THREE else 0) * 4 + far
        facts[size + 1] = _ORDER + (slot * 20 + kin) * 2 + need
        facts[size + 2] = _COVERS + ((slot * 3 + use) * 3 + following) * 3 + after_next
        if flags & LIMITED:
            away = min(state.trips, 2) * 32 + max(place - state.turned, -7) + 7
            facts[size + 3] = _AWAY + (away * 3 + use) * 2 + need
        else:
            facts[size + 3] = _PLACE + ((place - 1) * 4 + far) * 3 + use
        size, following, after_next = size + 4, use, following
    playable, next_up = count(reach[0] & ease[0]), count(reach[1] & ~reach[0] & ease[1])
    facts[size] = _MOBILITY + (min(playable, 7) * 8 + min(next_up, 7)) * 3 + state.turned % 3
    return size + 1
