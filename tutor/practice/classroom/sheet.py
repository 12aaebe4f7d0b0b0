"""The class as a CSV file, with a row for each learner."""

from __future__ import annotations

import csv
import io

from tutor.practice.classroom.mistakes import mistakes_of
from tutor.practice.classroom.puzzles import (
    Syllabus,
    lesson_result,
    misses,
    puzzle_result,
    syllabus,
)
from tutor.practice.classroom.roll import Learner, Roll
from tutor.practice.learner.report import Counts
from tutor.practice.topics import TOPICS
from tutor.words.grammar import printable

_LONGEST_LINE = 200
_SKILL = [f"skill_{when}{end}" for when in ("before", "after") for end in ("", "_low", "_high")]
_COLUMNS = [
    *("name", "file", "date", "next_lesson", *Counts._fields, *_SKILL),
    *("checkup_before", "checkup_after", "practise_next"),
    *(f"mistakes_{habit}" for habit in TOPICS),
    *("other_names", "commonest_mistake", "wrong_answers"),
]


def class_csv(roll: Roll) -> bytes:
    """In UTF-8 with its mark, without which Excel garbles names. Skill is in whole percent."""
    sheet, puzzles = io.StringIO(), syllabus()
    results = [_results(learner, puzzles) for learner in roll.learners]
    writer = csv.writer(sheet)
    writer.writerow([*_COLUMNS, *next(iter(results), ())])
    for learner, own in zip(roll.learners, results, strict=True):
        writer.writerow([*_row(learner), _wrong_answers(learner, puzzles), *own.values()])
    return sheet.getvalue().encode("utf-8-sig")


def _row(learner: Learner) -> list[object]:
    row: list[object] = [_as_text(learner.name), _as_text(learner.file), learner.written]
    row += [learner.place, *learner.counts]
    for skill in learner.skills:
        shares = (skill.value, skill.low, skill.high) if skill else ()
        row += [round(100 * share) for share in shares] or [None] * 3
    row += [f"{sitting.score:g}" if sitting else None for sitting in learner.checkups]
    mistakes = learner.progress.mistakes.values() if learner.progress else [None] * len(TOPICS)
    others = "; ".join(learner.other_names)
    made = mistakes_of(learner)
    commonest = max(sorted(made), key=made.__getitem__, default="")
    return [*row, learner.weakest, *mistakes, others and _as_text(others), commonest]


def _results(learner: Learner, puzzles: Syllabus) -> dict[str, str]:
    """A column for each lesson, and after it one for each of its puzzles."""
    cells: dict[str, str] = {}
    for lesson, shown in puzzles.items():
        if lesson.number:
            cells[f"lesson {lesson.label}"] = lesson_result(learner, lesson, shown)
        cells |= {f"puzzle {puzzle.name}": puzzle_result(learner, puzzle) for puzzle in shown}
    return cells


def _wrong_answers(learner: Learner, puzzles: Syllabus) -> str:
    given = "; ".join(
        f"{puzzle.name}: {printable(line)[:_LONGEST_LINE] or 'asked for the answer'}"
        for shown in puzzles.values()
        for puzzle in shown
        for line in misses(learner, puzzle)
    )
    return given and _as_text(given)


def _as_text(words: str) -> str:
    """An apostrophe keeps a spreadsheet from reading a formula, a number or a date."""
    return words if words[:1].isalpha() else f"'{words}"
