"""Handing out drills without making the learner wait."""

from __future__ import annotations

import random
import threading
from collections import defaultdict, deque
from dataclasses import replace
from itertools import islice

from tutor.engine import odds
from tutor.practice.drills.cases import DRILLS, KINDS, Case, examine, position_of, stocked
from tutor.practice.drills.disguise import completed, disguised
from tutor.practice.drills.forks import forks_in
from tutor.practice.drills.schedule import due, weights
from tutor.practice.drills.setting import drill_from
from tutor.practice.learner import Progress, progress
from tutor.practice.puzzles.exercise import Exercise
from tutor.practice.topics import PILE
from tutor.rules import PRACTICE, Move, Position, Rules, TutorError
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
        if habit is not None and habit not in KINDS:
            names = ", ".join(f'"{kind}"' for kind in KINDS)
            raise TutorError(f"There are no drills on {habit!r:.40}. Choose from {names}.")
        checked_rules(rules)
        if rules.trips is not None:
            raise TutorError("A drill lets you go through the pile, so it needs unlimited trips.")
        if habit == "three":
            rules = rules.replace(draw=3)
        self._rng, self._kind = rng or random.Random(), habit
        self._rules = rules.replace(scoring=PRACTICE.scoring)
        self._stock: dict[str, list[Case]] = defaultdict(list)
        for case in stocked(DRILLS):
            if case.position.rules.draw == rules.draw and self._suits(case.habit, case.mistake):
                self._stock[case.habit].append(case)
        self._unused: dict[str, list[Case]] = defaultdict(list)
        self._found: dict[str, deque[Case]] = {habit: deque(maxlen=8) for habit in self._stock}
        self._passed_over: set[str] = set()
        self._old_ones = 0

    def next(self) -> Exercise:
        """A mistake that is due, once the odds have loaded, or else a new drill."""
        record = progress()
        again = None
        if self._old_ones < _OLD_ONES_RUNNING and odds.ready():
            again = self._due_drill(record)
        self._old_ones = self._old_ones + 1 if again else 0
        if again:
            return again
        shares = weights(record, self._stock)
        [habit] = self._rng.choices(list(shares), list(shares.values()))
        found = self._found[habit]
        return drill_from(found.popleft() if found else self._from_stock(habit))

    def prepare(self, cancel: threading.Event | None = None) -> None:
        """Find fresh drills ahead. This waits for the fair odds to compile."""
        odds.warm()
        stop = (cancel or threading.Event()).is_set
        for _ in range(_DEALS_A_DRILL):
            short = [h for h, found in self._found.items() if len(found) < _READY_FOR_EACH_HABIT]
            kinds = {case.kind for habit in short for case in self._stock[habit]}
            forks = forks_in(self._rng.choice(_FRESH_DEALS), self._rules, kinds, stop)
            # One case from a deal, since its others are much the same table.
            for _, case in islice(forks, 1) if kinds else ():
                if case.habit in self._found:
                    self._found[case.habit].append(case)

    def _suits(self, habit: str, mistake: str) -> bool:
        return self._kind is None or self._kind == (mistake if self._kind == PILE else habit)

    def _due_drill(self, record: Progress) -> Exercise | None:
        for recipe in due(record):
            row = recipe.row
            # Plain drills bring back the mistakes made under any rules.
            same_draw = self._rules == PRACTICE or row.rules.get("draw", 1) == self._rules.draw
            if recipe.key in self._passed_over or not same_draw:
                continue
            if self._suits(row.habit, row.mistake):
                try:
                    position, move = position_of(row)
                except TutorError:
                    case = None  # edited by hand: the other drills are as good
                else:
                    case = self._in_disguise(completed(position, self._rng), move)
                if case:
                    return drill_from(case, recipe)
                self._passed_over.add(recipe.key)
        return None

    def _in_disguise(self, position: Position, move: Move) -> Case | None:
        twins = (disguised(position, move, self._rng) for _ in range(_DISGUISES))
        cases = (examine(*each) for each in (*twins, (position, move)))
        return next(filter(None, cases), None)

    def _from_stock(self, habit: str) -> Case:
        stock, unused = self._stock[habit], self._unused[habit]
        for _ in stock:
            unused += [] if unused else self._rng.sample(stock, len(stock))
            case = unused.pop()
            if case.position.rules == self._rules and not odds.ready():
                return case
            twin = self._in_disguise(replace(case.position, rules=self._rules), case.tempting)
            if twin and (twin.habit, twin.mistake) == (habit, case.mistake):
                return twin
        return case

    def __str__(self) -> str:
        return "Endless drills. Play them with Table(Puzzle.drills())."

    def __repr__(self) -> str:
        return "<Drills: play them with Table(Puzzle.drills())>"
