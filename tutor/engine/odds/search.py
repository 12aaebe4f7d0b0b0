"""The two compiled searches: listing the plans of a position, and playing samples out.

Both grow a breadth-first tree in the rows of one array. A row is a state and four more numbers.
"""

from __future__ import annotations

from typing import cast

import numpy as np

from tutor.engine.cardsets import ALL, Ints
from tutor.engine.jit import inlined, kernel, lowest
from tutor.engine.odds.encoding import (
    COLUMN,
    FOCUSED,
    HASTY,
    LIMITED,
    NOBODY,
    OTHER_COLUMN,
    REACH_BACK,
    SPLIT,
    TAKE_BACK,
    THREE,
    TIDY_COLUMNS,
    TIDY_PILE,
    PackedState,
)
from tutor.engine.odds.evaluation import evaluate
from tutor.engine.odds.movegen import (
    BEFORE,
    BELOW,
    DEPTH,
    after,
    movers,
    tidied,
    turned_up,
    within_reach,
)

HIDDEN = PackedState._fields.index("hidden")
PARENT, MOVE, EVALUATION, REACH, ROW_SIZE = range(
    len(PackedState._fields), len(PackedState._fields) + 5
)
#: In place of an evaluation: a row on the way to a plan, and a plan that has been tried.
ON_THE_WAY = -(1 << 40)
TRIED = ON_THE_WAY + 1
#: More rows than one position can add.
SPARE_ROWS = 48
#: More plans than one game can hold: each turns a card, or takes one from the pile.
MOST_STEPS = 112

# Numba would compile a function once more for each plain 0 or 1 that is passed to it.
_ZERO, _ONE = cast(list[int], list(np.arange(2, dtype=np.int64)))

# What is kept of each step of a play-out, to come back to it.
_FIRST, _HEAD, _TAIL, _FLAGS, STEP_SIZE = 0, 1, 2, 3, 4


@inlined
def _read(rows: Ints, row: int) -> PackedState:
    r = rows[row]
    return PackedState(r[0], r[1], r[2], r[3], r[4], r[5], r[6], r[7], r[8], r[9], r[10])


@inlined
def _write(rows: Ints, row: int, state: PackedState) -> None:
    for index in range(len(state)):
        rows[row, index] = state[index]


@inlined
def _is_new(state: PackedState, seen: Ints, salt: int, flags: int) -> bool:
    """Note a state in a small table. What the table forgets is only searched twice."""
    key = salt + state.turned + (state.trips << 8)
    focus = 0 if flags & HASTY and state.hidden else state.focus
    for part in (state.up, state.bases, state.pile, focus):
        key = (key ^ key >> 29) * 0x2545F4914F6CDD1D + part
    if not flags & SPLIT:
        key = (key ^ key >> 29) * 0x2545F4914F6CDD1D + state.crossed
    key = (key ^ key >> 29) * 0x2545F4914F6CDD1D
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
def _branch(
    rows: Ints,
    head: int,
    tail: int,
    layout: Ints,
    seen: Ints,
    salt: int,
    weights: Ints,
    flags: int,
) -> tuple[int, int]:
    """Add a row for each new state one move from row ``head``. Gives the new tail and plans."""
    state, plans = _read(rows, head), 0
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
        _write(rows, tail, child)
        rows[tail, PARENT], rows[tail, MOVE], rows[tail, EVALUATION] = head, move, ON_THE_WAY
        if _ends_plan(state, child, flags):
            rows[tail, EVALUATION] = evaluate(child, layout, weights, flags)
            plans += 1
        tail += 1
    return tail, plans


@kernel("int64(int64[:, ::1], int64[::1], int64[::1], int64[::1], int64, int64, int64)")
def list_plans(
    rows: Ints,
    layout: Ints,
    seen: Ints,
    weights: Ints,
    flags: int,
    enough: int,
    most: int,
) -> int:
    """Grow the tree from row 0, and give its size.

    It stops at ``most`` plans, or at ``enough`` rows once there is a plan, or when it is full.
    """
    start = tidied(_read(rows, 0), layout, flags)
    _write(rows, 0, start)
    bare = start.left != NOBODY
    rows[0, EVALUATION] = 0 if bare else ON_THE_WAY
    head, tail, plans, salt = _ZERO, _ONE, int(bare), _ONE
    while head < tail < len(rows) - SPARE_ROWS and plans < most and not (plans and tail > enough):
        if rows[head, EVALUATION] == ON_THE_WAY:
            tail, found = _branch(rows, head, tail, layout, seen, salt, weights, flags)
            plans += found
        head += 1
    for row in range(tail):
        if rows[row, EVALUATION] != ON_THE_WAY:
            state = _read(rows, row)
            rows[row, REACH] = within_reach(state.pile, state, layout, flags)
    return tail


