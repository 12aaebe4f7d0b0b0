"""The hint, in three steps: the idea, the card, the move."""

from __future__ import annotations

from tutor.coach.advice import Advice
from tutor.coach.consequence import captions_of
from tutor.coach.hints import habit_hint, hint
from tutor.engine import odds
from tutor.rules import Position
from tutor.system.browser import IN_BROWSER
from tutor.table.panels.line import LinePlayer
from tutor.table.panels.stage import Adviser, Shown, Stage
from tutor.table.plugin import Change, Message
from tutor.table.worker import Job
from tutor.words.game_over import game_over_reason


class Hint(Adviser):
    name = "hint"

    def __init__(self, stage: Stage, line: LinePlayer) -> None:
        super().__init__(stage)
        self._line = line
        #: How many steps the learner has asked for. With none, the hint is shut.
        self._asked = 0
        self._advice: Advice | None = None
        self._habits_only = self._warming = self._ever_asked = False
        #: Where the hinted move leads, while its plan has more moves to come.
        self._plan_goes_on_at: Position | None = None

    def changed(self, change: Change) -> None:
        super().changed(change)
        if change == "shown" and self.stage.behind is None:
            self._point()

    def start_over(self) -> None:
        following = self._plan_goes_on_at == self.stage.game.position and not self.stage.withheld
        self._advice = self._plan_goes_on_at = None
        if following:
            self._find()
        else:
            self._asked = 0
            self._look_ahead()

    def state(self) -> object:
        if not self._asked:
            return None
        if self._advice is None:
            return {
                "thinking": self.thinking,
                "steps": [game_over_reason(self.stage.game.view) or ""],
            }
        steps = self._advice.steps[: self._asked]
        whole = len(steps) == len(self._advice.steps)
        return {
            "thinking": False,
            "steps": [step.text for step in steps],
            "more": not whole,
            "move": str(self._advice.move) if whole else None,
            "hasPlan": whole and sum(not move.is_draw for move in self._advice.line) > 1,
            "habitsOnly": self._habits_only,
        }

    @property
    def shown(self) -> Shown | None:
        return Shown(self._advice.move) if self._advice and self._asked else None

    def on_more(self, message: Message) -> None:
        self.refuse_if_withheld()
        if self.stage.behind is not None:
            self._line.leave()
        self._asked, self._ever_asked = self._asked + 1, True
        if self._asked == 1:
            self._find()
        self._point()

    def on_follow(self, message: Message) -> None:
        if self._advice is not None:
            game, line = self.stage.game, self._advice.line
            self._line.show_what_if("The plan", game, line, captions_of(game.view, line))

    def on_close(self, message: Message) -> None:
        self.stop_thinking()
        self._asked, self._advice, self._plan_goes_on_at = 0, None, None
        self.table.point()

    def stop_waiting(self) -> None:
        self._ask_the_habits()

    def _ask_the_habits(self) -> None:
        # Shut meanwhile, so that it stays shut if a learner's own habit fails.
        asked, self._asked = self._asked, 0
        advice = habit_hint(self.stage.game, self.stage.habits)
        self._asked, self._habits_only = asked, True
        self._found(advice)

    def _find(self) -> None:
        game, habits = self.stage.game.copy(), self.stage.habits

        def advise(job: Job) -> Advice | None:
            advice = hint(game, habits)
            str(advice)  # The plan is made on first use, which belongs in the worker.
            return advice

        if odds.ready():
            self._habits_only = False
            self.think(advise, self._found)
        else:
            self._ask_the_habits()
            self._warm_up()

    def _look_ahead(self) -> None:
        """Work the hint out while a learner who uses hints is still thinking.

        A browser has no thread to spare, so there it would hold up the next click.
        """
        if self._ever_asked and odds.ready() and not self.stage.withheld and not IN_BROWSER:
            view = self.stage.game.view
            self.table.think(self.name, lambda job: str(hint(view)), lambda _: None)

    def _warm_up(self) -> None:
        if not self._warming:
            self._warming = True
            self.table.think("warm-up", lambda job: odds.warm(), lambda _: None, keep=True)

    def _found(self, advice: Advice | None) -> None:
        self._advice = advice
        if advice is not None and len(advice.line) > 1:
            self._plan_goes_on_at = self.stage.game.position.after(advice.move)
        self._point()

    def _point(self) -> None:
        if self._advice is not None and self.stage.behind is None:
            step = self._advice.steps[: self._asked][-1]
            self.table.point(arrows=[step.move] if step.move else [], cards=step.cards)
