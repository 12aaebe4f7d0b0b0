"""Proofs of loss from an easier game, the *outline*, which is small enough to search in full.

Its only moves take a dealt card from its place. Between them the other cards rearrange themselves
freely: any pile card may come, and any *low* card, with no dealt card below it in its suit, may be
home or not. All that is remembered is which pile cards have been *spent* as helpers, for they
take up room until they are low. Every win, under any rules, is a win of the outline too.

A loss is stored as a *nogood*: with these cards dealt, having spent those few pile cards loses,
whatever else is spent. One nogood so stands for a great many states.
"""

from tutor.engine.cardsets import ALL, Ints
from tutor.engine.jit import count, inner, lowest
from tutor.engine.solver.encoding import COLUMN, DEPTH, HOME, SUIT, WEIGHT, WHOLE_PILE, State
from tutor.engine.solver.moves import add_helped
from tutor.engine.solver.ordering import insert_by_merit
from tutor.engine.solver.sets import ACTION, HELPERS, turn

#: A row of nogoods holds its dealt cards, the spent cards that last won with them, and nogoods.
_OWNER, _WINS, _FIRST_NOGOOD = range(3)
NOGOODS_WIDTH = 8
#: Tells a stored set, which may be empty, from none.
_HELD = 1 << 52
#: A row of the trail holds a state, its low cards, the spent cards to blame for the moves that
#: have failed so far, and the rows of its other moves.
_DEALT, _TOPS, _SPENT, _LOW, _CONFLICT, _NEXT, _END = range(7)
TRAIL_WIDTH = 7
#: A move of the outline takes about as long as this many nodes of the exact search.
_NODES_A_MOVE = 2


@inner
def _row(nogoods: Ints, deal: Ints, tops: int) -> int:
    row = 0
    while tops:
        row += deal[WEIGHT, lowest(tops)]
        tops &= tops - 1
    return row if row < len(nogoods) else row % len(nogoods)


@inner
def _nogood(row: Ints, dealt: int, spent: int) -> int:
    """Some of the spent cards that are known to be enough to lose, or -1."""
    if row[_OWNER] == dealt:
        for column in range(_FIRST_NOGOOD, NOGOODS_WIDTH):
            if row[column] & ~spent == _HELD:
                return int(row[column] ^ _HELD)
    return -1


@inner
def _learn(nogoods: Ints, deal: Ints, step: Ints, won: bool) -> None:
    """Store how a state ended. A new nogood replaces one that it implies, or else the oldest."""
    row = nogoods[_row(nogoods, deal, step[_TOPS])]
    if row[_OWNER] != step[_DEALT]:
        for column in range(NOGOODS_WIDTH):
            row[column] = 0
        row[_OWNER] = step[_DEALT]
    if won:
        row[_WINS] = step[_SPENT] | _HELD
        return
    moving = step[_CONFLICT] | _HELD
    for column in range(_FIRST_NOGOOD, NOGOODS_WIDTH):
        moving, row[column] = row[column], moving
        if not step[_CONFLICT] & ~moving:
            break


@inner
def known_lost(state: State, deal: Ints, nogoods: Ints) -> bool:
    """Whether a nogood already learnt covers this state."""
    return _nogood(nogoods[_row(nogoods, deal, state.tops)], state.dealt, ALL & ~state.pile) >= 0


@inner
def _add_ways(moves: Ints, step: Ints, action: int, pile: int, spend: bool, forks: Ints) -> int:
    """Write the ways to make a move after the step's own moves, and return where they end.

    Unless it may ``spend`` cards of ``pile``, only low cards help, and one way is enough.
    """
    card, where, low = 1 << (action >> 2), action & 3, step[_LOW]
    spares = low | pile if spend else low
    if where == HOME:
        spares &= ~(SUIT[action >> 2] & low)
    state = State(low & ~pile, step[_DEALT], pile, step[_TOPS], 0, 0, 0, 0, pile)
    return add_helped(moves, step[_END], state, spares, low if spend else ALL, card, where, forks)


