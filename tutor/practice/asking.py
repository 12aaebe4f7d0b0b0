"""``ask``: the coach answers, with the learner's record to hand."""

from __future__ import annotations

from collections.abc import Iterable
from threading import Event

from tutor.coach.habits import HABITS, Habit
from tutor.coach.habits.scoring import checked_habits
from tutor.coach.questions import Answer, Setting, reply
from tutor.coach.review.report import Progress, check_controls
from tutor.practice import learner
from tutor.rules import Game, Move, TutorError


def ask(
    game: Game,
    text: str,
    *,
    after: Answer | None = None,
    refused: Move | None = None,
    habits: Iterable[Habit] = HABITS,
    solver: bool = True,
    progress: Progress | bool = True,
    cancel: Event | None = None,
) -> Answer:
    """Answer a question about ``game``, or about Klondike: ``ask(game, "why not the red 5?")``.

    ``after`` is the answer before, for a follow-up such as "why?". Without one, "that" means the
    move just ``refused``, or else the last one played. ``habits`` add their reasons.
    ``solver=False`` leaves out what the solver says. ``progress`` and ``cancel`` are as for
    ``review``.
    """
    if not isinstance(game, Game):
        raise TutorError(f'Give the game first, as in ask(game, "what now?"), not {game!r:.40}.')
    if not isinstance(text, str):
        raise TutorError(f'Put the question in quotes, such as "what now?", not {text!r:.40}.')
    if not isinstance(after, Answer | None):
        raise TutorError(f"after must be an answer that ask gave, not {after!r:.40}.")
    check_controls(progress, cancel)
    setting = Setting(
        learner.progress,
        after=after,
        refused=refused or game.refused,
        habits=tuple(checked_habits(habits)),
        solver=solver,
        progress=progress,
        cancel=cancel,
    )
    return reply(game, text, setting)
