"""Every position of a game put to the fair odds, on as many cores as help."""

from __future__ import annotations

from collections.abc import Generator
from functools import lru_cache
from threading import Event
from typing import NamedTuple

from tutor.coach.analysis import analyse
from tutor.coach.review.decisions import Decision, decide
from tutor.coach.review.turning_point import stop_if
from tutor.engine import odds
from tutor.rules import Game, Move, View
from tutor.rules.stuck import is_stuck
from tutor.system.pool import thread_map

#: Neighbouring positions share most of their work, so each thread takes a stretch of them.
_STRETCH = 8
#: The searches release the GIL, but the Python between them does not.
_MOST_THREADS = 4


class Graded(NamedTuple):
    """A position's fair chance, and the move made from it if there was anything to decide."""

    chance: float | None
    decision: Decision | None


@lru_cache(maxsize=1024)
def _graded(index: int, view: View, move: Move) -> Graded:
    free = len(view.legal_moves()) > 1 and not is_stuck(view)
    return Graded(analyse(view).chance.value, decide(index, view, move) if free else None)


def grade_ahead(game: Game, cancel: Event) -> None:
    """Grade the moves so far on this thread, so that a review finds the work done."""
    for index, (position, move) in enumerate(zip(game.positions, game.history, strict=False)):
        if cancel.is_set():
            return
        _graded(index, position.view, move)


def grade_all(game: Game, cancel: Event | None) -> Generator[Graded, None, None]:
    """Each position of ``game``, in order. Closing the generator stops the work."""
    history, positions, closed = game.history, game.positions, Event()

    def grade(index: int) -> Graded:
        stop_if(cancel)
        stop_if(closed)
        view = positions[index].view
        if index == len(history):
            return Graded(None if game.awaited else analyse(view).chance.value, None)
        return _graded(index, view, history[index])

    def grade_stretch(start: int) -> list[Graded]:
        return [grade(index) for index in range(len(positions))[start : start + _STRETCH]]

    odds.warm()
    with thread_map(_MOST_THREADS) as mapped:
        try:
            for stretch in mapped(grade_stretch, range(0, len(positions), _STRETCH)):
                yield from stretch
        finally:
            closed.set()
