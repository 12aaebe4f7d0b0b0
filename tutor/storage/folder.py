"""Safe ways to change a file in the tutor's own folder."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from tutor.system.errors import TutorError
from tutor.system.files import MAX_BYTES, cause_of, free_name, replace_file

#: A save holds its lock for milliseconds, so a longer wait means that its holder is frozen.
LOCK_SECONDS = 5.0

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def is_plain_name(name: object) -> bool:
    if not isinstance(name, str) or _WINDOWS_DEVICE.fullmatch(name.strip()):
        return False
    return re.fullmatch(r"\w[\w -]{0,49}", name) is not None


def file_name(name: str) -> str:
    """The file that holds ``name``. It is valid on every platform, and stays in its folder."""
    if not is_plain_name(name):
        raise TutorError(
            f"{name!r:.60} cannot name a saved file. "
            'Use up to 50 letters, digits, spaces and dashes, as in "free-play".'
        )
    return f"{name}.json"


@contextlib.contextmanager
def locked(path: Path, lock_name: str) -> Iterator[None]:
    """Keep every other writer of ``path`` out. The system frees the lock if its holder dies."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(path.with_name(f".{lock_name}.lock"), LOCK_SECONDS):
            # Only a writer that was killed in mid-save leaves its draft behind.
            for draft in path.parent.glob(f".{path.name}.*.tmp") if path.exists() else ():
                draft.unlink(missing_ok=True)
            yield
    except Timeout:
        raise TimeoutError("another notebook is holding the file") from None


def bytes_of(path: Path, limit: int = MAX_BYTES) -> bytes | None:
    """The content of ``path`` up to just past the size limit, or None if there is no such file."""
    try:
        with path.open("rb") as stream:
            return stream.read(limit + 1)
    except FileNotFoundError:
        return None


def write_beside(path: Path, tag: str, data: bytes) -> Path:
    """Write a new file, named after ``path``, and return its name."""
    new = free_name(path, tag)
    replace_file(new, data)
    return new


def set_aside(path: Path) -> Path:
    """Keep a damaged file under another name, and return that."""
    return path.rename(free_name(path, "-damaged"))


def newer_report(path: Path, error: object) -> str:
    return f"The file {path} is left as it is, and nothing is saved in it. {error}"


def damage_report(path: Path, cause: object, kept: Path | None) -> str:
    where = f"is kept as {kept.name}" if kept else "will be kept under another name"
    return f"The file {path} could not be read, so you start afresh. It {where}. {cause}"


def disk_report(path: Path, error: OSError) -> str:
    return (
        f"Nothing can be saved in {path.parent} just now: {cause_of(error)}. "
        "You can play on, and saving will be tried again."
    )
