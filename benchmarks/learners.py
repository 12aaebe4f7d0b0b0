"""Simulated learners of many strengths, for fitting and for testing the measures of skill."""

from __future__ import annotations

import random
from collections.abc import Callable
from typing import NamedTuple

from tutor import Game, Move, Rules, View
from tutor.coach.habits.players import beginner, habit_line
from tutor.experiments.checklist import Checklist
from tutor.experiments.four_habits import FourHabits
from tutor.practice.drills.cases import examine
from tutor.rules import Position

#: A learner who has made this many moves that show no new card and send none home gives up.
PATIENCE = 120


def by_habit(view: View) -> Move | None:
    return next(iter(habit_line(view)), None)


def everything_home(view: View) -> Move | None:
    return next((move for move in view.legal_moves() if move.is_home), None) or by_habit(view)


def every_pile_card(view: View) -> Move | None:
    fitting = (move for move in view.legal_moves() if move.card and move.card == view.top)
    return next(fitting, None) or by_habit(view)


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

    def play(self, number: int, draw: int) -> Game:
        """Deal ``number``, played until it is won or stuck or the learner gives up."""
        game, rng, idle = Game.deal(number, Rules(draw=draw)), random.Random(number), 0
        while not game.won and idle < PATIENCE and not (idle % 8 == 7 and game.stuck):
            before = game.view
            if not before.legal_moves() or (move := self.move(before, rng)) is None:
                break
            game.play(move)
            idle = 0 if move.is_home or game.view.hidden < before.hidden else idle + 1
        return game

    def answers(self, position: Position, rng: random.Random) -> bool:
        """Whether it turns a hidden card with no mistake, as the check-up asks."""
        game = Game(position)
        while game.view.hidden == position.hidden:
            gives_up = len(game.history) > PATIENCE or game.stuck
            move = None if gives_up else self.move(game.view, rng)
            if move is None or examine(game.position, move):
                return False
            game.play(move)
        return True


#: The learners that the measures are fitted to.
FITTED = {
    "beginner": Learner(beginner, run="beginner"),
    "habits, 70% lapses": Learner(by_habit, 0.7),
    "habits, 30% lapses": Learner(by_habit, 0.3),
    "habits, 25% aimless": Learner(by_habit, 0.25, aimless=True),
    "habits, everything home": Learner(everything_home),
    "habits, every pile card": Learner(every_pile_card),
    "habits": Learner(by_habit, run="habits"),
}
#: Those that they are tested on, with other deals. Four of them are new.
TESTED = {
    "beginner": FITTED["beginner"],
    "habits, 50% lapses": Learner(by_habit, 0.5),
    "habits, 20% lapses": Learner(by_habit, 0.2),
    "habits": FITTED["habits"],
    "four habits": Learner(FourHabits(), run="four habits"),
    "checklist": Learner(Checklist(), run="checklist"),
}
