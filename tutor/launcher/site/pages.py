"""What the site adds to JupyterLite: the first page, the previews and the service worker."""

from __future__ import annotations

import hashlib
import html
import json
import re
import shutil
from pathlib import Path
from string import Template
from urllib.parse import quote

from nbconvert.filters.markdown_mistune import markdown2html_mistune

from tutor.launcher.site.lite import KERNEL_EXTENSION
from tutor.launcher.site.python import FRONT
from tutor.practice.course import course

#: Fonts in forms that no browser of today asks for.
_NEVER_FETCHED = ("fa-*.eot", "fa-*.svg", "fa-*.ttf", "fa-*.woff")
#: No page needs these. One file that a server refuses would stop all from being kept offline.
_NOT_KEPT = ("*.ipynb", "*.orig", "*.webmanifest", "*.whl", "MathJax_*", "*.worker.*.js")
#: JupyterLite numbers its scripts. A large one that names one of these serves a disabled extension.
_UNUSED_LIBRARIES = re.compile(rb"cytoscape|eclipse\.elk|katex|mermaid|vega|xterm")
_LARGE_BYTES = 100_000
#: The start of the address of a picture in the course's folder.
_BESIDE_THE_LESSON = re.compile(r'<img [^>]*?src="(?![\w+.-]+:|/)')


def write(site: Path) -> None:
    for pattern in _NEVER_FETCHED:
        for path in site.glob(f"build/{pattern}"):
            path.unlink()
    shutil.copyfile(FRONT / "index.html", site / "index.html")
    (site / ".nojekyll").touch()  # Or GitHub Pages would hide the names that begin with "_".
    python_bytes = sum(path.stat().st_size for path in site.glob("python/*") if _is_fetched(path))
    _write_workers(site / "python")
    (site / "previews").mkdir()
    for notebook in course().pages:
        lesson = site / "files" / notebook.file
        shutil.copyfile(lesson, f"{lesson}.json")  # For servers that refuse a notebook.
        preview = _preview(lesson)
        (site / "previews" / f"{notebook.file}.html").write_text(preview, "utf-8")
    _write_lab_page(site / "lab", python_bytes)


def write_service_worker(path: Path) -> None:
    """Write it last: it lists every file, and it changes whenever one of them does."""
    site, digest = path.parent, hashlib.sha256()
    names = sorted(file.relative_to(site) for file in site.rglob("[!.]*") if file.is_file())
    names = [name for name in names if _is_kept(site, name)]
    for name in names:
        digest.update(bytes(name) + (site / name).read_bytes())
    build = {"id": digest.hexdigest()[:16], "files": [_address(name) for name in names]}
    path.write_text(f"const BUILD = {json.dumps(build)};\n{_front('offline.js')}", "utf-8")


def _is_kept(site: Path, name: Path) -> bool:
    if name.match("build/[0-9]*.js"):
        script = (site / name).read_bytes()
        return len(script) < _LARGE_BYTES or not _UNUSED_LIBRARIES.search(script)
    return not any(map(name.match, _NOT_KEPT))


def _address(name: Path) -> str:
    """A browser escapes the rest of a name by itself."""
    return re.sub("[#?%]", lambda sign: quote(sign[0]), name.as_posix())


def _is_fetched(path: Path) -> bool:
    """Whether the bar counts it. Modules are imported, not fetched, and two archives come later."""
    return path.suffix != ".js" and path.stem not in ("later", "reader")


def _write_workers(folder: Path) -> None:
    """The kernel's workers, each made to start Python the moment that it starts itself."""
    for name in ("python.js", "folder.js", "loading.js"):
        shutil.copyfile(FRONT / name, folder / name)
    for kind in ("comlink", "coincident"):
        worker = next(KERNEL_EXTENSION.glob(f"static/{kind}.worker.*.js")).read_bytes()
        (folder / f"{kind}.js").write_bytes(b'import "./python.js";\n' + worker)


def _write_lab_page(folder: Path, python_bytes: int) -> None:
    for name in ("arrival.js", "keeping.js"):
        shutil.copyfile(FRONT / name, folder / name)
    # JupyterLite's own page names the bundle of this release.
    stock = (folder / "index.html").read_text("utf-8")
    (bundle,) = (line.strip() for line in stock.splitlines() if 'id="jupyter-lite-main"' in line)
    links = course().links
    about = {
        "lessons": [each.file for each in course().pages],
        "links": links.file if links else None,
        "pythonBytes": python_bytes,
    }
    page = Template(_front("lab.html")).substitute(
        bundle=bundle,
        title=html.escape(course().title),
        course=html.escape(json.dumps(about)),
        style=_front("arrival.css"),
    )
    (folder / "index.html").write_text(page, "utf-8")


def _preview(path: Path) -> str:
    """A lesson's prose and stored pictures, to read while the rest loads."""
    sections = []
    for cell in json.loads(path.read_bytes())["cells"]:
        if cell["cell_type"] == "markdown":
            prose = markdown2html_mistune("".join(cell["source"]))
            parts = [_BESIDE_THE_LESSON.sub(r"\g<0>../files/", prose)]
        else:
            shown = (output.get("data", {}) for output in cell.get("outputs", []))
            parts = ["".join(data.get("text/html", "")) for data in shown]
        name = html.escape(cell.get("id", ""))
        sections.append(f'<section data-cell="{name}">{"".join(parts)}</section>')
    return "\n".join(sections)


def _front(name: str) -> str:
    return (FRONT / name).read_text("utf-8")
