"""Noting in a game's record which moves are the learner's, and which of those had help."""

from __future__ import annotations

from tutor.practice.learner import record_game
from tutor.storage.journal import Mark
from tutor.table.games import TableGame
from tutor.table.plugin import Change, Panel
from tutor.table.session import Session

#: With any of these on, or after a word to any of those panels, a move is not made alone.
_AIDS = ("explainer", "coach", "winning_line", "xray")
_ADVISERS = ("hint", "why", "compare", "ask", "explainer", "line", "retry", "knot", "maker")


class Recorder(Panel):
    """Help, or going back, taints the moves up to the next new card.

    A game is added to the learner's progress when it ends or is left, if it counts as theirs.
    """

    name = "recorder"

    def __init__(self, table: Session) -> None:
        super().__init__(table)
        self._last: TableGame | None = None

    def hears(self, panel: str) -> None:
        if panel in _ADVISERS:
            self.table.games.current.note(helped=True)

    def changed(self, change: Change) -> None:
        if self.table.fixed:
            return
        games = self.table.games
        left, self._last = self._last, games.current
        if left in games.former:
            self._count(left)
        if change == "move":
            self._note_own_moves(games.current)
        elif change in ("undo", "redo", "python"):
            games.current.note_moves(Mark.GIVEN)
            games.current.note(helped=True)

    def after_sync(self) -> bool:
        if self._aided:
            self.table.games.current.note(helped=True)
        return False

    @property
    def _aided(self) -> bool:
        return any(self.table.switches[aid] for aid in _AIDS)

    def _note_own_moves(self, current: TableGame) -> None:
        before, game, aided = current.record, current.game, self._aided
        current.note_moves(Mark.HELPED if before.helped or aided else Mark.UNAIDED)
        turned = game.view.hidden < before.fewest_hidden
        if turned:
            current.note(fewest_hidden=game.view.hidden, helped=aided)
        # Finishing off somebody else's game, or drawing in it, makes it no game of the learner's.
        anothers = before.is_brought and before.journal.startswith(Mark.GIVEN)
        if current.record.has_own_move and (turned or not anothers):
            current.note(counts=True)
        if game.won or game.stuck:
            self._count(current)

    def _count(self, game: TableGame | None) -> None:
        if game is not None and game.record.counts:
            self.table.warn(record_game(game.game))
