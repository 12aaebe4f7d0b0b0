"""The search for the plans of a position.

It grows a breadth-first tree in the rows of one array. A row is a state and four more numbers.
"""

from __future__ import annotations

from tutor.engine.cardsets import Ints
from tutor.engine.jit import inlined, inner, optional_kernel
from tutor.engine.plans.encoding import HASTY, LIMITED, NOBODY, OPEN_ENDED, SPLIT, PackedState
from tutor.engine.plans.movegen import after, first_move, movers, tidied, within_reach

HIDDEN, _LEFT = map(PackedState._fields.index, ("hidden", "left"))
PARENT, MOVE, EVALUATION, REACH, ROW_SIZE = range(
    len(PackedState._fields), len(PackedState._fields) + 5
)
#: In place of an evaluation: a row on the way to a plan, a plan that has been tried, and a new one.
ON_THE_WAY = -(1 << 40)
TRIED, FOUND = ON_THE_WAY + 1, ON_THE_WAY + 2
#: More rows than one position can add.
SPARE_ROWS = 48

#: The rows, the layout and the table of states seen, in a signature.
TREE = "int64[:, ::1], int64[::1], int64[::1]"


@inlined
def read(rows: Ints, row: int) -> PackedState:
    up, bases, crossed, home = rows[row, 0], rows[row, 1], rows[row, 2], rows[row, 3]
    pile, turned, trips, spaces = rows[row, 4], rows[row, 5], rows[row, 6], rows[row, 7]
    hidden, focus, left = rows[row, 8], rows[row, 9], rows[row, 10]
    return PackedState(up, bases, crossed, home, pile, turned, trips, spaces, hidden, focus, left)


@inlined
def write(rows: Ints, row: int, state: PackedState) -> None:
    for index in range(len(state)):
        rows[row, index] = state[index]


@inlined
def mixed(key: int, part: int) -> int:
    """One round of a hash. It keeps 62 bits, so that plain Python gives the same."""
    return (key ^ key >> 29) * 0x2545F4914F6CDD1D + part & 0x3FFFFFFFFFFFFFFF


@inlined
def is_new(state: PackedState, seen: Ints, salt: int, flags: int) -> bool:
    """Note a state in a small table. What the table forgets is only searched twice."""
    key = salt + state.turned + (state.trips << 8)
    focus = 0 if flags & HASTY and state.hidden else state.focus
    for part in (state.up, state.bases, state.pile, focus):
        key = mixed(key, part)
    if not flags & SPLIT:
        key = mixed(key, state.crossed)
    key = mixed(key, 0)
    slot = key >> 40 & len(seen) - 1
    new: bool = seen[slot] != key
    seen[slot] = key
    return new


@inlined
def _ends_plan(start: PackedState, state: PackedState, flags: int) -> bool:
    """A plan turns a card. When trips are limited or nothing is hidden, a pile card will do."""
    if state.left != NOBODY:
        return True
    if flags & OPEN_ENDED:
        return False
    return (not start.hidden or flags & LIMITED != 0) and state.pile != start.pile


@inlined
def _is_padded(end: PackedState, rows: Ints, first: int, tail: int) -> bool:
    """Whether a plan is an earlier one plus moves that could as well wait for the new card."""
    if end.left == NOBODY:
        return False
    for row in range(first + 1, tail):
        if rows[row, _LEFT] == end.left:
            other = read(rows, row)
            undone = end.pile & ~other.pile | other.home & ~end.home | end.bases & ~other.bases
            extra = other.pile & ~end.pile
            differs = extra | end.home ^ other.home | end.bases ^ other.bases
            if differs and not undone and not extra & ~rows[row, REACH]:
                return True
    return False


@inner
def branch(
    rows: Ints, first: int, head: int, tail: int, layout: Ints, seen: Ints, salt: int, flags: int
) -> tuple[int, int]:
    """Add a row for each new state one move from row ``head``. Gives the new tail and plans."""
    state, plans = read(rows, head), 0
    moves = movers(state, layout, flags)
    while moves[0] | moves[1] | moves[2]:
        move, moves = first_move(moves)
        child = tidied(after(state, move, layout, flags), layout, flags)
        if not is_new(child, seen, salt, flags):
            continue
        write(rows, tail, child)
        rows[tail, PARENT], rows[tail, MOVE], rows[tail, EVALUATION] = head, move, ON_THE_WAY
        if _ends_plan(state, child, flags):
            if not flags & OPEN_ENDED and _is_padded(child, rows, first, tail):
                continue
            rows[tail, REACH] = within_reach(child.pile, child, layout, flags)
            rows[tail, EVALUATION] = FOUND
            plans += 1
        tail += 1
    return tail, plans


@optional_kernel(f"int64({TREE}, int64, int64, int64)")
def list_plans(rows: Ints, layout: Ints, seen: Ints, flags: int, enough: int, most: int) -> int:
    """Grow the tree from row 0, and give its size.

    It stops at ``most`` plans, or at ``enough`` rows once there is a plan, or when it is full.
    """
    start = tidied(read(rows, 0), layout, flags)
    write(rows, 0, start)
    bare = start.left != NOBODY
    rows[0, EVALUATION] = FOUND if bare else ON_THE_WAY
    head, tail, plans = 0, 1, int(bare)
    while head < tail < len(rows) - SPARE_ROWS and plans < most and not (plans and tail > enough):
        if rows[head, EVALUATION] == ON_THE_WAY:
            tail, found = branch(rows, 0, head, tail, layout, seen, 1, flags)
            plans += found
        head += 1
    return tail


@optional_kernel(f"int64({TREE}, int64, int64, int64)")
def find_way(rows: Ints, layout: Ints, seen: Ints, flags: int, to_home: int, to_leave: int) -> int:
    """The first row in which a card of ``to_home`` is home, or one of ``to_leave`` has moved.

    Those are pile cards or first cards of columns. It gives NOBODY if there is no such row.
    """
    rows[0, EVALUATION] = ON_THE_WAY
    head, tail = 0, 1
    while head < tail:
        state = read(rows, head)
        if state.home & to_home or to_leave & ~(state.bases | state.pile):
            return head
        if rows[head, EVALUATION] == ON_THE_WAY and tail < len(rows) - SPARE_ROWS:
            tail, _ = branch(rows, 0, head, tail, layout, seen, 1, flags | OPEN_ENDED)
        head += 1
    return NOBODY
