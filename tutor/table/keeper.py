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
    """Saves a table under its ``resume`` name, or else by its task or its ``place`` in a notebook.

    A table with no name takes up its kept game only when a browser speaks. The cells after it have
    run by then, and saw the game that the notebook gave. Once a program moves that game, nothing is
    kept: its next run must find the cards where it left them.
    """

    name = "keeper"

    def __init__(
        self, table: Session, resume: str | None, given: Game | None, place: str | None
    ) -> None:
        super().__init__(table)
        self._unnamed = resume is None
        name = _name_for(given, table.task, place) if resume is None else resume
        self._slot = None if name is None else GameSlot(name)
        #: Whether a kept game is yet to be taken up, so that the cards should not show.
        self.returning = bool(self._unnamed and self._slot and self._slot.path.is_file())
        self._saved: tuple[object, ...] | None = None

    @property
    def keeps(self) -> bool:
        return self._slot is not None

    def first(self) -> Kept | None:
        """What a table that resumes starts with."""
        return self._slot.load() if self._slot and not self._unnamed else None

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
            self._saved = self._version() if self._unnamed else ()
            self.table.warn(self._slot.problem if self._slot else None)

    def let_go(self) -> None:
        """A program has moved the game."""
        if self._unnamed and self._slot:
            self._slot.clear()
            self._slot, self.returning = None, False

    def save(self) -> bool:
        """Save if anything has changed. Says whether the browser should be told again."""
        if self._slot is None or self._saved in (None, self._version()):
            return False
        # After "Start afresh", the ticking of a clock must not bring a game back.
        if self._saved and self._saved[:-1] == self._version()[:-1] and self._slot.vanished:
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

    def _version(self) -> tuple[object, ...]:
        table, game = self.table, self.table.game
        return table.serial, game.position, game.history, game.undone, int(game.seconds)


def _name_for(game: Game | None, task: str, place: str | None) -> str | None:
    kind, mark = ("task", task) if game is not None and task else ("cell", place)
    if mark is None:
        return None
    cards = "" if game is None else f"{game.positions[0].rules} {game.to_text()} {game.history}"
    digest = hashlib.sha256(f"{cards} {mark}".encode(errors="replace")).hexdigest()
    return f"{kind}-{digest[:16]}"


def _outline(kept: Kept) -> object:
    games = (kept.game, *kept.former, *kept.later)
    return [(game.position, game.history, game.undone) for game in games]
