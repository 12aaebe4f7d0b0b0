"""Every file that was handed in, from a folder or from the zip of a school's system."""

from __future__ import annotations

import io
import os
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from tutor.practice.learner.report import MAX_REPORT_BYTES
from tutor.rules import TutorError
from tutor.system.files import cause_of

MOST_FILES = 5000
#: In all, once unpacked.
MOST_BYTES = 1_000_000_000
#: A learner's zip, inside the school's, inside one that the teacher made.
MOST_ZIPS_DEEP = 3

_ZIP = b"PK\x03\x04", b"PK\x05\x06"
#: Word's and LibreOffice's documents are zips that hold one of these.
_DOCUMENT_PARTS = {"[Content_Types].xml", "mimetype"}
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError)
_HIDDEN = "This folder is a system's own, and was not read."


class Submission(NamedTuple):
    """A file's path in the folder, and its content or else why it could not be read."""

    file: str
    content: bytes = b""
    problem: str = ""


class _TooMuchError(Exception):
    """The whole class is past a limit, which is no fault of the file being read."""


def submissions(source: Path, but: Collection[Path] = ()) -> Iterator[Submission]:
    """Each file in the folder or zip ``source``, except those in ``but``."""
    inbox = _Inbox({os.path.realpath(path) for path in but})
    try:
        if os.path.isdir(source):
            yield from inbox.folder(source)
        elif os.path.isfile(source):
            yield from inbox.file(source.name, partial(_open_file, source))
        else:
            raise TutorError(f"There is no folder or zip file {str(source)!r:.200}.")
    except _TooMuchError:
        raise TutorError(
            f"This holds over {MOST_FILES:,} files or {MOST_BYTES:,} bytes. "
            "Name a folder with only the reports in it."
        ) from None


def _is_hidden(folder: str) -> bool:
    return folder == "__MACOSX" or (folder.startswith(".") and folder not in (".", ".."))


class _Inbox:
    """One reading of a class's files, which counts them against the limits."""

    def __init__(self, but: set[str]) -> None:
        self._but, self._files, self._bytes = but, 0, 0

    def _count(self, files: int = 0, size: int = 0) -> None:
        self._files, self._bytes = self._files + files, self._bytes + size
        if self._files > MOST_FILES or self._bytes > MOST_BYTES:
            raise _TooMuchError

    def folder(self, top: Path) -> Iterator[Submission]:
        paths: list[Path] = []
        errors: list[OSError] = []
        for parent, folders, names in os.walk(top, onerror=errors.append):
            shut = {f for f in folders if _is_hidden(f) or os.path.islink(Path(parent, f))}
            folders[:] = set(folders) - shut
            paths += (Path(parent, name) for name in (*names, *shut))
            self._count(files=len(names))
        for error in errors:
            name = Path(error.filename).relative_to(top).as_posix()
            yield Submission(name, problem=f"This folder cannot be read: {cause_of(error)}.")
        for path in sorted(paths):
            name = path.relative_to(top).as_posix()
            if os.path.realpath(path) in self._but:
                continue
            if os.path.isfile(path):
                yield from self.file(name, partial(_open_file, path))
            elif _is_hidden(path.name):
                yield Submission(name, problem=_HIDDEN)
            else:
                yield Submission(name, problem="This is a link, or not an ordinary file.")

    def file(
        self, name: str, opened: Callable[[], IO[bytes]], depth: int = 0
    ) -> Iterator[Submission]:
        try:
            with opened() as stream:
                content = stream.read(MAX_REPORT_BYTES + 1)
                self._count(size=len(content))
                # The school's zip is read from the disk, and so may be larger than a report.
                if content.startswith(_ZIP) and not depth:
                    yield from self._zip(name, stream, depth)
                elif len(content) > MAX_REPORT_BYTES:
                    limit = f"This is too large: the limit is {MAX_REPORT_BYTES:,} bytes."
                    yield Submission(name, problem=limit)
                elif content.startswith(_ZIP):
                    yield from self._zip(name, io.BytesIO(content), depth)
                else:
                    yield Submission(name, content)
        except OSError as error:
            yield Submission(name, problem=f"This cannot be read: {cause_of(error)}.")
        except RuntimeError:
            yield Submission(name, problem="This has a password or an unusual packing. Unpack it.")
        except _ZIP_ERRORS:
            yield Submission(name, problem="This zip file is cut short or damaged.")

    def _zip(self, name: str, stream: IO[bytes], depth: int) -> Iterator[Submission]:
        if depth == MOST_ZIPS_DEEP:
            yield Submission(name, problem="This zip file lies too deep in others. Unpack it.")
            return
        with zipfile.ZipFile(stream) as archive:
            if _DOCUMENT_PARTS.intersection(archive.namelist()):
                yield Submission(name, problem=not_a_report("an office document"))
                return
            members = [member for member in archive.infolist() if not member.is_dir()]
            self._count(files=len(members))
            if not members:
                yield Submission(name, problem="This zip file is empty.")
            hidden = set()
            for member in members:
                *folders, _ = member.filename.split("/")
                if folder := next(filter(_is_hidden, folders), None):
                    hidden.add(folder)
                else:
                    opened = partial(_open_member, archive, member)
                    yield from self.file(f"{name}/{member.filename}", opened, depth + 1)
            yield from (Submission(f"{name}/{folder}", problem=_HIDDEN) for folder in hidden)


def _open_file(path: Path) -> IO[bytes]:
    return path.open("rb")


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    # Only for these does a bounded read unpack a bounded amount.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise NotImplementedError
    return archive.open(member)


def not_a_report(kind: str) -> str:
    return f"This is {kind}, not a report. Ask for the .html file that Download report gives."
