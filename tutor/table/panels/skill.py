"""Adding what a review found to the learner's progress, and telling them what it says of them."""

from __future__ import annotations

from functools import partial

from tutor.coach.review import Review
from tutor.practice.learner import progress, record_measure, record_review, record_takeaway
from tutor.practice.learner.rows import Measured
from tutor.practice.learner.sentences import skill_in
from tutor.practice.learner.skill import measure, step_of
from tutor.practice.learner.unaided import tries_at, unaided_moves
from tutor.rules import Game
from tutor.storage import GameRecord, Library, journal
from tutor.storage.journal import Mark
from tutor.table.plugin import Change, Panel
from tutor.table.session import Session
from tutor.table.worker import Job

_UNMEASURED = "This game does not count towards your skill."
_TOO_FEW = "This game counts towards your skill, which needs more moves before it can be told."
#: Why not, by the first of these marks that any of its moves has.
_CAUSES = {
    Mark.UNAIDED: "You had met these cards before.",
    Mark.HELPED: "Only moves made without help do, with Explain shut.",
    Mark.UNKNOWN: "It was played before the tutor noted which moves had help.",
    Mark.GIVEN: "Only moves that you make yourself on the table do.",
}


class Skill(Panel):
    name = "skill"

    def __init__(self, table: Session) -> None:
        super().__init__(table)
        self._said: list[str] = []
        self._reviewed = self._began_explained = False

    def changed(self, change: Change) -> None:
        if change == "start" and not self.table.fixed:
            self._said = []
            self._shut_review()

    def state(self) -> object:
        return self._said

    def reviewed(self, game: Game, result: Review) -> None:
        """Add what a review of ``game`` has found to the learner's progress."""
        if self.table.fixed:
            return
        current, self._reviewed, self._said = self.table.games.current, True, []
        current.note(reviewed_at=len(current.record.journal))
        record = current.record
        if not result.decisions:
            return
        if result.habit:
            self.table.warn(record_takeaway(game, result.habit))
        if record.has_own_move or not record.is_brought:
            anothers = _anothers_moves(record)
            mistakes = [mistake for mistake in result.mistakes if mistake.index not in anothers]
            self.table.warn(record_review(game, mistakes))
            if mistakes:
                self._said = [
                    f"Each mistake{' of yours' if anothers else ''} is now a drill in Practice."
                ]
        if game.rules.trips is None:
            # Not by this panel's name: the next game to be reviewed would cancel it.
            work, done = partial(_measure, record), partial(self._measured, game, record)
            self.table.think(f"{self.name} {record.id}", work, done, keep=True)

    def _shut_review(self) -> None:
        """A panel that was opened only for a review would give the next deal's answers away."""
        if self._reviewed and not self._began_explained:
            self.table.switch("explainer", False)
        self._reviewed, self._began_explained = False, self.table.switches["explainer"]

    def _measured(self, game: Game, record: GameRecord, measured: Measured | None) -> None:
        if measured is not None:
            self.table.warn(record_measure(game, measured))
        if record.id == self.table.games.current.record.id:
            skill = skill_in(progress(), game.rules.draw) or [_TOO_FEW]
            self._said = [*self._said, skill[0] if measured else _why_not(record)]


def _anothers_moves(record: GameRecord) -> set[int]:
    """The places in the history of the moves that came with a link or a file."""
    line = journal.last_line(record.journal) if record.is_brought else []
    return {entry.after for entry in line if entry.mark is Mark.GIVEN}


def _measure(record: GameRecord, job: Job) -> Measured | None:
    marks = {entry.mark for entry in journal.entries(record.journal)}
    tries = tries_at(record, Library().games()) if marks - {Mark.GIVEN} else []
    if not (moves := unaided_moves(tries)):
        return None
    return measure((step_of(view, move) for view, move in moves), tries[0].began)


def _why_not(record: GameRecord) -> str:
    marks = {entry.mark for entry in journal.entries(record.journal)}
    return " ".join([_UNMEASURED, *[why for mark, why in _CAUSES.items() if mark in marks][:1]])
