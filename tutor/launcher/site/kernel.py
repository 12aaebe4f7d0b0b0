"""Fitting JupyterLite's kernel to the course. This runs in the browser, as Python starts."""

from __future__ import annotations

import gc
import json
import sys
import types
import warnings
from collections.abc import Awaitable, Callable
from importlib import invalidate_caches
from pathlib import Path
from typing import Any

from tutor.system import turns
from tutor.system.errors import TutorError

_CUT = "Part of the tutor has not arrived. Check your connection, and try again."


def start() -> None:
    """Import all that the first table needs."""
    gc.disable()
    # The kernel sets up its installer as it starts. The site has no packages to install.
    installer: Any = types.ModuleType("piplite")
    installer.piplite = sys.modules["piplite.piplite"] = sys.modules["piplite"] = installer
    # With one process, the simpler lock that filelock falls back on does as well.
    warnings.filterwarnings("ignore", module="filelock")

    import comm
    import pyodide_kernel
    from js import JSON
    from pyodide.ffi import to_js

    class Comm(pyodide_kernel.comm.Comm):  # type: ignore[misc]
        """Its messages go as JSON. Pyodide itself would not turn None into null, or back."""

        def publish_msg(self, kind: str, data: object = None, **more: Any) -> None:
            super().publish_msg(kind, JSON.parse(json.dumps(data or {})), **more)

        def handle_msg(self, message: dict[str, Any]) -> None:
            message["content"] = json.loads(JSON.stringify(to_js(message["content"])))
            super().handle_msg(message)

    comm.create_comm = Comm
    pyodide_kernel.ipython_shell.Completer.use_jedi = False
    from tutor.launcher.kernel import preload

    preload()
    # All this stays for good. To look through it for garbage would take 0.1 s at each lesson.
    gc.freeze()
    gc.enable()


def follow_course(folder: str) -> None:
    """Use the teacher's course in ``folder``, if the site has one, with its files within reach."""
    from tutor.practice.course import use_course, use_course_home

    if Path(folder).is_dir():
        use_course(folder)
        use_course_home()
        for path in Path(folder).iterdir():
            # Links, since a file that is written here is stored and would outlast this build.
            if not Path(path.name).exists():
                Path(path.name).symlink_to(path)


def progress_text() -> str:
    """What the page offers as a download, when the browser will not promise to keep it."""
    from tutor.practice.learner import progress

    return progress().to_text()


def think_after(arrival: Awaitable[object]) -> None:
    turns.awaited.append(arrival)


def fetch_on_import(module: str, fetch_now: Callable[[], object]) -> None:
    """For a module whose files are still on their way."""
    from pyodide.ffi import JsException

    class Fetcher:
        @staticmethod
        def find_spec(name: str, *_: object) -> None:
            if name == module:
                try:
                    fetch_now()
                except JsException:
                    raise TutorError(_CUT) from None
                invalidate_caches()

    sys.meta_path.insert(0, Fetcher)
