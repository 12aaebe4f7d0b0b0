"""New deals and their rules, and keeping a game from one visit to the next."""

from __future__ import annotations

import random
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from tutor.practice.learner import record_game
from tutor.practice.rated import LEVELS, level_of, winnable_deal
from tutor.rules import PRACTICE, DealError, Game, Rules, TutorError
from tutor.rules.deals import LAST_DEAL
from tutor.storage import GameSlot
from tutor.table.plugin import NOT_UNDERSTOOD, Change, Message, Panel, field
from tutor.table.switches import settings_store

if TYPE_CHECKING:
    from tutor.table.session import Session

#: In place of a level: a deal as the shuffle left it, which may be lost from the start.
ANY = "any"
_SHUFFLES = 999_999


class Dealer(Panel):
    """Chooses each deal, saves a game that is to be resumed, and records how games end."""

    name = "dealer"

    def __init__(self, table: Session, resume: str | None) -> None:
        super().__init__(table)
        self.level: str = LEVELS[0]
        self._resume = resume
        self._slot = None if resume is None else GameSlot(resume)
        self._dealt: set[int] = set()
        self._rated: str | None = None
        self._told: str | None = None
        self._played = False
        if resume is not None:
            level = settings_store().read().get("tables", {}).get(resume)
            self.level = level if level in (*LEVELS, ANY) else self.level

    def first_game(self) -> Game:
        """The game left on this table last time, or else an easy one."""
        game = self._slot.load() if self._slot else None
        if game is None:
            return self._fresh(PRACTICE)
        return self._fresh(game.rules) if game.won else game

    def deal(self, rules: Rules | None = None) -> None:
        self._begin(self._fresh(rules or self.table.game.rules))

    def record(self) -> None:
        """Count the game in the learner's progress, unless its moves were all a lesson's."""
        if not self.table.fixed and self._played:
            self._warn(record_game(self.table.game))

    def state(self) -> dict[str, Any]:
        return {"rules": asdict(self.table.game.rules), "level": self.level, "rated": self._rated}

    def changed(self, change: Change) -> None:
        game = self.table.game
        if change in ("shown", "switch") or self.table.fixed:
            return
        self._played = self._played or change == "move"
        if change == "start":
            self._played = self._slot is not None and bool(game.history)
            self._rated = None if game.number is None else level_of(game.number, game.rules)
        elif change == "move" and (game.won or self.table.stuck):
            self.record()
        if self._slot:
            self._warn(self._slot.problem)
            self._slot.save(game)
            self._warn(self._slot.problem)

    def on_new(self, message: Message) -> None:
        self.deal()

    def on_again(self, message: Message) -> None:
        game = self.table.game
        self._begin(Game(game.positions[0], game.number))

    def on_number(self, message: Message) -> None:
        typed = field(message, "number", str).strip().removeprefix("#")
        digits = typed.replace(",", "").replace(" ", "")
        if not digits.isdecimal() or len(digits) > len(str(LAST_DEAL)):
            raise DealError("A deal's number is a whole number of up to 20 digits, such as 7.")
        self._begin(Game.deal(int(digits), self.table.game.rules))

    def on_rules(self, message: Message) -> None:
        rules = self.table.game.rules.replace(**field(message, "rules", dict))
        if rules != self.table.game.rules:
            self.deal(rules)

    def on_level(self, message: Message) -> None:
        level = field(message, "level", str)
        if level not in (*LEVELS, ANY):
            raise TutorError(NOT_UNDERSTOOD)
        self.level = level
        self.deal()
        if (name := self._resume) is not None:
            store = settings_store()
            store.update(lambda saved: saved.setdefault("tables", {}).update({name: level}))
            self._warn(store.problem)

    def _fresh(self, rules: Rules) -> Game:
        if self.level == ANY:
            return Game.deal(random.randint(1, _SHUFFLES), rules)
        number = winnable_deal(rules, self.level, avoid=self._dealt)
        self._dealt.add(number)
        return Game.deal(number, rules)

    def _begin(self, game: Game) -> None:
        if self.table.fixed:
            raise TutorError("This table keeps to its own cards.")
        left = self.table.game
        self._dealt.update(number for number in (left.number, game.number) if number)
        self.table.start(game)
        if left.history and not left.won and not self.table.board.message:
            self.table.say("Undo brings your last game back.")

    def _warn(self, problem: str | None) -> None:
        """Say what went wrong with a file, but not again after every move."""
        if problem and problem != self._told:
            self._told = problem
            self.table.say(problem)
