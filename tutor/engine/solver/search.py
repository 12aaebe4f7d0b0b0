"""The depth-first search. It keeps all it needs in a Workspace, so it can stop and go on."""

from typing import Any, NamedTuple

from tutor.engine.cardsets import Ints
from tutor.engine.jit import count, inner, kernel
from tutor.engine.solver.dead_ends import dead_end
from tutor.engine.solver.encoding import HOME, UNLIMITED, State
from tutor.engine.solver.moves import NEXT_TRIP, add_move, building_moves, forced_card, list_moves
from tutor.engine.solver.ordering import sort_moves
from tutor.engine.solver.outline import known_lost, outline_lost
from tutor.engine.solver.sets import ACTION, HELPERS, after, state_in, with_free_back
from tutor.engine.solver.shortcuts import DEAD_ENDS, OUTLINE, RULE_FLAGS, WHOLE_RUNS
from tutor.engine.solver.transpositions import KNOWN, claim, find

PAUSED, WON, LOST, OUT_OF_ROOM = range(4)

#: A row of the path holds a State, then: the pile cards still worth trying; the card that the next
#: move must build on, if any; the rows of its moves, from NEXT up to END; and the values that
#: PENDING and NODES had on entry.
OPTIONS, ONTO, NEXT, END, MARK, ENTERED = range(9, 15)
PATH_WIDTH = 15

#: The search's variables. LEVEL is the row of the path that is about to be searched. The rows
#: before TESTED have had the costly tests of loss, which a row gets once more than TEST_AFTER nodes
#: have gone on it. NODES never passes LIMIT. STORED counts the states put in the table.
#: In an easier game, once the pile is down to FREE_FROM cards, all but those of FRONT are free.
FLAGS, SEED, LEVEL, PENDING, TESTED, TEST_AFTER, LIMIT, NODES, FRONT, FREE_FROM, STORED = range(11)
VARIABLES = 11

#: One search of the outline stops here, so that a pause is never far off.
_MOST_OUTLINE_NODES = 100_000


class Workspace(NamedTuple):
    """Every array that a search works on."""

    run: Ints
    deal: Ints
    move_order: Ints
    transpositions: Ints
    nogoods: Ints
    path: Ints
    moves: Ints
    #: For each state whose search is not complete: its key, and what was known of it before.
    pending: Ints
    trail: Ints
    forks: Ints


def _signature(types: Any) -> Any:
    int64 = types.int64
    return int64(types.NamedTuple((int64[::1], *[int64[:, ::1]] * 9), Workspace), int64)


@inner
def _new_options(workspace: Workspace, state: State, options: int) -> int:
    """Those of the options that no earlier visit to this state has tried.

    The key leaves out how far the pile has been drawn. That decides only which pile card can be
    played next, so the table holds the set of those that lose. A state is entered as lost at once,
    which also ends the cycles of take-backs.
    """
    run, transpositions = workspace.run, workspace.transpositions
    first = state.dealt | state.pile | state.sides | state.trips << 52 | 1 << 58
    second = state.home | state.sides | (run[FLAGS] & RULE_FLAGS) << 52
    second |= count(state.pile & ~state.free) << 56
    row = claim(transpositions, first, second)
    known = transpositions[row, KNOWN]
    if options & ~known:
        entry = workspace.pending[run[PENDING]]
        entry[0], entry[1], entry[2] = first, second, known
        run[PENDING] += 1
        run[STORED] += known == 0
        transpositions[row, KNOWN] = known | state.now | NEXT_TRIP
    return int(options & ~known)


@inner
def _withdraw(run: Ints, transpositions: Ints, pending: Ints) -> None:
    """Unsay what the table was told about states whose search is not complete."""
    for entry in range(run[PENDING]):
        row = find(transpositions, pending[entry, 0], pending[entry, 1])
        if row >= 0:
            transpositions[row, KNOWN] &= pending[entry, 2]
    run[PENDING] = 0


