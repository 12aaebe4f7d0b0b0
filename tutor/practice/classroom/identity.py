"""Which reports are one learner's. Their records decide, since names repeat and change."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from tutor.practice.classroom.names import are_alike, folded
from tutor.practice.learner.record import TABLES, Record
from tutor.practice.learner.report import Report

#: The keys of these tables are random, so a report with no id is still known by them.
_RANDOM_KEYS = ("learner", "answers", "checkups")
#: The tables that any later record of the same learner holds whole.
_GROWING = (
    *("lessons", "puzzles", "wrong", "answers"),
    *("games", "reviews", "mistakes", "measures", "checkups"),
)


@dataclass(frozen=True, eq=False)
class HandedIn:
    """One report, its file, and a digest of that file."""

    file: str
    report: Report
    digest: str

    @property
    def record(self) -> Record:
        return self.report.record or {}

    @cached_property
    def rows(self) -> set[tuple[str, str]]:
        return {(table, key) for table in _GROWING for key in self.record.get(table, ())}

    @cached_property
    def marks(self) -> set[tuple[object, ...]]:
        """What no other learner's report holds, unless their records have a past in common."""
        marks: set[tuple[object, ...]] = {
            (table, key) for table in _RANDOM_KEYS for key in self.record.get(table, ())
        }
        if self.report.name:
            marks.add(("file", self.digest))
        times = sorted(
            (TABLES[table](*row).when, key)
            for table in ("puzzles", "games", "reviews")
            for key, row in self.record.get(table, {}).items()
        )
        # Classmates may do one thing at the same moment, but hardly two running, or as namesakes.
        marks.update(pairwise(times))
        marks.update((folded(self.report.name), *time) for time in times)
        return marks

    def continues(self, earlier: HandedIn) -> bool:
        """Whether this is ``earlier``'s record as it went on, with nobody else's merged in."""
        ids, earlier_ids = (set(each.record.get("learner", ())) for each in (self, earlier))
        return earlier.rows <= self.rows and (ids == earlier_ids or not earlier_ids)


def by_learner(reports: Iterable[HandedIn]) -> list[list[HandedIn]]:
    """Each learner's reports, the fullest first: a clock may be wrong, but a record only grows.

    Records with a past in common are one learner's, unless they have parted and bear different
    names, as when somebody brings back a friend's progress.
    """
    groups: list[list[HandedIn]] = []
    holders: dict[object, set[int]] = defaultdict(set)
    for new in sorted(reports, key=_fullest_first):
        related = sorted({at for mark in new.marks for at in holders.get(mark, ())})
        alike = [at for at in related if _is_named_alike(groups[at], new)]
        continued = [at for at in related if any(each.continues(new) for each in groups[at])]
        at = next(iter(alike + continued), len(groups))
        if at == len(groups):
            groups.append([])
        groups[at].append(new)
        for mark in new.marks:
            holders[mark].add(at)
    return groups


def _fullest_first(handed_in: HandedIn) -> tuple[int, int, str]:
    written = handed_in.report.written
    return -len(handed_in.rows), -(written.toordinal() if written else 0), handed_in.file


def _is_named_alike(group: list[HandedIn], new: HandedIn) -> bool:
    names = [each.report.name for each in group if each.report.name] or [""]
    return any(are_alike(name, new.report.name) for name in names)
