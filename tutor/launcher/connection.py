"""The server's line between a page and its kernel, for JupyterLab and for the app."""

from __future__ import annotations

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class NoDelayConnection(ZMQChannelsWebsocketConnection):
    """Turns off Nagle's algorithm, which Tornado leaves on.

    A kernel says "busy" just before each answer. The answer would then wait until the browser had
    acknowledged that, which Linux puts off for 40 ms and Windows for up to 200.
    """

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()
