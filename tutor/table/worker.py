"""Thinking in threads, or in turns where there are none, so that a click never waits for it."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from tutor.system import turns
from tutor.system.browser import IN_BROWSER

_Thread = turns.Thread if IN_BROWSER else threading.Thread
_Event = turns.Event if IN_BROWSER else threading.Event

Acting = Callable[[], AbstractContextManager[None]]


class Job:
    """One piece of thinking. Its work should give up soon after ``cancel`` is set."""

    def __init__(
        self, work: Callable[[Job], Any], done: Callable[[Any], object], acting: Acting, keep: bool
    ) -> None:
        self.cancel = _Event()
        self.keep = keep
        self._work, self._done, self._acting = work, done, acting

    def report(self, update: Callable[[], object]) -> None:
        """Change the table from the worker, unless the job has been cancelled."""
        if self.cancel.is_set():
            return
        with turns.unbroken(), self._acting():
            # The position may have changed while this thread waited for the lock.
            if not self.cancel.is_set():
                update()

    def run(self) -> None:
        if self.cancel.is_set():
            return
        try:
            result = self._work(self)
        except Exception as error:
            self._fail(error)
        else:
            self.report(lambda: self._done(result))

    def _fail(self, error: Exception) -> None:
        def raise_it() -> None:
            raise error

        self.report(raise_it)


class Worker:
    """Runs the newest job of each key. A key has a thread only while it has work."""

    def __init__(self) -> None:
        #: Seconds for which jobs leave the cores to a browser that is drawing a new position.
        self.pause = 0.0
        self._drawn_at = 0.0
        self._guard = threading.Lock()
        self._newest: dict[str, Job] = {}
        self._waiting: dict[str, Job] = {}
        self._threads: dict[str, threading.Thread | turns.Thread] = {}

    def add(self, key: str, job: Job) -> None:
        """Queue a job in place of the last of its key. It runs after the next ``start``."""
        self.forget(key)
        with self._guard:
            self._newest[key] = self._waiting[key] = job

    def start(self) -> None:
        with self._guard:
            for key in self._waiting.keys() - self._threads.keys():
                self._threads[key] = _Thread(
                    target=self._serve, args=(key,), name=f"klondike-{key}", daemon=True
                )
                self._threads[key].start()

    def forget(self, key: str) -> None:
        with self._guard:
            self._waiting.pop(key, None)
            if job := self._newest.pop(key, None):
                job.cancel.set()

    def forget_all(self, *, even_kept: bool = False) -> None:
        """The position has gone."""
        self._drawn_at = time.monotonic() + self.pause
        for key, job in list(self._newest.items()):
            if even_kept or not job.keep:
                self.forget(key)

    def wait(self, seconds: float) -> bool:
        """Wait until no job is left, and say whether that happened in time."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            with self._guard:
                thread = next(iter(self._threads.values()), None)
            if thread is None:
                return True
            thread.join(deadline - time.monotonic())
        return False

    def _serve(self, key: str) -> None:
        while True:
            with self._guard:
                job = self._waiting.pop(key, None)
                if job is None:
                    del self._threads[key]
                    return
            if not IN_BROWSER:
                job.cancel.wait(max(0.0, self._drawn_at - time.monotonic()))
            job.run()
