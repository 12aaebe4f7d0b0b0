"""The quick player, compiled: it plays samples by the network's favourite plans."""

from __future__ import annotations

from tutor.engine.cardsets import ALL, Ints
from tutor.engine.jit import count, inlined, kernel
from tutor.engine.odds.evaluation import LOST, NETWORK, WON, Network, evaluate
from tutor.engine.plans.encoding import (
    FOCUSED,
    HASTY,
    LIMITED,
    NOBODY,
    REACH_BACK,
    TAKE_BACK,
    THREE,
    TIDY_COLUMNS,
    TIDY_PILE,
    PackedState,
)
from tutor.engine.plans.movegen import (
    BEFORE,
    BELOW,
    DEPTH,
    tidied,
    turned_up,
)
from tutor.engine.plans.search import (
    EVALUATION,
    FOUND,
    HIDDEN,
    ON_THE_WAY,
    PARENT,
    ROW_SIZE,
    TRIED,
    branch,
    mixed,
    read,
    write,
)

#: More plans than one game can hold: each turns a card, or takes one from the pile.
MOST_STEPS = 112

# What is kept of each step of a play-out, to come back to it.
_FIRST, _HEAD, _TAIL, _FLAGS, STEP_SIZE = 0, 1, 2, 3, 4


@inlined
def _copy(row: Ints, target: Ints) -> None:
    for index in range(ROW_SIZE):
        target[index] = row[index]


@inlined
def deal(start: PackedState, stacks: Ints, order: Ints, sample: Ints, layout: Ints) -> PackedState:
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
def evaluate_plans(
    rows: Ints, first: int, tail: int, layout: Ints, network: Network, flags: int
) -> None:
    """Evaluate the new plans of the tree that starts at row ``first``."""
    for row in range(first, tail):
        if rows[row, EVALUATION] == FOUND:
            end = read(rows, row)
            if rows[first, HIDDEN]:
                rows[row, EVALUATION] = evaluate(end, layout, network, flags)
            else:  # The play-out can go back from here, so its plans need only a rough order.
                rows[row, EVALUATION] = 64 * end.trips + (
                    -end.turned if end.trips else count(end.home)
                )


@inlined
def _best_evaluated(rows: Ints, first: int, tail: int) -> int:
    best, most = NOBODY, TRIED
    for row in range(first, tail):
        if rows[row, EVALUATION] > most:
            best, most = row, rows[row, EVALUATION]
    return best


@inlined
def _find_plans(
    rows: Ints,
    first: int,
    head: int,
    tail: int,
    layout: Ints,
    seen: Ints,
    salt: int,
    flags: int,
    patience: int,
    budget: int,
) -> tuple[int, int, int]:
    """Search breadth first, for ``patience`` rows past the first plan. Gives what has moved on."""
    plans = waited = 0
    while head < tail and waited <= patience and budget > 0:
        if rows[head, EVALUATION] == ON_THE_WAY:
            grown, found = branch(rows, first, head, tail, layout, seen, salt, flags)
            budget, tail, plans = budget - (grown - tail), grown, plans + found
            waited += plans > 0
        head += 1
    return head, tail, budget


@inlined
def _may_go_back(rows: Ints, first: int, steps: Ints, step: int, knows_all: int) -> bool:
    """Whether ``step`` exists, and going back to it uses no card that has been turned since."""
    if step < 0:
        return False
    return bool(knows_all or rows[steps[step, _FIRST], HIDDEN] == rows[first, HIDDEN])


@inlined
def play_out(
    state: PackedState,
    layout: Ints,
    rows: Ints,
    steps: Ints,
    chosen: Ints,
    path: int,
    seen: Ints,
    salt: int,
    network: Network,
    rules: int,
    effort: Ints,
) -> int:
    """Take the best evaluated plan again and again, and give the evaluation that it comes to.

    At a dead end it goes back to try the next plan, but never past a card that it turned: that
    would be playing with a card known that had not been seen. It stops early at a plan that
    leaves no more cards hidden than the horizon.

    Samples that start with the same ``path`` and show the same cards take the same plans, so
    those are kept in ``chosen``.
    """
    budget, patience, horizon, knows_all = effort[0], effort[1], effort[2], effort[3]
    free_pile = not rules & (THREE | LIMITED)
    usual = rules | FOCUSED | TIDY_COLUMNS | (TIDY_PILE if free_pile else HASTY)
    step = first = 0
    while True:
        state = turned_up(state, layout)
        path = mixed(mixed(path, state.up if state.hidden else salt), 1)
        state = tidied(state, layout, usual)
        if not state.hidden and (free_pile or not state.pile):
            return WON
        if state.left != NOBODY:
            continue
        write(rows, first, state)
        rows[first, EVALUATION] = ON_THE_WAY
        head, tail, flags, best = first, first + 1, usual, NOBODY
        kept = chosen[path >> 40 & len(chosen) - 1]
        if kept[PARENT] == path:
            _copy(kept, rows[tail])
            head = tail = tail + 1
        while best == NOBODY:
            head, tail, budget = _find_plans(
                rows, first, head, tail, layout, seen, salt, flags, patience, budget
            )
            evaluate_plans(rows, first, tail, layout, network, flags)
            best = _best_evaluated(rows, first, tail)
            if best != NOBODY:
                break
            if budget > 0 and rules & TAKE_BACK and flags == usual:
                head, flags = first, rules | FOCUSED | REACH_BACK
                continue
            step -= 1
            if budget <= 0 or not _may_go_back(rows, first, steps, step, knows_all):
                return LOST
            first, head = steps[step, _FIRST], steps[step, _HEAD]
            tail, flags = steps[step, _TAIL], steps[step, _FLAGS]
            best = _best_evaluated(rows, first, tail)
        _copy(rows[best], kept)
        kept[PARENT] = path
        if 0 < rows[best, HIDDEN] <= horizon:
            return int(rows[best, EVALUATION])
        rows[best, EVALUATION] = TRIED
        steps[step, _FIRST], steps[step, _HEAD] = first, head
        steps[step, _TAIL], steps[step, _FLAGS] = tail, flags
        state, step, first = read(rows, best), step + 1, tail


@kernel(
    "void(int64[:, ::1], int64[:, ::1], int64[::1], int64[:, ::1], int64[::1], int64[:, ::1],"
    f" int64[:, ::1], int64[::1], {NETWORK}, int64, int64[::1], int64[::1])"
)
def play_samples(
    rows: Ints,
    stacks: Ints,
    order: Ints,
    samples: Ints,
    layout: Ints,
    steps: Ints,
    chosen: Ints,
    seen: Ints,
    network: Network,
    rules: int,
    effort: Ints,
    results: Ints,
) -> None:
    """Play the state of row 0 out once for each sample of the unseen cards."""
    start = read(rows, 0)
    alike = count(start.pile) == len(order) and not rules & LIMITED
    for index in range(len(samples)):
        state = deal(start, stacks, order, samples[index], layout)
        salt = (index + 1) << 20
        path = 0 if alike else salt
        results[index] = play_out(
            state, layout, rows, steps, chosen, path, seen, salt, network, rules, effort
        )
