"""Solving many numbered deals, on every core."""

from __future__ import annotations

import multiprocessing
import signal
from collections.abc import Iterator
from functools import partial

from tutor.engine.solver.solving import solve, warm
from tutor.rules import Game, Rules
from tutor.system.cores import cores

#: Deals that a process takes at a time. Most take less time than it does to hand them over.
_BATCH = 8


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
    with multiprocessing.get_context("spawn").Pool(processes, _leave_ctrl_c_to_parent) as pool:
        yield from pool.imap(judge, deals, _BATCH)


def _judge(rules: Rules, seconds: float | None, nodes: int | None, number: int) -> tuple[int, str]:
    return number, solve(Game.deal(number, rules), seconds, nodes).status


def _leave_ctrl_c_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
