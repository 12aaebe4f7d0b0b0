"""Two repairs to the way that Jupyter's server stands between a page and its kernel."""

from __future__ import annotations

from datetime import UTC, datetime
from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyter_server.services.kernels.kernelmanager import ServerKernelManager


class NoDelayConnection(ZMQChannelsWebsocketConnection):
    """Turns off Nagle's algorithm, which Tornado leaves on.

    A kernel says "busy" just before each answer. The answer would then wait until the browser had
    acknowledged that, which Linux puts off for 40 ms and Windows for up to 200.
    """

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


class ListableKernel(ServerKernelManager):
    """Has a last activity from the first.

    Jupyter lists a kernel a moment before it gives it one, and answers "500" in between. The course
    starts its kernel just as the page first asks for that list.
    """

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(last_activity=datetime.now(UTC), **kwargs)
