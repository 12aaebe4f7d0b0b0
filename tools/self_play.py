"""Games of the quick player on shuffled decks, as lessons for its network. The pile is known.

Some games begin with random moves or take a random plan, so that a learner's tables are judged
well too. No numbered deal is used.
"""

import numba
import numpy as np

from tutor.engine.cardsets import ALL
from tutor.engine.jit import count, lowest, register_inner
from tutor.engine.odds.evaluation import SCALE, WON, evaluate
from tutor.engine.odds.features import MOST_FACTS, list_facts
from tutor.engine.odds.playouts import MOST_STEPS, STEP_SIZE, deal, evaluate_plans, play_out
from tutor.engine.plans.encoding import (
    COLUMN,
    FOCUSED,
    HASTY,
    LIMITED,
    NOBODY,
    THREE,
    TIDY_COLUMNS,
    TIDY_PILE,
    PackedState,
)
from tutor.engine.plans.movegen import LAYOUT_SIZE, after, movers, tidied, turned_up
from tutor.engine.plans.search import (
    EVALUATION,
    ON_THE_WAY,
    ROW_SIZE,
    SPARE_ROWS,
    branch,
    read,
    write,
)

#: The share of a table's target that comes from later than the next table.
LAMBDA = 0.6
#: The share of games that begin with random moves, and of plans that are picked at random.
CARELESS, RANDOM_PLANS = 0.15, 0.02
POSITIONS = 3000

register_inner()


def room_for(games):
    """Arrays for each table's facts, their number, and its target."""
    most = games * MOST_STEPS
    return np.empty((most, MOST_FACTS), np.int16), np.empty(most, np.int64), np.empty(most)


@numba.njit
def seed(number):
    np.random.seed(number)


@numba.njit
def careless(state, layout, rules):
    """The table after some random moves."""
    for _ in range(np.random.randint(40)):
        to_home, to_column, _ = movers(state, layout, rules)
        if not to_home | to_column:
            break
        home = np.random.randint(count(to_home) + count(to_column)) < count(to_home)
        cards = to_home if home else to_column
        for _ in range(np.random.randint(count(cards))):
            cards &= cards - 1
        state = turned_up(after(state, lowest(cards) + COLUMN * (not home), layout, rules), layout)
    return state


@numba.njit
def grow(state, rows, layout, seen, salt, network, flags, patience):
    """Search for the plans from ``state``, and give the number of rows."""
    write(rows, 0, state)
    if state.left != NOBODY:
        rows[0, EVALUATION] = evaluate(state, layout, network, flags)
        return 1
    rows[0, EVALUATION] = ON_THE_WAY
    head, tail, waited, plans = 0, 1, 0, 0
    while head < tail < POSITIONS and waited <= patience:
        if rows[head, EVALUATION] == ON_THE_WAY:
            tail, found = branch(rows, 0, head, tail, layout, seen, salt, flags)
            plans += found
            waited += plans > 0
        head += 1
    evaluate_plans(rows, 0, tail, layout, network, flags)
    return tail


@numba.njit
def finishes(state, rows, layout, seen, salt, network, rules):
    steps, kept = np.empty((MOST_STEPS, STEP_SIZE), np.int64), np.zeros((1, ROW_SIZE), np.int64)
    effort = np.array([POSITIONS, 0, 0, 1])
    return (
        play_out(state, layout, rows, steps, kept, salt, seen, salt, network, rules, effort) == WON
    )


@numba.njit
def self_play(network, rules, games, patience, explore, facts, sizes, targets):
    """Fill in the facts and target of each table met. Gives their number, and the share won."""
    rows = np.empty((POSITIONS + MOST_STEPS + SPARE_ROWS, ROW_SIZE), np.int64)
    layout, seen = np.zeros(LAYOUT_SIZE, np.int64), np.zeros(4096, np.int64)
    stacks, pile = np.column_stack((np.full(7, NOBODY), np.arange(1, 8))), np.full(24, NOBODY)
    listed, scratch = np.empty(MOST_FACTS, np.int64), np.empty(MOST_FACTS, np.int64)
    chances, on_policy = np.empty(MOST_STEPS), np.empty(MOST_STEPS, np.bool_)
    flags = rules | FOCUSED | TIDY_COLUMNS | (HASTY if rules & (THREE | LIMITED) else TIDY_PILE)
    tables = wins = salt = 0
    for _ in range(games):
        trips = np.random.randint(4) if rules & LIMITED else 0
        opening = PackedState(0, 0, 0, 0, 0, 0, trips, 0, 28, ALL, NOBODY)
        state = deal(opening, stacks, pile, np.random.permutation(52), layout)
        if explore and np.random.random() < CARELESS:
            state = careless(state, layout, rules)
        first, result = tables, 0.0
        while True:
            state, salt = turned_up(state, layout), salt + (1 << 20)
            if not state.hidden:
                result = 1.0 * finishes(state, rows, layout, seen, salt, network, rules)
                break
            state = tidied(state, layout, flags)
            values = rows[
                : grow(state, rows, layout, seen, salt, network, flags, patience), EVALUATION
            ]
            chosen = best = np.argmax(values)
            if values[best] == ON_THE_WAY:
                break
            if best and explore and np.random.random() < RANDOM_PLANS:
                chosen = np.random.choice(np.flatnonzero(values != ON_THE_WAY))
            chances[tables - first] = 1 / (1 + np.exp(-values[best] / SCALE))
            on_policy[tables - first] = chosen == best
            state = read(rows, chosen)
            sizes[tables] = size = list_facts(state, layout, flags, listed, scratch)
            for index in range(size):
                facts[tables, index] = listed[index]
            tables += 1
        wins += result > 0
        for table in range(tables - 1, first - 1, -1):
            targets[table] = result
            later = LAMBDA * on_policy[table - first]
            result = later * result + (1 - later) * chances[table - first]
    return tables, wins / games
