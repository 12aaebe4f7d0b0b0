"""Handing out drills without making the learner wait."""

from __future__ import annotations

import random
import threading
from collections import defaultdict, deque
from dataclasses import replace
from itertools import islice

from tutor.engine import odds
from tutor.practice.drills.cases import KINDS, Case, examine, position_of, stocked, table_of
from tutor.practice.drills.disguise import completed, disguised
from tutor.practice.drills.forks import forks_in
from tutor.practice.drills.schedule import due, level_of, open_takeaway, ready_for, weights
from tutor.practice.drills.setting import drill_from, kept_drill
from tutor.practice.learner import progress
from tutor.practice.learner.facts import Facts
from tutor.practice.puzzles.exercise import Exercise, Recipe
from tutor.practice.topics import PILE
from tutor.rules import DRAW, PRACTICE, Move, Position, Rules, TutorError
from tutor.rules.options import checked_rules

_FRESH_DEALS = range(1_000_000, 1_000_000_000)
#: How many deals are searched while the learner thinks about one drill.
_DEALS_A_DRILL = 6
_READY_FOR_EACH_HABIT = 2
_OLD_ONES_RUNNING = 3
#: The odds are sampled, so a narrow mistake may not be a clear one in every disguise.
_DISGUISES = 4


class Drills:
    """An endless run of puzzles. Show it with ``Table(Puzzle.drills())``."""

    def __init__(
        self, rng: random.Random | None = None, habit: str | None = None, rules: Rules = PRACTICE
    ) -> None:
        _check(habit, rules)
        if habit == "three":
            rules = rules.replace(draw=3)
        self._rng, self.kind = rng or random.Random(), habit
        self.rules = rules.replace(scoring=PRACTICE.scoring)
        self._stock: dict[str, list[Case]] = defaultdict(list)
        for case in stocked():
            if case.position.rules.draw == rules.draw and self._suits(case.habit, case.mistake):
                self._stock[case.habit].append(case)
        if not self._stock:
            raise TutorError(f'There are no drills on "{habit}" in draw {rules.draw} yet.')
        self._given: set[Case] = set()
        self._found: dict[str, deque[Case]] = {habit: deque(maxlen=8) for habit in self._stock}
        self._passed_over: set[str] = set()
        self._old_ones = 0

    @property
    def must_wait(self) -> bool:
        """Whether the next drill is the learner's own, and the odds that it needs are not in."""
        return not odds.ready() and bool(self._due(progress()))

    def next(self) -> Exercise:
        """A drill on a new takeaway, or a position that is due, or else a new one."""
        record = progress()
        if self.is_mixed and (takeaway := open_takeaway(record)):
            return Drills(self._rng, takeaway.habit, Rules(draw=takeaway.draw)).next()
        again = self._due_drill(record) if self._old_ones < _OLD_ONES_RUNNING else None
        self._old_ones = self._old_ones + 1 if again else 0
        return again or self.new()

    def new(self) -> Exercise:
        """One that is not the learner's own, at their level. It never waits for the odds."""
        record = progress()
        level = level_of(record)
        habits = [habit for habit in self._stock if self.kind or ready_for(record, habit, level)]
        shares = weights(record, habits)
        [habit] = self._rng.choices(list(shares), list(shares.values()))
        return drill_from(self._fresh(habit, level) or self._from_stock(habit, level))

    @property
    def is_mixed(self) -> bool:
        """Whether nothing in particular was asked for, so that any game's mistakes belong."""
        return self.kind is None and self.rules == PRACTICE

    def prepare(self, cancel: threading.Event | None = None) -> None:
        """Find fresh drills ahead. This waits for the fair odds to compile."""
        odds.warm()
        stop = (cancel or threading.Event()).is_set
        for _ in range(_DEALS_A_DRILL):
            short = [h for h, found in self._found.items() if len(found) < _READY_FOR_EACH_HABIT]
            kinds = {case.kind for habit in short for case in self._stock[habit]}
            forks = forks_in(self._rng.choice(_FRESH_DEALS), self.rules, kinds, stop)
            # One case from a deal, since its others are much the same table.
            for _, case in islice(forks, 1) if kinds else ():
                if case.habit in self._found:
                    self._found[case.habit].append(case)

    def _suits(self, habit: str, mistake: str) -> bool:
        return self.kind is None or self.kind == (mistake if self.kind == PILE else habit)

    def _due(self, record: Facts) -> list[Recipe]:
        return [
            recipe
            for recipe in due(record)
            if recipe.key not in self._passed_over
            and self._suits(recipe.row.habit, recipe.row.mistake)
            and (self.is_mixed or recipe.row.rules.get("draw", 1) == self.rules.draw)
        ]

    def _due_drill(self, record: Facts) -> Exercise | None:
        for recipe in self._due(record):
            odds.warm()
            try:
                if drill := self._brought_back(recipe):
                    return drill
            except TutorError:
                pass  # edited by hand: the other drills are as good
            self._passed_over.add(recipe.key)
        return None

    def _brought_back(self, recipe: Recipe) -> Exercise | None:
        if not recipe.row.move:
            position = completed(table_of(recipe.row), self._rng)
            return kept_drill(disguised(position, DRAW, self._rng)[0], recipe)
        position, move = position_of(recipe.row)
        case = self._in_disguise(completed(position, self._rng), move, recipe.row.habit)
        return drill_from(case, recipe) if case else None

    def _in_disguise(self, position: Position, move: Move, habit: str) -> Case | None:
        """The same mistake on another table, if possible under the same habit."""
        twins = (disguised(position, move, self._rng) for _ in range(_DISGUISES))
        case = None
        for found in filter(None, (examine(*each) for each in (*twins, (position, move)))):
            case = found
            if case.habit == habit:
                break
        return case

    def _fresh(self, habit: str, level: int) -> Case | None:
        """One that was found ahead. Those at another level make room for a new search."""
        found = self._found[habit]
        while found:
            if (case := found.popleft()).level == level:
                return case
        return None

    def _from_stock(self, habit: str, level: int) -> Case:
        """One at the nearest level that there is. Each has its turn before any comes again."""
        stock = self._rng.sample(self._stock[habit], len(self._stock[habit]))
        stock.sort(key=lambda case: (abs(case.level - level), case in self._given))
        if stock[0] in self._given:
            self._given.difference_update(stock)
        for case in stock:
            self._given.add(case)
            if case.position.rules == self.rules and not odds.ready():
                return case
            twin = self._in_disguise(replace(case.position, rules=self.rules), case.tempting, habit)
            if twin and (twin.habit, twin.mistake) == (habit, case.mistake):
                return twin
        return stock[0]

    def __str__(self) -> str:
        return "Endless drills. Play them with Table(Puzzle.drills())."

    def __repr__(self) -> str:
        return "<Drills: play them with Table(Puzzle.drills())>"


def _check(habit: object, rules: Rules) -> None:
    if habit is not None and habit not in KINDS:
        names = ", ".join(f'"{kind}"' for kind in KINDS)
        raise TutorError(f"There are no drills on {habit!r:.40}. Choose from {names}.")
    checked_rules(rules)
    if rules.trips is not None:
        raise TutorError("A drill lets you go through the pile, so it needs unlimited trips.")
