"""Keeping a table's games from one visit to the next, and the same in every tab."""

from __future__ import annotations

import hashlib
from typing import TYPE_CHECKING

from tutor.rules import Game
from tutor.storage import GameSlot, Kept
from tutor.table.plugin import Change, Panel

if TYPE_CHECKING:
    from tutor.table.session import Session


class Keeper(Panel):
    """Saves a table that resumes under a name, or that sets a task on a game.

    A task's table takes up its kept game only when a browser speaks. The cells after it have run
    by then, and saw the game that the notebook gave. Once a program moves that game, nothing is
    kept: its next run must find the cards where it left them.
    """

    name = "keeper"

    def __init__(self, table: Session, resume: str | None, given: Game | None) -> None:
        super().__init__(table)
        self._for_task = resume is None
        name = _name_for(given, table.task) if given is not None and table.task else resume
        self._slot = None if name is None else GameSlot(name)
        #: Whether a kept game is yet to be taken up, so that the cards should not show.
        self.returning = bool(self._for_task and self._slot and self._slot.path.is_file())
        self._saved: object = None

    @property
    def keeps(self) -> bool:
        return self._slot is not None

    def first(self) -> Kept | None:
        """What a table that resumes starts with."""
        return self._slot.load() if self._slot and not self._for_task else None

    def catch_up(self) -> bool:
        """Take up what was saved on another visit or in another tab. Says if that was news."""
        returning, self.returning = self.returning, False
        if self._slot is None:
            return False
        kept = self._slot.load()
        self.table.warn(self._slot.problem)
        if kept is None:
            return False
        if _outline(kept) == _outline(self.table.kept):
            self.table.board.clock.catch_up(self.table.game, kept.game.seconds)
            return False
        self.table.take_up(kept)
        self._saved = self._version()
        if not returning:
            self.table.say("You played on in another tab. This is the game as it stands now.")
        elif not kept.game.won:
            self.table.say("Your game is as you left it.")
        return True

    def changed(self, change: Change) -> None:
        if self._saved is None:
            self._saved = self._version() if self._for_task else ()
            self.table.warn(self._slot.problem if self._slot else None)

    def let_go(self) -> None:
        """A program has moved the game."""
        if self._for_task and self._slot:
            self._slot.clear()
            self._slot, self.returning = None, False

    def save(self) -> bool:
        """Save if anything has changed. Says whether the browser should be told again."""
        if self._slot is None or self._saved in (None, self._version()):
            return False
        kept = self.table.kept
        saved = self._slot.save(kept)
        self._saved = self._version()
        self.table.former = list(saved.former)
        return self.table.warn(self._slot.problem) or saved is not kept

    def save_clock(self) -> None:
        """On closing, add the time since the last move, unless another tab has gone further."""
        self.table.board.clock.stop()
        if self._slot and self._saved != self._version() and self._slot.load() is None:
            self.save()

    def _version(self) -> object:
        table, game = self.table, self.table.game
        return table.serial, game.position, game.history, game.undone, int(game.seconds)


def _name_for(game: Game, task: str) -> str:
    text = f"{game.positions[0].rules} {game.to_text()} {game.history} {task}"
    return f"task-{hashlib.sha256(text.encode(errors='replace')).hexdigest()[:16]}"


def _outline(kept: Kept) -> object:
    games = (kept.game, *kept.former, *kept.later)
    return [(game.position, game.history, game.undone) for game in games]
