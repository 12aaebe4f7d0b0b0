"""What a course needs to know of a notebook."""

from __future__ import annotations

import json
import re
from pathlib import Path, PurePath
from typing import Any, NamedTuple

#: A first heading, as its mark, any number, and its title.
HEADING = re.compile(r"^(# +)([0-9]+[a-z]?\. )?(.+)", re.MULTILINE)
_PUZZLE = re.compile(r"""Puzzle\.load\(\s*(["'])(.+?)\1\s*\)""")
_COMMENT = re.compile(r"^[ \t]*#.*", re.MULTILINE)
#: Jupyter would take two dollar signs for a formula, even after a backslash.
_DOLLAR = "<span>&#36;</span>"


class Notebook(NamedTuple):
    #: Its first heading without any number, or else its name.
    title: str
    #: The code of each code cell that has some, by the cell's id.
    code: dict[str, str]


def shipped_folder() -> Path:
    """The lessons as released: inside the package, or beside it in a checkout."""
    package = Path(__file__).resolve().parents[2]
    return package / "lessons" if (package / "lessons").is_dir() else package.parent / "lessons"


def read_notebook(path: Path) -> Notebook | None:
    """None if there is no such file, or it is not a notebook."""
    try:
        cells = json.loads(path.read_bytes())["cells"]
        prose = "\n".join(source(cell) for cell in cells if cell["cell_type"] == "markdown")
        code = {
            cell.get("id", str(index)): source(cell)
            for index, cell in enumerate(cells)
            if cell["cell_type"] == "code" and source(cell).strip()
        }
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return None
    heading = HEADING.search(prose)
    return Notebook(_as_plain(heading[3].strip()) if heading else path.stem, code)


def source(cell: dict[str, Any]) -> str:
    return "".join(cell["source"]).replace("\r\n", "\n")


def notebook_bytes(notebook: dict[str, Any]) -> bytes:
    """The file, laid out as Jupyter saves it."""
    return f"{json.dumps(notebook, indent=1, ensure_ascii=False)}\n".encode(errors="replace")


def as_markdown(plain: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&|~]", r"\\\g<0>", " ".join(plain.split())).replace("$", _DOLLAR)


def _as_plain(markdown: str) -> str:
    return re.sub(r"\\(\W|_)", r"\1", markdown.replace(_DOLLAR, "$"))


def puzzles_loaded(code: str) -> list[str]:
    """What a cell hands to ``Puzzle.load``: the names of our puzzles, and the paths of files."""
    return [name for _, name in _PUZZLE.findall(_COMMENT.sub("", code))]


def puzzles_in(code: dict[str, str]) -> dict[str, str]:
    """The name of each puzzle that a notebook loads, with the id of its cell."""
    return {
        PurePath(name).name: cell for cell, text in code.items() for name in puzzles_loaded(text)
    }
