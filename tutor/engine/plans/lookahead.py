"""What the seen cards can still do in the next few moves. Every such line is tried."""

from __future__ import annotations

from tutor.engine.cardsets import ALL, Ints, next_home
from tutor.engine.jit import inlined, optional_kernel
from tutor.engine.plans.encoding import NOBODY, PackedState
from tutor.engine.plans.movegen import after, first_move, movers, tidied, with_place, within_reach
from tutor.engine.plans.search import PARENT, SPARE_ROWS, TREE, is_new, read, write

#: The columns after a state in which its answers are left. Each is a set of cards, but the last
#: is 1 if the rows ran out.
MOVABLE, MOVED, SHOWN, CUT_SHORT = range(PARENT, PARENT + 4)
#: In the rows that are searched: how many moves led there.
_MADE = PARENT


@inlined
def _settled(state: PackedState, layout: Ints, flags: int) -> PackedState:
    """The state with its safe cards home, and each card that it turns left face down."""
    while True:
        up, bases, crossed, home, pile, turned, trips, spaces, hidden, _, _ = state
        state = PackedState(up, bases, crossed, home, pile, turned, trips, spaces, hidden, ALL, -1)
        state = tidied(state, layout, flags)
        if state.left == NOBODY:
            return state


@optional_kernel(f"void(int64[:, ::1], {TREE}, int64, int64)")
def look_ahead(ends: Ints, rows: Ints, layout: Ints, seen: Ints, flags: int, moves: int) -> None:
    """Fill in, for each state in ``ends``, what some line of at most ``moves`` moves achieves.

    That is the cards that then have somewhere to go, the pile cards and first cards of columns
    that have moved, and the pile cards that drawing then shows.
    """
    for index in range(len(ends)):
        end = read(ends, index)
        write(rows, 0, _settled(end, layout, flags))
        rows[0, _MADE] = 0
        head, tail, salt = 0, 1, (index + 1) << 20
        while head < tail:
            state, made = read(rows, head), rows[head, _MADE]
            head += 1
            ends[index, MOVABLE] |= with_place(state) | next_home(state.home)
            ends[index, MOVED] |= (end.bases | end.pile) & ~(state.bases | state.pile)
            ends[index, SHOWN] |= within_reach(~ends[index, SHOWN], state, layout, flags)
            if made == moves:
                continue
            if tail >= len(rows) - SPARE_ROWS:
                ends[index, CUT_SHORT] = 1
                continue
            options = movers(state, layout, flags)
            while options[0] | options[1] | options[2]:
                move, options = first_move(options)
                child = _settled(after(state, move, layout, flags), layout, flags)
                if is_new(child, seen, salt, flags):
                    write(rows, tail, child)
                    rows[tail, _MADE] = made + 1
                    tail += 1
