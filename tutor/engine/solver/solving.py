"""The solver's entry points. Numba loads at the first search, not with this module."""

from __future__ import annotations

import contextlib
import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from functools import partial
from numbers import Real
from typing import TYPE_CHECKING, Protocol

from tutor.engine import jit
from tutor.engine.solver.verdict import UNKNOWN, UNWINNABLE, WINNABLE, Verdict
from tutor.rules import Game, Move, Position, TutorError
from tutor.rules.notation import legal_move
from tutor.words.verdicts import CANCELLED, UNKNOWN_CARDS, out_of_budget

if TYPE_CHECKING:
    from tutor.engine.solver.searcher import Budget, Result, Searcher

DEFAULT_SECONDS = 10.0
#: How many deals the solver remembers between calls.
_REMEMBERED = 4

_idle: list[Searcher] = []
_idle_lock = threading.Lock()


class Flag(Protocol):
    def is_set(self) -> bool: ...


Cancel = Flag | Callable[[], bool]


def warm() -> None:
    """Compile the solver, or load it from the cache."""
    jit.load("solver")
    from tutor.engine.solver import lines  # noqa: F401


def ready() -> bool:
    """Whether a search would start at once, with nothing to compile or load."""
    return jit.state("solver") is jit.State.READY


def solve(
    game: Game | Position,
    seconds: float | None = None,
    nodes: int | None = None,
    cancel: Cancel | None = None,
) -> Verdict:
    """Find out whether a game can still be won, seeing every card.

    The search gives up after ``seconds``, or after looking at ``nodes`` states, which gives the
    same result on every machine. With neither it has 10 seconds. It also stops once ``cancel``,
    a ``threading.Event`` or a function, says so.
    """
    position = _position_of(game)
    return _decide(position, [position], seconds, nodes, cancel)[0]


def verdicts(
    position: Game | Position,
    moves: Iterable[Move],
    seconds: float | None = None,
    nodes: int | None = None,
    cancel: Cancel | None = None,
) -> dict[Move, Verdict]:
    """The verdict on the position after each move, from one shared search.

    ``seconds`` is for all the moves together, and ``nodes`` for each.
    """
    root = _position_of(position)
    legal = root.legal_moves()
    moves = [move if move in legal else legal_move(root.view, move) for move in moves]
    found = _decide(root, [root.after(move) for move in moves], seconds, nodes, cancel)
    return dict(zip(moves, found, strict=True))


def _position_of(game: object) -> Position:
    position = game.position if isinstance(game, Game) else game
    if not isinstance(position, Position):
        raise TutorError(f"The solver needs a game, such as Game.deal(7), not {game!r:.40}.")
    return position


def check_budget(seconds: float | None, nodes: int | None) -> None:
    """Refuse a budget that is not a number from 0 up."""
    if seconds is not None and not _is_amount(seconds):
        raise TutorError(f"seconds must be a number from 0 up, not {seconds!r:.40}.")
    if nodes is not None and not (_is_amount(nodes) and nodes % 1 == 0):
        raise TutorError(f"nodes must be a whole number from 0 up, not {nodes!r:.40}.")


def _is_amount(value: float) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and value >= 0


def _as_function(cancel: Cancel | None) -> Callable[[], bool]:
    if cancel is not None and hasattr(cancel, "is_set"):
        return cancel.is_set
    if cancel is not None and not callable(cancel):
        raise TutorError(f"cancel must be a threading.Event or a function, not {cancel!r:.40}.")
    return cancel or bool


def _decide(
    root: Position,
    positions: list[Position],
    seconds: float | None,
    nodes: int | None,
    cancel: Cancel | None,
) -> list[Verdict]:
    check_budget(seconds, nodes)
    cancelled = _as_function(cancel)
    if root.unknown_cards():
        return [Verdict(position, UNKNOWN, cause=UNKNOWN_CARDS) for position in positions]
    if not _wait_until_ready(cancelled):
        return [Verdict(position, UNKNOWN, cause=CANCELLED) for position in positions]
    from tutor.engine.solver.searcher import Budget

    if seconds is None:
        seconds = DEFAULT_SECONDS if nodes is None else math.inf
    deadline = time.monotonic() + min(seconds, 1e12)
    budgets = [
        Budget(None if nodes is None else int(nodes), deadline, cancelled) for _ in positions
    ]
    with _searcher_for(root, fresh=nodes is not None) as searcher:
        attempts = partial(searcher.attempts, before=root)
        results = _in_turns(list(map(attempts, positions, budgets)))
    return list(map(_verdict, positions, results, budgets))


def _wait_until_ready(cancelled: Callable[[], bool]) -> bool:
    """Compile in another thread, so that cancelling or Ctrl-C neither waits for it nor harms it."""
    if jit.PREBUILT:
        warm()
    if ready():
        return True
    done: Future[None] = Future()

    def work() -> None:
        try:
            warm()
        except BaseException as error:
            done.set_exception(error)
        else:
            done.set_result(None)

    threading.Thread(target=work, name="klondike-solver-warm", daemon=True).start()
    while not wait([done], timeout=0.02).done:
        if cancelled():
            return False
    done.result()
    return True


@contextlib.contextmanager
def _searcher_for(root: Position, fresh: bool) -> Iterator[Searcher]:
    """One that knows this deal, if any is idle. One that is interrupted is not used again."""
    from tutor.engine.solver.searcher import Searcher

    with _idle_lock:
        known = None if fresh else next((s for s in reversed(_idle) if s.covers(root)), None)
        if known:
            _idle.remove(known)
    searcher, keep = known or Searcher(root), False
    try:
        yield searcher
        keep = not fresh
    finally:
        searcher.rest(keep)
    if keep:
        with _idle_lock:
            _idle[:] = [*_idle, searcher][-_REMEMBERED:]


def _in_turns(searches: list[Iterator[Result]]) -> list[Result]:
    """The last result of each search. They take turns, so that a hard one holds up no other."""
    results: dict[int, Result] = {}
    going = list(enumerate(searches))
    for index, attempts in going:
        if result := next(attempts, None):
            results[index] = result
            going.append((index, attempts))
    return list(results.values())


def _verdict(position: Position, result: Result, budget: Budget) -> Verdict:
    from tutor.engine.solver.lines import winning_line
    from tutor.engine.solver.search import LOST

    if result.plan is not None:
        line = partial(winning_line, position, result.plan)
        return Verdict(position, WINNABLE, budget.used, make_line=line)
    if result.outcome == LOST:
        return Verdict(position, UNWINNABLE, budget.used)
    cause = out_of_budget("nodes" if budget.left <= 0 else "seconds")
    return Verdict(position, UNKNOWN, budget.used, CANCELLED if budget.cancelled() else cause)