@inlined
def _deal(start: PackedState, stacks: Ints, order: Ints, sample: Ints, layout: Ints) -> PackedState:
    """Lay the unseen cards out as ``sample`` has them, and turn any that lies bare."""
    up, bases, crossed, home, _, turned, trips, spaces, hidden, _, _ = start
    layout[DEPTH:BELOW] = 0
    dealt = pile = 0
    for card in order:
        if card == NOBODY:
            card, dealt = sample[len(sample) - 1 - dealt], dealt + 1
        layout[BEFORE + card] = pile
        pile |= 1 << card
    dealt = 0
    for column in range(len(stacks)):
        cover, depth = stacks[column, 0], stacks[column, 1]
        # A bare card lies under a card that does not exist.
        above = 52 if cover == NOBODY else cover
        for level in range(depth, 0, -1):
            layout[DEPTH + above], layout[BELOW + above] = level, sample[dealt]
            above, dealt = sample[dealt], dealt + 1
        if cover == NOBODY:
            bare = PackedState(up, bases, crossed, home, pile, turned, trips, spaces, hidden, 0, 52)
            shown = turned_up(bare, layout)
            up, bases, hidden = shown.up, shown.bases, hidden - 1
    return PackedState(up, bases, crossed, home, pile, turned, trips, spaces, hidden, ALL, NOBODY)


@inlined
def _best_evaluated(rows: Ints, first: int, tail: int) -> int:
    best, most = NOBODY, TRIED
    for row in range(first, tail):
        if rows[row, EVALUATION] > most:
            best, most = row, rows[row, EVALUATION]
    return best


@inlined
def _play_out(
    state: PackedState,
    layout: Ints,
    rows: Ints,
    steps: Ints,
    seen: Ints,
    salt: int,
    weights: Ints,
    rules: int,
    effort: Ints,
) -> bool:
    """Take the best evaluated plan again and again, and say whether that wins.

    At a dead end it goes back to try the next plan, but never past a card that it turned: that
    would be playing with a card known that had not been seen.
    """
    budget, patience, knows_all = effort[0], effort[1], effort[2]
    free_pile = not rules & (THREE | LIMITED)
    usual = rules | FOCUSED | TIDY_COLUMNS | (TIDY_PILE if free_pile else HASTY)
    step = first = _ZERO
    while True:
        state = tidied(turned_up(state, layout), layout, usual)
        if not state.hidden and (free_pile or not state.pile):
            return True
        if state.left != NOBODY:
            continue
        _write(rows, first, state)
        rows[first, EVALUATION] = ON_THE_WAY
        head, tail, flags, best = first, first + 1, usual, NOBODY
        while best == NOBODY:
            plans = waited = 0
            while head < tail and waited <= patience and budget > 0:
                if rows[head, EVALUATION] == ON_THE_WAY:
                    grown, found = _branch(rows, head, tail, layout, seen, salt, weights, flags)
                    budget, tail, plans = budget - (grown - tail), grown, plans + found
                    waited += plans > 0
                head += 1
            best = _best_evaluated(rows, first, tail)
            if best != NOBODY:
                break
            if budget <= 0:
                return False
            if rules & TAKE_BACK and flags == usual:
                head, flags = first, rules | FOCUSED | REACH_BACK
                continue
            if step == 0:
                return False
            step -= 1
            if not knows_all and rows[steps[step, _FIRST], HIDDEN] != rows[first, HIDDEN]:
                return False
            first, head = steps[step, _FIRST], steps[step, _HEAD]
            tail, flags = steps[step, _TAIL], steps[step, _FLAGS]
            best = _best_evaluated(rows, first, tail)
        rows[best, EVALUATION] = TRIED
        steps[step, _FIRST], steps[step, _HEAD] = first, head
        steps[step, _TAIL], steps[step, _FLAGS] = tail, flags
        state, step, first = _read(rows, best), step + 1, tail


@kernel(
    "void(int64[:, ::1], int64[:, ::1], int64[::1], int64[:, ::1], int64[::1], int64[:, ::1],"
    " int64[::1], int64[::1], int64, int64[::1], int64[::1])"
)
def play_samples(
    rows: Ints,
    stacks: Ints,
    order: Ints,
    samples: Ints,
    layout: Ints,
    steps: Ints,
    seen: Ints,
    weights: Ints,
    rules: int,
    effort: Ints,
    results: Ints,
) -> None:
    """Play the state of row 0 out once for each sample of the unseen cards."""
    start = _read(rows, 0)
    for index in range(len(samples)):
        state = _deal(start, stacks, order, samples[index], layout)
        salt = (index + 1) << 20
        results[index] = _play_out(state, layout, rows, steps, seen, salt, weights, rules, effort)
