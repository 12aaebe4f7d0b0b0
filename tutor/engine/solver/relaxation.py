"""An easier game in which only some cards obey the rules. If it is lost, so is the real one.

A *kept* card needs a place, like a real card. Any other card, once nothing kept lies over it, is a
place for others and needs none itself. A *waiting* card is a kept one that cannot go home before
the *awaited* cards below it in its suit. Any other may be at home or in a column, as suits best.

So a state is only the kept cards that have not moved. As in the outline, the cards that have moved
rearrange themselves freely, and a pile card comes to the columns only when it is needed.
"""

from typing import NamedTuple

from tutor.engine.cardsets import ALL, FIRST_TWINS, KINGS, Ints, pairs
from tutor.engine.jit import count, inner, kernel, lowest, row_reader
from tutor.engine.solver.encoding import SUIT
from tutor.engine.solver.sets import overloaded
from tutor.engine.solver.transpositions import scramble


class Relaxation(NamedTuple):
    """One easier game. Every field but ``more_trips`` is a set of cards."""

    kept: int
    waiting: int
    awaited: int
    #: It is won once these column cards have moved, and these pile cards are within reach.
    goal: int
    dealt: int
    pile: int
    #: The cards at home that may not come back.
    gone: int
    #: The pile cards that drawing shows as the pile stands.
    shown: int
    more_trips: int


_read_relaxation = row_reader(Relaxation)

#: The rows of ``layout``: for each dealt card all those under it, and the pile in order.
BENEATH, IN_ORDER = range(2)
#: What a search reports: the nodes used, the column cards that ever moved, and the cards ever
#: uncovered or within reach. Then, as the cards lie now, the pile cards that are out of reach and
#: those whose going would change that. RUN counts the searches, so that none has to clear a table.
NODES, MOVED, REACHED, OUT_OF_REACH, GATES, RUN = range(6)
REPORT_WIDTH = 6
#: A row of the table holds a run, a key, and the sets of pile cards spent in visits to that key.
_RUN, _KEY, _FIRST_VISIT = range(3)
VISITS_WIDTH = 12
_HELD = 1 << 52


class _Table(NamedTuple):
    """What follows from the cards that have not moved."""

    unmoved: int
    #: The cards that are buried or out of reach, and those that cannot be at home.
    blocked: int
    stranded: int
    #: The pile cards that have a bearing on what is out of reach.
    gates: int


@inner
def _reach(game: Relaxation, order: Ints, unmoved: int) -> tuple[int, int]:
    """The pile cards that are out of reach, and the cards up to the one that follows the last.

    A card shows when the next is taken off it. In a later trip it shows as a third card, and any
    number of the cards taken before it may have been taken by then.
    """
    reach, before, size = game.shown, -1, count(game.pile)
    while reach != before and reach != game.pile:
        before, taken = reach, 0
        for place in range(size):
            card = order[place]
            if order[place + 1] & reach & ~unmoved or (
                game.more_trips and (place + 1) % 3 <= taken
            ):
                reach |= card
            taken += card & reach & ~unmoved != 0
    front = place = 0
    while game.pile & ~reach & ~front:
        front |= order[place]
        place += 1
    return game.pile & ~reach, (front | order[place] if front else 0)


@inner
def _table(game: Relaxation, layout: Ints, unmoved: int) -> _Table:
    """A pile card that can go home is taken at once, since it may still come to a column."""
    buried, rest = 0, unmoved & game.dealt
    while rest:
        buried |= layout[BENEATH, lowest(rest)]
        rest &= rest - 1
    while True:
        out_of_reach, gates = _reach(game, layout[IN_ORDER], unmoved)
        blocked, stranded = buried | out_of_reach, 0
        for ace in range(4):
            late = (blocked | unmoved & game.dealt) & game.awaited & SUIT[ace]
            stranded |= SUIT[ace] & -((late & -late) << 1) & game.waiting
        taken = unmoved & game.pile & ~blocked & ~stranded
        unmoved ^= taken
        if not taken & gates:
            return _Table(unmoved, blocked, stranded, gates & ~blocked)


