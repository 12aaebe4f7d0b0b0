"""The learner's copy of the lessons: made once, refreshed while unedited, never overwritten."""

from __future__ import annotations

import hashlib
import json
from pathlib import Path, PurePosixPath

import tutor
from tutor.storage import Store
from tutor.system.errors import TutorError
from tutor.system.files import cause_of, replace_file


def shipped_folder() -> Path:
    """The lessons as released: inside the package, or beside it in a checkout."""
    package = Path(tutor.__file__).parent
    return package / "lessons" if (package / "lessons").is_dir() else package.parent / "lessons"


def shipped_files(source: Path) -> dict[str, Path]:
    """Each file of the course, by its path within the folder."""
    files = {path.relative_to(source): path for path in sorted(source.rglob("*")) if path.is_file()}
    return {
        name.as_posix(): path
        for name, path in files.items()
        if not any(part.startswith((".", "__")) for part in name.parts)
    }


def beside(name: str) -> str:
    """Where the new version of a file goes if the learner has changed their copy."""
    path = PurePosixPath(name)
    return str(path.with_stem(f"{path.stem}-new"))


def copy_lessons(folder: Path, source: Path | None = None) -> list[str]:
    """Bring ``folder`` up to date with the lessons, and return what the learner should be told."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else cause_of(error)
        raise TutorError(
            f"The lessons cannot be put in {folder}: {cause}. Choose another folder with --dir."
        ) from None
    ledger = Store("lessons", check=_check_ledger, folder=folder / ".klondike-tutor")
    copied, entries, news = ledger.read(), {}, []
    for name, path in shipped_files(source or shipped_folder()).items():
        release = path.read_bytes()
        entry = {"release": _digest(release), "content": _content(name, release)}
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


def _bring_up_to_date(copy: Path, release: bytes, before: dict[str, str]) -> bool:
    """Make ``copy`` this release of its lesson. False if the learner's edits stand in the way."""
    if copy.exists():
        content = _content(copy.name, copy.read_bytes())
        if content != before.get("content"):
            return content == _content(copy.name, release)
        if before["release"] == _digest(release):
            return True
    copy.parent.mkdir(parents=True, exist_ok=True)
    replace_file(copy, release)
    return True


def _content(name: str, data: bytes) -> str:
    """A digest of what a person writes in a file. Running and saving a notebook leave it alone."""
    if not name.endswith(".ipynb"):
        return _digest(data)
    try:
        cells = [
            (cell["cell_type"], source, sorted(cell.get("attachments", {})))
            for cell in json.loads(data)["cells"]
            # Shift+Enter in the last cell adds an empty one.
            if (source := "".join(cell["source"]).strip())
        ]
    except (ValueError, LookupError, TypeError, RecursionError):
        return _digest(data)
    return _digest(json.dumps(cells).encode())


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _check_ledger(data: dict[str, dict[str, str]]) -> None:
    for name, entry in data.items():
        if set(entry.keys()) != {"release", "content"}:
            raise ValueError(f"the entry for {name!r} is incomplete")
