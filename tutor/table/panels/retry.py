"""Trying a move of a reviewed game again."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from tutor.coach.review import Decision, judge
from tutor.coach.review.turning_point import PROOF_NODES
from tutor.engine.solver import solve
from tutor.rules import Game
from tutor.rules.reach import Line
from tutor.table.panels.line import LinePlayer
from tutor.table.panels.stage import Stage, or_else
from tutor.table.panels.timeline import Timeline
from tutor.table.plugin import Change, Message, Panel
from tutor.table.worker import Job
from tutor.words.grammar import lower
from tutor.words.verdicts import LINE_SHOWN, solver_finds


class _Answer(NamedTuple):
    #: "open", "checking", "sound", "unsound" or "shown"
    status: str
    text: str


_CHECKING = _Answer("checking", "")


@dataclass
class _Try:
    before: Game
    move: Decision
    lost_the_deal: bool
    answer: _Answer = _CHECKING

    @property
    def by_hindsight(self) -> bool:
        """The odds find no fault with the move, so only the solver can tell a better one."""
        return self.lost_the_deal and self.move.sound

    @property
    def opening(self) -> _Answer:
        if not self.by_hindsight:
            return _Answer("open", self.move.prompt)
        return _Answer(
            "open",
            f"At move {self.move.index + 1} you chose to {lower(self.move.words)}. That was sound, "
            "but the cards lay badly for it. Turn the next hidden card in another way, and the "
            "solver will say whether the deal can still be won.",
        )


class Retry(Panel):
    name = "retry"

    def __init__(self, stage: Stage, line: LinePlayer, timeline: Timeline) -> None:
        super().__init__(stage.table)
        self._line, self._timeline = line, timeline
        self._try: _Try | None = None
        #: The moves, by their place in the history, for which a better one has been found.
        self.mended: set[int] = set()

    @property
    def under_way(self) -> bool:
        return self._try is not None and self._try.answer.status != "sound"

    def begin(self, game: Game, move: Decision, *, lost_the_deal: bool) -> None:
        self._line.leave()
        self._timeline.bookmark(self.table.game)
        self.on_close({})
        before = game.rewound(move.index)
        self.table.adopt(before)
        self._try = _Try(before, move, lost_the_deal)
        self._try.answer = self._try.opening

    def changed(self, change: Change) -> None:
        attempt, history = self._try, self.table.game.history
        if attempt is None or change in ("shown", "switch"):
            return
        gone_back = history[: attempt.move.index] != attempt.before.history
        if change in ("start", "python") or gone_back or attempt.answer.status == "sound":
            self.on_close({})
        else:
            attempt.answer = _CHECKING
            check = _by_the_solver if attempt.by_hindsight else _by_the_odds
            judged = partial(self._judged, attempt)
            work = or_else(partial(check, attempt, self.table.game.copy()), partial(judged, None))
            self.table.think(self.name, work, judged, keep=True)

    def state(self) -> object:
        if (attempt := self._try) is None:
            return None
        place = {"index": attempt.move.index, "byHindsight": attempt.by_hindsight}
        return place | attempt.answer._asdict()

    def on_again(self, message: Message) -> None:
        if attempt := self._try:
            self.begin(attempt.before, attempt.move, lost_the_deal=attempt.lost_the_deal)

    def on_show(self, message: Message) -> None:
        self.on_again(message)
        if (attempt := self._try) is None:
            return
        if attempt.by_hindsight:
            work = partial(_winning_line, attempt.before)
            self.table.think(self.name, work, partial(self._show_line, attempt), keep=True)
            return
        attempt.answer = _Answer("shown", attempt.move.text)
        if better := attempt.move.better:
            self.table.point(arrows=[better])

    def on_close(self, message: Message) -> None:
        self.table.forget(self.name)
        self._try = None

    def _show_line(self, attempt: _Try, line: Line) -> None:
        attempt.answer = _Answer("shown", LINE_SHOWN)
        self._line.show("A winning line", attempt.before, line)

    def _judged(self, attempt: _Try, answer: _Answer | None) -> None:
        attempt.answer = answer or attempt.opening
        if attempt.answer.status == "sound":
            self.mended.add(attempt.move.index)


def _winning_line(game: Game, job: Job) -> Line:
    return tuple(solve(game, nodes=PROOF_NODES, cancel=job.cancel).line)


def _by_the_odds(attempt: _Try, game: Game, job: Job) -> _Answer | None:
    """The grade of the first new move that is more than a draw on the way."""
    since = attempt.move.index
    for index, move in enumerate(game.history[since:], since):
        if job.cancel.is_set():
            break
        decision = judge(game.rewound(index), move)
        if not decision.sound:
            return _Answer("unsound", decision.fault)
        if not decision.waiting:
            return _Answer("sound", decision.text)
    return None


def _by_the_solver(attempt: _Try, game: Game, job: Job) -> _Answer | None:
    status = solve(game, nodes=PROOF_NODES, cancel=job.cancel).status
    if status == "unwinnable":
        return _Answer("unsound", solver_finds(status, "after it"))
    got_on = game.won or game.view.hidden < attempt.before.view.hidden
    if status == "winnable" and got_on:
        return _Answer("sound", solver_finds(status, "from here"))
    return None
