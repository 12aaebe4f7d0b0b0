"""A Jupyter server extension: it tells the page of the course, and answers at ``/course``."""

from __future__ import annotations

import contextlib
import os
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join
from tornado.web import authenticated

from tutor.launcher.course import kernel_session, page_config, place_to_continue
from tutor.launcher.serving import FOLDER_VARIABLE, FRONT_DOOR
from tutor.practice.learner import progress


class Continue(JupyterHandler):
    """Leads to where the learner left off. ``lessons`` is the address that they are under."""

    def initialize(self, lessons: str) -> None:
        self._lessons = lessons

    @authenticated
    def get(self) -> None:
        place = place_to_continue(progress())
        address = url_path_join(self._lessons, quote(place["file"]))
        self.redirect(f"{address}#cell-id={quote(place['cell'])}" if place["cell"] else address)


class _ContinueInLab(Continue):
    """Also starts the course's kernel, so that Python starts while the page loads."""

    def initialize(self, lessons: str, folder: str = "") -> None:
        super().initialize(lessons)
        self._session = kernel_session(folder)

    @authenticated
    async def get(self) -> None:
        sessions: Any = self.session_manager
        # If it fails, the page tries again and says why.
        with contextlib.suppress(Exception):
            if not await sessions.session_exists(self._session["path"]):
                await sessions.create_session(kernel_name="python3", **self._session)
        super().get()


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    root, lessons = Path(server.root_dir).resolve(), Path(os.environ[FOLDER_VARIABLE]).resolve()
    if not lessons.is_relative_to(root):
        server.log.error("The lessons in %s are outside the server's folder, %s.", lessons, root)
        return
    folder = "/".join(lessons.relative_to(root).parts)
    server.web_app.settings.setdefault("page_config_data", {})["klondikeTutor"] = page_config(
        folder
    )
    address = url_path_join(server.base_url, "doc", "tree", quote(folder))
    door = url_path_join(server.base_url, FRONT_DOOR)
    settings = {"lessons": address, "folder": folder}
    server.web_app.add_handlers(".*$", [(door, _ContinueInLab, settings)])
