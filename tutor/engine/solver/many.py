"""Solving many numbered deals, on every core."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from tutor.engine.solver.solving import solve, warm
from tutor.rules import Game, Rules
from tutor.system.cores import cores
from tutor.system.pool import process_pool

#: Deals that a process takes at a time. Most take less time than it does to hand them over.
_BATCH = 8
#: Deals handed out at once. The bound keeps memory flat however many are asked for.
_AHEAD = 20_000


def solve_deals(
    deals: range,
    rules: Rules,
    seconds: float | None = None,
    nodes: int | None = None,
    processes: int | None = None,
) -> Iterator[tuple[int, str]]:
    """Each deal's number and status, in order. The budget is for each deal."""
    judge = partial(_judge, rules, seconds, nodes)
    processes = min(processes or cores(), (deals.stop - deals.start) // _BATCH)
    # Compile once, here, and the processes find the result in the cache.
    warm()
    if processes <= 1:
        yield from map(judge, deals)
        return
    with process_pool(processes) as pool:
        for start in range(deals.start, deals.stop, _AHEAD):
            stretch = range(start, min(start + _AHEAD, deals.stop))
            yield from pool.map(judge, stretch, chunksize=_BATCH)


def _judge(rules: Rules, seconds: float | None, nodes: int | None, number: int) -> tuple[int, str]:
    return number, solve(Game.deal(number, rules), seconds, nodes).status
