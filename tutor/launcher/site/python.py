"""The site's Python: Pyodide, the libraries, NumPy and the tutor, as archives of bytecode."""

from __future__ import annotations

import json
import shutil
import sys
import tarfile
import zipfile
from importlib.metadata import version
from pathlib import Path

import tutor
from tutor.launcher.site.libraries import PROJECT, copy_libraries
from tutor.launcher.site.programs import run
from tutor.practice.course import COURSE_FILE, Course, shipped_course, shipped_folder
from tutor.practice.course.files import attachments
from tutor.system.files import read_file

PYODIDE = "314.0.8"
#: The build of NumPy for that Pyodide, as pip asks for it.
NUMPY = ("numpy==2.6.0", "--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")

FRONT = Path(__file__).with_name("front")
_MODULES = ("pyodide.mjs", "pyodide.asm.mjs")
_WASM = "pyodide.asm.wasm"


def fetch(scratch: Path) -> None:
    """Unpack Pyodide and NumPy. npm and pip keep what they have fetched for the next build."""

    run(f"fetch Pyodide {PYODIDE} with npm", "npm", "pack", f"pyodide@{PYODIDE}", cwd=scratch)
    with tarfile.open(scratch / f"pyodide-{PYODIDE}.tgz") as package:
        for name in (*_MODULES, _WASM, "pyodide-lock.json", "python_stdlib.zip"):
            stream = package.extractfile(f"package/{name}")
            assert stream
            (scratch / name).write_bytes(stream.read())
    pip = (sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:")
    run("fetch NumPy for the browser with pip", *pip, *NUMPY, cwd=scratch)
    _unzip(next(scratch.glob("numpy-*.whl")), scratch / "numpy")
    _unzip(scratch / "python_stdlib.zip", scratch / "stdlib")


def pack(scratch: Path, kernel_extension: Path) -> None:
    """Put the libraries and the tutor beside what was fetched, and make an archive of each."""
    copy_libraries(scratch / "libraries")
    for name in ("pyodide_kernel", "ipykernel"):
        _unzip(next(kernel_extension.glob(f"static/pypi/{name}-*.whl")), scratch / "libraries")
    package = scratch / "tutor" / "tutor"
    unwanted = shutil.ignore_patterns("__pycache__", "lessons")
    shutil.copytree(Path(tutor.__file__).parent, package, ignore=unwanted)
    _copy_lessons(package / "lessons")
    about = scratch / "tutor" / f"klondike_tutor-{version(PROJECT)}.dist-info"
    about.mkdir()
    (about / "METADATA").write_text(f"Name: {PROJECT}\nVersion: {version(PROJECT)}\n", "utf-8")
    run("compile the Python for the browser", "node", FRONT / "compile.mjs", scratch, cwd=scratch)


def install(scratch: Path, kernels: Path, folder: Path) -> None:
    """Write all that the browser loads to ``folder``."""
    with zipfile.ZipFile(scratch / "tutor.zip", "a") as archive:
        entry = zipfile.ZipInfo(f"tutor/engine/{kernels.name}")
        archive.writestr(entry, kernels.read_bytes(), zipfile.ZIP_DEFLATED)
    folder.mkdir()
    # Stock nginx has no type for .mjs, and a browser runs no module without one.
    for name in _MODULES:
        module = (scratch / name).read_bytes().replace(b"pyodide.asm.mjs", b"pyodide.asm.js")
        (folder / name).with_suffix(".js").write_bytes(module)
    for name in (_WASM, "stdlib.zip", "libraries.zip", "tutor.zip", "later.zip", "reader.zip"):
        shutil.copyfile(scratch / name, folder / name)
    # With no package in its list, Pyodide never goes looking for one.
    lock = json.loads((scratch / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock), "utf-8")


def add_course(folder: Path, course: Course, files: dict[str, bytes]) -> None:
    """Add a teacher's course to what ``install`` wrote, for ``kernel.follow_course`` to find."""
    if course.folder == shipped_folder():
        return
    # Pictures that only the prose shows would hold up the first table.
    code = "".join(text for page in course.pages for text in page.code.values())
    own = {name: files[name] for name in attachments(course) if Path(name).name in code}
    own |= {
        page.file: _without_outputs(files[page.file]) for page in course.pages if course.owns(page)
    }
    own[COURSE_FILE] = read_file(course.folder / COURSE_FILE).encode()
    with zipfile.ZipFile(folder / "tutor.zip", "a") as archive:
        for name, content in own.items():
            archive.writestr(zipfile.ZipInfo(f"course/{name}"), content, zipfile.ZIP_DEFLATED)


def _copy_lessons(folder: Path) -> None:
    folder.mkdir()
    shutil.copyfile(shipped_folder() / COURSE_FILE, folder / COURSE_FILE)
    for page in shipped_course().pages:
        (folder / page.file).write_bytes(_without_outputs(page.path.read_bytes()))


def _without_outputs(content: bytes) -> bytes:
    """The tutor reads the lessons' names and cells. Their pictures come with the notebooks."""
    notebook = json.loads(content)
    for cell in notebook["cells"]:
        cell.get("outputs", []).clear()
    return json.dumps(notebook).encode()


def _unzip(archive: Path, folder: Path) -> None:
    with zipfile.ZipFile(archive) as opened:
        opened.extractall(folder)
