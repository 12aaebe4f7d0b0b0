"""The page that gives the licence of everything that the site hands to a browser."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

from tutor.launcher.site.libraries import PROJECT, needed
from tutor.launcher.site.python import PYODIDE
from tutor.words.html import document

PAGE = "licences.html"

_LICENCE_FILE = re.compile(r"\.dist-info/(licenses/.*|(LICEN[CS]E|COPYING|NOTICE)[^/]*)$", re.I)
#: Only their scripts are in the site, so they are not among the libraries.
_FRONT_END = ("jupyterlite-core", "jupyterlite-pyodide-kernel", "jupyterlab-widgets")
_PYODIDE = f"""<h2>Pyodide {PYODIDE}</h2>
<p>Under the <a href="https://mozilla.org/MPL/2.0/">Mozilla Public License 2.0</a>. Its source is at
<a href="https://github.com/pyodide/pyodide/tree/{PYODIDE}">github.com/pyodide/pyodide</a>. Here its
scripts end in .js in place of .mjs, and its standard library is compiled.</p>
<h2>CPython</h2>
<p>Part of Pyodide. Copyright © 2001 Python Software Foundation; all rights reserved. Under the
<a href="https://docs.python.org/3/license.html">Python Software Foundation License</a>, whose page
also covers the software that CPython includes.</p>"""


def write(site: Path, numpy: Path) -> None:
    """``numpy`` is the folder that the browser's NumPy was unpacked in."""
    libraries = [*needed().values(), *distributions(path=[str(numpy)])]
    libraries += map(distribution, _FRONT_END)
    bundles = (path.relative_to(site) for path in site.rglob("third-party-licenses.json"))
    page = document(
        "Licences",
        _section(distribution(PROJECT), opened=True),
        _PYODIDE,
        "<h2>Libraries</h2>",
        *map(_section, sorted(libraries, key=lambda library: library.name.lower())),
        "<h2>The packages in JupyterLite's scripts</h2><ul>",
        *(f'<li><a href="{name}">{name}</a></li>' for name in sorted(map(Path.as_posix, bundles))),
        "</ul>",
    )
    (site / PAGE).write_text(page, "utf-8")


def _section(library: Distribution, opened: bool = False) -> str:
    texts = "".join(
        f'<pre style="white-space:pre-wrap">{html.escape(text)}</pre>' for text in _texts(library)
    )
    name = html.escape(f"{library.name} {library.version}")
    return f"<details{' open' if opened else ''}><summary>{name}</summary>{texts}</details>"


def _texts(library: Distribution) -> Iterator[str]:
    """The licence that a library names, and the files that give it."""
    for field in ("License-Expression", "License"):
        yield from library.metadata.get_all(field) or ()
    for file in library.files or ():
        if _LICENCE_FILE.search(file.as_posix()):
            yield file.read_binary().decode(errors="replace")
