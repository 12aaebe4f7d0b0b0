"""The one way that work is shared among processes."""

from __future__ import annotations

import signal
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from tutor.system.cores import cores


@contextmanager
def process_pool(processes: int | None = None) -> Iterator[Executor]:
    """Workers that leave Ctrl-C to this process, and are stopped when it is done with them."""
    # Unlike the standard pool, loky's starts safely from a notebook or an unguarded script.
    from loky import ProcessPoolExecutor

    ignore_interrupt = (signal.SIGINT, signal.SIG_IGN)
    pool = ProcessPoolExecutor(
        processes or cores(), initializer=signal.signal, initargs=ignore_interrupt
    )
    try:
        yield pool
    finally:
        pool.shutdown(kill_workers=True)