@inner
def _list_moves(moves: Ints, step: Ints, deal: Ints, forks: Ints) -> None:
    """Every way to move a dealt card if nothing were spent, with the pile cards that it spends."""
    step[_LOW] = 0
    for ace in range(4):
        stuck = step[_DEALT] & SUIT[ace]
        step[_LOW] |= SUIT[ace] & ((stuck & -stuck) - 1)
    pile, tops = deal[WHOLE_PILE, 0], step[_TOPS]
    while tops:
        bit = lowest(tops)
        tops &= tops - 1
        first = COLUMN if SUIT[bit] & step[_DEALT] & ((1 << bit) - 1) else HOME
        for action in range(4 * bit + first, 4 * bit + COLUMN + 1):
            if _add_ways(moves, step, action, pile, False, forks) > step[_END]:
                step[_END] += 1
            else:
                step[_END] = _add_ways(moves, step, action, pile, True, forks)
    for row in range(step[_NEXT], step[_END]):
        moves[row, HELPERS] &= pile & ~step[_LOW]
        cost = count(moves[row, HELPERS] & ~step[_SPENT])
        insert_by_merit(moves, step[_NEXT], row, deal[DEPTH, moves[row, ACTION] >> 2] - 4 * cost)


@inner
def _conflict_set(
    moves: Ints, step: Ints, action: int, helpers: int, pile: int, forks: Ints
) -> int:
    """A smallest set of spent cards that leaves no room for this move, or -1 if there is room.

    The ways round it, which spend more, are added to the step's moves.
    """
    conflict = int(step[_SPENT] & ~step[_LOW] & ~helpers)
    pile, end = pile & ~helpers, step[_END]
    if not conflict or _add_ways(moves, step, action, pile & ~conflict, False, forks) > end:
        return -1
    untried = conflict & ~step[_CONFLICT]
    while untried:
        fewer = conflict ^ (untried & -untried)
        untried &= untried - 1
        if _add_ways(moves, step, action, pile & ~fewer, False, forks) == end:
            conflict = fewer
    step[_END] = _add_ways(moves, step, action, pile & ~conflict, True, forks)
    for row in range(end, step[_END]):
        moves[row, HELPERS] = moves[row, HELPERS] & pile & ~step[_LOW] | helpers
    return conflict


@inner
def _enter(step: Ints, dealt: int, tops: int, spent: int, start: int) -> None:
    step[_DEALT], step[_TOPS], step[_SPENT] = dealt, tops, spent
    step[_CONFLICT], step[_NEXT], step[_END] = 0, start, start


@inner
def outline_lost(
    state: State, deal: Ints, allowed: int, nogoods: Ints, trail: Ints, moves: Ints, forks: Ints
) -> tuple[bool, int]:
    """Whether the outline is proved lost within ``allowed`` nodes, and how many it took."""
    pile = deal[WHOLE_PILE, 0]
    level = nodes = 0
    _enter(trail[0], state.dealt, state.tops, pile & ~state.pile, 0)
    _list_moves(moves, trail[0], deal, forks)
    while state.dealt and nodes < allowed and trail[level, _END] < len(moves):
        step = trail[level]
        if step[_NEXT] == step[_END]:
            _learn(nogoods, deal, step, False)
            if level == 0:
                return True, nodes
            level -= 1
            trail[level, _CONFLICT] |= step[_CONFLICT] & ~moves[trail[level, _NEXT] - 1, HELPERS]
            continue
        nodes += _NODES_A_MOVE
        action, helpers = moves[step[_NEXT], ACTION], moves[step[_NEXT], HELPERS]
        step[_NEXT] += 1
        dealt, tops = turn(deal, step[_DEALT], step[_TOPS], 1 << (action >> 2))
        spent, row = step[_SPENT] | helpers, nogoods[_row(nogoods, deal, tops)]
        conflict = _nogood(row, dealt, spent)
        if conflict < 0:
            conflict = _conflict_set(moves, step, action, helpers, pile, forks)
        if conflict >= 0:
            step[_CONFLICT] |= conflict & ~helpers
        elif not dealt or (row[_OWNER] == dealt and not (spent | _HELD) & ~row[_WINS]):
            for above in range(level + 1):
                _learn(nogoods, deal, trail[above], True)
            break
        else:
            level += 1
            _enter(trail[level], dealt, tops, spent, step[_END])
            _list_moves(moves, trail[level], deal, forks)
    return False, nodes
