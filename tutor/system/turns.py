"""Stand-ins for threads in the browser, where long work takes turns with the learner's clicks.

Work gives way whenever it asks whether it has been cancelled. Where the browser cannot suspend
WebAssembly, each piece of work runs to its end instead.
"""

from __future__ import annotations

import threading
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

_SECONDS_A_TURN = 0.03
#: A click is a chain of messages, and each that misses a pause waits for a whole turn.
_SECONDS_BETWEEN_TURNS = 0.01
#: How long a search that the learner is not waiting for may keep their clicks waiting.
_SECONDS_UNASKED = 0.5

#: What the site is still fetching. No work starts before it has arrived.
awaited: list[Awaitable[object]] = []

#: When the turn of the work in hand is over. None outside such work.
_turn_ends: ContextVar[float | None] = ContextVar("turn_ends", default=None)
_holds_up_clicks = ContextVar("holds_up_clicks", default=False)


class Thread:
    """Runs ``target`` from the event loop."""

    def __init__(
        self, target: Callable[..., object], args: tuple[Any, ...], name: str, daemon: bool
    ) -> None:
        self._target, self._args, self._name = target, args, name

    def start(self) -> None:
        import asyncio

        self._task = asyncio.create_task(self._run(), name=self._name)

    def join(self, timeout: float) -> None:
        import asyncio

        from pyodide.ffi import run_sync

        run_sync(asyncio.wait([self._task], timeout=timeout))

    async def _run(self) -> None:
        from pyodide.ffi import can_run_sync

        for arrival in awaited:
            await arrival
        _holds_up_clicks.set(not can_run_sync())
        _turn_ends.set(None if _holds_up_clicks.get() else time.monotonic() + _SECONDS_A_TURN)
        self._target(*self._args)


class Event(threading.Event):
    """A flag that lets clicks and other work through when it is looked at."""

    def is_set(self) -> bool:
        ends = _turn_ends.get()
        if ends is not None and time.monotonic() > ends:
            import asyncio

            from pyodide.ffi import run_sync

            run_sync(asyncio.sleep(_SECONDS_BETWEEN_TURNS))
            _turn_ends.set(time.monotonic() + _SECONDS_A_TURN)
        return super().is_set()


def unasked(seconds: float) -> float:
    """The time for a search that follows every move: less, if the next move must wait for it."""
    return min(seconds, _SECONDS_UNASKED) if _holds_up_clicks.get() else seconds


@contextmanager
def unbroken() -> Iterator[None]:
    """Give way to nothing. All turns are one thread to a lock, so a lock keeps none of them out."""
    before = _turn_ends.set(None)
    try:
        yield
    finally:
        _turn_ends.reset(before)
