"""Files between the learner's computer and the kernel, which may be far away on Binder."""

from __future__ import annotations

import base64
import re
import zlib

from tutor.rules import TutorError
from tutor.system.files import MAX_BYTES
from tutor.table.plugin import Message, Panel, field
from tutor.table.session import Session


class Transfer(Panel):
    """A panel that hands over files, and says in its own place how the last request went."""

    def __init__(self, table: Session) -> None:
        super().__init__(table)
        self._download: dict[str, str] | None = None
        self._outcome: dict[str, object] | None = None

    def state(self) -> dict[str, object]:
        return {"download": self._download, "outcome": self._outcome}

    def hand_over(self, message: Message, name: str, text: str) -> None:
        """Offer a file. Only the view whose ``request`` this was will save it."""
        self._download = {"request": field(message, "request", str), "name": name, "text": text}

    def on_taken(self, message: Message) -> None:
        self._download = None

    def report(self, message: Message, text: str, *, failed: bool = False) -> None:
        self._outcome = {"request": field(message, "request", str), "text": text, "failed": failed}


def for_file_name(text: str) -> str:
    """The first words of ``text``, joined by dashes. It is "" if there are none."""
    return "-".join(re.findall(r"[^\W_]+", text.lower()))[:40].rstrip("-")


def received(message: Message, limit: int = MAX_BYTES) -> str | bytes:
    """Pasted text, or a file's bytes: the readers work out the encoding."""
    if "file" not in message:
        return field(message, "text", str)
    try:
        content = base64.b64decode(field(message, "file", str), validate=True)
        # One byte past the limit, so that the reader refuses it.
        unpack = zlib.decompressobj().decompress
        return unpack(content, limit + 1) if message.get("packed") else content
    except (ValueError, zlib.error):
        raise TutorError("That file did not arrive whole. Choose it again.") from None
