"""New deals and their rules."""

from __future__ import annotations

import random
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

from tutor.practice.learner import record_game
from tutor.practice.rated import LEVELS, level_of, winnable_deal
from tutor.rules import PRACTICE, Game, Position, Rules, TutorError
from tutor.rules.deals import typed_deal
from tutor.rules.position import Pile
from tutor.storage import Kept
from tutor.table.plugin import NOT_UNDERSTOOD, Change, Message, Panel, field
from tutor.table.switches import settings_store

if TYPE_CHECKING:
    from tutor.table.session import Session

#: In place of a level: a deal as the shuffle left it, which may be lost from the start.
ANY = "any"
_SHUFFLES = 999_999


class Dealer(Panel):
    """Chooses each deal, knows which one the task is about, and records how games end."""

    name = "dealer"

    def __init__(self, table: Session, resume: str | None, given: Game | None) -> None:
        super().__init__(table)
        self.level: str = LEVELS[0]
        self._resume = resume
        #: The game that the table's task was set on, as it stood then.
        self._set = given.copy() if given is not None and table.task else None
        self._by_chance: WeakSet[Game] = WeakSet()
        #: Whether the cards on the table are those that the task speaks of.
        self.on_task = True
        self._dealt: set[int] = set()
        self._rated: str | None = None
        self._played = False
        #: A game that arrives won was counted before, or else is someone else's.
        self._came_won: WeakSet[Game] = WeakSet()
        if resume is not None:
            level = settings_store().read().get("tables", {}).get(resume)
            self.level = level if level in (*LEVELS, ANY) else self.level

    def first(self, kept: Kept | None) -> Kept:
        """What was left on this table last time, or else an easy deal."""
        if kept is None:
            return Kept(self._fresh(PRACTICE))
        return Kept(self._fresh(kept.game.rules), kept.former) if kept.game.won else kept

    def is_untouched(self, game: Game) -> bool:
        """Whether nobody chose this game or has played it, so that nobody will miss it."""
        return game in self._by_chance and not game.history and not game.undone

    def deal(self, rules: Rules | None = None) -> None:
        self._begin(self._fresh(rules or self.table.game.rules))

    def record(self) -> None:
        """Count the game in the learner's progress, unless its moves were all a lesson's."""
        if not self.table.fixed and self._played and self.table.game not in self._came_won:
            self.table.warn(record_game(self.table.game))

    def state(self) -> dict[str, Any]:
        return {"rules": asdict(self.table.game.rules), "level": self.level, "rated": self._rated}

    def changed(self, change: Change) -> None:
        game = self.table.game
        if change in ("shown", "switch") or self.table.fixed:
            return
        self._played = self._played or change == "move"
        if change == "start":
            self._played = self.table.keeper.keeps and self._is_learners(game)
            self._came_won.update([game] if game.won else [])
            self.on_task = self._set is None or same_deal(self._set, game)
            self._rated = None if game.number is None else level_of(game.number, game.rules)
        elif change == "move" and (game.won or self.table.stuck):
            self.record()

    def on_new(self, message: Message) -> None:
        self.deal()

    def on_again(self, message: Message) -> None:
        game = self.table.game
        if self._set is not None and self.on_task:
            self._begin(self._set.copy())
        else:
            self._begin(Game(game.positions[0], game.number))

    def on_task_deal(self, message: Message) -> None:
        """Back to the game that the task is about, as it was left."""
        if self._set is None or self.on_task:
            return
        table = self.table
        left = [game for game in table.former if same_deal(self._set, game)][-1:]
        table.former = [game for game in table.former if game not in left]
        self._begin(left[0] if left else self._set.copy())

    def on_number(self, message: Message) -> None:
        self._begin(Game.deal(typed_deal(field(message, "number", str)), self.table.game.rules))

    def on_rules(self, message: Message) -> None:
        game = self.table.game
        rules = game.rules.replace(**field(message, "rules", dict))
        if rules == game.rules:
            return
        if game.number is not None:
            self.deal(rules)
            return
        # Cards that the learner brought are the point of their game, whatever its rules.
        start = game.positions[0]
        trip = min(start.trip, rules.trips or start.trip)
        self._begin(Game(replace(start, rules=rules, trip=trip)))

    def on_level(self, message: Message) -> None:
        level = field(message, "level", str)
        if level not in (*LEVELS, ANY):
            raise TutorError(NOT_UNDERSTOOD)
        self.level = level
        self.deal()
        if (name := self._resume) is not None:
            store = settings_store()
            store.update(lambda saved: saved.setdefault("tables", {}).update({name: level}))
            self.table.warn(store.problem)

    def _fresh(self, rules: Rules) -> Game:
        if self.level == ANY:
            number = random.randint(1, _SHUFFLES)
        else:
            number = winnable_deal(rules, self.level, avoid=self._dealt)
            self._dealt.add(number)
        game = Game.deal(number, rules)
        self._by_chance.add(game)
        return game

    def _is_learners(self, game: Game) -> bool:
        return game.history not in ([], self._set and self._set.history)

    def _begin(self, game: Game) -> None:
        if self.table.fixed:
            raise TutorError("This table keeps to its own cards.")
        left = self.table.game
        self._dealt.update(number for number in (left.number, game.number) if number)
        self.table.start(game)
        if left.history and not left.won and not self.table.board.message:
            self.table.say("Undo brings your last game back.")


def same_deal(earlier: Game, game: Game) -> bool:
    """Whether two games began alike. A real card may have been named in the meantime."""
    one, other = earlier.positions[0], game.positions[0]
    return (one.rules, one.home) == (other.rules, other.home) and all(
        len(pile) == len(twin) and all(a in (None, b) for a, b in zip(pile, twin, strict=True))
        for pile, twin in zip(_piles(one), _piles(other), strict=True)
    )


def _piles(position: Position) -> list[Pile]:
    columns = [column.face_down + column.face_up for column in position.columns]
    return [position.turned + position.draw_pile, *columns]
