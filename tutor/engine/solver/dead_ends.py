"""Proofs of loss without any search: play on as if cards never competed for a place.

A card that moves takes up no room and may be in two places at once, so no move can hurt, and
making every possible move shows all that could ever happen. Cards already placed do hold their
places until they can go home. If some card still never moves, the state is lost.
"""

from typing import NamedTuple

from tutor.engine.cardsets import KINGS, Ints, next_home, with_twins
from tutor.engine.jit import inner, lowest
from tutor.engine.solver.encoding import ORDER, State
from tutor.engine.solver.sets import covered, placed_cards, spaces, spare, turn
from tutor.engine.solver.shortcuts import DRAW_THREE, TAKE_BACK, WHOLE_RUNS


class _Hopes(NamedTuple):
    """All that could have happened so far."""

    home: int
    dealt: int
    tops: int
    #: The cards that could lie face up in a column, and those that could be picked up.
    face_up: int
    in_hand: int
    #: The cards that would have somewhere to go.
    welcome: int


@inner
def _play_on(hopes: _Hopes, drawn: int, state: State, deal: Ints, flags: int) -> _Hopes:
    home, dealt, tops, face_up, in_hand, _ = hopes
    in_hand |= drawn
    while True:
        seated = placed_cards(state) & ~home
        if flags & WHOLE_RUNS:
            room = face_up & ~covered(seated, state.sides & seated)
        else:
            room = spare(face_up, seated)
        fits = with_twins(room) >> 4 | (KINGS if spaces(tops, seated) > 0 else 0)
        sent = next_home(home) & (face_up & room | in_hand & state.pile)
        placed = in_hand & fits & ~face_up
        leaving = tops & (fits | sent)
        if not sent | placed | leaving:
            return _Hopes(home, dealt, tops, face_up, in_hand, fits | next_home(home))
        home, face_up = home | sent, face_up | placed
        while leaving:
            dealt, tops = turn(deal, dealt, tops, leaving & -leaving)
            leaving &= leaving - 1
        face_up |= tops | state.dealt & ~dealt


@inner
def _trip(hopes: _Hopes, first: bool, state: State, deal: Ints, flags: int) -> _Hopes:
    """Go through the pile once, taking every card that could be taken."""
    rest, turned, place = state.pile & ~state.free, 0, -1
    passed = taken = 0
    before = hopes.in_hand
    while rest:
        place += 1
        card = deal[ORDER, place] & rest
        if not card:
            continue
        rest ^= card
        passed += 1
        if first:
            shown = card & state.now != 0
        else:
            # In draw 3, any of the cards that could have been taken before it may have been.
            shown = not flags & DRAW_THREE or passed % 3 <= taken or not rest
        if card & before:
            taken += 1
        else:
            turned |= 1 << (51 - place)
        while shown and turned and deal[ORDER, 51 - lowest(turned)] & hopes.welcome:
            hopes = _play_on(hopes, deal[ORDER, 51 - lowest(turned)], state, deal, flags)
            turned &= turned - 1
    return hopes


@inner
def dead_end(state: State, deal: Ints, flags: int) -> bool:
    """Whether some dealt card or pile card could never move."""
    in_hand = state.home if flags & TAKE_BACK else 0
    hopes = _Hopes(
        state.home, state.dealt, state.tops, placed_cards(state) | state.tops, in_hand, 0
    )
    hopes = _play_on(hopes, state.free, state, deal, flags)
    for trip in range(state.trips + 1):
        before = hopes.in_hand
        if not state.pile & ~before:
            break
        hopes = _trip(hopes, trip == 0, state, deal, flags)
        if trip and hopes.in_hand == before:
            break
    return bool(hopes.dealt or state.pile & ~hopes.in_hand)
