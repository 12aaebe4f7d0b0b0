"""Runs of the compiled search on one deal: restarts, easier games, budgets and memory."""

from __future__ import annotations

import itertools
import math
import mmap
import os
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from tutor.engine.cardsets import Ints, card_set
from tutor.engine.solver import search
from tutor.engine.solver.encoding import State, dealt_columns, encode, encode_deal, pile_of
from tutor.engine.solver.moves import NEXT_TRIP
from tutor.engine.solver.ordering import (
    FOLLOW_GUIDE,
    GUIDE,
    MOVE_ORDER_SHAPE,
    WEIGHTS,
    move_order_for,
)
from tutor.engine.solver.outline import NOGOODS_WIDTH, TRAIL_WIDTH
from tutor.engine.solver.search import LOST, PAUSED, WON, Workspace, advance
from tutor.engine.solver.sets import ACTION
from tutor.engine.solver.shortcuts import FREE_PILE, flags_for
from tutor.engine.solver.transpositions import copy_transpositions
from tutor.rules import Position

#: Nodes between two looks at the clock, the cancel flag and Ctrl-C.
_SLICE = 20_000
_TEST_AFTER = 400
_FIRST_RUN, _GROWTH = 400, 1.15
#: The run from which easier games are tried too.
_EASIER_FROM = 4
#: Those of draw 3: how many pile cards are taken by the real rules, and the size of the front.
_EASIER_PILES = ((0, 0), (2, 0), (2, 3), (2, 6), (2, 12))

#: Rows of the table, at 24 bytes each. It grows fourfold when a third full.
_FIRST_ROWS, _IDLE_ROWS = 1 << 10, 1 << 16
#: How many searches of this process may have a table of each larger size at once.
_ALLOWANCES = {1 << 18: 3, 1 << 20: 1}
_permits: dict[int, threading.Semaphore] = {}
#: How many decided positions a Searcher keeps whole.
_MOST_DECIDED = 500
#: One row of nogoods for each way that an ordinary deal's columns can stand.
_NOGOOD_ROWS = math.factorial(8)


def _issue_permits() -> None:
    _permits.update({rows: threading.Semaphore(count) for rows, count in _ALLOWANCES.items()})


_issue_permits()
if hasattr(os, "register_at_fork"):
    # The threads that held permits do not exist in a forked process.
    os.register_at_fork(after_in_child=_issue_permits)


@dataclass
class Budget:
    """What the search of one position may still spend."""

    nodes: int | None = None
    deadline: float = math.inf
    cancelled: Callable[[], object] = bool
    used: int = 0

    @property
    def left(self) -> int:
        return (1 << 60 if self.nodes is None else min(self.nodes, 1 << 60)) - self.used

    @property
    def spent(self) -> bool:
        return self.left <= 0 or time.monotonic() >= self.deadline or bool(self.cancelled())


class Result(NamedTuple):
    """WON, with a row for each move (its action and its helpers); LOST; or PAUSED."""

    outcome: int
    plan: Ints | None = None


_UNDECIDED = Result(PAUSED)


class Start(NamedTuple):
    """What a run starts from: a state, and the flags of its rules and shortcuts."""

    state: State
    flags: int
    #: In an easier game, once the pile is down to ``free_from`` cards only ``front`` is drawn for.
    front: int = 0
    free_from: int = 0


