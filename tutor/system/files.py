"""Reading a file in whatever encoding it was saved, and writing one all at once or not at all."""

from __future__ import annotations

import contextlib
import itertools
import os
import secrets
import shutil
import time
from pathlib import Path

from tutor.system.errors import DealError, shown

#: A deal takes 200 bytes, and a saved game 10 more for each move.
MAX_BYTES = 1_000_000

FilePath = str | os.PathLike[str]

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "gb18030"]
_NOT_TEXT = {
    b"PK\x03\x04": "a zip file, such as a Word or Excel document",
    b"\xd0\xcf\x11\xe0": "a Word or Excel document",
    b"{\\rtf": "a rich-text document",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed file",
}


def decode(data: str | bytes, limit: int = MAX_BYTES) -> str:
    """``data`` as text with plain line ends. Bytes may be in any common encoding."""
    if not isinstance(data, str | bytes | bytearray | memoryview):
        raise DealError(f"Text is needed here, not {shown(data)}.")
    if len(data) > limit:
        raise DealError(f"This is too large: the limit is {limit:,} bytes.")
    text = data if isinstance(data, str) else _decode_bytes(bytes(data))
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def binary_kind(data: bytes) -> str | None:
    """The words for a common kind of file that is not text, such as "a PDF"."""
    return next((kind for start, kind in _NOT_TEXT.items() if data.startswith(start)), None)


def _decode_bytes(data: bytes) -> str:
    if kind := binary_kind(data):
        raise DealError(f"This is {kind}. Save it as plain text first.")
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=5)
    # The library ranks by likeness to prose, and would take UTF-8 with one "李" for GB 18030.
    best = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    if best is None:
        raise DealError("This is not text in any known encoding. Save it as plain text in UTF-8.")
    return str(best)


def as_path(path: FilePath) -> Path:
    """``path`` with ``~`` spelled out, or an error if it cannot name a file."""
    if not isinstance(path, str | os.PathLike) or not os.fspath(path) or "\0" in str(path):
        raise DealError(f"A file name is needed here, not {shown(path)}.")
    return Path(os.path.expanduser(path))


def read_file(path: FilePath, limit: int = MAX_BYTES) -> str:
    """The text of a file, without ever reading more than the size limit."""
    return decode(read_bytes(path, limit), limit)


def read_bytes(path: FilePath, limit: int = MAX_BYTES) -> bytes:
    """The start of a file: one byte more than ``limit`` at most, for ``decode`` to refuse."""
    file = as_path(path)
    try:
        with file.open("rb") as stream:
            return stream.read(limit + 1)
    except FileNotFoundError:
        raise DealError(f"There is no file {str(file)!r:.200}.") from None
    except OSError as error:
        cause = "it is a folder" if os.path.isdir(file) else cause_of(error)
        raise DealError(f"{str(file)!r:.200} cannot be read: {cause}.") from None


def replace_file(path: Path, data: bytes) -> None:
    """Put ``data`` at ``path`` in one step, so that a crash leaves the old file or the new one.

    Outside the tutor's own folder, ``tutor.system.saving`` says whether it may be done.
    """
    path = Path(os.path.realpath(path))  # A link stays a link.
    if path.exists() and not path.is_file():
        raise OSError("it is not an ordinary file")
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError("it is read-only")
    draft = path.parent / f".{path.name[:55]}.{secrets.token_hex(4)}.tmp"
    try:
        with draft.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        with contextlib.suppress(OSError):
            shutil.copymode(path, draft)
        _rename_over(draft, path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _rename_over(draft: Path, path: Path) -> None:
    """Windows refuses while anyone reads ``path``, be it another notebook or a virus scanner."""
    for seconds in (0.01, 0.05, 0.2, 0.5):
        with contextlib.suppress(PermissionError):
            return os.replace(draft, path)
        time.sleep(seconds)
    return os.replace(draft, path)


def free_name(path: Path, tag: str) -> Path:
    """The first of ``stem-tag``, ``stem-tag-2``, ``stem-tag-3``… that no file has."""
    stem = path.stem[:45] + tag
    names = (path.with_stem(stem if n == 1 else f"{stem}-{n}") for n in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name))


def cause_of(error: OSError) -> str:
    """The system's words for what went wrong, to end a sentence with."""
    words = (error.strerror or str(error)).rstrip(".")
    return words[:1].lower() + words[1:]
