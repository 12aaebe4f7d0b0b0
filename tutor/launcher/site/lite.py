"""JupyterLite, with the lessons, the course's extension and the launcher's settings."""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import Any

from tutor import launcher
from tutor.launcher.course import page_config
from tutor.launcher.site import licences
from tutor.launcher.site.programs import run
from tutor.launcher.site.python import FRONT

_JUPYTER = Path(launcher.__file__).with_name("jupyter")
_INSTALLED = Path(sys.prefix, "share", "jupyter", "labextensions")
KERNEL_EXTENSION = _INSTALLED / "@jupyterlite" / "pyodide-kernel-extension"
_EXTENSIONS = (
    KERNEL_EXTENSION,
    _INSTALLED / "@jupyter-widgets" / "jupyterlab-manager",
    _INSTALLED / "anywidget",
    _JUPYTER / "labextensions" / "klondike-tutor",
    FRONT / "extension",
)
#: No lesson needs these, and each takes its time to start.
_UNNEEDED = (
    *("audio", "csvviewer", "htmlviewer", "imageviewer", "pdf", "vega5", "video"),
    *("console", "help", "inspector", "logconsole", "running", "settingeditor", "terminal"),
    *("markdownviewer", "mathjax", "mermaid", "toc", "workspaces"),
)
_DISABLED = (
    # The site has its own of these.
    "@jupyterlite/application-extension:mode-support",
    "@jupyterlite/application-extension:opener",
    "@jupyterlite/application-extension:service-worker-manager",
    "@jupyterlab/apputils-extension:splash",
    "@jupyterlab/tooltip-extension:consoles",
    # These need one of the unneeded, and would report that as an error.
    "@jupyterlite/application-extension:lsp-connection-manager",
    "@jupyterlab/notebook-extension:toc",
    *(f"@jupyterlab/{name}-extension" for name in _UNNEEDED),
)


def build(site: Path, scratch: Path, files: dict[str, bytes]) -> None:
    source = scratch / "lite"
    for name, content in files.items():
        (source / "files" / name).parent.mkdir(parents=True, exist_ok=True)
        (source / "files" / name).write_bytes(content)
    _write(source / "jupyter-lite.json", {"jupyter-config-data": _page_config()})
    options = {
        "apps": ["lab"],
        "disable_addons": [f"jupyterlite-pyodide-kernel-{part}" for part in ("pyodide", "piplite")],
        "federated_extensions": list(map(str, _EXTENSIONS)),
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "output_dir": str(site),
    }
    _write(source / "jupyter_lite_config.json", {"LiteBuildConfig": options})
    command = (sys.executable, "-m", "jupyterlite_core", "build")
    run("build JupyterLite", *command, cwd=source)


def _page_config() -> dict[str, Any]:
    lab, settings = (
        json.loads((_JUPYTER / "labconfig" / f"{name}.json").read_bytes())
        for name in ("page_config", "default_setting_overrides")
    )
    return {
        "appName": "Klondike Tutor",
        "defaultKernelName": "python3",
        "disabledExtensions": [*lab["disabledExtensions"], *_DISABLED],
        "klondikeTutor": page_config() | {"licences": f"../{licences.PAGE}"},
        "settingsOverrides": settings,
        # The address says what is open. A remembered layout would open something else beside it.
        "enableMemoryStorage": True,
        "workspacesStorageDrivers": ["memoryStorageDriver"],
        # Where storage is blocked the course still runs, and says that nothing is kept.
        "contentsStorageDrivers": ["asyncStorage", "memoryStorageDriver"],
        "settingsStorageDrivers": ["asyncStorage", "memoryStorageDriver"],
    }


def _write(path: Path, data: object) -> None:
    path.write_text(json.dumps(data), "utf-8")
