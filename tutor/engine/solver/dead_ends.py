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


class _Reachable(NamedTuple):
    """All that could have happened so far."""

    home: int
    dealt: int
    tops: int
    #: The cards that could lie face up in a column, and those that could be picked up.
    face_up: int
    in_hand: int
    #: The cards that would have somewhere to go.
    playable: int


@inner
def _play_on(reachable: _Reachable, drawn: int, state: State, deal: Ints, flags: int) -> _Reachable:
    home, dealt, tops, face_up, in_hand, _ = reachable
    in_hand |= drawn
    while True:
        staying = placed_cards(state) & ~home
        if flags & WHOLE_RUNS:
            room = face_up & ~covered(staying, state.sides & staying)
        else:
            room = spare(face_up, staying)
        fits = with_twins(room) >> 4 | (KINGS if spaces(tops, staying) > 0 else 0)
        sent = next_home(home) & (face_up & room | in_hand & state.pile)
        placed = in_hand & fits & ~face_up
        leaving = tops & (fits | sent)
        if not sent | placed | leaving:
            return _Reachable(home, dealt, tops, face_up, in_hand, fits | next_home(home))
        home, face_up = home | sent, face_up | placed
        while leaving:
            dealt, tops = turn(deal, dealt, tops, leaving & -leaving)
            leaving &= leaving - 1
        face_up |= tops | state.dealt & ~dealt


@inner
def _trip(reachable: _Reachable, first: bool, state: State, deal: Ints, flags: int) -> _Reachable:
    """Go through the pile once, taking every card that could be taken."""
    rest, turned, place = state.pile & ~state.free, 0, -1
    passed = taken = 0
    before = reachable.in_hand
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
        while shown and turned and deal[ORDER, 51 - lowest(turned)] & reachable.playable:
            reachable = _play_on(reachable, deal[ORDER, 51 - lowest(turned)], state, deal, flags)
            turned &= turned - 1
    return reachable


@inner
def dead_end(state: State, deal: Ints, flags: int) -> bool:
    """Whether some dealt card or pile card could never move."""
    in_hand = state.home if flags & TAKE_BACK else 0
    reachable = _Reachable(
        state.home, state.dealt, state.tops, placed_cards(state) | state.tops, in_hand, 0
    )
    reachable = _play_on(reachable, state.free, state, deal, flags)
    for trip in range(state.trips + 1):
        before = reachable.in_hand
        if not state.pile & ~before:
            break
        reachable = _trip(reachable, trip == 0, state, deal, flags)
        if trip and reachable.in_hand == before:
            break
    return bool(reachable.dealt or state.pile & ~reachable.in_hand)
