"""Endless drills on the puzzles' panel, and keeping a position as one."""

from __future__ import annotations

from tutor import picture
from tutor.practice.drills import Drills
from tutor.practice.drills.schedule import open_takeaway
from tutor.practice.learner import progress, record, record_kept
from tutor.practice.learner.rows import Takeaway
from tutor.practice.puzzles import Exercise
from tutor.practice.topics import PILE, TOPICS, mistake_words
from tutor.rules import Game, Rules
from tutor.table.panels.line import LinePlayer
from tutor.table.panels.puzzle import PuzzlePanel
from tutor.table.panels.stage import Stage
from tutor.table.plugin import Change, Message, Panel, field

_CAPTION = "This is a picture. Press Start lesson, or run the cell, for your first drill."
_KINDS = [("", "A mix for you"), *TOPICS.items(), (PILE, mistake_words(PILE).capitalize())]


class DrillsPanel(PuzzlePanel):
    def __init__(self, stage: Stage, line: LinePlayer, drills: Drills) -> None:
        self._drills, self._can_choose = drills, drills.is_mixed
        self._number = self._solved = 0
        self._takeaway = open_takeaway(progress())
        must_wait = drills.must_wait
        super().__init__(stage, line, drills.new() if must_wait else drills.next())
        if must_wait:
            # The new drill stays out of sight, unless the learner's own cannot be had.
            self.table.felt, self.table.task = False, ""
            self._replace()
        self._unwatch = record.watch(self._look_for_takeaway) if drills.is_mixed else None

    def changed(self, change: Change) -> None:
        super().changed(change)
        if change == "start" and self.table.felt:
            drills = self._drills
            self.table.think("drills", lambda job: drills.prepare(job.cancel), _rest, keep=True)

    def state(self) -> dict[str, object]:
        drills, attempt = self._drills, self._attempt
        choice = {"kinds": _KINDS, "kind": drills.kind or "", "draw": drills.rules.draw}
        return super().state() | {
            "hasNext": True,
            "drill": True,
            "loading": not self.table.felt,
            "comesBack": attempt.answered and bool(attempt.shown or attempt.misses),
            "choice": choice if self._can_choose else None,
        }

    def picture(self) -> str:
        # A drill is chosen by chance, and would make the notebook differ after every run.
        return picture.html(Game.deal(1).view, caption=_CAPTION)

    def close(self) -> None:
        if self._unwatch:
            self._unwatch()

    def on_next(self, message: Message) -> None:
        # The second half of a double click must not skip one.
        if self._attempt.answered:
            self._replace()

    def on_choose(self, message: Message) -> None:
        kind, draw = field(message, "kind", str), field(message, "draw", int)
        self._drills = Drills(habit=kind or None, rules=Rules(draw=draw))
        self._replace()

    def _replace(self) -> None:
        drills = self._drills
        self._think(lambda job: drills.next(), self._set_out)

    def _set_out(self, puzzle: Exercise) -> None:
        if not self._number or self._attempt.answered:
            self._solved += bool(self._number and self._attempt.solved)
            self._number += 1
        self.table.felt = True
        super()._set_out(puzzle)

    def _stop_waiting(self) -> None:
        super()._stop_waiting()
        if not self.table.felt:
            self._set_out(self._puzzle)

    def _heading(self) -> str:
        solved = self._solved + self._attempt.solved
        return f"Drill {self._number}" + (f" · {solved} solved" if solved else "")

    def _look_for_takeaway(self) -> None:
        """A game may be reviewed on the same page, and its drill is then to be waiting here."""
        self.table.think("takeaway", lambda job: open_takeaway(progress()), self._follow, keep=True)

    def _follow(self, takeaway: Takeaway | None) -> None:
        if takeaway and takeaway != self._takeaway:
            self._takeaway = takeaway
            self._drills = self._drills if self._drills.is_mixed else Drills()
            self._replace()


class KeepAsDrill(Panel):
    name = "keep"

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage.table)
        self._stage = stage

    def state(self) -> object:
        return self.table.felt

    def on_keep(self, message: Message) -> None:
        problem = record_kept(self._stage.game)
        self.table.say(problem or "This position is now a drill in Practice.")


def _rest(result: object) -> None:
    """For work that leaves nothing to show."""