@inner
def _helpers(places: int, placed: int, spares: int, pile: int, columns: int) -> int:
    """The fewest ``pile`` cards with which all ``placed`` cards have a place, or -1."""
    while True:
        lacking = overloaded(places | placed, placed)
        if not lacking:
            return placed & pile if count(placed & KINGS) <= columns else -1
        wanted = (lacking & -lacking) * 3 & ~placed
        choices = wanted & spares if wanted & spares else wanted & pile
        if not choices:
            return -1
        placed |= choices & -choices


@inner
def _push_ways(stack: Ints, size: int, unmoved: int, helpers: int, pile: int) -> int:
    """Push the state for each choice between twins in the pile that would help equally."""
    either, swapped = helpers & pairs(pile) & ~pairs(helpers) & FIRST_TWINS, 0
    while helpers > 0 and size < len(stack):
        stack[size] = unmoved ^ helpers ^ swapped * 3
        size, swapped = size + 1, (swapped - either) & either
        if not swapped:
            break
    return size


@inner
def _push_moves(game: Relaxation, table: _Table, stack: Ints, size: int) -> int:
    """Push the states that follow, with those that spend no pile card on top."""
    unmoved, blocked, stranded, gates = table
    tops, pile = unmoved & game.dealt & ~blocked, unmoved & game.pile & ~blocked
    places, moved = (
        tops | ALL & ~(game.kept | blocked | game.gone),
        game.kept & ~(blocked | unmoved),
    )
    placed, columns, free = moved & stranded, 7 - count(tops), 0
    # No card needs one that is lower than every stranded card, so that one may as well go home.
    rest = tops & ((stranded & -stranded) - 1)
    if rest:
        free, rest = rest & -rest, 0
    else:
        rest = tops | gates & unmoved
    while rest:
        card = rest & -rest
        rest ^= card
        to_home = -1
        if not card & stranded:
            lower = SUIT[lowest(card)] & (card - 1) & game.awaited if card & game.waiting else 0
            to_home = _helpers(places & ~card, placed, moved & ~lower, pile, columns)
        to_column = _helpers(places & ~card, placed | card, moved, pile & ~card, columns)
        if to_home == 0 or to_column == 0:
            free |= card
        else:
            size = _push_ways(stack, size, unmoved ^ card, to_home, pile)
            size = _push_ways(stack, size, unmoved ^ card, to_column, pile & ~card)
    while free and size < len(stack):
        stack[size] = unmoved ^ free & -free
        size, free = size + 1, free & (free - 1)
    return size


@inner
def _is_new(visits: Ints, run: int, key: int, spent: int, gates: int) -> bool:
    """Note a visit, unless an earlier one had spent the same gates, and no other card."""
    row = visits[scramble(key, 0) % len(visits)]
    if row[_RUN] != run or row[_KEY] != key:
        for column in range(VISITS_WIDTH):
            row[column] = 0
        row[_RUN], row[_KEY] = run, key
    moving = spent = spent | _HELD
    for column in range(_FIRST_VISIT, VISITS_WIDTH):
        if row[column] and not row[column] & ~spent and not spent & ~row[column] & gates:
            return False
    for column in range(_FIRST_VISIT, VISITS_WIDTH):
        moving, row[column] = row[column], moving
    return True


@kernel("int64(int64[::1], int64[:, ::1], int64, int64[:, ::1], int64[::1], int64[::1])")
def is_lost(
    fields: Ints, layout: Ints, allowed: int, visits: Ints, stack: Ints, report: Ints
) -> int:
    """1 if the Relaxation in ``fields`` is proved lost within ``allowed`` nodes, or else 0."""
    game = _read_relaxation(fields)
    report[RUN] += 1
    report[NODES] = report[MOVED] = report[REACHED] = 0
    stack[0], size = game.kept & (game.dealt | game.pile), 1
    while size:
        if report[NODES] >= allowed or size == len(stack):
            return 0
        size -= 1
        table = _table(game, layout, stack[size])
        if not report[NODES]:
            report[OUT_OF_REACH] = table.blocked & game.pile
            report[GATES] = table.gates & table.unmoved
        report[NODES] += 1
        report[MOVED] |= game.kept & game.dealt & ~table.unmoved
        report[REACHED] |= ALL & ~table.blocked
        left = table.unmoved & game.dealt | table.blocked & game.pile
        if not left & game.goal:
            return 0
        spent = game.kept & game.pile & ~table.unmoved & table.stranded
        if _is_new(visits, report[RUN], left, spent, table.gates):
            size = _push_moves(game, table, stack, size)
    return 1
