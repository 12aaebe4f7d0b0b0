"""Small positions, and a plain search of every legal move to hold the solver against.

The search shares nothing with the solver and prunes nothing. It is compiled only to be quick.
"""

import random
from functools import cache

import numpy as np

from tutor.engine.jit import inner, kernel
from tutor.engine.solver.search import LOST, WON
from tutor.engine.solver.searcher import Budget, Searcher, start_of
from tutor.rules import DECK, Card, Column, Position

# A table is 54 bytes. For each card of DECK: the card it lies on or one of these, plus FACE_DOWN.
# Then how many pile cards are turned over, and the trips left.
FLOOR, AT_HOME, IN_PILE, FACE_DOWN = 52, 53, 54, 64
SHOWN, TRIPS_LEFT = 52, 53
NO_LIMIT = 99
MOST_TABLES = 20_000


@inner
def fits(card, parent):
    red, parent_red = 13 <= card < 39, 13 <= parent < 39
    return card % 13 + 1 == parent % 13 and red != parent_red


@inner
def push(stack, size, table, card, place):
    """Add the table that follows when ``card`` goes to ``place``, or with -1 a copy."""
    for index in range(54):
        stack[size, index] = table[index]
    if card >= 0:
        stack[size, card] = place
        if table[card] == IN_PILE:
            stack[size, SHOWN] -= 1
        elif table[card] < FLOOR:
            stack[size, table[card]] %= FACE_DOWN
    return size + 1


@inner
def push_draw(stack, size, table, in_pile, draw):
    if table[SHOWN] < in_pile:
        size = push(stack, size, table, -1, 0)
        stack[size - 1, SHOWN] = min(table[SHOWN] + draw, in_pile)
    elif in_pile and table[TRIPS_LEFT]:
        size = push(stack, size, table, -1, 0)
        stack[size - 1, SHOWN] = 0
        stack[size - 1, TRIPS_LEFT] -= table[TRIPS_LEFT] != NO_LIMIT
    return size


@inner
def push_home(stack, size, table, top, covered):
    for card in range(52):
        free = card == top or (table[card] <= FLOOR and not covered >> card & 1)
        if free and (card % 13 == 0 or table[card - 1] == AT_HOME):
            size = push(stack, size, table, card, AT_HOME)
    return size


@inner
def push_moves(stack, size, table, pile, draw, take_back, split_runs):
    covered = columns = in_pile = 0
    top = -1
    for card in range(52):
        covered |= 1 << (table[card] % FACE_DOWN)
        columns += table[card] % FACE_DOWN == FLOOR
    for card in pile:
        in_pile += table[card] == IN_PILE
        if table[card] == IN_PILE and in_pile == table[SHOWN]:
            top = card
    size = push_draw(stack, size, table, in_pile, draw)
    for card in range(52):
        if table[card] == AT_HOME:
            moves = take_back and (card % 13 == 12 or table[card + 1] != AT_HOME)
        elif table[card] < FLOOR:
            moves = split_runs or table[table[card]] >= FACE_DOWN
        else:
            moves = table[card] == FLOOR or card == top
        if moves and card % 13 == 12 and columns < 7:
            size = push(stack, size, table, card, FLOOR)
        for parent in range(card % 13 + 1, 52 if moves else 0, 13):
            if fits(card, parent) and table[parent] <= FLOOR and not covered >> parent & 1:
                size = push(stack, size, table, card, parent)
    return push_home(stack, size, table, top, covered)


@kernel("int64(int8[:, ::1], int64[::1], int64, boolean, boolean)", allocates=True)
def search(stack, pile, draw, take_back, split_runs):
    seen, size, table = {0}, 1, np.empty(54, np.int8)
    while size:
        size -= 1
        key = home = 0
        for index in range(54):
            table[index] = stack[size, index]
            key = (key ^ key >> 29) * 0x2545F4914F6CDD1D + table[index] + 1
            home += index < 52 and table[index] == AT_HOME
        if home == 52:
            return WON
        if len(seen) > MOST_TABLES or size + 100 > len(stack):
            return -1
        if key not in seen:
            seen.add(key)
            size = push_moves(stack, size, table, pile, draw, take_back, split_runs)
    return LOST


def plain_search(position):
    """WON or LOST, or None if the position is too large."""
    number, rules = {card: index for index, card in enumerate(DECK)}, position.rules
    table = [AT_HOME if position.is_home(card) else IN_PILE for card in DECK]
    for column in position.columns:
        under = FLOOR
        for card in column.face_down + column.face_up:
            table[number[card]] = under + FACE_DOWN * (card in column.face_down)
            under = number[card]
    stack = np.empty((MOST_TABLES, 54), np.int8)
    trips_left = NO_LIMIT if rules.trips is None else rules.trips - position.trip
    stack[0] = [*table, len(position.turned), trips_left]
    pile = np.array([number[card] for card in position.turned + position.draw_pile], np.int64)
    outcome = search(stack, pile, rules.draw, rules.take_back, rules.split_runs)
    return None if outcome < 0 else outcome


def small_position(rules, seed, most_cards=24):
    """The end of a game, laid out so that it is often lost or nearly so."""
    rng = random.Random(f"{rules} {seed}")
    while True:
        level = rng.randint(6, 10)
        home = tuple(min(13, level + rng.choice((-2, -1, 0, 0, 0, 1, 2))) for _ in range(4))
        if 52 - sum(home) <= most_cards:
            break
    cards = [Card(rank, suit) for suit in range(4) for rank in range(home[suit] + 1, 14)]
    rng.shuffle(cards)
    size = rng.randint(0, min(9, len(cards) // 2))
    pile, cards = tuple(cards[:size]), cards[size:]
    # A card of middling rank is the one that can cover both its parents and a lower card.
    bias, middle = rng.choice((0, 0.2, 0.5, 1)), (level + 14) / 2
    cards.sort(key=lambda card: rng.random() - bias * abs(card.rank - middle))
    stacks, width = [[] for _ in range(7)], rng.choice((2, 3, 4, 5, 6, 7, 7, 7))
    for index, card in enumerate(cards):
        stacks[index if index < width else rng.randrange(width)].append(card)
    columns = tuple(Column(n, tuple(s[:-1]), tuple(s[-1:])) for n, s in enumerate(stacks, 1))
    shown, trip = rng.randint(0, size), rng.randint(1, rules.trips or 2)
    position = Position(columns, pile[shown:], pile[:shown], home, trip, rules)
    for _ in range(rng.choice((0, 0, 2, 5))):
        if moves := [move for move in position.legal_moves() if move.column]:
            position = position.after(rng.choice(moves))
    return position


@cache
def judged_positions(rules, count):
    """Small positions, each with the outcome of the plain search."""
    positions = (small_position(rules, seed) for seed in range(count))
    return [(position, outcome) for position in positions if (outcome := plain_search(position))]


def outcome_with(flags, position):
    """The solver's outcome with just these shortcuts, and its tests of loss in every state."""
    searcher = Searcher(position, test_after=0)
    try:
        return searcher.run(start_of(position, flags), 0, 10**7, Budget()).outcome
    finally:
        searcher.rest()
