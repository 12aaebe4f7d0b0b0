"""Noting what the learner does. Each function gives None, or a sentence if saving failed."""

from __future__ import annotations

import hashlib
import secrets
from collections.abc import Iterable
from typing import TYPE_CHECKING

from tutor.practice.learner.record import Record, add, now
from tutor.practice.topics import FIRST_REVIEW, FIRST_WIN, LESSONS, OTHER_RULES, TOPICS
from tutor.rules import PRACTICE, Game, TutorError

if TYPE_CHECKING:
    from tutor.practice.puzzles import Exercise


def record_try(puzzle: Exercise, *, solved: bool, missed: bool | None) -> str | None:
    """Note a puzzle's outcome. ``missed`` is about its first answer, and None for a later one."""
    entries: Record = {}
    if solved and not puzzle.recipe:
        entries["puzzles"] = {puzzle.name: {"when": now()}}
    if missed is not None and puzzle.habit:
        drill = puzzle.recipe is not None
        answer = {"when": now(), "habit": puzzle.habit, "missed": missed, "drill": drill}
        entries["answers"] = {secrets.token_hex(6): answer}
        if missed and puzzle.recipe:
            recipe = puzzle.recipe._asdict() | {"lines": list(puzzle.recipe.lines)}
            entries["drills"] = {puzzle.name: recipe | {"when": now()}}
    return add(entries, settled=puzzle.name if missed is False else None) if entries else None


def record_lesson(name: str) -> str | None:
    """Note that the lesson with this file name is done."""
    if name not in (lesson.name for lesson in LESSONS):
        raise TutorError(f"There is no lesson called {name!r:.40}.")
    return add(_lessons(name))


def record_game(game: Game) -> str | None:
    """Note a deal that has been played. It counts once, and as won if it ever was."""
    if not game.history:
        return None
    done = [FIRST_WIN.name] if game.won else []
    if game.rules.replace(draw=1) != PRACTICE:
        done.append(OTHER_RULES.name)
    return add(_lessons(*done) | {"games": {_deal_key(game): {"won": game.won, "when": now()}}})


def record_mistakes(game: Game, names: Iterable[str | None], decisions: int) -> str | None:
    """Note the mistakes that a review found. A deal counts once a day, by its longest review."""
    from tutor.coach.habits.mistakes import MISTAKES

    habit_of = {title: habit for habit, title in TOPICS.items()} | dict(MISTAKES)
    mistakes = [habit_of.get(name or "", "") for name in names]
    when = now()
    review = {"decisions": int(decisions), "when": when, "mistakes": mistakes}
    key = f"{when.partition('T')[0]} {_deal_key(game)}"
    return add(_lessons(FIRST_REVIEW.name) | {"reviews": {key: review}}) if decisions else None


def _lessons(*names: str) -> Record:
    return {"lessons": {name: {"when": now()} for name in names}}


def _deal_key(game: Game) -> str:
    deal = game.number or hashlib.sha256(str(game.positions[0].columns).encode()).hexdigest()[:12]
    return f"{deal}; {game.rules}"
