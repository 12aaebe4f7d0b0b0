"""Putting a build into its folder, among files that are not ours and stay as they are."""

from __future__ import annotations

import contextlib
import hashlib
import json
from functools import partial
from pathlib import Path

from tutor.system.files import replace_file
from tutor.system.saving import digest, make_room
from tutor.system.versions import checked_version

#: The service worker. It marks a folder as a build, and tells browsers that there is a new one.
MARK = "klondike-offline.js"
#: The digest of each file as it was built.
MANIFEST = ".klondike-site.json"
_VERSION = 1


def publish(build: Path, folder: Path) -> list[str]:
    """Move the files of ``build`` into ``folder``, and return what the user should be told."""
    former, built, news = _built_before(folder), {}, []
    for name in sorted(_names(build), key=lambda name: name == MARK):
        data, target = (build / name).read_bytes(), folder / name
        built[name] = digest(data)
        target.parent.mkdir(parents=True, exist_ok=True)
        if told := make_room(target, data, partial(_has_digest, former.get(name))):
            news.append(told)
        # JupyterLite dates its files 1985, and a server would call each new build unchanged.
        (build / name).touch()
        (build / name).replace(target)
    for name in _names(folder) & former.keys() - built.keys():
        if _has_digest(former[name], (folder / name).read_bytes()):
            _remove(folder / name)
    manifest = {"format": "klondike-tutor site", "version": _VERSION, "files": built}
    replace_file(folder / MANIFEST, json.dumps(manifest).encode())
    return news


def _has_digest(expected: str | None, data: bytes) -> bool:
    return digest(data) == expected


def _names(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def _remove(file: Path) -> None:
    """Delete ``file``, and the folders that it leaves empty."""
    file.unlink()
    with contextlib.suppress(OSError):
        for parent in file.parents:
            parent.rmdir()


def _built_before(folder: Path) -> dict[str, str]:
    """The digests of the former build's files. Where they cannot be read, no file is ours."""
    try:
        if not (folder / MANIFEST).exists():
            return _built_by_0_2(folder)
        manifest = json.loads((folder / MANIFEST).read_bytes())
        checked_version(manifest["version"], _VERSION, "site")
        return dict(manifest["files"])
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def _built_by_0_2(folder: Path) -> dict[str, str]:
    """That release had no manifest. Its service worker begins with one digest of all the files."""
    worker = (folder / MARK).read_bytes()
    build = json.loads(worker.splitlines()[0].removeprefix(b"const BUILD = ").removesuffix(b";"))
    whole, digests = hashlib.sha256(), {MARK: digest(worker)}
    for name in build["files"]:
        data = (folder / name).read_bytes()
        whole.update(bytes(Path(name)) + data)
        digests[name] = digest(data)
    return digests if whole.hexdigest()[:16] == build["id"] else {}
