"""From the search's plan to a tidy line of ordinary moves, draws included."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from operator import itemgetter

import numpy as np

from tutor.engine.cardsets import BIT, CARD_AT, Ints, cards_in
from tutor.engine.solver.encoding import COLUMN, HOME, SECOND_PARENT, encode, encode_deal
from tutor.engine.solver.searcher import Budget, Searcher
from tutor.engine.solver.shortcuts import flags_for
from tutor.engine.solver.trimming import trim
from tutor.rules import DRAW, Card, Move, Position, Rules
from tutor.rules.cards import PARENTS

Action = tuple[Card, int]

#: How often a shorter line may turn the pile back, in draw 1 and draw 3, and the nodes for each.
_TRIP_LIMITS = {1: (0, 1, 2, 3, 5), 3: (0, 1, 2, 3, 5, 8)}
_NODES = 3000


def winning_line(position: Position, plan: Ints) -> tuple[Move, ...]:
    """A short line that wins. ``plan`` is one way to win, which pays no heed to its length."""
    searcher = Searcher(position)
    found = (
        searcher.decide(replace(position, rules=rules), Budget(nodes)).plan
        for rules, nodes in _stricter_rules(position)
    )
    plans = [plan, *islice((each for each in found if each is not None), 1)]
    trimmed = (_trimmed(position, _steps(position, each)) for each in plans)
    _, steps = min(trimmed, key=itemgetter(0))
    return tuple(_moves(position, steps))


def _stricter_rules(position: Position) -> Iterator[tuple[Rules, int]]:
    """Rules under which a win is shorter, with the nodes to spend on each.

    Draws are most of what makes a line long, so the trips are limited.
    """
    rules, left = position.rules.replace(take_back=False), encode(position).trips
    for trips in _TRIP_LIMITS[rules.draw]:
        if trips <= left:
            yield rules.replace(trips=position.trip + trips), _NODES * (trips + 1)
    if position.rules.take_back:
        yield rules, 50 * _NODES


def _steps(position: Position, plan: Ints) -> list[Action]:
    """Each card that the plan moves and where to, one at a time, until all are home."""
    steps: list[Action] = []
    home = list(position.home)

    def add(card: Card, where: int) -> None:
        if where == HOME:
            ranks = range(home[card.suit] + 1, card.rank + 1)
            steps.extend((Card(rank, card.suit), HOME) for rank in ranks)
            home[card.suit] = max(home[card.suit], card.rank)
        else:
            steps.append((card, where))
            home[card.suit] = min(home[card.suit], card.rank - 1)

    for action, helpers in plan.tolist():
        for helper in reversed(cards_in(helpers)):
            add(helper, COLUMN)
        add(CARD_AT[action >> 2], action & 3)
    for card in CARD_AT:
        add(card, HOME)
    return steps


def _trimmed(position: Position, steps: list[Action]) -> tuple[int, list[Action]]:
    actions = np.array([4 * BIT[card] + where for card, where in steps], np.int64)
    state, flags = encode(position), flags_for(position.rules)
    start = np.array(state._replace(free=state.pile), np.int64)
    length = trim(actions, start, encode_deal(position), flags, len(position.turned))
    return length, [
        (CARD_AT[action >> 2], action & 3) for action in actions.tolist() if action >= 0
    ]


def _moves(position: Position, steps: list[Action]) -> Iterator[Move]:
    for index, (card, where) in enumerate(steps):
        source = position.column_of(card)
        moves = []
        if source is None and not position.is_home(card):
            moves += [DRAW] * position.draws_to_reach()[card]
        if where != HOME:
            moves.append(Move(card, _column_for(position, card, where, steps[index:])))
        elif source is None or source.last == card:
            moves.append(Move(card))
        else:
            run = source.face_up[source.face_up.index(card) + 1]
            moves += [Move(run, _column_for(position, run, COLUMN, [])), Move(card)]
        for move in moves:
            position = position.after(move)
            yield move


def _column_for(position: Position, card: Card, where: int, rest: list[Action]) -> int:
    """Of two parents, the one that goes home last, so that the card need not shift."""
    parents = PARENTS[card]
    if not position.rules.split_runs:
        parents = tuple(p for p in parents if BIT[p] & 1 == (where == SECOND_PARENT))
    columns = [column for column in position.columns if column.last in (parents or (None,))]
    homing = [None, *(later for later, to in rest if to == HOME), *PARENTS[card]]
    return max(columns, key=lambda column: homing.index(column.last)).number
