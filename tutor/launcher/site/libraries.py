"""The libraries that the tutor needs in a browser, copied from those that are installed here."""

from __future__ import annotations

import shutil
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

PROJECT = "klondike-tutor"
_BROWSER = {"sys_platform": "emscripten", "platform_system": "Emscripten", "extra": ""}

#: All other requirements of the project go in, with theirs.
_LEFT_OUT = {
    # JupyterLite does their work.
    *("ipykernel", "jupyterlab", "jupyter-client", "jupyter-server", "jupyterlab-server", "voila"),
    *("jupyter-core", "jupyterlab-widgets", "widgetsnbextension", "nbformat", "tornado"),
    # These need what a browser lacks.
    *("llvmlite", "loky", "matplotlib", "numba", "psutil"),
    # It has a build of its own for the browser.
    "numpy",
    # Large, and only for cleverer completion.
    "jedi",
}
_NOT_PORTABLE = {".so", ".pyd", ".dylib", ".dll", ".pyc", ".pth"}


def needed(name: str = PROJECT) -> dict[str, Distribution]:
    """Every library that ``name`` needs in a browser, directly or not."""
    found: dict[str, Distribution] = {}
    for requirement in map(Requirement, distribution(name).requires or ()):
        library = canonicalize_name(requirement.name)
        applies = requirement.marker is None or requirement.marker.evaluate(_BROWSER)
        if applies and library not in _LEFT_OUT:
            found |= {str(library): distribution(library), **needed(library)}
    return found


def copy_libraries(folder: Path) -> None:
    """A library with compiled parts has the same in plain Python beside them, which alone goes."""
    for library in needed().values():
        for file in library.files or ():
            if ".." not in file.parts and file.suffix not in _NOT_PORTABLE:
                (folder / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file.locate(), folder / file)
