"""The solver's entry points. Numba loads at the first search, not with this module."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import Protocol, runtime_checkable

from tutor.rules import Game, Move, Position
from tutor.solver.verdict import UNKNOWN, UNWINNABLE, WINNABLE, Verdict

DEFAULT_SECONDS = 10.0
_loaded = threading.Event()


@runtime_checkable
class Flag(Protocol):
    def is_set(self) -> bool: ...


Cancel = Flag | Callable[[], bool]


def warm() -> None:
    """Compile the solver, or load it from the cache."""
    from tutor.solver.searcher import KERNELS

    for kernel in KERNELS:
        kernel.load()
    _loaded.set()


def ready() -> bool:
    """Whether a search would start at once."""
    return _loaded.is_set()


def solve(
    game: Game | Position,
    seconds: float | None = None,
    nodes: int | None = None,
    cancel: Cancel | None = None,
) -> Verdict:
    """Find out whether a game can still be won, seeing every card."""
    position = game.position if isinstance(game, Game) else game
    return _decide(position, [position], seconds, nodes, cancel)[0]


def verdicts(
    position: Position,
    moves: Iterable[Move],
    seconds: float | None = None,
    nodes: int | None = None,
    cancel: Cancel | None = None,
) -> dict[Move, Verdict]:
    """The verdict on the position after each move."""
    moves = list(moves)
    found = _decide(position, [position.after(move) for move in moves], seconds, nodes, cancel)
    return dict(zip(moves, found, strict=True))


def _decide(root, positions, seconds, nodes, cancel):  # type: ignore[no-untyped-def]
    if root.unknown_cards():
        cause = "The solver needs the cards: it cannot search while some are unknown."
        return [Verdict(position, UNKNOWN, cause=cause) for position in positions]
    warm()
    from tutor.solver.lines import winning_line
    from tutor.solver.searcher import LOST, WON, Budget, Searcher

    if seconds is None:
        seconds = DEFAULT_SECONDS if nodes is None else math.inf
    deadline = time.monotonic() + seconds
    cancelled = cancel.is_set if isinstance(cancel, Flag) else cancel or bool
    searcher, found = Searcher(root), []
    for index, position in enumerate(positions):
        share = (deadline - time.monotonic()) / (len(positions) - index)
        budget = Budget(math.inf if nodes is None else nodes, time.monotonic() + share, cancelled)
        outcome, plan = searcher.decide(position, budget)
        if outcome == WON:
            line = partial(winning_line, position, plan)
            found.append(Verdict(position, WINNABLE, searcher.nodes, make_line=line))
        elif outcome == LOST:
            found.append(Verdict(position, UNWINNABLE, searcher.nodes))
        else:
            found.append(Verdict(position, UNKNOWN, searcher.nodes, "The solver ran out of time."))
    return found
