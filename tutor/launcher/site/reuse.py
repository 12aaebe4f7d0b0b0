"""Keeping the site's Python for the next build. It is slow to make, and suits any course."""

from __future__ import annotations

import contextlib
import hashlib
import shutil
import sys
import tempfile
from importlib.metadata import distributions
from pathlib import Path

import platformdirs

import tutor
from tutor.practice.course import shipped_folder

#: Each takes some 30 MB.
_MOST_KEPT = 3


def place() -> Path:
    """Where the part is kept, if it was built from this very code and these libraries."""
    libraries = sorted({f"{each.name}=={each.version}" for each in distributions()})
    whole = hashlib.sha256(repr((sys.version, libraries)).encode())
    for top in (Path(tutor.__file__).parent, shipped_folder()):
        for path in sorted(top.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                whole.update(bytes(path.relative_to(top)) + path.read_bytes())
    cache = platformdirs.user_cache_path("klondike-tutor", appauthor=False)
    return cache / "site" / whole.hexdigest()[:16]


def keep(built: Path, where: Path) -> None:
    """Copy ``built`` there whole or not at all, and drop the oldest others."""
    with contextlib.suppress(OSError):
        where.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".", dir=where.parent) as draft:
            shutil.copytree(built, Path(draft, "part")).rename(where)
            kept = sorted(where.parent.glob("[!.]*"), key=lambda path: path.stat().st_mtime)
            for old in kept[:-_MOST_KEPT]:
                old.rename(Path(draft, old.name))