class Searcher:
    """Searches the positions that can follow one, and remembers what it has proved.

    It serves one thread at a time. Call ``rest`` after ``attempts`` or ``run``.
    """

    def __init__(self, root: Position, test_after: int = _TEST_AFTER) -> None:
        self._columns, self._pile = dealt_columns(root), pile_of(root)
        self._decided: dict[Start, Result] = {}
        self._held: list[threading.Semaphore] = []
        self._test_after = test_after
        self._last_win: Ints | None = None
        self._workspace = Workspace(
            np.zeros(search.VARIABLES, np.int64),
            encode_deal(root),
            np.zeros(MOVE_ORDER_SHAPE, np.int64),
            _zeros(_FIRST_ROWS, 3),
            _zeros(1, NOGOODS_WIDTH),
            np.empty((2048, search.PATH_WIDTH), np.int64),
            np.empty((1 << 14, 3), np.int64),
            np.empty((1 << 14, 3), np.int64),
            np.empty((53, TRAIL_WIDTH), np.int64),
            np.empty((53, 2), np.int64),
        )

    def covers(self, position: Position) -> bool:
        """Whether the cards that have not moved lie in ``position`` as they did at the root."""
        pile = iter(self._pile)
        return all(card in pile for card in pile_of(position)) and all(
            any(cards == column[: len(cards)] for column in self._columns)
            for cards in dealt_columns(position)
        )

    def decide(self, position: Position, budget: Budget) -> Result:
        """Search one position, and rest."""
        try:
            *_, result = self.attempts(position, budget)
        finally:
            self.rest()
        return result

    def attempts(
        self, position: Position, budget: Budget, before: Position | None = None
    ) -> Iterator[Result]:
        """Ever longer runs in new move orders, until one decides or the budget is spent.

        A run seldom repeats work, since the table keeps the losses that earlier runs proved.
        ``before`` is a position that leads to this one, which is lost if that is.
        """
        start = _start(position)
        easier: list[Start] = []
        if position.won:
            self._remember(start, Result(WON, np.empty((0, 2), np.int64)))
        elif (
            self._decided
            and before
            and self._decided.get(_start(before), _UNDECIDED).outcome == LOST
        ):
            self._remember(start, Result(LOST))
        for seed in itertools.count(self._set_guide()):
            nodes = int(_FIRST_RUN * _GROWTH ** min(seed, 200))
            if seed == _EASIER_FROM:
                easier = list(easier_games(position))
            result = self._decided.get(start) or self.run(start, seed, nodes, budget)
            while result.outcome == PAUSED and easier:
                outcome = self.run(easier[0], seed, nodes, budget).outcome
                if outcome != WON:
                    result = Result(outcome)
                    break
                del easier[0]
            if result.outcome != PAUSED:
                self._remember(start, result)
            yield result
            if result.outcome != PAUSED or budget.spent:
                return

    def run(self, start: Start, seed: int, nodes: int, budget: Budget) -> Result:
        """One search of about ``nodes`` nodes, in one move order."""
        state, flags, front, free_from = start
        run, path = self._workspace.run, self._workspace.path
        run[: search.STORED] = (
            flags,
            seed,
            0,
            0,
            0,
            self._test_after,
            budget.left,
            0,
            front,
            free_from,
        )
        path[0, : search.NEXT] = (*state, state.now | NEXT_TRIP, 0)
        move_order = move_order_for(state)
        self._workspace.move_order[WEIGHTS, : len(move_order)] = move_order
        outcome, done = PAUSED, 0
        if nodes > self._test_after:
            self._allocate_nogoods()
        while outcome == PAUSED and done < nodes and not budget.spent:
            if self._make_room(wait=budget.nodes is not None):
                outcome = advance(
                    self._workspace, min(nodes - done, _SLICE, len(self._workspace.transpositions))
                )
                budget.used += int(run[search.NODES]) - done
                done = int(run[search.NODES])
        if outcome == WON:
            played = path[: run[search.LEVEL], search.NEXT] - 1
            return Result(WON, self._workspace.moves[played, :2])
        if outcome == PAUSED:
            advance(self._workspace, 0)
        elif outcome == search.OUT_OF_ROOM:
            self._enlarge_stacks()
        return Result(LOST if outcome == LOST else PAUSED)

    def rest(self, keep: bool = False) -> None:
        """Give up a large table. With ``keep``, the best of what it holds moves to a small one."""
        try:
            if len(self._workspace.transpositions) > _IDLE_ROWS:
                self._resize(_IDLE_ROWS, keep)
                self._workspace.run[search.STORED] = 0
        finally:
            while self._held:
                self._held.pop().release()

    def _remember(self, start: Start, result: Result) -> None:
        if len(self._decided) >= _MOST_DECIDED:
            del self._decided[next(iter(self._decided))]
        self._decided[start] = result
        if result.plan is not None:
            self._last_win = result.plan

    def _set_guide(self) -> int:
        """The first seed. It follows the last win, as the next is often had much the same way."""
        if self._last_win is None or not len(self._last_win):
            return 0
        guide = self._workspace.move_order[GUIDE]
        guide[:] = 0
        guide[self._last_win[::-1, ACTION]] = np.arange(1, len(self._last_win) + 1)
        return FOLLOW_GUIDE

    def _make_room(self, wait: bool) -> bool:
        """Grow the table if it is due to, and say whether the search may go on.

        With ``wait`` it waits for its permit, so that other threads cannot change its result.
        """
        rows = 4 * len(self._workspace.transpositions)
        if 12 * self._workspace.run[search.STORED] < rows or rows > max(_ALLOWANCES):
            return True
        if permit := _permits.get(rows):
            if not permit.acquire(timeout=0.02 if wait else 0):
                return not wait
            self._held.append(permit)
        self._resize(rows, keep=True)
        return True

    def _allocate_nogoods(self) -> None:
        """Most deals are won before the outline is tried, in less time than this table takes."""
        if len(self._workspace.nogoods) == 1:
            rows = min(math.prod(len(cards) + 1 for cards in self._columns), _NOGOOD_ROWS)
            self._workspace = self._workspace._replace(nogoods=_zeros(rows, NOGOODS_WIDTH))

    def _resize(self, rows: int, keep: bool) -> None:
        transpositions = _zeros(rows, 3)
        self._workspace.run[search.STORED] = (
            copy_transpositions(self._workspace.transpositions, transpositions) if keep else 0
        )
        self._workspace = self._workspace._replace(transpositions=transpositions)

    def _enlarge_stacks(self) -> None:
        """With take-back and whole runs, a path can wander through very many states."""
        workspace = self._workspace
        if len(workspace.pending) < 1 << 16:
            path, moves, pending = (
                _zeros(4 * len(array), array.shape[1])
                for array in (workspace.path, workspace.moves, workspace.pending)
            )
            self._workspace = workspace._replace(path=path, moves=moves, pending=pending)


