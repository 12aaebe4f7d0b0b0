"""The class as a CSV file, with a row for each learner."""

from __future__ import annotations

import csv
import io

from tutor.practice.classroom.roll import Learner, Roll
from tutor.practice.learner.report import Counts
from tutor.practice.topics import TOPICS

_SKILL = [f"skill_{when}{end}" for when in ("before", "after") for end in ("", "_low", "_high")]
_COLUMNS = [
    *("name", "file", "date", "next_lesson", *Counts._fields, *_SKILL),
    *("checkup_before", "checkup_after", "practise_next"),
    *(f"mistakes_{habit}" for habit in TOPICS),
    "other_names",
]


def class_csv(roll: Roll) -> bytes:
    """In UTF-8 with its mark, without which Excel garbles names. Skill is in whole percent."""
    sheet = io.StringIO()
    csv.writer(sheet).writerows([_COLUMNS, *map(_row, roll.learners)])
    return sheet.getvalue().encode("utf-8-sig")


def _row(learner: Learner) -> list[object]:
    row: list[object] = [_as_text(learner.name), _as_text(learner.file), learner.written]
    row += [learner.place, *learner.counts]
    for skill in learner.skills:
        shares = (skill.value, skill.low, skill.high) if skill else ()
        row += [round(100 * share) for share in shares] or [None] * 3
    row += [sum(sitting.sound) if sitting else None for sitting in learner.checkups]
    mistakes = learner.progress.mistakes.values() if learner.progress else [None] * len(TOPICS)
    others = "; ".join(learner.other_names)
    return [*row, learner.weakest, *mistakes, others and _as_text(others)]


def _as_text(words: str) -> str:
    """An apostrophe keeps a spreadsheet from reading a formula, a number or a date."""
    return words if words[:1].isalpha() else f"'{words}"
