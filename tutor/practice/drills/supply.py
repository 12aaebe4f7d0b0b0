"""Handing out drills without making the learner wait."""

from __future__ import annotations

import json
import random
import threading
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

from tutor.engine import odds
from tutor.practice.drills.forks import DRILLED, forks_in
from tutor.practice.drills.schedule import due_again, weights
from tutor.practice.drills.setting import drill_from, recipe_of
from tutor.practice.learner.record import Record, store
from tutor.practice.puzzles.exercise import Exercise, Recipe
from tutor.rules import TutorError

#: Drills found beforehand, for while the fair odds compile or a search runs out of time.
STOCK = Path(__file__).parent / "stock.jsonl"

_SEARCH_SECONDS = 0.6
_PREPARE_SECONDS = 30.0
_READY_FOR_EACH_HABIT = 2
_FRESH_DEALS = range(1_000_000, 1_000_000_000)


class Drills:
    """An endless run of puzzles. Show it with ``Table(Puzzle.drills())``."""

    def __init__(self, rng: random.Random | None = None) -> None:
        self._rng = rng or random.Random()
        self._found: dict[str, deque[Recipe]] = {habit: deque(maxlen=8) for habit in DRILLED}
        self._stock: dict[str, list[Recipe]] = {habit: [] for habit in DRILLED}
        self._lately: deque[Recipe] = deque(maxlen=4)
        self._came_back = False

    def next(self) -> Exercise:
        """A drill that was missed and is due, or else a new one. Never two old ones running."""
        record = store().read()
        again = None if self._came_back else self._missed_before(record)
        self._came_back = again is not None
        puzzle = again or drill_from(self._new_recipe(record))
        assert puzzle.recipe is not None
        self._lately.append(puzzle.recipe)
        return puzzle

    def prepare(self, cancel: threading.Event | None = None) -> None:
        """Find fresh drills ahead. This waits for the fair odds to compile."""
        odds.warm()
        wanted = _READY_FOR_EACH_HABIT
        self._search(
            lambda: [habit for habit in DRILLED if len(self._found[habit]) < wanted],
            _PREPARE_SECONDS,
            cancel,
        )

    def _missed_before(self, record: Record) -> Exercise | None:
        for recipe in due_again(record):
            if recipe not in self._lately:
                try:
                    return drill_from(recipe, again=True)
                except TutorError:
                    continue  # edited by hand: the other drills are as good
        return None

    def _new_recipe(self, record: Record) -> Recipe:
        [habit] = self._rng.choices(DRILLED, list(weights(record).values()))
        found = self._found[habit]
        if odds.ready():
            self._search(lambda: [] if found else [habit], _SEARCH_SECONDS)
        return found.popleft() if found else self._from_stock(habit)

    def _search(
        self, wanted: Callable[[], list[str]], seconds: float, cancel: threading.Event | None = None
    ) -> None:
        deadline = time.monotonic() + seconds

        def stop() -> bool:
            return time.monotonic() > deadline or bool(cancel and cancel.is_set())

        while (habits := wanted()) and not stop():
            # One fork from a deal, since its others are much the same table.
            if fork := next(forks_in(self._rng.choice(_FRESH_DEALS), habits, stop=stop), None):
                self._found[fork.habit].append(recipe_of(fork))

    def _from_stock(self, habit: str) -> Recipe:
        if not self._stock[habit]:
            recipes = [recipe for recipe in stock() if recipe.habit == habit]
            self._stock[habit] = self._rng.sample(recipes, len(recipes))
        return self._stock[habit].pop()

    def __str__(self) -> str:
        return "Endless drills on the four habits. Play them with Table(Puzzle.drills())."

    def __repr__(self) -> str:
        return "<Drills: play them with Table(Puzzle.drills())>"


def stock() -> list[Recipe]:
    rows = map(json.loads, STOCK.read_text(encoding="utf-8").splitlines())
    return [Recipe(habit, deal, table, tuple(lines)) for habit, deal, table, lines in rows]
