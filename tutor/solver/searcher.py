"""Runs of the compiled search on one deal: restarts, budgets and the table's memory."""

from __future__ import annotations

import itertools
import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tutor.rules import Position
from tutor.solver import search
from tutor.solver.encoding import Ints, State, encode, encode_deal
from tutor.solver.moves import NEXT_TRIP
from tutor.solver.search import LOST, PAUSED, WON
from tutor.solver.shortcuts import flags_for
from tutor.solver.table import copy_table

KERNELS = (search.advance, copy_table)

_SLICE = 20_000
_FIRST_ROWS = 1 << 11
_MOST_ROWS = 1 << 21


@dataclass
class Budget:
    """What a search may still spend."""

    nodes: float = math.inf
    deadline: float = math.inf
    cancelled: Callable[[], bool] = bool

    @property
    def spent(self) -> bool:
        return self.nodes <= 0 or time.monotonic() >= self.deadline or self.cancelled()


class Result(NamedTuple):
    """WON with a row for each move (its action and its helpers), LOST, or PAUSED."""

    outcome: int
    plan: Ints | None = None


class Searcher:
    """Searches positions of one deal, and remembers the states that it has proved lost."""

    def __init__(self, position: Position) -> None:
        self.deal = encode_deal(position)
        self._table = np.zeros((_FIRST_ROWS, 3), np.int64)
        self._run = np.zeros(search.VARIABLES, np.int64)
        self._path = np.empty((4096, search.PATH_WIDTH), np.int64)
        self._moves = np.empty((1 << 16, 3), np.int64)
        self._pending = np.empty((1 << 17, 3), np.int64)
        self._forks = np.empty((52, 2), np.int64)

    @property
    def nodes(self) -> int:
        return int(self._run[search.NODES])

    def decide(self, position: Position, budget: Budget) -> Result:
        state, flags = encode(position), flags_for(position.rules)
        for seed, nodes in _restarts():
            result = self.run(state, flags, seed, nodes, budget)
            if result.outcome in (WON, LOST) or budget.spent:
                return result
        raise AssertionError

    def run(self, state: State, flags: int, seed: int, nodes: int, budget: Budget) -> Result:
        """One search in one move order."""
        run = self._run
        run[: search.NODES] = flags, seed, 0, 0
        self._path[0, : search.NEXT] = (*state, state.now | NEXT_TRIP)
        outcome = PAUSED
        while outcome == PAUSED and nodes > 0 and not budget.spent:
            self._make_room()
            before = self.nodes
            outcome = self._advance(int(min(nodes, budget.nodes, _SLICE, len(self._table))), False)
            nodes -= self.nodes - before
            budget.nodes -= self.nodes - before
        if outcome == WON:
            played = self._path[: run[search.LEVEL], search.NEXT] - 1
            return Result(WON, self._moves[played, :2])
        self._advance(0, True)
        return Result(LOST if outcome == LOST else PAUSED)

    def _advance(self, nodes: int, last: bool) -> int:
        arrays = self.deal, self._table, self._path, self._moves, self._pending, self._forks
        return search.advance(self._run, nodes, last, *arrays)

    def _make_room(self) -> None:
        rows = len(self._table)
        if rows < _MOST_ROWS and self._run[search.STORED] > rows // 3:
            larger = np.zeros((rows * 4, 3), np.int64)
            copy_table(self._table, larger)
            self._table = larger


def _restarts() -> Iterator[tuple[int, int]]:
    for seed in itertools.count():
        yield seed, int(500 * 1.2 ** min(seed, 100))
