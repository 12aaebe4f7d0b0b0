"""The rules of the game once more, compiled, on sets of cards."""

from tutor.engine.cardsets import (
    ALL,
    FIRST_TWINS,
    KINGS,
    Ints,
    next_home,
    pairs,
    with_twins,
)
from tutor.engine.jit import count, inner, lowest
from tutor.engine.solver.encoding import (
    DEPTH,
    HOME,
    ORDER,
    SECOND_PARENT,
    SUIT,
    UNDER,
    UNLIMITED,
    State,
)
from tutor.engine.solver.shortcuts import DRAW_THREE, WHOLE_RUNS

#: The columns of a list of moves. ACTION is ``4 * the card's bit + where``.
ACTION, HELPERS, MERIT = range(3)


@inner
def next_home_past(home: int, pile: int) -> int:
    """The next card of each suit, once the pile cards that could go home have gone."""
    cards = next_home(home)
    while cards & pile:
        home |= cards & pile
        cards = next_home(home)
    return cards


@inner
def spare(face_up: int, placed: int) -> int:
    """Both twins, wherever more of them are face up than there are placed cards to lie on them."""
    one, two = with_twins(placed) << 4, pairs(placed) << 4
    return (with_twins(face_up) & ~one) | (pairs(face_up) & ~two)


@inner
def overloaded(face_up: int, placed: int) -> int:
    """Both twins, wherever too few of them are face up for the placed cards that lie on them."""
    one, two = with_twins(placed) << 4, pairs(placed) << 4
    return ((one & ~with_twins(face_up)) | (two & ~pairs(face_up))) & ALL


@inner
def spaces(tops: int, placed: int) -> int:
    return 7 - count(tops | placed & KINGS)


@inner
def covered(placed: int, sides: int) -> int:
    """With whole runs, the cards that a placed card lies on."""
    first, second = with_twins(placed & ~sides), with_twins(sides)
    return (first & FIRST_TWINS | second & ~FIRST_TWINS) << 4


@inner
def placed_cards(state: State) -> int:
    return ALL & ~(state.home | state.dealt | state.pile)


@inner
def open_cards(state: State, flags: int) -> int:
    """The face-up cards that have nothing on them, or could pass it to their twin."""
    placed = placed_cards(state)
    face_up = placed | state.tops
    if flags & WHOLE_RUNS:
        return face_up & ~covered(placed, state.sides)
    return face_up & spare(face_up, placed)


@inner
def state_in(row: Ints) -> State:
    return State(row[0], row[1], row[2], row[3], row[4], row[5], row[6], row[7], row[8])


@inner
def reach_after(deal: Ints, pile: int, played: int, draw: int) -> tuple[int, int]:
    """The pile cards that drawing shows after ``played`` is taken: in this trip, and the next."""
    now = later = last = place = 0
    wait, wait_later = -1, draw
    rest = pile | played
    while rest:
        card = deal[ORDER, place] & rest
        rest ^= card
        place += 1
        if card == played:
            now, wait = last, draw
        elif card:
            last, wait, wait_later = card, wait - 1, wait_later - 1
            if wait == 0:
                now, wait = now | card, draw
            if wait_later == 0:
                later, wait_later = later | card, draw
    return now | last, later | last


@inner
def turn(deal: Ints, dealt: int, tops: int, card: int) -> tuple[int, int]:
    """The dealt cards, and those face up, once ``card`` has left its place."""
    turned = deal[UNDER, lowest(card)]
    if turned & KINGS and deal[DEPTH, lowest(card)] == 1:
        return dealt ^ card ^ turned, tops ^ card
    return dealt ^ card, tops ^ card | turned


@inner
def after(state: State, deal: Ints, flags: int, card: int, where: int, helpers: int) -> State:
    """The state once ``helpers`` have come to the columns and ``card`` has gone ``where``.

    A card that goes home takes the free cards below it in its suit along.
    """
    home, dealt, pile, tops, sides, now, later, trips, free = state
    home, pile, sides = home & ~(helpers | card), pile & ~(helpers | card), sides & ~card
    if where == HOME:
        below = free & SUIT[lowest(card)] & (card - 1)
        home, pile = home | below | card, pile & ~below
    elif where == SECOND_PARENT:
        sides |= card
    if card & dealt:
        dealt, tops = turn(deal, dealt, tops, card)
    elif card & state.pile & ~free:
        if not card & now:
            trips -= 1
        now, later = reach_after(deal, pile & ~free, card, 3 if flags & DRAW_THREE else 1)
        if trips >= count(pile & ~free):
            now, later, trips = now | later, 0, UNLIMITED
        elif trips == 0:
            later = 0
    return State(home, dealt, pile, tops, sides, now, later, trips, free & pile)


@inner
def with_free_back(state: State, deal: Ints, front: int) -> State:
    """The easier state in which only the pile cards of ``front`` have to be drawn for."""
    home, dealt, pile, tops, sides, now, later, trips, _ = state
    last, rest, place = 0, pile & front, 0
    while rest:
        last = deal[ORDER, place] & rest
        rest, place = rest ^ last, place + 1
    return State(home, dealt, pile, tops, sides, now & front | last, later, trips, pile & ~front)
