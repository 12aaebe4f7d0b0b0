"""Simulated learners of many strengths, for fitting and for testing the measure of skill."""

from __future__ import annotations

import random
from collections.abc import Callable
from typing import NamedTuple

from tutor import Game, Move, View
from tutor.coach.habits.players import beginner, habit_line
from tutor.experiments.evidence.players import CHECKLISTS, Checklist

#: A learner who has made this many moves that show no new card and send none home gives up.
PATIENCE = 120


def by_habit(view: View) -> Move | None:
    return next(iter(habit_line(view)), None)


class Learner(NamedTuple):
    """Plays as ``usual`` does, but for a share of ``lapses`` in which it plays whatever fits."""

    usual: Callable[[View], Move | None]
    lapses: float = 0.0
    #: A lapse is then any legal move at all.
    aimless: bool = False
    #: Its player in the shipped evidence, if its win rate is measured there.
    run: str | None = None

    def move(self, view: View, rng: random.Random) -> Move | None:
        if rng.random() < self.lapses:
            return rng.choice(view.legal_moves()) if self.aimless else beginner(view)
        return self.usual(view)

    def play(self, number: int) -> Game:
        """Deal ``number``, played until it is won or stuck or the learner gives up."""
        game, rng, idle = Game.deal(number), random.Random(number), 0
        while not game.won and idle < PATIENCE and not (idle % 8 == 7 and game.stuck):
            before = game.view
            if not before.legal_moves() or (move := self.move(before, rng)) is None:
                break
            game.play(move)
            idle = 0 if move.is_home or game.view.hidden < before.hidden else idle + 1
        return game


def _checklist(name: str) -> Learner:
    return Learner(CHECKLISTS[name], run=name)


#: The learners that the measure is fitted to.
FITTED = {
    "whatever fits": Learner(beginner, run="beginner"),
    "checklist, 80% lapses": Learner(Checklist(), 0.8),
    "checklist, 30% lapses": Learner(Checklist(), 0.3),
    "checklist, 25% aimless": Learner(Checklist(), 0.25, aimless=True),
    "checklist, everything home": _checklist("checklist, everything home"),
    "checklist, every pile card": _checklist("checklist, every pile card"),
    "checklist": _checklist("checklist"),
    "habits, 10% lapses": Learner(by_habit, 0.1),
    "habits": Learner(by_habit, run="habits"),
}
#: Those that it is tested on, with other deals, the weakest first. Two of them it has never met.
TESTED = {
    "whatever fits": FITTED["whatever fits"],
    "checklist, 50% lapses": Learner(Checklist(), 0.5),
    "checklist, hasty gaps": _checklist("checklist, hasty gaps"),
    "checklist": FITTED["checklist"],
    "habits": FITTED["habits"],
}
ON_EASY_DEALS = {name: FITTED[name] for name in ("whatever fits", "checklist")}
