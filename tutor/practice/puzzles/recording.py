"""Adding a try at a puzzle to the learner's progress."""

from __future__ import annotations

import secrets
from typing import Any

from tutor.practice.learner.record import add
from tutor.practice.learner.rows import Answer, Done
from tutor.practice.puzzles.exercise import Exercise
from tutor.system.times import now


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
