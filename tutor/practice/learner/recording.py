"""Noting what the learner does. Each function gives None, or a sentence if saving failed."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from tutor.practice.course import Goal, Lesson, course
from tutor.practice.learner.record import MEASURES, Record, add, store, table
from tutor.practice.learner.rows import (
    Done,
    Found,
    Measured,
    Missed,
    Played,
    Reading,
    Reviewed,
    Takeaway,
)
from tutor.practice.topics import stored_keys
from tutor.rules import PRACTICE, Game, Move, Position, TutorError
from tutor.rules.formats import write_position
from tutor.system.times import TIMES, now
from tutor.words.game_over import game_over_reason

if TYPE_CHECKING:
    from tutor.coach.review import Decision


def record_reading(lesson: Lesson, cell: str = "", *, finished: bool = False) -> str | None:
    """Note that a lesson is open, and the cell being read if there is one.

    Once it has been read to its end, looking back at it does not move the learner's place. This
    gives the learner no id, since they may be about to bring back their own.
    """

    def change(record: Record) -> None:
        read = table(record, "reading", Reading)
        before = read.get(lesson.name, Reading(False, 0, ""))
        if not before.finished:
            # The latest row is the learner's place, even if the clock has been set back.
            when = min(max([now(), *(row.when + 1 for row in read.values())]), TIMES[-1])
            row = Reading(finished, when, cell or before.cell)
            record.setdefault("reading", {})[lesson.name] = list(row)

    saved = store()
    saved.update(change)
    return saved.problem


def record_goal(goal: Goal) -> str | None:
    """Note that the learner has done what some lessons ask."""
    return add(lessons=_completed_by(goal))


def record_game(game: Game) -> str | None:
    """Note a deal that has been played. It counts once, and as won if it ever was."""
    if not game.history:
        return None
    goals = [Goal.WIN] if game.won else []
    if game.rules.replace(draw=1) != PRACTICE:
        goals.append(Goal.OTHER_RULES)
    return add(lessons=_completed_by(*goals), games={deal_key(game): Played(game.won, now())})


def record_review(game: Game, mistakes: Iterable[Decision]) -> str | None:
    """Note what a review found. Each mistake counts once, however often the deal is reviewed."""
    review, positions = _short(deal_key(game)), game.positions
    found, missed = {}, {}
    for mistake in mistakes:
        position = positions[mistake.index]
        key, row = missed_row(position, mistake.move, *stored_keys(mistake), own=True)
        found[f"{review} {key}"], missed[key] = Found(row.habit, row.mistake), row
    return add(
        lessons=_completed_by(Goal.REVIEW),
        reviews={review: Reviewed(now())},
        mistakes=found,
        missed=missed,
    )


def record_measure(game: Game, measured: Measured) -> str | None:
    """Note how well the learner's own moves were chosen. Only the first try at a deal counts."""
    return add(**{MEASURES[game.rules.draw]: {_short(deal_key(game)): measured}})


def record_takeaway(game: Game, habit: str) -> str | None:
    """Note the habit that a review of ``game`` says to practise, for the next drill."""
    return add(takeaway={"latest": Takeaway(now(), habit, game.rules.draw)})


def record_kept(game: Game) -> str | None:
    """Keep the position of ``game`` as a drill."""
    if not isinstance(game, Game):
        raise TutorError(f"A drill is made from a game, such as table.game, not {game!r:.40}.")
    if reason := game_over_reason(game.view):
        raise TutorError(f"{reason} A drill needs a move to choose.")
    return add(missed=dict([missed_row(game.position, None, "", "", own=True)]))


def missed_row(
    position: Position, move: Move | None, habit: str, mistake: str, *, own: bool
) -> tuple[str, Missed]:
    """The key and the row for ``move`` as a mistake in ``position``."""
    rules = asdict(position.rules.replace(scoring=PRACTICE.scoring))
    changed = {name: value for name, value in rules.items() if value != getattr(PRACTICE, name)}
    row = Missed(now(), habit, mistake, write_position(position), changed, str(move or ""), own)
    # The cards in the draw pile may have been gone through any number of times.
    return _short(f"{position.view.columns}{position.home}{move}{changed}"), row


def deal_key(game: Game) -> str:
    """What tells one deal from another. Real cards are known by the seven dealt face up."""
    start = game.positions[0]
    real = game.named or start.unknown_cards()
    deal = game.number or _short(str(start.view.columns if real else start.columns))
    return f"{deal}; {game.rules}"


def _short(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _completed_by(*goals: Goal) -> dict[str, Done]:
    """The lessons with one of these goals that the learner has opened."""
    if not goals:
        return {}
    # Outside the course's own pages nothing notes reading, but Jupyter names the open notebook.
    opened = {*store().read().get("reading", ()), Path(os.getenv("JPY_SESSION_NAME", "")).stem}
    lessons = (lesson for lesson in course().lessons if lesson.goal in goals)
    return {lesson.name: Done(now()) for lesson in lessons if lesson.name in opened}
