"""Progress through long work, in a notebook or a terminal. It leaves no trace once done."""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from tqdm import tqdm

Advance = Callable[[int], object]

_SECONDS_BETWEEN_UPDATES = 0.3


def meter(total: int, unit: str, *, shown: bool) -> AbstractContextManager[Advance]:
    """Yields a function to call with how many of the ``total`` have just been done."""
    # What another thread shows would land in whichever cell happens to be running.
    if not shown or threading.current_thread() is not threading.main_thread():
        return nullcontext(lambda more: None)
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if hasattr(shell, "kernel"):
        return _in_notebook(total, unit)
    return _in_terminal(total, unit)


@contextmanager
def _in_terminal(total: int, unit: str) -> Iterator[Advance]:
    with tqdm(total=total, unit=f" {unit}", leave=False, disable=None) as bar:
        yield bar.update


@contextmanager
def _in_notebook(total: int, unit: str) -> Iterator[Advance]:
    """tqdm's own widget would be saved in the notebook, and come back as "model not found"."""
    from IPython.display import display

    blank = {"text/plain": ""}
    handle = display(blank, raw=True, display_id=True)
    done, began = 0, time.monotonic()
    updated = began

    def advance(more: int) -> None:
        nonlocal done, updated
        done += more
        if done and (now := time.monotonic()) - updated > _SECONDS_BETWEEN_UPDATES:
            updated = now
            left = tqdm.format_interval((now - began) / done * (total - done))
            words = f"{done:,} of {total:,} {unit}, about {left} to go"
            html = f'<progress value="{done}" max="{total}" aria-label="{unit}"></progress> {words}'
            handle.update({"text/plain": words, "text/html": html}, raw=True)

    try:
        yield advance
    finally:
        handle.update(blank, raw=True)
