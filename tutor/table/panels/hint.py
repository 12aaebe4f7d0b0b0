"""The hint, in three steps: the idea, the card, the move."""

from __future__ import annotations

from tutor.coach.advice import Advice
from tutor.coach.hints import hint
from tutor.coach.ranking import habit_hint
from tutor.engine import odds
from tutor.rules import Game, Position
from tutor.table.panels.line import Line
from tutor.table.panels.stage import Adviser, Stage
from tutor.table.plugin import Message
from tutor.table.session import Change


class Hint(Adviser):
    name = "hint"

    def __init__(self, stage: Stage, line: Line) -> None:
        super().__init__(stage)
        self._line = line
        #: How many steps the learner has asked for. With none, the hint is shut.
        self._asked = 0
        self._advice: Advice | None = None
        self._thinking = self._habits_only = self._warming = False
        #: Where the hinted move leads, while its plan has more moves to come.
        self._plan_goes_on_at: Position | None = None

    def changed(self, change: Change) -> None:
        super().changed(change)
        if change == "shown" and self.stage.behind is None:
            self._point()

    def start_over(self) -> None:
        following = self._plan_goes_on_at == self.stage.game.position and not self.stage.withheld
        self._advice, self._thinking, self._plan_goes_on_at = None, False, None
        if following:
            self._find()
        else:
            self._asked = 0

    def state(self) -> object:
        if not self._asked:
            return None
        if self._advice is None:
            return {"thinking": self._thinking, "steps": [_no_hint(self.stage.game)]}
        steps = self._advice.steps[: self._asked]
        whole = len(steps) == len(self._advice.steps)
        return {
            "thinking": False,
            "steps": [step.text for step in steps],
            "more": not whole,
            "move": str(self._advice.move) if whole else None,
            "misses": self._advice.misses if whole else None,
            "habitsOnly": self._habits_only,
        }

    def on_more(self, message: Message) -> None:
        self.refuse_if_withheld()
        if self.stage.behind is not None:
            self._line.leave()
        self._asked += 1
        if self._asked == 1:
            self._find()
        self._point()

    def on_close(self, message: Message) -> None:
        self.table.forget(self.name)
        self._asked, self._advice, self._plan_goes_on_at = 0, None, None
        self.table.point()

    def stop_waiting(self) -> None:
        self._habits_only = True
        self._found(habit_hint(self.stage.game, self.stage.habits))

    def _find(self) -> None:
        game = self.stage.game.copy()
        self._habits_only = not odds.ready()
        if self._habits_only:
            self._found(habit_hint(game, self.stage.habits))
            self._warm_up()
        else:
            self._thinking = True
            self.think(lambda job: hint(game), self._found)

    def _warm_up(self) -> None:
        if not self._warming:
            self._warming = True
            self.table.think("warm-up", lambda job: odds.warm(), lambda _: None, keep=True)

    def _found(self, advice: Advice | None) -> None:
        self._advice, self._thinking = advice, False
        if advice is not None and len(advice.line) > 1:
            self._plan_goes_on_at = self.stage.game.position.after(advice.move)
        self._point()

    def _point(self) -> None:
        if self._advice is not None and self.stage.behind is None:
            step = self._advice.steps[: self._asked][-1]
            self.table.point(arrows=[step.move] if step.move else [], cards=step.cards)


def _no_hint(game: Game) -> str:
    if game.won:
        return "You have won, so there is nothing left to do."
    if game.awaited:
        return "First name the card that has turned."
    if game.stuck:
        return "The table is stuck. No move leads anywhere."
    return ""
