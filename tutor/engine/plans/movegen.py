"""The rules on packed states.

Drawing is no move here: any pile card within reach plays. Nor is splitting a run: a covered
card goes home when what lies on it can step across to its twin.
"""

from __future__ import annotations

from tutor.engine.cardsets import (
    ALL,
    KINGS,
    Ints,
    next_home,
    other_colour,
    twins,
)
from tutor.engine.jit import count, inlined, lowest
from tutor.engine.plans.encoding import (
    CARD_BITS,
    COLUMN,
    FOCUSED,
    LIMITED,
    NO_PILE,
    NOBODY,
    OTHER_COLUMN,
    REACH_BACK,
    SPLIT,
    THREE,
    TIDY_COLUMNS,
    TIDY_PILE,
    TOP_ONLY,
    PackedState,
    drawing_changes_nothing,
    safe_cards,
)

# The layout of the cards is one array in three parts, each read at a card's number: the pile cards
# before it, how many hidden cards are under it, and which is next under it.
BEFORE, DEPTH, BELOW, LAYOUT_SIZE = 0, 64, 128, 192


@inlined
def fitting(cards: int) -> int:
    """The cards that can lie on one of ``cards``."""
    return (cards | twins(cards)) >> 4


@inlined
def column_ends(state: PackedState) -> int:
    lying = state.up & ~state.bases & ~KINGS
    return state.up & ~((lying & ~state.crossed | twins(lying & state.crossed)) << 4)


@inlined
def with_place(state: PackedState) -> int:
    """The cards that a column would take."""
    return fitting(column_ends(state)) | (KINGS if state.spaces else 0)


@inlined
def _shows_this_trip(place: int, state: PackedState, flags: int) -> bool:
    if place < state.turned:
        return False
    return not flags & THREE or (place - state.turned) % 3 == 0 or place == count(state.pile)


@inlined
def within_reach(cards: int, state: PackedState, layout: Ints, flags: int) -> int:
    """Those of ``cards`` that drawing alone brings to the top of the turned-over pile."""
    cards &= state.pile
    if not flags & (THREE | LIMITED | TOP_ONLY | NO_PILE):
        return cards
    reach = 0
    another_trip = not flags & LIMITED or state.trips > 0
    while cards and not flags & NO_PILE:
        card = lowest(cards)
        cards &= cards - 1
        place = count(state.pile & layout[BEFORE + card]) + 1
        if flags & TOP_ONLY:
            shows = place == state.turned
        else:
            next_trip = another_trip and (not flags & THREE or place % 3 == 0)
            shows = next_trip or _shows_this_trip(place, state, flags)
        reach |= shows << card
    return reach


@inlined
def movers(state: PackedState, layout: Ints, flags: int) -> tuple[int, int, int]:
    """The cards that can go home, onto a column, and onto a second column that differs."""
    ends = column_ends(state)
    wanted = next_home(state.home) & state.focus
    welcome = with_place(state) & state.focus
    pile = within_reach(wanted | welcome, state, layout, flags)
    to_home = wanted & (pile | ends | (state.up & twins(ends) if flags & SPLIT else 0))
    loose = pile | state.bases
    if flags & REACH_BACK:
        loose |= state.home & ~other_colour(state.home >> 4) & ~safe_cards(state.home)
    if flags & TIDY_COLUMNS:
        # A safe pile card would only stop on a column on its way home.
        loose &= ~(pile & wanted & safe_cards(state.home))
    to_column = welcome & loose
    return to_home, to_column, 0 if flags & SPLIT else to_column & (ends & twins(ends)) >> 4


@inlined
def first_move(moves: tuple[int, int, int]) -> tuple[int, tuple[int, int, int]]:
    """One packed move of those that ``movers`` gave, and the rest. There must be one."""
    to_home, to_column, to_other = moves
    if to_column:
        return COLUMN + lowest(to_column), (to_home, to_column & to_column - 1, to_other)
    if to_other:
        return OTHER_COLUMN + lowest(to_other), (to_home, to_column, to_other & to_other - 1)
    return lowest(to_home), (to_home & to_home - 1, to_column, to_other)


