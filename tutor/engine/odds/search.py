"""The compiled search for the plans of a position.

It grows a breadth-first tree in the rows of one array. A row is a state and four more numbers.
"""

from __future__ import annotations

from typing import cast

import numpy as np

from tutor.engine.cardsets import Ints
from tutor.engine.jit import count, inlined, inner, kernel, lowest
from tutor.engine.odds.encoding import (
    COLUMN,
    HASTY,
    LIMITED,
    NOBODY,
    OTHER_COLUMN,
    SPLIT,
    PackedState,
)
from tutor.engine.odds.evaluation import Network, evaluate
from tutor.engine.odds.movegen import (
    after,
    movers,
    tidied,
    within_reach,
)

HIDDEN, _LEFT = map(PackedState._fields.index, ("hidden", "left"))
PARENT, MOVE, EVALUATION, REACH, ROW_SIZE = range(
    len(PackedState._fields), len(PackedState._fields) + 5
)
#: In place of an evaluation: a row on the way to a plan, and a plan that has been tried.
ON_THE_WAY = -(1 << 40)
TRIED = ON_THE_WAY + 1
#: More rows than one position can add.
SPARE_ROWS = 48

#: A Network, in a signature.
NETWORK = "Tuple((int16[:, ::1], int64[:, ::1]))"

# Numba would compile a function once more for each plain 0 or 1 that is passed to it.
ZERO, ONE = cast(list[int], list(np.arange(2, dtype=np.int64)))


@inlined
def read(rows: Ints, row: int) -> PackedState:
    r = rows[row]
    return PackedState(r[0], r[1], r[2], r[3], r[4], r[5], r[6], r[7], r[8], r[9], r[10])


@inlined
def write(rows: Ints, row: int, state: PackedState) -> None:
    for index in range(len(state)):
        rows[row, index] = state[index]


@inlined
def mixed(key: int, part: int) -> int:
    """One round of a hash."""
    return (key ^ key >> 29) * 0x2545F4914F6CDD1D + part


@inlined
def _is_new(state: PackedState, seen: Ints, salt: int, flags: int) -> bool:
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


@inlined
def _finishing_order(state: PackedState) -> int:
    """With nothing hidden the search can go back, so its plans need only a rough order."""
    return 64 * state.trips + (-state.turned if state.trips else count(state.home))


@inner
def branch(
    rows: Ints,
    first: int,
    head: int,
    tail: int,
    layout: Ints,
    seen: Ints,
    salt: int,
    network: Network,
    flags: int,
) -> tuple[int, int]:
    """Add a row for each new state one move from row ``head``. Gives the new tail and plans."""
    state, plans = read(rows, head), 0
    to_home, to_column, to_other = movers(state, layout, flags)
    while to_home | to_column | to_other:
        if to_column:
            move, to_column = COLUMN + lowest(to_column), to_column & to_column - 1
        elif to_other:
            move, to_other = OTHER_COLUMN + lowest(to_other), to_other & to_other - 1
        else:
            move, to_home = lowest(to_home), to_home & to_home - 1
        child = tidied(after(state, move, layout, flags), layout, flags)
        if not _is_new(child, seen, salt, flags):
            continue
        write(rows, tail, child)
        rows[tail, PARENT], rows[tail, MOVE], rows[tail, EVALUATION] = head, move, ON_THE_WAY
        if _ends_plan(state, child, flags):
            if _is_padded(child, rows, first, tail):
                continue
            rows[tail, REACH] = within_reach(child.pile, child, layout, flags)
            rows[tail, EVALUATION] = (
                evaluate(child, layout, network, flags) if state.hidden else _finishing_order(child)
            )
            plans += 1
        tail += 1
    return tail, plans


@kernel(f"int64(int64[:, ::1], int64[::1], int64[::1], {NETWORK}, int64, int64, int64)")
def list_plans(
    rows: Ints,
    layout: Ints,
    seen: Ints,
    network: Network,
    flags: int,
    enough: int,
    most: int,
) -> int:
    """Grow the tree from row 0, and give its size.

    It stops at ``most`` plans, or at ``enough`` rows once there is a plan, or when it is full.
    """
    start = tidied(read(rows, 0), layout, flags)
    write(rows, 0, start)
    bare = start.left != NOBODY
    rows[0, EVALUATION] = 0 if bare else ON_THE_WAY
    head, tail, plans, salt = ZERO, ONE, int(bare), ONE
    while head < tail < len(rows) - SPARE_ROWS and plans < most and not (plans and tail > enough):
        if rows[head, EVALUATION] == ON_THE_WAY:
            tail, found = branch(rows, ZERO, head, tail, layout, seen, salt, network, flags)
            plans += found
        head += 1
    return tail
