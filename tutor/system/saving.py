"""The one rule for writing outside the tutor's own folder: destroy only our own unedited output.

A file is known as such by a receipt, which holds a digest of what was last written at its path.
The lessons and the site, whose folders move between computers, keep their digests with them.
When any other file is in the way, a name that the user chose is refused, and under a name that
the tutor chose both files are kept.
"""

from __future__ import annotations

import contextlib
import hashlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path

from tutor.system.errors import TutorError
from tutor.system.files import FilePath, as_path, cause_of, free_name, replace_file
from tutor.system.home import home

#: Says whether a file's content is our own unedited output.
OwnerCheck = Callable[[bytes], bool]

#: Larger than anything that the tutor writes.
_LARGEST = 200_000_000


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def may_replace(path: Path, data: bytes, is_own: OwnerCheck) -> bool:
    """Whether putting ``data`` at ``path`` loses nothing that anybody made."""
    if not path.is_file():
        return True  # Nothing is there, or ``replace_file`` will refuse what is.
    if path.stat().st_size > _LARGEST:
        return False
    present = path.read_bytes()
    return present in (b"", data) or is_own(present)


def write_file(
    path: FilePath, content: str | bytes, *, owner: str = "", is_own: OwnerCheck | None = None
) -> None:
    """Write to a file that the user named, or say why not and leave it as it was.

    What was written for one ``owner`` is not replaced for another. ``is_own`` is a second way to
    know the file, for when there is no receipt.
    """
    file, data = as_path(path), _encoded(content)
    check_writable(file, data, owner=owner, is_own=is_own)
    with _reporting(file):
        replace_file(file, data)
    # Without a receipt the next save is refused, which loses nothing.
    with contextlib.suppress(OSError):
        _receipt(file).parent.mkdir(parents=True, exist_ok=True)
        _receipt(file).write_bytes(_receipt_text(data, owner))


def check_writable(
    file: Path, content: str | bytes, *, owner: str = "", is_own: OwnerCheck | None = None
) -> None:
    """Refuse as ``write_file`` would, for a command that writes several files or none."""

    def is_known(present: bytes) -> bool:
        return _has_receipt(file, present, owner) or (is_own is not None and is_own(present))

    with _reporting(file):
        if not may_replace(file, _encoded(content), is_known):
            raise TutorError(
                f"{str(file)!r:.200} is left as it is, since it may hold somebody's work. "
                "Choose another name, or move or delete that file first."
            )


def make_room(file: Path, content: str | bytes, is_own: OwnerCheck | None = None) -> str | None:
    """Rename what may not be replaced under a name of the tutor's. Returns what to tell of that."""
    proof = is_own or (lambda present: _has_receipt(file, present, ""))
    with _reporting(file):
        if may_replace(file, _encoded(content), proof):
            return None
        kept = file.rename(free_name(file, "-kept"))
    return f"{file} may hold your changes, so it is kept as {kept.name}."


def _encoded(content: str | bytes) -> bytes:
    return content if isinstance(content, bytes) else content.encode("utf-8", errors="replace")


def _receipt(file: Path) -> Path:
    return home() / "receipts" / digest(os.fsencode(os.path.normcase(os.path.realpath(file))))


def _receipt_text(data: bytes, owner: str) -> bytes:
    return f"1 {digest(data)} {digest(_encoded(owner))}\n".encode()


def _has_receipt(file: Path, present: bytes, owner: str) -> bool:
    try:
        return _receipt(file).read_bytes() == _receipt_text(present, owner)
    except OSError:
        return False


@contextlib.contextmanager
def _reporting(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise TutorError(f"{str(file)!r:.200} cannot be written: {cause_of(error)}.") from None
