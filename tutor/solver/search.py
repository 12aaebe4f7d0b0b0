"""The depth-first search. It keeps all it needs in arrays, so it can stop and go on."""

from tutor.solver.bits import count, lowest
from tutor.solver.compiled import inner, kernel
from tutor.solver.encoding import DEPTH, HOME, Ints, State
from tutor.solver.moves import ACTION, HELPERS, MERIT, NEXT_TRIP, forced_card, list_moves
from tutor.solver.sets import after
from tutor.solver.shortcuts import FREE_PILE, RULE_FLAGS
from tutor.solver.table import KNOWN, claim, find, scramble

PAUSED, WON, LOST, TOO_DEEP = range(4)

#: A row of the path holds a State, then these. Its moves are the rows from NEXT up to END.
OPTIONS, NEXT, END, MARK = range(8, 12)
PATH_WIDTH = 12
#: The search's own variables. LEVEL is the row of the path that is about to be searched.
FLAGS, SEED, LEVEL, PENDING, NODES, STORED = range(6)
VARIABLES = 6
#: More than any state can have.
MOST_MOVES = 4096


@inner
def state_at(path: Ints, level: int) -> State:
    row = path[level]
    return State(row[0], row[1], row[2], row[3], row[4], row[5], row[6], row[7])


@inner
def _store(path: Ints, level: int, state: State) -> None:
    for field in range(len(state)):
        path[level, field] = state[field]


@inner
def key_of(state: State, flags: int) -> tuple[int, int]:
    """Two bits for each card, the trips left, and the rules, so that one table serves them all."""
    first = state.dealt | state.pile | state.sides | state.trips << 52 | 1 << 58
    return first, state.home | state.sides | (flags & RULE_FLAGS) << 52


@inner
def _merit(state: State, deal: Ints, seed: int, action: int, helpers: int) -> int:
    """How promising a move looks. Each seed but 0 gives the cards its own random bias."""
    bit, home = action >> 2, action & 3 == HOME
    merit = -8 * count(helpers)
    if state.dealt >> bit & 1:
        merit += 100 + 6 * deal[DEPTH, bit] + (3 if home else 0)
        if deal[DEPTH, bit] == 0:
            merit -= 60
    elif home:
        merit += 50 - bit // 4
    elif state.home >> bit & 1:
        merit -= 20
    else:
        merit += 20 + bit // 4
    return merit + (scramble(seed, action) & 63 if seed else 0)


@inner
def _sort(moves: Ints, start: int, end: int, state: State, deal: Ints, seed: int) -> None:
    for row in range(start, end):
        action, helpers = moves[row, ACTION], moves[row, HELPERS]
        merit = _merit(state, deal, seed, action, helpers)
        while row > start and moves[row - 1, MERIT] < merit:
            for column in range(3):
                moves[row, column] = moves[row - 1, column]
            row -= 1
        moves[row, ACTION], moves[row, HELPERS], moves[row, MERIT] = action, helpers, merit


@inner
def _withdraw(table: Ints, pending: Ints, run: Ints) -> None:
    """Unsay what the table was told about states whose search is not complete."""
    for entry in range(run[PENDING] - 1, -1, -1):
        row = find(table, pending[entry, 0], pending[entry, 1])
        if row >= 0:
            table[row, KNOWN] &= pending[entry, 2]
    run[PENDING] = 0


@inner
def _backtrack(path: Ints, level: int, run: Ints) -> int:
    """The deepest level with a move left, or -1.

    A state is marked lost on entry, which also ends the cycles of take-backs. That stays pending
    until the search has backed out of a move that cannot be undone, since no cycle holds one.
    """
    while path[level, NEXT] == path[level, END]:
        if level == 0:
            run[PENDING] = 0
            return -1
        here, before = state_at(path, level), state_at(path, level - 1)
        if here.dealt != before.dealt or here.pile != before.pile:
            run[PENDING] = path[level, MARK]
        level -= 1
    return level


@kernel("int64(int64[::1], int64, boolean" + ", int64[:, ::1]" * 6 + ")")
def advance(
    run: Ints,
    nodes: int,
    last: bool,
    deal: Ints,
    table: Ints,
    path: Ints,
    moves: Ints,
    pending: Ints,
    forks: Ints,
) -> int:
    """Search up to ``nodes`` more states. After the ``last`` call, the table holds only proofs."""
    flags, level, outcome = run[FLAGS], run[LEVEL], PAUSED
    for _ in range(nodes):
        run[NODES] += 1
        state = state_at(path, level)
        if not state.dealt and (flags & FREE_PILE or not state.pile):
            outcome = WON
            break
        start = end = path[level - 1, END] if level else 0
        if level + 1 == len(path) or end + MOST_MOVES > len(moves) or run[PENDING] == len(pending):
            outcome = TOO_DEEP
            break
        path[level, MARK] = run[PENDING]
        card = forced_card(state, flags)
        if card:
            moves[end, ACTION], moves[end, HELPERS] = 4 * lowest(card) + HOME, 0
            end += 1
        else:
            first, second = key_of(state, flags)
            row = claim(table, first, second)
            known = table[row, KNOWN]
            options = path[level, OPTIONS] = path[level, OPTIONS] & ~known
            if options:
                entry = run[PENDING]
                pending[entry, 0], pending[entry, 1], pending[entry, 2] = first, second, known
                run[PENDING] += 1
                run[STORED] += known == 0
                table[row, KNOWN] = known | state.now | NEXT_TRIP
                end = list_moves(moves, start, state, flags, options, forks)
                _sort(moves, start, end, state, deal, run[SEED])
        path[level, NEXT], path[level, END] = start, end

        level = _backtrack(path, level, run)
        if level < 0:
            outcome = LOST
            break
        state, move = state_at(path, level), path[level, NEXT]
        path[level, NEXT] += 1
        action = moves[move, ACTION]
        child = after(state, deal, flags, 1 << (action >> 2), action & 3, moves[move, HELPERS])
        _store(path, level + 1, child)
        if flags & FREE_PILE:
            path[level + 1, OPTIONS] = NEXT_TRIP
        elif child.pile == state.pile:
            path[level + 1, OPTIONS] = path[level, OPTIONS]
        else:
            path[level + 1, OPTIONS] = child.now | NEXT_TRIP
        level += 1
    run[LEVEL] = level
    if last or outcome != PAUSED:
        _withdraw(table, pending, run)
    return outcome
