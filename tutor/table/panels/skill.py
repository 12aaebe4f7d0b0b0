"""Which moves were the learner's own, so that a review can tell their skill from the tutor's."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import partial

from tutor.coach.review import Review
from tutor.practice.learner import progress, record_measure, record_review
from tutor.practice.learner.recording import deal_key
from tutor.practice.learner.rows import Measured, now
from tutor.practice.learner.skill import measure, step_of
from tutor.rules import Game, Move, View
from tutor.table.plugin import Change, Panel
from tutor.table.session import Session
from tutor.table.worker import Job

#: With any of these on, or after a word to any of those panels, a move is not made alone.
_AIDS = ("explainer", "coach", "winning_line", "xray")
_ADVISERS = ("hint", "why", "ask", "explainer", "line", "retry", "knot")
_DEALS_REMEMBERED = 20
_UNMEASURED = (
    "This game does not count towards your skill. Only moves that you have just made without help "
    "do, with Explain shut."
)


@dataclass
class _Try:
    """A deal as the learner first played it. Help taints the moves up to the next new card."""

    #: The fewest hidden cards that there have been.
    hidden: int
    began: int = field(default_factory=now)
    own: list[tuple[View, Move]] = field(default_factory=list)


class Skill(Panel):
    """A move that is undone still counts, and the one made in its place does not."""

    name = "skill"

    def __init__(self, table: Session) -> None:
        super().__init__(table)
        self._tries: dict[str, _Try] = {}
        self._played = 0
        self._helped = False
        self._said: list[str] = []
        self._reviewed = self._began_explained = False

    def hears(self, panel: str) -> None:
        self._helped = self._helped or panel in _ADVISERS

    def changed(self, change: Change) -> None:
        game = self.table.game
        if self.table.fixed:
            return
        if change == "start":
            self._shut_review()
        aided = any(self.table.switches[aid] for aid in _AIDS)
        if change == "start":
            self._helped, self._said = deal_key(game) in self._tries, []
        self._helped = self._helped or aided or change in ("undo", "redo", "python")
        if change == "move":
            self._note_moves(game, aided)
        self._played = len(game.history)

    def state(self) -> object:
        return self._said

    def reviewed(self, game: Game, result: Review) -> None:
        """Add what a review of ``game`` has found to the learner's progress."""
        if self.table.fixed or not result.decisions:
            return
        self._reviewed = True
        self.table.warn(record_review(game, result.mistakes))
        self._said = ["Each mistake is now a drill in Practice."] if result.mistakes else []
        if not game.rules.open_pile:
            return
        mine = self._tries.get(deal_key(game))
        if mine is None or not mine.own:
            self._said.append(_UNMEASURED)
            return
        work = partial(_measure, list(mine.own), mine.began)
        self.table.think(self.name, work, partial(self._measured, game), keep=True)

    def _shut_review(self) -> None:
        """A panel that was opened only for a review would give the next deal's answers away."""
        if self._reviewed and not self._began_explained:
            self.table.switch("explainer", False)
        self._reviewed, self._began_explained = False, self.table.switches["explainer"]

    def _note_moves(self, game: Game, aided: bool) -> None:
        positions = game.positions[self._played :]
        mine = self._tries.setdefault(deal_key(game), _Try(positions[0].hidden))
        if len(self._tries) > _DEALS_REMEMBERED:
            del self._tries[next(iter(self._tries))]
        if not self._helped:
            moves = game.history[self._played :]
            mine.own += zip((position.view for position in positions), moves, strict=False)
        if game.view.hidden < mine.hidden:
            mine.hidden, self._helped = game.view.hidden, aided

    def _measured(self, game: Game, measured: Measured) -> None:
        self.table.warn(record_measure(game, measured))
        self._said = [*self._said, progress().standing[0]]


def _measure(own: list[tuple[View, Move]], began: int, job: Job) -> Measured:
    return measure((step_of(view, move) for view, move in own), began)
