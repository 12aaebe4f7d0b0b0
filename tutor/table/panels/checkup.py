"""The check-up: one position after another, with no help and no verdict until the end."""

from __future__ import annotations

from tutor import picture
from tutor.engine import odds
from tutor.practice.drills import Checkup
from tutor.practice.drills.cases import Case
from tutor.practice.drills.checkup import LEVELS, POSITIONS, Question, first_mistake
from tutor.practice.drills.setting import task_in
from tutor.practice.learner import progress
from tutor.practice.learner.sentences import checkups, score
from tutor.rules import Game
from tutor.table.panels.stage import or_else
from tutor.table.plugin import Change, Message, Panel
from tutor.table.session import Session

_CAPTION = "This is a picture. Your first position shows here when the notebook runs."
_ANSWERED = "That is your answer to this position."


class CheckupPanel(Panel):
    name = "checkup"

    def __init__(self, table: Session, checkup: Checkup) -> None:
        super().__init__(table)
        self._checkup = Checkup(checkup.sitting.draw) if checkup.sitting.finished else checkup
        #: "open", "marking", "answered" or "over"
        self._status = "open"
        self._result: list[str] = []
        table.fixed, table.title = True, "Check-up"
        table.switches.aids_allowed = False
        table.lend({"memory"})
        self._set_out()

    def changed(self, change: Change) -> None:
        game = self.table.game
        if change == "start":
            self.table.think("warm-up", lambda job: odds.warm(), lambda _: None, keep=True)
        elif self._status == "open" and game.view.hidden < game.positions[0].hidden:
            answer = game.copy()
            self._status, self.table.frozen = "marking", _ANSWERED
            work = or_else(lambda job: first_mistake(answer), self._set_out)
            self.table.think(self.name, work, self._marked, keep=True)

    def state(self) -> object:
        draw = self._checkup.sitting.draw
        place = {"status": self._status, "at": self._at, "count": POSITIONS, "draw": draw}
        return place | {"result": self._result, "past": self._past}

    def picture(self) -> str:
        return picture.html(Game.deal(1).view, caption=_CAPTION)

    def on_pass(self, message: Message) -> None:
        if self._status == "open":
            self.table.frozen = _ANSWERED
            self._marked(self._checkup.question)

    def on_next(self, message: Message) -> None:
        if self._status == "over":
            self._checkup = Checkup(self._checkup.sitting.draw)
        if self._status in ("answered", "over"):
            self._set_out()

    def on_other_draw(self, message: Message) -> None:
        """A sitting that is left keeps its answers, and is taken up again on coming back."""
        if self._status != "marking":
            self._checkup = Checkup(3 if self._checkup.sitting.draw == 1 else 1)
            self._set_out()

    def _set_out(self) -> None:
        position = self._checkup.question.position
        self._status, self._at = "open", len(self._checkup.sitting.sound) + 1
        self._result, self.table.frozen, self.table.task = [], None, task_in(position)
        taken = (each for each in progress().checkups if each.draw == position.rules.draw)
        self._past = [
            {"when": each.when, "score": score(each), "easier": each.levels < LEVELS}
            for each in taken
        ]
        self.table.start(Game(position))

    def _marked(self, mistake: Case | Question | None) -> None:
        if problem := self._checkup.answer(mistake):
            self.table.say(problem)
        sitting = self._checkup.sitting
        self._status = "over" if sitting.finished else "answered"
        if sitting.finished:
            taken, self.table.task = progress().checkups_in(sitting.draw), ""
            self._result = [
                f"You scored {score(sitting)}.",
                f"You played {sum(sitting.sound)} of the {POSITIONS} positions soundly, "
                "and the harder ones count for more.",
            ]
            if len(taken) > 1:
                self._result.append(checkups(taken))
            if not all(sitting.sound):
                self._result.append("Each one that you missed is now a drill in Practice.")
