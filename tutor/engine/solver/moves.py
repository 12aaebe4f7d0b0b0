"""The moves that the search tries.

A move is a card, where it goes, and its *helpers*: the cards that first come to the columns to
make room for it, from home or from a free pile. They never come for any other reason, since a
card that nothing uses yet can as well come later.
"""

from tutor.engine.cardsets import (
    ACES,
    ALL,
    FIRST_TWINS,
    KINGS,
    Ints,
    next_home,
    other_colour,
    pairs,
    with_twins,
)
from tutor.engine.jit import count, inner, lowest
from tutor.engine.solver.encoding import COLUMN, HOME, SECOND_PARENT, SUIT, State
from tutor.engine.solver.sets import (
    ACTION,
    HELPERS,
    next_home_past,
    open_cards,
    overloaded,
    placed_cards,
    spaces,
    spare,
)
from tutor.engine.solver.shortcuts import (
    EAGER_HOME,
    SAFE_FROM_PILE,
    SAFE_HOME,
    TAKE_BACK,
    UNNEEDED_HOME,
    WHOLE_RUNS,
)

#: Among the options of a state, stands for every pile card that only the next trip reaches.
NEXT_TRIP = 1 << 52


@inner
def safe_cards(home: int, flags: int) -> int:
    """The cards that lose nothing by going home."""
    both = pairs(home)
    safe = 0
    if flags & SAFE_HOME:
        other_within_two = other_colour(both) << 8 | 0xFF
        own_within_three = other_colour(both) << 12 | 0xFFF
        safe |= other_within_two & own_within_three
    if flags & UNNEEDED_HOME:
        safe |= both << 4 | ACES
    return safe


@inner
def forced_card(state: State, flags: int) -> int:
    """A card whose going home is as good as any other move, or 0."""
    ready, safe = open_cards(state, flags) | state.free, safe_cards(state.home, flags)
    if flags & SAFE_FROM_PILE:
        ready |= state.now
    if flags & EAGER_HOME:
        safe |= placed_cards(state)
    cards = next_home(state.home) & ready & safe
    return cards & -cards


@inner
def add_move(moves: Ints, end: int, card: int, where: int, helpers: int) -> int:
    """Add a move. A full list stays full, which the caller must notice."""
    end = min(end, len(moves) - 1)
    moves[end, ACTION], moves[end, HELPERS] = 4 * lowest(card) + where, helpers
    return end + 1


@inner
def _with_those_on_it(helper: int, home: int) -> int:
    """A card comes back from home only after those that lie on it there."""
    return helper | home & int(SUIT[lowest(helper)]) & -helper


@inner
def add_helped(
    moves: Ints, end: int, state: State, spares: int, free: int, card: int, where: int, forks: Ints
) -> int:
    """Add the move once for each smallest set of ``spares`` that makes room for it.

    A ``free`` spare that brings no other with it is as good as its twin, who is then not tried.
    If ALL are free, only the first set is added.
    """
    placed = placed_cards(state)
    face_up = placed | state.tops
    if where == HOME:
        face_up &= ~card
    else:
        placed |= card
    helpers = waiting = 0
    while True:
        lacking = overloaded(face_up | helpers, placed | helpers)
        choices = (lacking & -lacking) * 3 & spares & ~helpers
        if choices:
            helper = choices & -choices
            twin, home = choices ^ helper, state.home & ~helpers
            if twin & free and _with_those_on_it(twin, home) == twin:
                helper = twin
            elif twin and not (helper & free and _with_those_on_it(helper, home) == helper):
                forks[waiting, 0], forks[waiting, 1] = helpers, spares ^ helper
                waiting += 1
            helpers |= _with_those_on_it(helper, home)
            continue
        if not lacking and spaces(state.tops, placed | helpers) >= 0:
            end = add_move(moves, end, card, where, helpers)
            if free == ALL:
                return end
        if not waiting:
            return end
        waiting -= 1
        helpers, spares = forks[waiting, 0], forks[waiting, 1]


@inner
def _split_run_moves(
    moves: Ints, end: int, state: State, flags: int, homing: int, placing: int, forks: Ints
) -> int:
    placed = placed_cards(state)
    spares = state.free | (state.home if flags & TAKE_BACK else 0)
    room = spare(placed | state.tops, placed)
    fits = room >> 4 | (KINGS if spaces(state.tops, placed) else 0)
    could_fit, more = 0, fits
    while more:
        could_fit |= more
        more = with_twins(could_fit & spares) >> 4 & ~could_fit
    at_once = room | state.pile
    homing &= at_once | with_twins(could_fit & spares)
    placing &= could_fit
    while homing | placing:
        where = HOME if homing else COLUMN
        if homing:
            card = homing & -homing
            homing ^= card
        else:
            card = placing & -placing
            placing ^= card
        if card & (at_once if where == HOME else fits):
            end = add_move(moves, end, card, where, 0)
        else:
            end = add_helped(moves, end, state, spares, 0, card, where, forks)
    return end


@inner
def _wanted(movers: int, home: int, spares: int) -> int:
    """The ``spares`` that a mover could use, directly or through other spares."""
    wanted = 0
    while True:
        more = (with_twins(movers | wanted) << 4 | other_colour(wanted & home) << 4 & home) & spares
        if more == wanted:
            return wanted
        wanted = more


@inner
def _whole_run_moves(
    moves: Ints, end: int, state: State, flags: int, homing: int, placing: int, onto: int
) -> int:
    ends = open_cards(state, flags) & onto
    spares = state.free | (state.home if flags & TAKE_BACK else 0)
    buried = other_colour(state.home) >> 4
    placing |= _wanted(placing, state.home, spares) & ~(buried & state.home)
    kings = KINGS if onto == ALL and spaces(state.tops, placed_cards(state)) else 0
    for where in (HOME, COLUMN, SECOND_PARENT):
        if where == HOME:
            cards = homing & (ends | state.pile)
        elif where == COLUMN:
            cards = placing & (with_twins(ends & FIRST_TWINS) >> 4 | kings)
        else:
            cards = placing & with_twins(ends & ~FIRST_TWINS) >> 4
        for _ in range(count(cards)):
            end = add_move(moves, end, cards & -cards, where, 0)
            cards &= cards - 1
    return end


@inner
def list_moves(moves: Ints, end: int, state: State, flags: int, options: int, forks: Ints) -> int:
    """Add the moves of ``state`` from row ``end`` on, and return the new end.

    ``options`` holds the pile cards that are still worth trying as the next to leave the pile.
    """
    face_up = placed_cards(state) | state.tops
    drawn = options & ALL | (state.later & ~state.now if options & NEXT_TRIP else 0)
    homing, placing = next_home_past(state.home, state.free) & (face_up | drawn), state.tops | drawn
    # A card that would be sent home as soon as it was placed may as well go there directly.
    sent_on = ALL if flags & EAGER_HOME else safe_cards(state.home, flags)
    placing &= ~(sent_on & next_home(state.home) & (state.pile | open_cards(state, flags)))
    if flags & WHOLE_RUNS:
        return _whole_run_moves(moves, end, state, flags, homing, placing, ALL)
    return _split_run_moves(moves, end, state, flags, homing, placing, forks)


@inner
def building_moves(moves: Ints, end: int, state: State, flags: int, onto: int) -> int:
    """With whole runs a helper from a free pile is a move of its own. These put a card on it."""
    return _whole_run_moves(moves, end, state, flags, 0, state.tops | state.now, onto)