def _zeros(rows: int, columns: int) -> Ints:
    """A large array comes straight from the system, since malloc would keep it once freed."""
    if rows * columns < 1 << 15:
        return np.zeros((rows, columns), np.int64)
    pages = mmap.mmap(-1, 8 * rows * columns, access=mmap.ACCESS_COPY)
    return np.frombuffer(pages, np.int64).reshape(rows, columns)


def start_of(position: Position, flags: int) -> Start:
    return Start(encode(position, drawn=0 if flags & FREE_PILE else None), flags)


def _start(position: Position) -> Start:
    return start_of(position, flags_for(position.rules))


def easier_games(position: Position) -> Iterator[Start]:
    """Games that are won whenever this position is, the quickest to search first.

    They have no limit on trips, and all but the front of the pile is free. In draw 3 the front is
    the part that is hard to reach, since each card taken brings new ones to the top behind it.
    Until a few have been taken that is not so, and the few on offer may all be fatal. So the back
    of the pile can be set free only then: any state may be swapped for an easier one.
    """
    rules, pile = position.rules, pile_of(position)
    for split_runs in dict.fromkeys((True, rules.split_runs)):
        easier = replace(position, rules=rules.replace(trips=None, split_runs=split_runs))
        whole = _start(easier)
        for taken, front in _EASIER_PILES if rules.draw == 3 else ():
            if not taken:
                yield whole._replace(state=encode(easier, front))
            elif taken + front < len(pile):
                yield whole._replace(front=card_set(pile[:front]), free_from=len(pile) - taken)
        if easier.rules != rules:
            yield whole
