"""Grading the moves while the learner thinks, so that a review opens at once."""

from __future__ import annotations

from functools import partial

from tutor.coach.review import Review, review
from tutor.coach.review.grading import grade_ahead
from tutor.engine import odds
from tutor.rules import Game
from tutor.system.browser import IN_BROWSER
from tutor.table.plugin import Message, Panel
from tutor.table.session import Session
from tutor.table.worker import Job

#: Seconds without a word from the learner before the work begins. A hint is over by then.
_IDLE = 0.4
#: Loading the odds takes a second or two, so it waits for a longer pause in a game under way.
_IDLE_TO_LOAD, _MOVES_TO_LOAD = 2.0, 10


class Grader(Panel):
    """It shows nothing, so it is no help. Any word from the learner stops it until the next pause.

    The static site has no thread to spare, and there a review does all its own work.
    """

    name = "grader"

    def __init__(self, table: Session, *, loads_odds: bool) -> None:
        super().__init__(table)
        self._loads_odds = loads_odds
        self._due = False
        #: The review of a game that has ended.
        self.ready: Review | None = None

    def before_message(self, message: Message) -> bool:
        self.table.forget(self.name)
        # Only a view of the table signs its messages, and a program does not stop to think.
        thinks = "view" in message and message.get("to") != "review"
        self._due = thinks and not (IN_BROWSER or self.table.fixed)
        return False

    def after_sync(self) -> bool:
        due, self._due, game = self._due, False, self.table.game
        if due and game.history and not (self.ready and self.ready.is_of(game)):
            self.table.think(self.name, partial(self._work, game.copy()), self._keep)
        return False

    def _work(self, game: Game, job: Job) -> Review | None:
        if job.cancel.wait(_IDLE):
            return None
        over = game.won or game.stuck
        if not (odds.ready() or over):
            worth_it = self._loads_odds and len(game.history) >= _MOVES_TO_LOAD
            if not worth_it or job.cancel.wait(_IDLE_TO_LOAD - _IDLE):
                return None
        odds.warm()
        grade_ahead(game, job.cancel)
        return review(game, progress=False, cancel=job.cancel) if over else None

    def _keep(self, result: Review | None) -> None:
        self.ready = result
