"""The course as a web app: Voila, with one kernel for all its pages and the map of the course."""

from __future__ import annotations

import asyncio
import contextlib
import hmac
import html
import mimetypes
import secrets
import threading
import webbrowser
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jupyter_core.paths import secure_write
from jupyter_server.base.handlers import APIHandler, JupyterHandler
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from jupyter_server.utils import url_path_join
from nbformat.v4 import new_code_cell, new_markdown_cell
from tornado.web import HTTPError, RequestHandler, authenticated
from traitlets import default
from voila.app import Voila
from voila.static_file_handler import AllowListFileHandler
from voila.tornado.handler import TornadoVoilaHandler

from tutor.launcher.course import lesson_in, note_reading, page_config, standing
from tutor.launcher.server import Continue
from tutor.practice.course import read_notebook
from tutor.system.home import home

#: The tag of a cell that makes sense only in JupyterLab.
LAB_ONLY = "lab-only"
#: The tag of a cell whose code the learner is asked to read or change.
SHOW_CODE = "show-code"
_TYPES = {".css": "text/css", ".js": "text/javascript", ".mjs": "text/javascript"}
_NEEDS_LAB = (
    "> **Here you can read this lesson's code, but not change it.** To change it, start the "
    "course with `klondike-tutor` instead of `klondike-tutor app`."
)


class CourseApp(Voila):  # type: ignore[misc]
    def initialize(self, argv: list[str] | None = None) -> None:
        super().initialize(argv)
        # The Windows registry may call these plain text, which a browser will not run.
        for ending, kind in _TYPES.items():
            mimetypes.add_type(kind, ending)
        self.voila_configuration.prelaunch_hook = self._prepare
        self.voila_configuration.multi_kernel_manager_class = _SharedKernels

    @default("cookie_secret")
    def _default_cookie_secret(self) -> bytes:
        """Kept, as JupyterLab's is, so that a page left open is still let in after a restart."""
        file, key = home() / "app-secret", secrets.token_bytes(32)
        with contextlib.suppress(OSError):
            if file.is_file() and len(kept := file.read_bytes()) == len(key):
                key = kept
            else:
                file.parent.mkdir(parents=True, exist_ok=True)
                with secure_write(str(file), binary=True) as stream:
                    stream.write(key)
        # A new password then ends the old one's sessions.
        signed = self.identity_provider.cookie_secret_hook(hmac.new(key, digestmod="sha256"))
        return bytes(signed.digest())

    def init_handlers(self) -> list[Any]:
        lessons = url_path_join(self.base_url, "voila", "render")
        ours = {TornadoVoilaHandler: _Page, AllowListFileHandler: _File}
        return [
            (self.server_url, Continue, {"lessons": lessons}),
            (url_path_join(self.server_url, "voila/api/standing"), _Standing),
            (url_path_join(self.server_url, "voila/api/shutdown/.*"), _Leave),
            *(
                (route, ours.get(handler, handler), *rest)
                for route, handler, *rest in super().init_handlers()
            ),
        ]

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
        file, course = handler.path_args[0], page_config()
        lesson = lesson_in(file)
        code = [c.source for c in notebook.cells if c.cell_type == "code" and c.source.strip()]
        as_shipped = lesson is not None and code == list(lesson.code.values())
        waits = not as_shipped and handler.get_argument("start", None) is None
        cells = _as_shown(notebook.cells, with_code=not waits)
        notebook.cells = cells if waits else [new_code_cell(course["prelude"]), *cells]
        others = [
            {"file": path.name, "title": _title(path), "part": "Your notebooks"}
            for path in sorted(Path(self.root_dir).glob("*.ipynb"))
            if not lesson_in(path.name)
        ]
        notebook.metadata.title = lesson.label if lesson else _title(Path(self.root_dir, file))
        notebook.metadata.course = {
            "title": course["title"],
            "lessons": [*course["lessons"], *others],
            "current": lesson.file if lesson else file,
            "waits": waits,
        }


def _title(path: Path) -> str:
    notebook = read_notebook(path)
    return notebook.title if notebook else path.stem


def _as_shown(cells: list[Any], with_code: bool) -> list[Any]:
    """The cells for the app. Code that the prose speaks of is set as prose."""
    shown, told = [], False
    for cell in cells:
        tags = cell.metadata.get("tags", ())
        if LAB_ONLY in tags:
            continue
        if SHOW_CODE in tags:
            if not told:
                shown.append(new_markdown_cell(_NEEDS_LAB))
                told = True
            shown.append(new_markdown_cell(f"````python\n{cell.source}\n````"))
        if with_code or cell.cell_type != "code":
            shown.append(cell)
    return shown


class _SharedKernels(AsyncMappingKernelManager):
    """Gives a page the kernel that the page before it had, with all its code loaded."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)  # type: ignore[no-untyped-call]
        self._by_kind: dict[tuple[object, object], str] = {}

    async def start_kernel(self, **kwargs: Any) -> str:  # type: ignore[override]
        kind = kwargs.get("kernel_name"), kwargs.get("path")
        if self._by_kind.get(kind, "") not in self:
            self._by_kind[kind] = await super().start_kernel(**kwargs)
        return self._by_kind[kind]


class _Page(TornadoVoilaHandler):  # type: ignore[misc]
    # Two pages that ran their cells at once would meet each other's names.
    _turn = asyncio.Lock()

    async def get(self, path: str | None = None) -> None:
        # Asking for the token sets its cookie, without which the page cannot say that it leaves.
        _ = self.xsrf_token
        async with self._turn:
            await super().get(path)


class _File(JupyterHandler, AllowListFileHandler):  # type: ignore[misc]
    """A picture in the lessons' folder, which Voila would give to anyone who asked."""

    @authenticated
    def get(self, path: str, include_body: bool = True) -> Any:
        return AllowListFileHandler.get(self, path, include_body)


class _Standing(APIHandler):
    @authenticated
    def get(self) -> None:
        self.finish(standing())

    @authenticated
    def post(self) -> None:
        try:
            note_reading(self.request.body)
        except ValueError:
            raise HTTPError(HTTPStatus.BAD_REQUEST) from None
        self.set_status(HTTPStatus.NO_CONTENT)
        self.finish()


class _Leave(APIHandler):
    """A page that leaves asks for its kernel's end. It is kept for the next, and culled if idle."""

    @authenticated
    def post(self) -> None:
        self.set_status(HTTPStatus.NO_CONTENT)
        self.finish()
