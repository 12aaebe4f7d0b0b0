"""Running a table's actions one at a time, and telling its panels and the browser afterwards."""

from __future__ import annotations

import json
import logging
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from tutor.rules import TutorError
from tutor.table.hooks import Hooks
from tutor.table.worker import Job, Worker

Result = TypeVar("Result")

# Tables may share a game, and each hears of the other's moves. With one lock they cannot deadlock.
LOCK = threading.RLock()
_log = logging.getLogger("tutor.table.session")


class Notice(NamedTuple):
    """A message on the felt, by a card or the draw pile if one is named."""

    id: int
    text: str
    by: str | None


class Dispatcher:
    """The part of a session that knows no cards: its panels, its lock, its messages and threads."""

    def __init__(self) -> None:
        self.on_sync: Callable[[], None] = lambda: None
        self.panels: list[Hooks] = []
        self.message: Notice | None = None
        self.closed = False
        #: No view shows the table, so nothing is worth thinking about.
        self.resting = False
        self._worker = Worker()
        self._depth = self._notices = 0
        self._warned: str | None = None

    def add(self, panels: Iterable[Hooks]) -> None:
        self.panels += panels

    def panel(self, name: str) -> Any:
        return next((panel for panel in self.panels if panel.name == name), None)

    def say(self, text: str, by: str | None = None) -> None:
        self._notices += 1
        self.message = Notice(self._notices, text, by)

    def warn(self, problem: str | None) -> bool:
        """Say what went wrong with a file, but not again after every move."""
        if not problem or problem == self._warned:
            return False
        self._warned = problem
        self.say(problem)
        return True

    def think(
        self,
        key: str,
        work: Callable[[Job], Result],
        done: Callable[[Result], object],
        *,
        keep: bool = False,
    ) -> None:
        """Run ``work`` in a thread and then ``done``, unless the position is left (or ``keep``)."""
        if self.closed:
            return
        self._worker.add(key, Job(work, done, self.acting, keep))
        with LOCK:
            if not self._depth and not self.resting:
                self._worker.start()

    def forget(self, key: str) -> None:
        self._worker.forget(key)

    def set_paint_delay(self, seconds: float) -> None:
        """Let the browser draw each position for this long before thinking about it begins."""
        self._worker.pause = seconds

    def settle(self, seconds: float = 300) -> None:
        """Wait for all thinking to end."""
        if not self._worker.wait(seconds):
            raise TimeoutError(f"The table was still thinking after {seconds} seconds.")

    def snapshot(self) -> dict[str, Any]:
        """All that the browser is told."""
        states = {}
        with LOCK:
            # The board is asked late, to carry the message if another panel fails.
            for panel in reversed(self.panels):
                with self._telling_errors():
                    states[panel.name] = json.loads(json.dumps(panel.state(), allow_nan=False))
        return {"board": states.pop("board", None), "panels": states}

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Hold the lock, turn an error into a message, and then tell the browser."""
        with LOCK:
            self._depth += 1
            try:
                with self._telling_errors():
                    yield
            finally:
                self._depth -= 1
            if not self._depth and not self.closed:
                self.on_sync()
                # Only now, so that the move is drawn before the disk or any thinking delays it.
                if [each for each in self.panels if each.after_sync()]:
                    self.on_sync()
                if not self.resting:
                    self._worker.start()

    @contextmanager
    def _telling_errors(self) -> Iterator[None]:
        try:
            yield
        except TutorError as error:
            self.say(str(error))
        except Exception as error:
            _log.debug("A table met an error.", exc_info=True)
            self.say(f"Something went wrong in Python ({error!r:.200}). Your game is safe.")
