"""Making a winning plan shorter, by dropping and moving its steps while it still wins.

A step is an action with no helpers: one card going home or to a column.
"""

from tutor.engine.cardsets import ALL, FIRST_TWINS, KINGS, Ints, next_home, other_colour, with_twins
from tutor.engine.jit import count, inner, kernel
from tutor.engine.solver.encoding import HOME, PLACE, SECOND_PARENT
from tutor.engine.solver.sets import after, open_cards, placed_cards, spaces, state_in
from tutor.engine.solver.shortcuts import DRAW_THREE, WHOLE_RUNS

_DROPPED = -1
_FAILS = 1 << 30


@inner
def _draws(shown: int, wanted: int, size: int, draw: int) -> int:
    """The draws that turn the pile from one number of cards to another within a trip, or -1."""
    if wanted >= shown and ((wanted - shown) % draw == 0 or wanted == size):
        return (wanted - shown + draw - 1) // draw
    return -1


@inner
def _length(steps: Ints, start: Ints, deal: Ints, flags: int, shown: int) -> int:
    """How many moves the steps take with their draws, or _FAILS if they do not win."""
    state, draw = state_in(start), 3 if flags & DRAW_THREE else 1
    places, trips, length = (1 << count(state.pile)) - 1, state.trips, 0
    for step in steps:
        if step == _DROPPED:
            continue
        card, where, ends = 1 << (step >> 2), step & 3, open_cards(state, flags)
        if where == HOME:
            legal = next_home(state.home) & (ends | state.pile)
        else:
            if flags & WHOLE_RUNS:
                ends &= ~FIRST_TWINS if where == SECOND_PARENT else FIRST_TWINS
            kings = KINGS if spaces(state.tops, placed_cards(state)) else 0
            home_tops = state.home & ~(other_colour(state.home) >> 4)
            legal = (with_twins(ends) >> 4 | kings) & (state.tops | state.pile | home_tops)
        if not card & legal:
            return _FAILS
        if card & state.pile:
            place = 1 << deal[PLACE, step >> 2]
            wanted, size = count(places & (2 * place - 1)), count(places)
            draws = _draws(shown, wanted, size, draw)
            if draws < 0:
                draws, trips = _draws(0, wanted, size, draw), trips - 1
                if draws < 0 or trips < 0:
                    return _FAILS
                draws += _draws(shown, size, size, draw) + 1
            places, shown, length = places ^ place, wanted - 1, length + draws
        state, length = after(state, deal, flags, card, where, 0), length + 1
    return length if state.home == ALL else _FAILS


@inner
def _slide(steps: Ints, source: int, target: int) -> None:
    way = 1 if target > source else -1
    for index in range(source, target, way):
        steps[index], steps[index + way] = steps[index + way], steps[index]


@kernel("int64(int64[::1], int64[::1], int64[:, ::1], int64, int64)")
def trim(steps: Ints, start: Ints, deal: Ints, flags: int, shown: int) -> int:
    """Shorten the steps in place, making each dropped one negative, and return their length.

    ``deal`` must be that of the ``start`` state itself, in which ``shown`` cards are turned over.
    Its pile must be free, since the draws are counted here.
    """
    best, before = _length(steps, start, deal, flags, shown), _FAILS
    while best < before:
        before = best
        for first in range(len(steps)):
            for second in range(len(steps)):
                one, other = steps[first], steps[second]
                if one == _DROPPED:
                    break
                # Drop a step, or two of one card, as when it goes home only to be taken back.
                if one >> 2 == other >> 2:
                    steps[first] = steps[second] = _DROPPED
                    length = _length(steps, start, deal, flags, shown)
                    if length >= best:
                        steps[first], steps[second] = one, other
                # Only the order of the pile cards decides the draws.
                elif other != _DROPPED and state_in(start).pile >> (one >> 2) & 1:
                    _slide(steps, first, second)
                    length = _length(steps, start, deal, flags, shown)
                    if length >= best:
                        _slide(steps, second, first)
                else:
                    continue
                best = min(best, length)
    return best
