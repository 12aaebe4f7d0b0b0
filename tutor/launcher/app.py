"""The course as a web app: Voila, opening on the first lesson, with a list of the others."""

from __future__ import annotations

import html
import json
import re
import threading
import webbrowser
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.utils import url_path_join
from tornado.web import RequestHandler, authenticated
from voila.app import Voila

from tutor.launcher.lessons import FIRST_LESSON

#: The tag of a cell that makes sense only in JupyterLab, such as "Press Start lesson".
LAB_ONLY = "lab-only"


class CourseApp(Voila):  # type: ignore[misc]
    def initialize(self, argv: list[str] | None = None) -> None:
        super().initialize(argv)
        self.voila_configuration.prelaunch_hook = self._prepare

    def init_handlers(self) -> list[Any]:
        return [(self.server_url, _FrontDoor), *super().init_handlers()]

    def launch_browser(self) -> None:
        """Open with the token, which Voila leaves out.

        It goes through a private file, since other users can read a browser's command line.
        """
        url = f"{self.connection_url}?token={quote(self.identity_provider.token)}"
        if self.identity_provider.token_generated:
            print(f"If no browser opens, go to {url}", flush=True)
        url = html.escape(url)
        page = Path(self.connection_dir, "open.html")
        page.write_text(f'<meta http-equiv="refresh" content="0;url={url}">', encoding="utf-8")
        threading.Thread(target=webbrowser.open, args=(page.as_uri(),), daemon=True).start()

    def _prepare(self, handler: RequestHandler, notebook: Any, cwd: str) -> None:
        notebook.cells = [c for c in notebook.cells if LAB_ONLY not in c.metadata.get("tags", ())]
        notebook.metadata.course = [
            {
                "title": _title(path),
                "url": _address(self.base_url, path.name),
                "current": path.name == handler.path_args[0],
            }
            for path in sorted(Path(self.root_dir).glob("*.ipynb"))
        ]
        for lesson in notebook.metadata.course:
            if lesson["current"]:
                notebook.metadata.title = lesson["title"]


class _FrontDoor(JupyterHandler):
    @authenticated
    def get(self) -> None:
        self.redirect(_address(self.base_url, FIRST_LESSON))


def _address(base_url: str, name: str) -> str:
    return str(url_path_join(base_url, "voila", "render", quote(name)))


def _title(path: Path) -> str:
    """A notebook's first heading, or else its name."""
    try:
        cells = json.loads(path.read_bytes())["cells"]
        prose = "\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")
    except (OSError, ValueError, LookupError, TypeError):
        prose = ""
    heading = re.search(r"^# +(.+)", prose, re.MULTILINE)
    return heading[1] if heading else path.stem
