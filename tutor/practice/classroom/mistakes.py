"""The class's commonest mistakes, each with a position from one of its own games."""

from __future__ import annotations

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tutor.practice.classroom.roll import Learner
from tutor.practice.drills.cases import Case, examine, position_of
from tutor.practice.drills.disguise import completed
from tutor.practice.learner.record import table
from tutor.practice.learner.rows import Found, Missed
from tutor.practice.topics import TOPICS, mistake_words
from tutor.rules import TutorError

_SHOWN = 3
_POSITIONS_TRIED = 12


class Common(NamedTuple):
    name: str
    learners: int
    times: int
    case: Case | None


def commonest(learners: Sequence[Learner]) -> list[Common]:
    """Those that the most learners made in reviewed games. This waits for the fair odds."""
    made: dict[str, Counter[int]] = defaultdict(Counter)
    positions: dict[str, list[Missed]] = defaultdict(list)
    for index, learner in enumerate(learners):
        for name, times in mistakes_of(learner).items():
            made[name][index] = times
        for row in table(learner.record, "missed", Missed).values():
            positions[_name(row.habit, row.mistake)] += [row] if row.own else []
    names = sorted(made, key=lambda name: (-len(made[name]), -made[name].total(), name))
    return [
        Common(name, len(made[name]), made[name].total(), _clearest(name, positions[name]))
        for name in names[:_SHOWN]
    ]


def mistakes_of(learner: Learner) -> Counter[str]:
    """How often a learner's reviews found each mistake that has a name."""
    found = table(learner.record, "mistakes", Found).values()
    return Counter(filter(None, (_name(each.habit, each.mistake) for each in found)))


def _name(habit: str, mistake: str) -> str:
    if words := mistake_words(mistake):
        return words.capitalize()
    return f"Against the habit “{TOPICS[habit]}”" if habit in TOPICS else ""


def _clearest(name: str, rows: Iterable[Missed]) -> Case | None:
    """Of the latest positions, one whose harm can be pointed at and whose answer is short."""
    cases = []
    for row in sorted(rows, key=lambda row: -row.when)[:_POSITIONS_TRIED]:
        try:
            position, move = position_of(row)
        except TutorError:
            continue
        case = examine(completed(position, random.Random(0)), move)
        if case and _name(case.habit, case.mistake) == name:
            cases.append(case)
    return min(cases, key=lambda case: (not case.concrete, len(case.answer)), default=None)
