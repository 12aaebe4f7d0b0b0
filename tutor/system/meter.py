"""Progress through long work, in a notebook or a terminal. It leaves no trace once done."""

from __future__ import annotations

import math
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

from tqdm import tqdm

Advance = Callable[[int], object]
#: Takes the progress as "text/plain" and "text/html".
Show = Callable[[dict[str, str]], object]

_SECONDS_BETWEEN_UPDATES = 0.3
_BLANK = {"text/plain": ""}
_show: ContextVar[Show | None] = ContextVar("show", default=None)


def meter(
    total: int, unit: str, *, shown: bool, most_seconds: float = math.inf
) -> AbstractContextManager[Advance]:
    """Yields a function to call with how many of the ``total`` have just been done.

    ``most_seconds`` is when the work will stop, done or not.
    """
    if shown and (show := _show.get()):
        return _bar(show, total, unit, most_seconds)
    # What another thread shows would land in whichever cell happens to be running.
    if not shown or threading.current_thread() is not threading.main_thread():
        return nullcontext(lambda more: None)
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if hasattr(shell, "kernel"):
        return _in_notebook(total, unit, most_seconds)
    return _in_terminal(total, unit)


@contextmanager
def meters_shown_by(show: Show) -> Iterator[None]:
    """For work that a button starts, since that has no cell to show its progress in."""
    before = _show.set(show)
    try:
        yield
    finally:
        _show.reset(before)


@contextmanager
def _in_terminal(total: int, unit: str) -> Iterator[Advance]:
    with tqdm(total=total, unit=f" {unit}", leave=False, disable=None) as bar:
        yield bar.update


@contextmanager
def _in_notebook(total: int, unit: str, most_seconds: float) -> Iterator[Advance]:
    """tqdm's own widget would be saved in the notebook, and come back as "model not found"."""
    from IPython.display import display

    handle = display(_BLANK, raw=True, display_id=True)
    with _bar(lambda bundle: handle.update(bundle, raw=True), total, unit, most_seconds) as advance:
        yield advance


@contextmanager
def _bar(show: Show, total: int, unit: str, most_seconds: float) -> Iterator[Advance]:
    done, began = 0, time.monotonic()
    updated = began

    def advance(more: int) -> None:
        nonlocal done, updated
        done += more
        if done and (now := time.monotonic()) - updated > _SECONDS_BETWEEN_UPDATES:
            updated, spent = now, now - began
            share = min(1, max(done / total, spent / most_seconds))
            left = tqdm.format_interval(spent / share - spent)
            words = f"{done:,} of {total:,} {unit}, about {left} to go"
            html = f'<progress value="{share:.3f}" aria-label="{unit}"></progress> {words}'
            show({"text/plain": words, "text/html": html})

    try:
        yield advance
    finally:
        show(_BLANK)
