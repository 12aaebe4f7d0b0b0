"""The one way that work is shared among processes or threads."""

from __future__ import annotations

import gc
import math
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from tutor.system.browser import IN_BROWSER
from tutor.system.cores import cores

#: How long an experiment may run. In the browser it holds up every table, and cannot be stopped.
MOST_SECONDS = 20.0 if IN_BROWSER else math.inf


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Games make many small tuples and few cycles, so most looks for garbage find none.
    gc.set_threshold(20_000)


@contextmanager
def process_pool(processes: int | None = None) -> Iterator[Executor]:
    """Workers that leave Ctrl-C to this process, and are stopped when it is done with them."""
    # Unlike the standard pool, loky's starts safely from a notebook or an unguarded script.
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(processes or cores(), initializer=_start_worker)
    try:
        yield pool
    finally:
        pool.shutdown(kill_workers=True)


@contextmanager
def thread_map(most: int) -> Iterator[Callable[..., Iterator[Any]]]:
    """A ``map`` that uses up to that many cores. With only one, it starts no thread."""
    if (threads := min(most, cores())) == 1:
        yield map
        return
    with ThreadPoolExecutor(threads) as pool:
        yield pool.map
