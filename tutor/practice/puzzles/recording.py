"""Adding a try at a puzzle to the learner's progress."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from typing import Any

from tutor.practice.learner.record import add, store, table
from tutor.practice.learner.rows import Answer, Done, Wrong
from tutor.practice.puzzles.exercise import Exercise
from tutor.rules import Move
from tutor.rules.formats import write_position
from tutor.system.saving import digest
from tutor.system.times import now

#: Of one puzzle. The first few say what a learner thought, and the rest are guesses.
_MOST_WRONG = 3


def record_try(puzzle: Exercise, *, solved: bool, missed: bool | None) -> str | None:
    """Note a puzzle's outcome. ``missed`` is about its first answer, and None for a later one."""
    tables: dict[str, dict[str, Any]] = {}
    recipe = puzzle.recipe
    if solved and not recipe:
        tables["puzzles"] = {puzzle.name: Done(now())}
    if missed is not None and (puzzle.habit or recipe):
        source = recipe.key if recipe and (missed or recipe.kept) else ""
        answer = Answer(now(), puzzle.habit or "", missed, recipe is not None, source)
        tables["answers"] = {secrets.token_hex(6): answer}
        if recipe and missed:
            tables["missed"] = {recipe.key: recipe.row._replace(when=now())}
    return add(**tables) if tables else None


def record_wrong(puzzle: Exercise, moves: Sequence[Move]) -> str | None:
    """Note a wrong answer for the class page. No moves means that the answer was asked for."""
    record, line = store().read(), " ".join(map(str, moves))
    noted = sum(row.puzzle == puzzle.name for row in table(record, "wrong", Wrong).values())
    if puzzle.recipe or noted >= _MOST_WRONG or puzzle.name in record.get("puzzles", ()):
        return None
    key = wrong_key(puzzle, line)
    if key in record.get("wrong", ()):
        return None
    return add(wrong={key: Wrong(now(), puzzle.name, line)})


def wrong_key(puzzle: Exercise, line: str) -> str:
    """It holds the position, so that no answer is shown on a puzzle that has since changed."""
    return digest(ascii((puzzle.name, write_position(puzzle.start), line)).encode())[:12]