@inlined
def after(state: PackedState, move: int, layout: Ints, flags: int) -> PackedState:
    """The state after a packed move. A hidden card that it leaves bare is not turned yet."""
    up, bases, _, home, pile, turned, trips, spaces, hidden, focus, left = state
    card = move & CARD_BITS
    bit = 1 << card
    focus = ALL
    if pile & bit:
        turned, trips, focus = _taken_from_pile(state, move, layout, flags)
        pile ^= bit
    elif bases & bit:
        bases ^= bit
        if layout[DEPTH + card]:
            left, hidden = card, hidden - 1
        else:
            spaces += 1
            if move >= COLUMN:
                focus = KINGS
    elif home & bit:
        home ^= bit
        focus = _followers(move) | home
    elif bit & KINGS:
        spaces += 1

    if move < COLUMN:
        if up & bit:
            # It makes room for its twin, or lets a card of its rank or the next go home.
            focus = 0xFF << (card & ~3) | (KINGS if spaces > state.spaces else 0)
        up, home = up & ~bit, home | bit
    else:
        up |= bit
        if bit & KINGS:
            spaces -= 1
    crossed, focus = _crossed_after(state, move), focus if flags & FOCUSED else ALL
    return PackedState(up, bases, crossed, home, pile, turned, trips, spaces, hidden, focus, left)


@inlined
def _taken_from_pile(
    state: PackedState, move: int, layout: Ints, flags: int
) -> tuple[int, int, int]:
    """``turned``, ``trips`` and ``focus`` after the move of a pile card."""
    card, trips = move & CARD_BITS, state.trips
    turned, rest = count(state.pile & layout[BEFORE + card]), state.pile ^ 1 << card
    if flags & LIMITED and not _shows_this_trip(turned + 1, state, flags):
        trips -= 1
    if not flags & TOP_ONLY and drawing_changes_nothing(turned, count(rest), flags):
        turned = 0
    if flags & THREE and move < COLUMN:
        return turned, trips, ALL
    return turned, trips, _followers(move) | (rest if flags & THREE else 0)


@inlined
def _crossed_after(state: PackedState, move: int) -> int:
    bit, ends = 1 << (move & CARD_BITS), column_ends(state)
    crossed = state.crossed & ~bit
    if move < COLUMN:
        if state.up & ~ends & bit:
            crossed ^= fitting(bit) & state.up & ~state.bases
    elif not bit & KINGS and (move >= OTHER_COLUMN or not ends & bit << 4):
        crossed |= bit
    return crossed


@inlined
def _followers(move: int) -> int:
    """The cards whose moves a pile card can prepare, by going home or onto a column."""
    bit = 1 << (move & CARD_BITS)
    if move >= COLUMN:
        return fitting(bit) | twins(bit)
    higher = other_colour(bit) << 4
    return (higher | twins(higher)) & ALL


@inlined
def tidied(state: PackedState, layout: Ints, flags: int) -> PackedState:
    """Send the safe cards home, stopping at one that leaves a hidden card bare."""
    while flags & TIDY_COLUMNS and state.left == NOBODY:
        loose = column_ends(state) | (state.pile if flags & TIDY_PILE else 0)
        safe = next_home(state.home) & safe_cards(state.home) & loose
        if not safe:
            break
        state = after(state, lowest(safe), layout, flags & ~FOCUSED)
    return state


@inlined
def turned_up(state: PackedState, layout: Ints) -> PackedState:
    """Turn the bare hidden card, if there is one. Nothing else reads a sample's hidden cards."""
    up, bases, crossed, home, pile, turned, trips, spaces, hidden, _, left = state
    if left != NOBODY:
        card = layout[BELOW + left]
        up |= 1 << card
        if layout[DEPTH + card] or not KINGS >> card & 1:
            bases |= 1 << card
    return PackedState(up, bases, crossed, home, pile, turned, trips, spaces, hidden, ALL, NOBODY)
