"""A Jupyter server extension that shuts down the kernels of lessons the learner has left.

Each open lesson is a kernel of its own, and following a link leaves the last one running. Only
the course's own notebooks are touched, and never while a cell runs.
"""

from __future__ import annotations

import time
from collections import defaultdict, deque
from collections.abc import Sequence
from datetime import datetime
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from jupyter_server.serverapp import ServerApp
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from tornado.ioloop import IOLoop, PeriodicCallback
from tornado.web import HTTPError

from tutor.launcher.lessons import shipped_files, shipped_folder

MOST_KERNELS = 3
#: Seconds of quiet after which a kernel goes: of a closed lesson in which nobody played, of any.
CLOSED_SECONDS = 60
IDLE_SECONDS = 2 * 60 * 60
#: How long a click on a table counts towards "a game is being played here".
PLAYING_SECONDS = 30 * 60
_CHECK_MILLISECONDS = 2000

_clicks: defaultdict[str, deque[float]] = defaultdict(lambda: deque(maxlen=500))


class Lesson(NamedTuple):
    """A lesson's kernel. Times are in seconds since the epoch."""

    session: str
    started: float
    active: float
    clicks: Sequence[float] = ()
    open: bool = True
    busy: bool = False


def to_shut_down(lessons: Sequence[Lesson], now: float) -> list[Lesson]:
    """The lessons that are left or idle, and those beyond the few most worth keeping."""
    wanted = [lesson for lesson in lessons if not _abandoned(lesson, now)]
    kept = _by_worth(wanted, now)[:MOST_KERNELS]
    return [lesson for lesson in lessons if lesson not in kept and not lesson.busy]


def _abandoned(lesson: Lesson, now: float) -> bool:
    # A sleeping laptop looks like a closed lesson, and its game should be there when it wakes.
    patience = IDLE_SECONDS if lesson.open or lesson.clicks else CLOSED_SECONDS
    return not lesson.busy and now - lesson.active > patience


def _by_worth(lessons: Sequence[Lesson], now: float) -> list[Lesson]:
    """The lesson opened last, the one played last, the ones played most, then the rest."""

    def recent_clicks(lesson: Lesson) -> int:
        return sum(now - click < PLAYING_SECONDS for click in lesson.clicks)

    # Lessons first seen in the same instant come in the order they were opened.
    newest_first = sorted(lessons, key=lambda lesson: lesson.started)[::-1]
    played = sorted(filter(recent_clicks, lessons), key=lambda lesson: -lesson.clicks[-1])
    ranked = [
        *newest_first[:1],
        *played[:1],
        *sorted(played, key=recent_clicks, reverse=True),
        *sorted(newest_first, key=lambda lesson: not lesson.open),
    ]
    return list({lesson.session: lesson for lesson in ranked}.values())


class NotingConnection(ZMQChannelsWebsocketConnection):
    """The browser's line to a kernel, noting when a table sends the learner's intentions."""

    def handle_incoming_message(self, incoming_msg: str | bytes) -> None:
        message = incoming_msg.encode() if isinstance(incoming_msg, str) else incoming_msg
        if b'"comm_msg"' in message and b'"custom"' in message:
            _clicks[self.kernel_id].append(time.time())
        super().handle_incoming_message(incoming_msg)  # type: ignore[arg-type]


class _Caretaker:
    def __init__(self, server: ServerApp) -> None:
        self._server = server
        self._names = set(shipped_files(shipped_folder()))
        self._started: dict[str, float] = {}

    async def tidy(self) -> None:
        sessions = await self._server.session_manager.list_sessions()
        kernels = [session["kernel"]["id"] for session in sessions]
        self._started = {kernel: self._started.get(kernel, time.time()) for kernel in kernels}
        for kernel in set(_clicks) - set(kernels):
            del _clicks[kernel]
        lessons = [
            self._lesson(session)
            for session in sessions
            if PurePosixPath(session["path"] or "").name in self._names
            # A kernel shared with a console or another notebook holds other work too.
            and kernels.count(session["kernel"]["id"]) == 1
        ]
        for lesson in to_shut_down(lessons, time.time()):
            try:
                await self._server.session_manager.delete_session(lesson.session)
            except (HTTPError, KeyError):
                self._server.log.debug("Session %s had gone already.", lesson.session)

    def _lesson(self, session: dict[str, Any]) -> Lesson:
        kernel = session["kernel"]
        return Lesson(
            session["id"],
            self._started[kernel["id"]],
            datetime.fromisoformat(kernel["last_activity"]).timestamp(),
            tuple(_clicks.get(kernel["id"], ())),
            open=kernel["connections"] > 0,
            busy=kernel["execution_state"] == "busy",
        )


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    timer = PeriodicCallback(_Caretaker(server).tidy, _CHECK_MILLISECONDS)
    IOLoop.current().add_callback(timer.start)
