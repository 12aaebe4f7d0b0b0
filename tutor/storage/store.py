"""One JSON file with a version, which several notebooks may change at once."""

from __future__ import annotations

import copy
import json
import os
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tutor.rules.formats.json_text import is_too_deep
from tutor.storage.folder import (
    bytes_of,
    damage_report,
    disk_report,
    file_name,
    is_plain_name,
    locked,
    newer_report,
    set_aside,
)
from tutor.system.errors import NewerFileError, TutorError
from tutor.system.files import MAX_BYTES, replace_file
from tutor.system.home import home
from tutor.system.versions import checked_version

Data = dict[str, Any]
Change = Callable[[Data], object]


@dataclass
class _Unsaved:
    """The changes that the disk has refused so far, and the data as it stands with them."""

    changes: list[Change] = field(default_factory=list)
    data: Data = field(default_factory=dict)
    #: The file's bytes when ``data`` was worked out. While they stay the same, so does ``data``.
    based_on: bytes | None = None


# By path, so that all the tables of one notebook see the same unsaved changes.
_unsaved: dict[Path, _Unsaved] = {}
_guard = threading.RLock()


class Store:
    """The JSON object in ``<name>.json``, in the tutor's own folder unless another is given.

    ``check`` raises if the content cannot be used, and the file then counts as damaged.
    ``upgrade`` turns data, given its version, into this version's. A change that would take the
    file past ``limit`` bytes is refused, so whatever is stored can be copied and read back. Files
    of one ``kind`` share a format and a lock.
    """

    def __init__(
        self,
        name: str,
        version: int = 1,
        check: Change | None = None,
        folder: Path | None = None,
        *,
        upgrade: Callable[[Data, int], Data] | None = None,
        limit: int = MAX_BYTES,
        kind: str | None = None,
    ) -> None:
        self._upgrade, self._limit = upgrade, limit
        self._file_name = file_name(name)
        self._name, self._version, self._check = kind or name, version, check
        self._folder = folder
        self._format = f"klondike-tutor {self._name}"
        self._lock_name = kind or self._file_name
        #: What the learner should be told about the last ``read`` or ``update``, if anything.
        self.problem: str | None = None
        #: Whether the last ``update`` was dropped, because the file would have been too large.
        self.full = False

    @property
    def path(self) -> Path:
        return (self._folder or home()) / self._file_name

    @property
    def exists(self) -> bool:
        return self.path in _unsaved or os.path.exists(self.path)

    @property
    def status(self) -> object:
        """Something that differs whenever the content does. None if it has to be read to tell."""
        try:
            found = (path := self.path).stat()
        except OSError:
            return None
        return None if path in _unsaved else (found.st_ino, found.st_mtime_ns, found.st_size)

    def read(self) -> Data:
        """What is stored now, with any changes that could not be saved yet. At first ``{}``."""
        with _guard:
            path = self.path
            if path in _unsaved:
                return self._save(path, [])
            self.problem = None
            return self._readable(path, self._bytes_if_any(path))

    def update(self, change: Change) -> Data:
        """Let ``change`` alter the freshest data in place, save it, and return it.

        If the disk refuses, ``change`` is called again later on the data as it is then.
        """
        with _guard:
            return self._save(self.path, [change])

    def delete(self) -> None:
        with _guard:
            self.problem = None
            try:
                self.path.unlink(missing_ok=True)
            except OSError as error:
                self.problem = disk_report(self.path, error)
            _unsaved.pop(self.path, None)

    def parse(self, text: str | bytes) -> Data:
        """The data in the text of such a file, or an error that says why it cannot be used."""
        if len(text) > self._limit:
            raise TutorError(f"This is too large: the limit is {self._limit:,} bytes.")
        try:
            file = json.loads(text)
        except (ValueError, RecursionError):
            raise TutorError(f"This {self._name} file is cut short or damaged.") from None
        if type(file) is not dict or file.get("format") != self._format or is_too_deep(file):
            raise TutorError(f"This is not a {self._name} file of Klondike Tutor.")
        version = checked_version(file.get("version"), self._version, f"{self._name} file")
        if not isinstance(data := file.get("data"), dict):
            raise TutorError(f"This {self._name} file lacks its data.")
        try:
            if self._upgrade and version < self._version:
                data = self._upgrade(data, version)
            if self._check:
                self._check(data)
        except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError) as error:
            raise TutorError(f"This {self._name} file is damaged ({error!s:.200}).") from None
        return data

    def _save(self, path: Path, changes: list[Change]) -> Data:
        self.problem, self.full = None, False
        try:
            with locked(path, self._lock_name):
                data = self._write(path, changes)
        except OSError as error:
            data = self._hold(path, changes)
            self.problem = disk_report(path, error)
        except NewerFileError:
            data = self._hold(path, changes)
        return data

    def _write(self, path: Path, changes: list[Change]) -> Data:
        stored = bytes_of(path, self._limit)
        try:
            data = {} if stored is None else self.parse(stored)
        except NewerFileError:
            raise
        except TutorError as damage:
            self.problem = damage_report(path, damage, set_aside(path))
            data = {}
        data = _changed(path, stored, data, changes)
        text = self.text_of(data).encode()
        if len(text) > self._limit:
            data, self.full = self._readable(path, stored), True
            self.problem = (
                f"That was not saved: the {self._name} file would pass its limit of "
                f"{self._limit:,} bytes."
            )
        elif text != stored:
            replace_file(path, text)
        _unsaved.pop(path, None)
        return data

    def _hold(self, path: Path, changes: list[Change]) -> Data:
        stored = self._bytes_if_any(path)
        data = _changed(path, stored, self._readable(path, stored), changes)
        earlier = _unsaved.get(path, _Unsaved()).changes
        _unsaved[path] = _Unsaved([*earlier, *changes], copy.deepcopy(data), stored)
        return data

    def _bytes_if_any(self, path: Path) -> bytes | None:
        try:
            return bytes_of(path, self._limit)
        except OSError as error:
            self.problem = disk_report(path, error)
            return None

    def _readable(self, path: Path, stored: bytes | None) -> Data:
        try:
            return {} if stored is None else self.parse(stored)
        except NewerFileError as error:
            self.problem = newer_report(path, error)
        except TutorError as damage:
            self.problem = damage_report(path, damage, None)
        return {}

    def text_of(self, data: Data) -> str:
        """The text of a file that holds ``data``."""
        file = {"format": self._format, "version": self._version, "data": data}
        return json.dumps(file, separators=(",", ":")) + "\n"


def all_saved() -> bool:
    """Whether every change is on the disk, and none waits in this process's memory."""
    return not any(path.is_relative_to(home()) for path in tuple(_unsaved))


def names_in(folder: Path) -> list[str]:
    """The names of the stores in ``folder``, with those that the disk has refused so far."""
    try:
        files = set(os.listdir(folder))
    except OSError:
        files = set()
    files.update(path.name for path in tuple(_unsaved) if path.parent == folder)
    names = (file.removesuffix(".json") for file in files if file.endswith(".json"))
    return [name for name in names if is_plain_name(name) and "-damaged" not in name]


def _changed(path: Path, stored: bytes | None, data: Data, changes: list[Change]) -> Data:
    """``data`` after the changes that are waiting to be saved, and then after ``changes``."""
    waiting = _unsaved.get(path)
    if waiting and waiting.based_on == stored:
        data = copy.deepcopy(waiting.data)
    elif waiting:
        changes = [*waiting.changes, *changes]
    for change in changes:
        change(data)
    return data
