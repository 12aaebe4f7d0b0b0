"""New deals and their rules."""

from __future__ import annotations

import random
from dataclasses import asdict, replace
from typing import Any

from tutor.practice.rated import LEVELS, level_of, winnable_deal
from tutor.rules import PRACTICE, Game, Rules, TutorError
from tutor.rules.deals import typed_deal
from tutor.storage.records import Source
from tutor.table.games import TableGame, same_deal
from tutor.table.plugin import NOT_UNDERSTOOD, Change, Message, Panel, field
from tutor.table.session import Session
from tutor.table.switches import settings_store

#: In place of a level: a deal as the shuffle left it, which may be lost from the start.
ANY = "any"
_SHUFFLES = 999_999


class Deals:
    """Where a table's games come from: the one that it was given, or deals of a level."""

    def __init__(self, given: Game | None, *, is_task: bool, resume: str | None) -> None:
        self._given, self._resume = given, resume
        self._as_given = given.copy() if given else None
        self._source: Source = "task" if is_task else "table"
        #: The game that the table's task was set on, as it stood then.
        self.task = self._as_given if is_task else None
        self._dealt: set[int] = set()
        level = settings_store().read().get("tables", {}).get(resume) if resume else None
        self.level: str = level if level in (*LEVELS, ANY) else LEVELS[0]

    def first(self) -> TableGame:
        """A game that was given stays the very object that the program holds."""
        return TableGame.new(self._given, self._source) if self._given else self.fresh(PRACTICE)

    def as_at_first(self, rules: Rules) -> TableGame:
        given = self._as_given
        return TableGame.new(given.copy(), self._source) if given else self.fresh(rules)

    def fresh(self, rules: Rules) -> TableGame:
        if self.level == ANY:
            number = random.randint(1, _SHUFFLES)
        else:
            number = winnable_deal(rules, self.level, avoid=self._dealt)
            self._dealt.add(number)
        return TableGame.new(Game.deal(number, rules), by_chance=True)

    def avoid(self, game: Game) -> None:
        if game.number is not None:
            self._dealt.add(game.number)

    def choose_level(self, level: str) -> str | None:
        """Says if saving the choice failed."""
        self.level, store = level, settings_store()
        if (name := self._resume) is not None:
            store.update(lambda saved: saved.setdefault("tables", {}).update({name: level}))
        return store.problem


class Dealer(Panel):
    """Puts the deal that the learner asks for on the table."""

    name = "dealer"

    def __init__(self, table: Session, deals: Deals) -> None:
        super().__init__(table)
        self._deals = deals
        #: Whether the cards on the table are those that the task speaks of.
        self.on_task = True
        self._rated: str | None = None

    def state(self) -> dict[str, Any]:
        rules = asdict(self.table.game.rules)
        return {"rules": rules, "level": self._deals.level, "rated": self._rated}

    def changed(self, change: Change) -> None:
        game = self.table.game
        if change == "start" and self.table.fixed:
            self.on_task, self._rated = True, None
        elif change == "start":
            self._deals.avoid(game)
            self.on_task = self._deals.task is None or same_deal(self._deals.task, game)
            self._rated = None if game.number is None else level_of(game.number, game.rules)

    def on_new(self, message: Message) -> None:
        self._begin(self._deals.fresh(self.table.game.rules))

    def on_again(self, message: Message) -> None:
        game = self.table.game
        if self._deals.task is not None and self.on_task:
            self._begin(self._deals.as_at_first(game.rules))
        else:
            self._begin(Game(game.positions[0], game.number))

    def on_task_deal(self, message: Message) -> None:
        """Back to the game that the task is about, as it was left."""
        if (task := self._deals.task) is not None and not self.on_task:
            left = (each for each in self.table.games.former[::-1] if same_deal(task, each.game))
            self._begin(next(left, None) or self._deals.as_at_first(task.rules))

    def on_number(self, message: Message) -> None:
        self._begin(Game.deal(typed_deal(field(message, "number", str)), self.table.game.rules))

    def on_rules(self, message: Message) -> None:
        game = self.table.game
        rules = game.rules.replace(**field(message, "rules", dict))
        if rules == game.rules:
            return
        if game.number is not None:
            self._begin(self._deals.fresh(rules))
            return
        # Cards that the learner brought are the point of their game, whatever its rules.
        start = game.positions[0]
        trip = min(start.trip, rules.trips or start.trip)
        self._begin(Game(replace(start, rules=rules, trip=trip)))

    def on_level(self, message: Message) -> None:
        level = field(message, "level", str)
        if level not in (*LEVELS, ANY):
            raise TutorError(NOT_UNDERSTOOD)
        problem = self._deals.choose_level(level)
        self.on_new(message)
        self.table.warn(problem)

    def _begin(self, game: Game | TableGame) -> None:
        if self.table.fixed:
            raise TutorError("This table keeps to its own cards.")
        self.table.start(game)
