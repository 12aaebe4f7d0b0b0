"""Packing Python for the browser. This runs in Pyodide, at build time, on the folders of /build.

Compiling is most of the cost of an import, so every module that the course imports goes as
bytecode. The others go as source, which is smaller.
"""

import importlib
import marshal
import sys
import zipfile
from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from importlib.util import MAGIC_NUMBER
from pathlib import Path

_BUILD = Path("/build")
_PARTS = ("stdlib", "libraries", "numpy", "tutor")
#: The files that come after the first table: with NumPy for thinking, and then for questions.
_WITH_NUMPY, _READER = "tutor/engine/odds/networks/*", "tutor/coach/questions/reading/data/*.bin"
#: Left out unless they are imported.
_UNUSED = (
    *("*/tests/*", "*/testing/*", "*.pyi", "*.pxd", "*.dist-info/RECORD", "*.dist-info/sboms/*"),
    *("pygments/lexers/*", "prompt_toolkit/*", "wcwidth/*", "anywidget/*extension/*"),
    *("numpy/f2py/*", "numpy/*.a", "numpy/*.h", "numpy/*_tests.*.so"),
    *("tutor/commands/*", "tutor/launcher/*"),
)
#: Imported only when they are first used.
_LATE = ("pygments.lexers.python", "ctypes", "zipfile", "encodings.cp437")
#: The parts of the tutor that start servers or processes, or that need matplotlib.
_INSTALLED_ONLY = ("tutor.commands", "tutor.launcher", "tutor.cli", "tutor.picture.charts.export")


def _imported() -> set[str]:
    """The path of each module that the course loads, within its archive."""
    roots = [str(_BUILD / part) for part in _PARTS[1:]]
    sys.path += roots
    importlib.import_module("tutor.launcher.site.kernel").start()
    sys.stdout, sys.stderr, sys.excepthook = sys.__stdout__, sys.__stderr__, sys.__excepthook__
    files = (path.relative_to(roots[-1]) for path in (_BUILD / "tutor").rglob("*.py"))
    names = [".".join(file.with_suffix("").parts).removesuffix(".__init__") for file in files]
    for name in (*_LATE, *sorted(names)):
        if not name.startswith(_INSTALLED_ONLY) and not name.endswith("__main__"):
            importlib.import_module(name)
    roots += [entry for entry in sys.path if entry.endswith(".zip")]
    paths = [Path(getattr(module, "__file__", None) or "") for module in [*sys.modules.values()]]
    return {str(p.relative_to(root)) for p in paths for root in roots if p.is_relative_to(root)}


def _entries(part: str, imported: set[str]) -> Iterator[tuple[Path, bytes]]:
    for path in sorted(path for path in (_BUILD / part).rglob("*") if path.is_file()):
        name, data = path.relative_to(_BUILD / part), path.read_bytes()
        if name.suffix == ".py" and str(name) in imported:
            code = compile(data, name, "exec", dont_inherit=True)
            yield name.with_suffix(".pyc"), MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        elif str(name) in imported or not any(fnmatch(str(name), each) for each in _UNUSED):
            yield name, data


def _write(archive_name: str, entries: Iterable[tuple[Path, bytes]]) -> None:
    with zipfile.ZipFile(_BUILD / f"{archive_name}.zip", "w") as archive:
        for name, data in entries:
            # With no date in it, the same files make the same archive.
            archive.writestr(zipfile.ZipInfo(str(name)), data, zipfile.ZIP_DEFLATED)


def main() -> None:
    imported = _imported()
    stdlib, libraries, numpy, tutor = (list(_entries(part, imported)) for part in _PARTS)
    networks, reader = (
        [entry for entry in tutor if fnmatch(str(entry[0]), each)]
        for each in (_WITH_NUMPY, _READER)
    )
    _write("stdlib", stdlib)
    _write("libraries", libraries)
    _write("tutor", (entry for entry in tutor if entry not in networks + reader))
    _write("later", numpy + networks)
    _write("reader", reader)


if __name__ == "__main__":
    main()