@inner
def _expand(workspace: Workspace, here: Ints, state: State, start: int) -> int:
    """List the moves worth trying, best first, and return the row where they end."""
    run, moves, flags = workspace.run, workspace.moves, workspace.run[FLAGS]
    if here[ONTO]:
        end = building_moves(moves, start, state, flags, here[ONTO])
    else:
        card = forced_card(state, flags)
        if card:
            return add_move(moves, start, card, HOME, 0)
        if flags & OUTLINE and known_lost(state, workspace.deal, workspace.nogoods):
            return start
        here[OPTIONS] = _new_options(workspace, state, here[OPTIONS])
        if not here[OPTIONS]:
            return start
        # Under the other rules dead ends are too rare to look for in every state.
        cramped = flags & WHOLE_RUNS or state.trips != UNLIMITED
        if flags & DEAD_ENDS and cramped and dead_end(state, workspace.deal, flags):
            return start
        end = list_moves(moves, start, state, flags, here[OPTIONS], workspace.forks)
    sort_moves(
        moves, start, end, state, workspace.deal, workspace.move_order, run[SEED], run[NODES]
    )
    return end


@inner
def _proved_lost(workspace: Workspace, state: State, free_row: int) -> bool:
    """The costly tests of loss."""
    run, deal = workspace.run, workspace.deal
    if run[FLAGS] & DEAD_ENDS and dead_end(state, deal, run[FLAGS]):
        return True
    if not run[FLAGS] & OUTLINE:
        return False
    allowed = min(run[LIMIT] - run[NODES], _MOST_OUTLINE_NODES)
    moves = workspace.moves[free_row:]
    lost, nodes = outline_lost(
        state, deal, allowed, workspace.nogoods, workspace.trail, moves, workspace.forks
    )
    run[NODES] += min(nodes, allowed)
    return lost


@inner
def _backtrack(run: Ints, path: Ints, level: int) -> int:
    """The deepest level with a move left, or -1.

    Losses stop being pending when the search backs out of a move that cannot be undone, since
    nothing beyond it can lead back to a state that is still being searched.
    """
    while path[level, NEXT] == path[level, END]:
        if level == 0:
            run[PENDING] = 0
            return -1
        here, before = state_in(path[level]), state_in(path[level - 1])
        if here.dealt != before.dealt or here.pile != before.pile:
            run[PENDING] = path[level, MARK]
        level -= 1
    run[TESTED] = min(run[TESTED], level + 1)
    return level


@inner
def _descend(here: Ints, below: Ints, moves: Ints, deal: Ints, run: Ints) -> None:
    """Make the next move of one row of the path, and write the row below it."""
    state, action, helpers = state_in(here), moves[here[NEXT], ACTION], moves[here[NEXT], HELPERS]
    here[NEXT] += 1
    card, where = 1 << (action >> 2), action & 3
    child = after(state, deal, run[FLAGS], card, where, helpers)
    if not state.free and count(child.pile) <= run[FREE_FROM]:
        child = with_free_back(child, deal, run[FRONT])
    for field in range(len(child)):
        below[field] = child[field]
    below[ONTO] = card & state.free if where != HOME else 0
    below[OPTIONS] = child.now | NEXT_TRIP if card & state.pile & ~state.free else here[OPTIONS]


@kernel(_signature)
def advance(workspace: Workspace, nodes: int) -> int:
    """Search about ``nodes`` more states. With 0, end the run: the table then holds only proofs."""
    run, path = workspace.run, workspace.path
    level, outcome = run[LEVEL], PAUSED
    pause = min(run[NODES] + nodes, run[LIMIT])
    while run[NODES] < pause:
        run[NODES] += 1
        here = path[level]
        state = state_in(here)
        # With a free pile and nothing hidden, the lowest card in play can always go home.
        if not state.dealt and state.pile == state.free:
            outcome = WON
            break
        here[NEXT] = path[level - 1, END] if level else 0
        here[MARK], here[ENTERED] = run[PENDING], run[NODES]
        here[END] = _expand(workspace, here, state, here[NEXT])
        full = here[END] == len(workspace.moves) or run[PENDING] == len(workspace.pending)
        if full or level + 1 == len(path):
            outcome = OUT_OF_ROOM
            break
        tested = run[TESTED]
        if tested <= level and run[NODES] - path[tested, ENTERED] >= run[TEST_AFTER]:
            run[TESTED] += 1
            if _proved_lost(workspace, state_in(path[tested]), here[END]):
                level = tested
                path[level, NEXT] = path[level, END]
        level = _backtrack(run, path, level)
        if level < 0:
            outcome = LOST
            break
        _descend(path[level], path[level + 1], workspace.moves, workspace.deal, run)
        level += 1
    run[LEVEL] = level
    if outcome != PAUSED or not nodes:
        _withdraw(run, workspace.transpositions, workspace.pending)
    return outcome
