"""Reading a file in whatever encoding it was saved, and writing one all at once or not at all."""

from __future__ import annotations

import codecs
import contextlib
import os
import secrets
import shutil
from pathlib import Path

from tutor.system.errors import DealError, TutorError

#: A deal takes 200 bytes, and a saved game 10 more for each move.
MAX_BYTES = 1_000_000

FilePath = str | os.PathLike[str]

# UTF-32's mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a zip file, such as a Word or Excel document",
    b"\xd0\xcf\x11\xe0": "a Word or Excel document",
    b"{\\rtf": "a rich-text document",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed file",
}


def decode(data: str | bytes) -> str:
    """``data`` as text with plain line ends. Bytes may be in any common encoding."""
    if not isinstance(data, str | bytes | bytearray | memoryview):
        raise DealError(f"Text is needed here, not {data!r:.40}.")
    if len(data) > MAX_BYTES:
        raise DealError(f"This is too large: the limit is {MAX_BYTES:,} bytes.")
    text = data if isinstance(data, str) else _decode_bytes(bytes(data))
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _decode_bytes(data: bytes) -> str:
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise DealError(f"This is {kind}. Save it as plain text first.")
    if wide := _wide_encoding(data):
        return data.decode(wide, errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        pass
    # Of the older encodings only GB 18030 can hold all four suit symbols.
    if "♥".encode("gb18030") in data:
        return data.decode("gb18030", errors="replace")
    return "".join(map(_decode_line, data.splitlines(keepends=True)))


def _decode_line(line: bytes) -> str:
    """Line by line, since a title is often added in another editor than wrote the cards."""
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, the zero bytes of Latin letters give the width and the byte order away.
    zeros = tuple(data[start::4].count(0) * 8 > len(data) for start in range(4))
    by_zeros: dict[tuple[bool, ...], str] = {
        (False, True, False, True): "utf-16-le",
        (True, False, True, False): "utf-16-be",
        (False, True, True, True): "utf-32-le",
        (True, True, True, False): "utf-32-be",
    }
    return by_zeros.get(zeros)


def as_path(path: FilePath) -> Path:
    """``path`` with ``~`` spelled out, or an error if it cannot name a file."""
    if not isinstance(path, str | os.PathLike) or not os.fspath(path) or "\0" in str(path):
        raise DealError(f"A file name is needed here, not {path!r:.40}.")
    return Path(os.path.expanduser(path))


def read_file(path: FilePath) -> str:
    """The text of a file, without ever reading more than the size limit."""
    file = as_path(path)
    try:
        with file.open("rb") as stream:
            return decode(stream.read(MAX_BYTES + 1))
    except FileNotFoundError:
        raise DealError(f"There is no file {str(file)!r:.200}.") from None
    except OSError as error:
        cause = "it is a folder" if os.path.isdir(file) else cause_of(error)
        raise DealError(f"{str(file)!r:.200} cannot be read: {cause}.") from None


def write_file(path: FilePath, text: str | bytes) -> None:
    """Write ``text`` to ``path``. If that fails, the file is as it was and the error says why."""
    file = as_path(path)
    data = text if isinstance(text, bytes) else text.encode("utf-8", errors="replace")
    try:
        replace_file(file, data)
    except OSError as error:
        raise TutorError(f"{str(file)!r:.200} cannot be written: {cause_of(error)}.") from None


def replace_file(path: Path, data: bytes) -> None:
    """Put ``data`` at ``path`` in one step, so that a crash leaves the old file or the new one."""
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
        os.replace(draft, path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def cause_of(error: OSError) -> str:
    """The system's words for what went wrong, to end a sentence with."""
    words = (error.strerror or str(error)).rstrip(".")
    return words[:1].lower() + words[1:]
