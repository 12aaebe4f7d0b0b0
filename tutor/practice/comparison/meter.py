"""Progress through the deals, in a notebook or a terminal. It leaves no trace once done."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from tqdm import tqdm

Advance = Callable[[int], object]

_SECONDS_BETWEEN_UPDATES = 0.3


def meter(deals: int, *, shown: bool) -> AbstractContextManager[Advance]:
    """Yields a function to call with the number of deals just played."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shown and hasattr(shell, "kernel"):
        return _in_notebook(deals)
    return _in_terminal(deals, shown)


@contextmanager
def _in_terminal(deals: int, shown: bool) -> Iterator[Advance]:
    with tqdm(total=deals, unit=" deals", leave=False, disable=None if shown else True) as bar:
        yield bar.update


@contextmanager
def _in_notebook(deals: int) -> Iterator[Advance]:
    """tqdm's own widget would be saved in the notebook, and come back as "model not found"."""
    from IPython.display import display

    blank = {"text/plain": ""}
    handle = display(blank, raw=True, display_id=True)  # type: ignore[no-untyped-call]
    done, began = 0, time.monotonic()
    updated = began

    def advance(more: int) -> None:
        nonlocal done, updated
        done += more
        if (now := time.monotonic()) - updated > _SECONDS_BETWEEN_UPDATES:
            updated = now
            left = tqdm.format_interval((now - began) / done * (deals - done))
            words = f"{done:,} of {deals:,} deals, about {left} to go"
            html = f'<progress value="{done}" max="{deals}" aria-label="Deals"></progress> {words}'
            handle.update({"text/plain": words, "text/html": html}, raw=True)

    try:
        yield advance
    finally:
        handle.update(blank, raw=True)
