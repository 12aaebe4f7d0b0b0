"""The learner's copy of the lessons: made once, refreshed while unedited, never overwritten."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import Any

from tutor.storage import Store
from tutor.system.errors import TutorError
from tutor.system.files import cause_of, replace_file
from tutor.system.saving import digest, may_replace

#: The digests of a file as it was copied.
Entry = dict[str, str]

_LEDGER_VERSION = 2
#: Metadata that running, folding or saving a notebook changes.
_SET_BY_JUPYTER = {
    *("collapsed", "editable", "execution", "ExecuteTime", "jupyter", "kernelspec"),
    *("language_info", "scrolled", "trusted", "vscode", "widgets"),
}
#: What JupyterLab's property inspector leaves on a cell that it has only shown.
_BLANK_MARKS: tuple[object, ...] = ([], "", {"slide_type": ""})


def beside(name: str) -> str:
    """Where the new version of a file goes if the learner has changed their copy."""
    path = PurePosixPath(name)
    return str(path.with_stem(f"{path.stem}-new"))


def copy_lessons(folder: Path, files: Mapping[str, bytes]) -> list[str]:
    """Bring ``folder`` up to date with ``files``, and return what the learner should be told."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else cause_of(error)
        raise TutorError(
            f"The lessons cannot be put in {folder}: {cause}. Choose another folder with --dir."
        ) from None
    ledger = Store("lessons", _LEDGER_VERSION, _check_ledger, folder / ".klondike-tutor")
    copied, entries, news = ledger.read(), {}, []
    for name, release in files.items():
        entry = _entry(name, release)
        spare = beside(name)
        try:
            if _bring_up_to_date(folder / name, release, copied.get(name, {})):
                entries[name] = entry
            elif entry["release"] in (copied.get(n, {}).get("release") for n in (name, spare)):
                continue  # The learner has been given this version already.
            elif _bring_up_to_date(folder / spare, release, copied.get(spare, {})):
                entries[spare] = entry
                news.append(
                    f"{name} has your changes, so it is left as it is. "
                    f"The new version is beside it, as {spare}."
                )
            else:
                news.append(
                    f"{name} and {spare} have your changes, so they are left as they are. "
                    "To get the new version, rename one of them and start again."
                )
        except OSError as error:
            news.append(f"{name} could not be copied to {folder}: {cause_of(error)}.")
    if any(copied.get(name) != entry for name, entry in entries.items()):
        ledger.update(lambda data: data.update(entries))
    return [*news, ledger.problem] if ledger.problem else news


def _bring_up_to_date(copy: Path, release: bytes, before: Entry) -> bool:
    """Make ``copy`` this release of its lesson. False if the learner's edits stand in the way."""
    shipped = _entry(copy.name, release)

    def is_unedited(present: bytes) -> bool:
        # Version 1 recorded no marks. Those of this release stand in for them.
        return _same_work(_entry(copy.name, present), {"marks": shipped["marks"], **before})

    if copy.is_file():
        present = copy.read_bytes()
        is_outdated = before.get("release") != shipped["release"] and is_unedited(present)
        if not is_outdated and _same_work(_entry(copy.name, present), shipped):
            return True  # It keeps the outputs of a run.
    if not may_replace(copy, release, is_unedited):
        return False
    copy.parent.mkdir(parents=True, exist_ok=True)
    replace_file(copy, release)
    return True


def _same_work(one: Entry, other: Entry) -> bool:
    return one["release"] == other.get("release") or all(
        one[part] == other.get(part) for part in ("content", "marks")
    )


def _entry(name: str, data: bytes) -> Entry:
    """Digests of a file, and of what a person writes in it, which running it leaves alone."""
    entry = dict.fromkeys(("release", "content", "marks"), digest(data))
    if name.endswith(".ipynb"):
        with contextlib.suppress(
            ValueError, LookupError, TypeError, AttributeError, RecursionError
        ):
            notebook = json.loads(data)
            # Shift+Enter in the last cell adds an empty one.
            cells = [cell for cell in notebook["cells"] if _source(cell)]
            content = [
                (cell["cell_type"], _source(cell), sorted(cell.get("attachments", {})))
                for cell in cells
            ]
            parts = enumerate([notebook, *cells])
            marks = [(part.get("id", at), _marks(part)) for at, part in parts if _marks(part)]
            entry |= {"content": _json_digest(content), "marks": _json_digest(marks)}
    return entry


def _source(cell: dict[str, Any]) -> str:
    return "".join(cell["source"]).strip()


def _marks(part: dict[str, Any]) -> dict[str, Any]:
    """What a person has set on a cell or a notebook: tags, slide types, pictures and the like."""
    metadata = part.get("metadata", {}) | part.get("attachments", {})
    return {
        key: value
        for key, value in metadata.items()
        if key not in _SET_BY_JUPYTER and value not in _BLANK_MARKS
    }


def _json_digest(value: object) -> str:
    return digest(json.dumps(value, sort_keys=True).encode())


def _check_ledger(data: dict[str, Entry]) -> None:
    for name, entry in data.items():
        if not {"release", "content"} <= entry.keys():
            raise ValueError(f"the entry for {name!r} is incomplete")
