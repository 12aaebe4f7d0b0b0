"""Noting what the learner does. Each function gives None, or a sentence if saving failed."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING

from tutor.practice.learner.record import add
from tutor.practice.learner.rows import (
    Done,
    Found,
    Measured,
    Missed,
    Played,
    Reviewed,
)
from tutor.practice.topics import FIRST_REVIEW, FIRST_WIN, LESSONS, OTHER_RULES, blame
from tutor.rules import PRACTICE, Game, Move, Position, TutorError
from tutor.rules.formats import write_position
from tutor.system.times import now

if TYPE_CHECKING:
    from tutor.coach.review import Decision


def record_lesson(name: str) -> str | None:
    """Note that the lesson with this file name is done."""
    if name not in (lesson.name for lesson in LESSONS):
        raise TutorError(f"There is no lesson called {name!r:.40}.")
    return add(lessons=_done(name))


def record_game(game: Game) -> str | None:
    """Note a deal that has been played. It counts once, and as won if it ever was."""
    if not game.history:
        return None
    done = [FIRST_WIN.name] if game.won else []
    if game.rules.replace(draw=1) != PRACTICE:
        done.append(OTHER_RULES.name)
    return add(lessons=_done(*done), games={deal_key(game): Played(game.won, now())})


def record_review(game: Game, mistakes: Iterable[Decision]) -> str | None:
    """Note what a review found. Each mistake counts once, however often the deal is reviewed."""
    review, positions = _short(deal_key(game)), game.positions
    found, missed = {}, {}
    for mistake in mistakes:
        key, row = missed_row(
            positions[mistake.index], mistake.move, *blame(mistake.slip), own=True
        )
        found[f"{review} {key}"], missed[key] = Found(row.habit, row.mistake), row
    return add(
        lessons=_done(FIRST_REVIEW.name),
        reviews={review: Reviewed(now())},
        mistakes=found,
        missed=missed,
    )


def record_measure(game: Game, measured: Measured) -> str | None:
    """Note how well the learner's own moves were chosen. Only the first try at a deal counts."""
    return add(measures={_short(deal_key(game)): measured})


def missed_row(
    position: Position, move: Move, habit: str, mistake: str, *, own: bool
) -> tuple[str, Missed]:
    """The key and the row for ``move`` as a mistake in ``position``."""
    rules = asdict(position.rules.replace(scoring=PRACTICE.scoring))
    changed = {name: value for name, value in rules.items() if value != getattr(PRACTICE, name)}
    row = Missed(now(), habit, mistake, write_position(position), changed, str(move), own)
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


def _done(*lessons: str) -> dict[str, Done]:
    return {name: Done(now()) for name in lessons}
