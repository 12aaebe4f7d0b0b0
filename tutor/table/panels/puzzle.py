"""A puzzle: a task, help that fades, and a reason for every wrong answer."""

from __future__ import annotations

from collections.abc import Callable

from tutor.practice.learner import progress
from tutor.practice.puzzles import Attempt, Clue, Exercise, Feedback
from tutor.table.panels.line import LinePlayer
from tutor.table.panels.stage import Result, Stage, or_else
from tutor.table.plugin import Change, Message, Panel
from tutor.table.worker import Job


class PuzzlePanel(Panel):
    name = "puzzle"

    def __init__(
        self, stage: Stage, line: LinePlayer, puzzle: Exercise, *, record: bool = True
    ) -> None:
        super().__init__(stage.table)
        self.stage, self._line, self._record = stage, line, record
        self._authors_task = self.table.task
        self._solved_before = set(progress().puzzles) if record else set()
        #: Besides the attempt's own statuses there is "shown", while the explanation is on view.
        self._feedback = Feedback("going")
        self.table.fixed = True
        self._set_out(self._first_unsolved(puzzle))

    def changed(self, change: Change) -> None:
        if change == "start":
            self._offer_what_is_due()
        elif change not in ("shown", "switch"):
            self._check()

    def state(self) -> dict[str, object]:
        attempt = self._attempt
        return {
            "heading": self._heading(),
            "status": self._feedback.status,
            "ownWay": self._feedback.own_way,
            "busy": self._busy,
            "text": self._feedback.text,
            "clue": self._clue.text if self._clue else None,
            "answered": attempt.answered,
            "done": self._done,
            "uncounted": attempt.shown and not self._done and self._puzzle.help != "worked",
            "hasNext": bool(self._puzzle.rest),
        }

    def on_hint(self, message: Message) -> None:
        self._line.leave()
        if self._feedback.status == "wrong":
            self.on_again(message)
        if self._feedback.status not in ("solved", "copied"):
            self._offer(self._attempt.more_help(self.table.game))
            self._clue_asked_for = True

    def on_again(self, message: Message) -> None:
        self._line.leave()
        keep, self._feedback = self._feedback.keep, Feedback("going")
        self.table.rewind(keep)

    def on_rewind(self, message: Message) -> None:
        self._line.leave()
        self.table.rewind(0)

    def on_show(self, message: Message) -> None:
        self.on_rewind(message)
        self.table.forget(self.name)
        self._feedback, self._busy = Feedback("shown", self._attempt.give_up()), False
        self._offer(None)
        self.stage.withhold(False)
        self._line.show("The answer", self.table.game, self._puzzle.answer)

    def on_alone(self, message: Message) -> None:
        self._attempt.start_again()
        self._feedback = Feedback("going")
        self.stage.withhold(not self._attempt.answered)
        self.on_rewind(message)

    def on_next(self, message: Message) -> None:
        # The second half of a double click must not skip one.
        if not self._attempt.answered and not self._done:
            return
        if following := self._puzzle.following:
            self._set_out(following)

    @property
    def _done(self) -> bool:
        return self._attempt.solved or self._puzzle.name in self._solved_before

    def _first_unsolved(self, first: Exercise) -> Exercise:
        """Where the learner left a set. One that is all solved starts from the top."""
        puzzle: Exercise | None = first
        while puzzle and puzzle.name in self._solved_before:
            puzzle = puzzle.following
        return puzzle or first

    def _set_out(self, puzzle: Exercise) -> None:
        self.table.forget(self.name)
        self._puzzle = puzzle
        self._attempt: Attempt = Attempt(puzzle, record=self._record)
        self._feedback = Feedback("going")
        self._clue: Clue | None = None
        self._busy = self._clue_asked_for = False
        self.table.task = f"{self._authors_task}\n\n{puzzle.task}".strip()
        self.table.title = puzzle.title
        self.stage.withhold(True)
        self.table.lend(puzzle.aids)
        self.table.start(puzzle.game())

    def _check(self) -> None:
        attempt, game = self._attempt, self.table.game.copy()
        self._clue, self._clue_asked_for = None, False
        self._think(lambda job: attempt.check(game), self._judged)

    def _think(self, work: Callable[[Job], Result], done: Callable[[Result], None]) -> None:
        self._busy = True
        self.table.think(self.name, or_else(work, self._stop_waiting), done, keep=True)

    def _stop_waiting(self) -> None:
        self._busy = False

    def _judged(self, feedback: Feedback) -> None:
        self._busy = False
        if feedback.status == "going" and self._attempt.answered:
            # The explanation stays while the learner ranks the moves or plays the answer through.
            feedback = Feedback("shown", self._puzzle.explanation)
        self._feedback = feedback
        self.stage.withhold(not self._attempt.answered)
        if feedback.status == "shown":
            return
        if feedback.status != "going":
            self._clue = None
            self.table.point(cards=feedback.cards)
        elif not self._clue_asked_for:
            self._offer_what_is_due()

    def _offer_what_is_due(self) -> None:
        """One who has solved the puzzle before gets no help unasked, unless they miss."""
        knows_it = self._done and not self._attempt.misses and self._puzzle.help != "worked"
        self._offer(None if knows_it else self._attempt.clue(self.table.game))

    def _offer(self, clue: Clue | None) -> None:
        self._clue = clue
        if clue is not None:
            self.table.point(arrows=[clue.move] if clue.move else [], cards=clue.cards)

    def _heading(self) -> str:
        number, count = self._puzzle.place
        kind = "Worked example" if self._puzzle.help == "worked" else "Puzzle"
        return f"{kind} {number} of {count}" if count > 1 else kind
