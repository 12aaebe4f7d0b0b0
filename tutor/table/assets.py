"""The front end's files, joined into the one script and one style sheet that a widget can load.

A widget's module cannot import its neighbours, and nobody should need Node to build it. So each
file is wrapped in a function here, and its imports become look-ups of the files before it.
"""

from __future__ import annotations

import json
import re
from functools import cache
from pathlib import Path
from urllib.parse import quote

from tutor.picture import art
from tutor.rules.cards import ACE, KING

_HERE = Path(__file__).resolve().parent
_FOLDERS = (_HERE / "front", _HERE / "panels" / "front")
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "(\.[^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?function\*?|const|class) (\w+)", re.MULTILINE)


@cache
def script() -> str:
    modules: dict[str, str] = {}
    main = _join(_HERE / "front" / "main.js", modules)
    panels = _join(_FOLDERS[1] / "index.js", modules)
    mount = f"modules[{panels}].mountPanels"
    return (
        f"const modules = {{}};\n{''.join(modules.values())}"
        f"export default modules[{main}].widget({json.dumps(_card_art())}, {mount});\n"
    )


@cache
def styles() -> str:
    sheets = [sheet for folder in _FOLDERS for sheet in sorted(folder.glob("*.css"))]
    return "\n".join(sheet.read_text(encoding="utf-8") for sheet in sheets)


def _join(path: Path, modules: dict[str, str]) -> str:
    """Add a file to ``modules`` after those that it imports, and return its quoted name."""
    name = json.dumps(path.relative_to(_HERE).as_posix())
    if name not in modules:

        def look_up(found: re.Match[str]) -> str:
            source = _join((path.parent / found[2]).resolve(), modules)
            return f"const {found[1].replace(' as ', ': ')} = modules[{source}];"

        text = _IMPORT.sub(look_up, path.read_text(encoding="utf-8"))
        exported = ", ".join(found[2] for found in _EXPORT.finditer(text))
        text = _EXPORT.sub(r"\1 \2", text)
        modules[name] = f"modules[{name}] = (() => {{\n{text}\nreturn {{ {exported} }};\n}})();\n"
    return name


def _card_art() -> dict[str, object]:
    ranks = range(ACE, KING + 1)
    return {
        "suit": art.SUIT,
        "definitions": art.definitions(),
        "back": f"data:image/svg+xml,{quote(art.back_alone())}",
        "sign": art.pip(art.WIDTH / 2, art.HEIGHT / 2, 2.2),
        "edge": art.edge(),
        "faces": [(art.head(rank), art.body(rank)) for rank in ranks],
        "smallFaces": [(art.small_head(rank), art.small_body(rank)) for rank in ranks],
    }
