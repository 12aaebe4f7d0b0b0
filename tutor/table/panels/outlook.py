"""What only the solver knows: whether the deal can still be won, how, and where it last could."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from tutor.coach.review import last_winnable
from tutor.engine.solver import Verdict, solve
from tutor.engine.solver.solving import DEFAULT_SECONDS
from tutor.rules import Game
from tutor.system.turns import unasked
from tutor.table.panels.line import LinePlayer
from tutor.table.panels.stage import Adviser, Stage, or_else
from tutor.table.panels.timeline import Timeline
from tutor.table.plugin import Message
from tutor.table.worker import Job
from tutor.words.verdicts import CAN_BE_WON, NEEDS_CARDS, NO_WAY_BACK, solver_finds


class Outlook(Adviser):
    name = "outlook"
    switches = ("light", "winning_line")

    def __init__(self, stage: Stage, line: LinePlayer, timeline: Timeline) -> None:
        super().__init__(stage)
        self._line, self._timeline = line, timeline
        self._verdict: Verdict | None = None
        #: What the learner has asked for and is waiting on: "line" or "fork".
        self._seeking: str | None = None
        self._said: str | None = None

    def start_over(self) -> None:
        self._verdict = self._seeking = self._said = None
        self.table.forget("asked")
        if self.table.switches["light"] and not self.stage.withheld:
            game = self.stage.game.copy()
            self.think(
                lambda job: solve(game, unasked(DEFAULT_SECONDS), cancel=job.cancel), self._lit
            )

    def state(self) -> object:
        if self.stage.withheld:
            return None
        status = self._verdict and self._verdict.status
        if self._verdict is not None and self._verdict.needs_cards:
            status = "needs cards"
        light = CAN_BE_WON.get(status or "")
        return {"status": status, "light": light, "seeking": self._seeking, "said": self._said}

    def on_line(self, message: Message) -> None:
        self.refuse_if_withheld()
        game = self.stage.game.copy()

        def search(job: Job) -> Verdict:
            verdict = solve(game, cancel=job.cancel)
            len(verdict.line)  # The line is built on first use, which belongs in the worker.
            return verdict

        self._seek("line", search, lambda verdict: self._show_line(game, verdict))

    def on_fork(self, message: Message) -> None:
        self.refuse_if_withheld()
        game = self.table.game.copy()
        self._seek("fork", lambda job: last_winnable(game, cancel=job.cancel), self._go_to_fork)

    def stop_waiting(self) -> None:
        self._seeking = None

    def _seek(self, what: str, work: Callable[[Job], Any], done: Callable[[Any], None]) -> None:
        self._seeking, self._said = what, None
        self.table.think("asked", or_else(work, self.stop_waiting), done, keep=True)

    def _lit(self, verdict: Verdict) -> None:
        self._verdict = verdict

    def _show_line(self, game: Game, verdict: Verdict) -> None:
        self._seeking = None
        if verdict.status == "winnable":
            self._line.show("A winning line", game, verdict.line)
        else:
            self._verdict = verdict
            self._said = NEEDS_CARDS if verdict.needs_cards else solver_finds(verdict.status)

    def _go_to_fork(self, moves: int | None) -> None:
        self._seeking, game = None, self.table.game
        if moves is None:
            self._said = NO_WAY_BACK
            return
        self._timeline.bookmark(game)
        self.table.adopt(game.rewound(moves))
        where = f"after move {moves}" if moves else "at the start"
        self._said = f"You are back {where}. {solver_finds('winnable')} Choose another move."
