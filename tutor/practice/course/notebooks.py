"""What a course needs to know of a notebook."""

from __future__ import annotations

import json
import re
from pathlib import Path, PurePath
from typing import NamedTuple

_HEADING = re.compile(r"^# +(?:[0-9]+[a-z]?\. )?(.+)", re.MULTILINE)
_PUZZLE = re.compile(r"""Puzzle\.load\(\s*["']([^"'\n]+)["']\s*\)""")


class Notebook(NamedTuple):
    #: Its first heading without any number, or else its name.
    title: str
    #: The code of each code cell, by the cell's id.
    code: dict[str, str]


def shipped_folder() -> Path:
    """The lessons as released: inside the package, or beside it in a checkout."""
    package = Path(__file__).parents[2]
    return package / "lessons" if (package / "lessons").is_dir() else package.parent / "lessons"


def read_notebook(path: Path) -> Notebook | None:
    """None if there is no such file, or it is not a notebook."""
    try:
        cells = json.loads(path.read_bytes())["cells"]
        prose = "\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")
        code = {
            cell.get("id", str(index)): "".join(cell["source"])
            for index, cell in enumerate(cells)
            if cell["cell_type"] == "code"
        }
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return None
    heading = _HEADING.search(prose)
    return Notebook(heading[1].strip() if heading else path.stem, code)


def puzzles_in(code: dict[str, str]) -> dict[str, str]:
    """The name of each puzzle that a notebook loads, with the id of its cell."""
    return {
        PurePath(name).stem: cell for cell, text in code.items() for name in _PUZZLE.findall(text)
    }
