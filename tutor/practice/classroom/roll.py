"""Who handed in what: the reports in a folder, and the files that could not be used."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from tutor.engine.odds.results import Chance
from tutor.practice.learner import Progress
from tutor.practice.learner.report import MAX_REPORT_BYTES, Counts, read_report
from tutor.practice.learner.rows import Sitting
from tutor.practice.learner.sentences import weakest
from tutor.practice.learner.skill import then_and_now
from tutor.practice.topics import TOPICS
from tutor.rules import TutorError
from tutor.system.files import read_file
from tutor.words.grammar import printable

FINISHED = "Finished"
MOST_FILES = 5000
_LONGEST_NAME = 300


@dataclass(frozen=True)
class Learner:
    """One report. Those of release 0.1 have no ``progress``, and so no skill."""

    name: str
    file: str
    written: date | None
    counts: Counts
    progress: Progress | None

    @property
    def place(self) -> str:
        """The lesson that is next."""
        if self.progress is None:
            return ""
        lesson = self.progress.next_lesson()
        return f"{lesson.number}. {lesson.title}" if lesson else FINISHED

    @cached_property
    def skills(self) -> tuple[Chance | None, Chance | None]:
        """From the first games and from the latest. A few games give only the second."""
        if self.progress is None:
            return None, None
        return then_and_now(self.progress.measures) or (None, self.progress.skill)

    @property
    def checkups(self) -> tuple[Sitting | None, Sitting | None]:
        """The first and, if there has been another, the latest."""
        taken = self.progress.checkups if self.progress else []
        return (taken[0] if taken else None), (taken[-1] if len(taken) > 1 else None)

    @property
    def weakest(self) -> str:
        return TOPICS.get((self.progress and weakest(self.progress)) or "", "")

    @cached_property
    def deeds(self) -> set[tuple[str, str]]:
        """What has been done, and when. Two reports of one learner have some in common."""
        record = self.progress.record if self.progress else {}
        return {(key, str(row)) for rows in record.values() for key, row in rows.items()}


class Roll(NamedTuple):
    learners: list[Learner]
    #: Each file that was left out, and why.
    skipped: list[tuple[str, str]]


def read_folder(folder: Path, but: Collection[Path] = ()) -> Roll:
    """The reports in ``folder`` and the folders in it, by name. ``but`` is passed over."""
    found, skipped = [], []
    for path in _files(folder, {os.path.realpath(path) for path in but}):
        file = printable(path.relative_to(folder).as_posix())
        try:
            if not path.is_file():
                raise TutorError("This is not an ordinary file.")
            found.append(_learner(path, file))
        except TutorError as error:
            skipped.append((file, printable(str(error))))
    kept: list[Learner] = []
    found.sort(key=lambda each: (each.written or date.min, len(each.deeds)), reverse=True)
    for learner in found:
        later = next((k for k in kept if k.name == learner.name and k.deeds & learner.deeds), None)
        if later:
            skipped.append((learner.file, f"The same learner's latest report is {later.file}."))
        else:
            kept.append(learner)
    return Roll(sorted(kept, key=_alphabetical), sorted(skipped))


def _alphabetical(learner: Learner) -> tuple[str, str]:
    """By name, with "Table 2" before "Table 10"."""
    name = re.sub("[0-9]+", lambda digits: digits[0].zfill(_LONGEST_NAME), learner.name.casefold())
    return name, learner.file


def _files(folder: Path, but: set[str]) -> list[Path]:
    if not os.path.isdir(folder):
        raise TutorError(f"There is no folder {str(folder)!r:.200}.")
    paths = []
    for path in _walk(folder):
        if os.path.realpath(path) not in but:
            paths.append(path)
        if len(paths) > MOST_FILES:
            raise TutorError(f"There are over {MOST_FILES:,} files here. Name the reports' folder.")
    return sorted(paths)


def _walk(folder: Path) -> Iterator[Path]:
    """Every file but the hidden ones, and the pictures that a browser saves beside a page."""
    for parent, folders, names in os.walk(folder):
        folders[:] = [f for f in folders if not f.startswith(".") and not f.endswith("_files")]
        yield from (Path(parent, name) for name in names if not name.startswith("."))


def _learner(path: Path, file: str) -> Learner:
    name, written, record, counts = read_report(read_file(path, MAX_REPORT_BYTES))
    progress = None if record is None else Progress(record)
    if progress is not None:
        counts = Counts.of(progress)
    assert counts is not None
    return Learner(printable(name)[:_LONGEST_NAME] or file, file, written, counts, progress)
