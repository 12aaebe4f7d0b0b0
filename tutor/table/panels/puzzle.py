"""Puzzles and drills: a task, help that fades, and a reason for every wrong answer."""

from __future__ import annotations

from collections.abc import Callable

from tutor import picture
from tutor.practice.drills import Drills
from tutor.practice.puzzles import Clue, Feedback, Puzzle
from tutor.rules import Game
from tutor.table.panels.line import Line
from tutor.table.panels.stage import Result, Stage, or_else
from tutor.table.plugin import Message, Panel
from tutor.table.session import Change
from tutor.table.worker import Job

DRILLS_CAPTION = "This is a picture. Press Start lesson, or run the cell, for your first drill."


class PuzzlePanel(Panel):
    name = "puzzle"

    def __init__(
        self, stage: Stage, line: Line, puzzle: Puzzle, drills: Drills | None = None
    ) -> None:
        super().__init__(stage.table)
        self.stage, self._line, self._drills = stage, line, drills
        self._set = self._solved = 0
        self._authors_task = self.table.task
        #: "going", "wrong", "solved", or "shown" once the learner has given up.
        self._status = "going"
        self._keep = 0
        self.table.fixed = True
        self._set_out(puzzle)

    def changed(self, change: Change) -> None:
        if change == "start":
            self._offer(self._attempt.clue(self.table.game))
            if drills := self._drills:
                self.table.think("drills", lambda job: drills.prepare(job.cancel), _rest, keep=True)
        elif change not in ("shown", "switch") and self._status != "solved":
            self._check()

    def state(self) -> object:
        answered = self._attempt.answered
        return {
            "heading": self._heading(),
            "status": self._status,
            "busy": self._busy,
            "text": self._text,
            "clue": self._clue.text if self._clue else None,
            "answered": answered,
            "hasNext": self._drills is not None or self._puzzle.following is not None,
            "drill": self._drills is not None,
        }

    def picture(self) -> str | None:
        # A drill is chosen by chance, and would make the notebook differ after every run.
        return picture.html(Game.deal(1).view, caption=DRILLS_CAPTION) if self._drills else None

    def on_hint(self, message: Message) -> None:
        self._line.leave()
        if self._status == "wrong":
            self.on_again(message)
        if self._status != "solved":
            self._offer(self._attempt.more_help(self.table.game))
            self._clue_asked_for = True

    def on_again(self, message: Message) -> None:
        self._line.leave()
        keep, self._status, self._text = self._keep, "going", ""
        self.table.rewind(keep)

    def on_rewind(self, message: Message) -> None:
        self._line.leave()
        self.table.rewind(0)

    def on_show(self, message: Message) -> None:
        self.on_rewind(message)
        if self._status != "solved":
            self.table.forget(self.name)
            self._status, self._text, self._busy = "shown", self._attempt.give_up(), False
        self._offer(None)
        self.stage.withhold(False)
        self._line.show("The answer", self.table.game, self._puzzle.answer)

    def on_next(self, message: Message) -> None:
        if not self._attempt.answered:  # The second half of a double click must not skip one.
            return
        if drills := self._drills:
            self._think(lambda job: drills.next(), self._set_out)
        elif following := self._puzzle.following:
            self._set_out(following)

    def _set_out(self, puzzle: Puzzle) -> None:
        self.table.forget(self.name)
        self._puzzle, self._attempt = puzzle, puzzle.attempt()
        self._status, self._text, self._keep = "going", "", 0
        self._clue: Clue | None = None
        self._busy = self._clue_asked_for = False
        self._set += 1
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
        if feedback.status == "going" and self._status == "shown":
            return  # The explanation stays while the learner plays the answer through.
        self._status, self._text, self._keep = feedback.status, feedback.text, feedback.keep
        self._solved += feedback.status == "solved"
        self.stage.withhold(not self._attempt.answered)
        if feedback.status != "going":
            self._clue = None
            self.table.point(cards=feedback.cards)
        elif not self._clue_asked_for:
            self._offer(self._attempt.clue(self.table.game))

    def _offer(self, clue: Clue | None) -> None:
        self._clue = clue
        if clue is not None:
            self.table.point(arrows=[clue.move] if clue.move else [], cards=clue.cards)

    def _heading(self) -> str:
        if self._drills is not None:
            return f"Drill {self._set}" + (f" · {self._solved} solved" if self._solved else "")
        number, count = self._puzzle.place
        kind = "Worked example" if self._puzzle.help == "worked" else "Puzzle"
        return f"{kind} {number} of {count}" if count > 1 else kind


def _rest(result: object) -> None:
    """For work that leaves nothing to show."""
