"""Who handed in what: the reports in a folder, and the files that could not be used."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from tutor.engine.odds.results import Chance
from tutor.practice.classroom.identity import HandedIn, by_learner
from tutor.practice.classroom.inbox import Submission, not_a_report, submissions
from tutor.practice.classroom.names import LONGEST_NAME, alphabetical, folded, name_in_path
from tutor.practice.course import course
from tutor.practice.learner import Progress
from tutor.practice.learner.first_tries import FirstTry
from tutor.practice.learner.record import Record, merge, table
from tutor.practice.learner.report import Counts, Report, read_report
from tutor.practice.learner.rows import Sitting, Wrong
from tutor.practice.learner.sentences import weakest
from tutor.practice.learner.skill import then_and_now
from tutor.practice.topics import TOPICS
from tutor.rules import TutorError
from tutor.system.files import binary_kind
from tutor.system.saving import digest
from tutor.words.grammar import printable

FINISHED = "Finished"


@dataclass(frozen=True, eq=False)
class Learner:
    """What a learner handed in. A report of release 0.1 has no ``progress``, and so no skill."""

    name: str
    #: Any other names that the same record was handed in under.
    other_names: tuple[str, ...]
    file: str
    written: date | None
    counts: Counts
    progress: Progress | None
    tries: tuple[FirstTry, ...] = ()

    @property
    def record(self) -> Record:
        return self.progress.record if self.progress else {}

    @cached_property
    def wrong(self) -> dict[str, dict[str, Wrong]]:
        """For each puzzle by name, the rows of its wrong answers, the first first."""
        found: dict[str, dict[str, Wrong]] = {}
        for key, row in sorted(table(self.record, "wrong", Wrong).items(), key=itemgetter(1)):
            found.setdefault(row.puzzle, {})[key] = row
        return found

    @property
    def place(self) -> str:
        """The lesson that is next."""
        if self.progress is None:
            return ""
        lesson = self.progress.next_lesson()
        return lesson.label if lesson else FINISHED

    @cached_property
    def skills(self) -> tuple[Chance | None, Chance | None]:
        """From the first games and from the latest. A few games give only the second."""
        if self.progress is None:
            return None, None
        return then_and_now(self.progress.measures[1]) or (None, self.progress.skill)

    @property
    def checkups(self) -> tuple[Sitting | None, Sitting | None]:
        """The first and, if there has been another, the latest."""
        taken = self.progress.checkups_in(1) if self.progress else []
        return (taken[0] if taken else None), (taken[-1] if len(taken) > 1 else None)

    @property
    def weakest(self) -> str:
        return TOPICS.get((self.progress and weakest(self.progress)) or "", "")


class Roll(NamedTuple):
    """Every file is a learner's, or in one of the two lists, with the reason."""

    learners: list[Learner]
    #: Further reports of a learner, which are counted with the fullest.
    joined: list[tuple[str, str]]
    skipped: list[tuple[str, str]]


def read_folder(source: Path, but: Collection[Path] = ()) -> Roll:
    """The reports in a folder or a zip, and in those inside it, by name. ``but`` is passed over."""
    found, skipped = [], []
    for submission in submissions(source, but):
        file = printable(submission.file)
        try:
            found.append(HandedIn(file, _report(submission), digest(submission.content)))
        except TutorError as error:
            skipped.append((file, printable(str(error))))
    learners, joined = [], []
    for reports in by_learner(found):
        learners.append(learner := _learner(reports))
        counted = f"Counted with {learner.file}, as the same learner's."
        joined += [(other.file, counted) for other in reports[1:]]
    learners.sort(key=lambda learner: (alphabetical(learner.name), learner.file))
    return Roll(learners, sorted(joined), sorted(skipped))


def _report(submission: Submission) -> Report:
    if submission.problem:
        raise TutorError(submission.problem)
    if kind := binary_kind(submission.content):
        raise TutorError(not_a_report(kind))
    report = read_report(submission.content)
    if report.course and report.course[0] != course().id:
        course_id, title = report.course
        advice = "Name that course's folder with --course" if course_id else "Leave out --course"
        raise TutorError(f"This report is from another course, “{title[:100]}”. {advice}.")
    return report


def _learner(reports: list[HandedIn]) -> Learner:
    """One learner from all their reports, of which the fullest comes first."""
    fullest = reports[0]
    record: Record = {}
    spellings: dict[str, str] = {}
    for each in reports:
        merge(record, each.record)
        if name := printable(each.report.name)[:LONGEST_NAME]:
            spellings.setdefault(folded(name), name)
    name, *others = spellings.values() or [name_in_path(fullest.file)]
    about = name, tuple(others), fullest.file, fullest.report.written
    if counts := fullest.report.counts:
        return Learner(*about, counts, None)
    progress = Progress(record)
    tries = tuple(tried for each in reports for tried in each.report.tries)
    return Learner(*about, Counts.of(progress), progress, tries)
