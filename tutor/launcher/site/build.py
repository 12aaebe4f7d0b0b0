"""Building the site, and putting it in its folder."""

from __future__ import annotations

import platform
import shutil
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

from tutor.launcher.site.publishing import MARK, publish
from tutor.practice.course import course
from tutor.practice.course.files import course_files
from tutor.system.errors import TutorError
from tutor.system.files import cause_of

_EXTRA = ("jupyterlite_core", "jupyterlite_pyodide_kernel", "pip", "ziglang")


def build(folder: Path, say: Callable[[str], object] = print) -> None:
    """If the build fails, ``folder`` is as it was."""
    try:
        _check(folder)
        folder.parent.mkdir(parents=True, exist_ok=True)
        # Beside the folder, so that a rename puts each file in its place.
        with tempfile.TemporaryDirectory(prefix=".klondike-", dir=folder.parent) as name:
            scratch = Path(name).resolve()
            _assemble(scratch / "site", scratch, say)
            for news in publish(scratch / "site", folder):
                say(news)
    except OSError as error:
        raise TutorError(f"The site cannot be written to {folder}: {cause_of(error)}.") from None


def _check(folder: Path) -> None:
    if folder.exists() and not _takes_a_build(folder):
        raise TutorError(
            f"{folder} holds something other than a build of the site, and is left as it is. "
            "Name a new or empty folder."
        )
    if not all(map(find_spec, _EXTRA)):
        raise TutorError(
            "Building the site needs the extra called site. In the project's folder, run: "
            f"uv run --extra site klondike-tutor site {folder}"
        )
    if (sys.platform, platform.machine()) == ("darwin", "x86_64"):
        raise TutorError(
            "Building the site needs a newer Numba than an Intel Mac can install. "
            "Build it on another computer, or with GitHub Pages."
        )
    if not (shutil.which("node") and shutil.which("npm")):
        raise TutorError("Building the site needs Node.js 18 or later, with npm, on the PATH.")


def _takes_a_build(folder: Path) -> bool:
    return folder.is_dir() and ((folder / MARK).exists() or not any(folder.glob("[!.]*")))


def _assemble(site: Path, scratch: Path, say: Callable[[str], object]) -> None:
    from tutor.launcher.site import licences, lite, pages, python, reuse

    files, heavy = course_files(course()), reuse.place()
    with ThreadPoolExecutor(1) as beside:
        building = beside.submit(lite.build, site, scratch, files)
        if heavy.is_dir():
            say("Building JupyterLite. Python and the solver are reused from an earlier build.")
        else:
            heavy, where = _build_python(scratch, say), heavy
            reuse.keep(heavy, where)
        building.result()
    shutil.copytree(heavy / "python", site / "python")
    python.add_course(site / "python", course(), files)
    pages.write(site)
    licences.write(site, heavy / "numpy")
    pages.write_service_worker(site / MARK)


def _build_python(scratch: Path, say: Callable[[str], object]) -> Path:
    """A folder with all that the browser's Python loads, and with NumPy's licence."""
    from tutor.launcher.site import kernels, lite, python

    say(f"Fetching Pyodide {python.PYODIDE} and its NumPy.")
    python.fetch(scratch)
    say("Compiling the solver to WebAssembly, and building JupyterLite. This takes a minute.")
    heavy, (about,) = scratch / "heavy", scratch.glob("numpy/*.dist-info")
    shutil.copytree(about, heavy / "numpy" / about.name)
    with ThreadPoolExecutor(1) as beside:
        compiling = beside.submit(kernels.compile_kernels, scratch)
        python.pack(scratch, lite.KERNEL_EXTENSION)
        python.install(scratch, compiling.result(), heavy / "python")
    return heavy
