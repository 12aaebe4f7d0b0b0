"""Coach mode: "Are you sure?" before a clear mistake. It sees no more than the learner does."""

from __future__ import annotations

from functools import partial

from tutor.coach.analysis import Grade
from tutor.coach.review import Decision, judge
from tutor.rules import Game, Move
from tutor.table.panels.retry import Retry
from tutor.table.panels.stage import Adviser, Shown, Stage
from tutor.table.plugin import Change, Message
from tutor.table.worker import Job


class Coach(Adviser):
    """Judges every move while the learner thinks, so that a click has nothing to wait for.

    A move made before its judgement is in goes ahead, and is questioned afterwards.
    """

    name = "coach"
    switches = ("coach",)

    def __init__(self, stage: Stage, retry: Retry) -> None:
        super().__init__(stage)
        self._retry = retry
        self._judged: dict[Move, Decision] = {}
        self._doubt: Decision | None = None
        self._already_played = False
        self._unjudged: tuple[Game, Move] | None = None

    def allows(self, move: Move) -> bool:
        if not self._on or self._retry.under_way:
            return True
        decision = self._judged.get(move)
        if decision is None:
            self._unjudged = self.table.shown.copy(), move
        elif decision.grade is Grade.MISTAKE:
            self._doubt, self._already_played = decision, False
            self.table.point(arrows=[move])
            return False
        return True

    def changed(self, change: Change) -> None:
        if change not in ("move", "shown"):
            self._unjudged = None
        super().changed(change)

    def start_over(self) -> None:
        self._judged, self._doubt = {}, None
        if self._on:
            work = partial(self._judge_all, self.stage.game.copy(), self._unjudged)
            self.think(work, lambda _: None)
        self._unjudged = None

    def state(self) -> object:
        if (doubt := self._doubt) is None:
            return None
        return {"words": doubt.words, "text": doubt.fault, "played": self._already_played}

    @property
    def shown(self) -> Shown | None:
        if (doubt := self._doubt) is None:
            return None
        return Shown(doubt.move, doubt.index if self._already_played else None, questioned=True)

    def on_insist(self, message: Message) -> None:
        doubt, self._doubt = self._doubt, None
        if doubt is not None and not self._already_played:
            self.table.play(doubt.move, force=True)

    def on_withdraw(self, message: Message) -> None:
        doubt, self._doubt = self._doubt, None
        self.table.point()
        if doubt is not None and self._already_played:
            self.table.adopt(self.table.game.rewound(doubt.index))

    @property
    def _on(self) -> bool:
        return self.table.switches["coach"] and not self.stage.withheld

    def _judge_all(self, game: Game, unjudged: tuple[Game, Move] | None, job: Job) -> None:
        if unjudged is not None:
            job.report(partial(self._question_late, judge(*unjudged)))
        for move in game.legal_moves():
            if job.cancel.is_set():
                return
            job.report(partial(self._note, judge(game, move)))

    def _note(self, decision: Decision) -> None:
        self._judged[decision.move] = decision

    def _question_late(self, decision: Decision) -> None:
        if decision.grade is Grade.MISTAKE:
            self._doubt, self._already_played = decision, True
