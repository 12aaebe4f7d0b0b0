"""Looking at another game, with one press back to the learner's own."""

from __future__ import annotations

from tutor.rules import Game
from tutor.storage import GameRecord
from tutor.storage.records import Source
from tutor.table.games import TableGame
from tutor.table.plugin import Message, Panel

_WHAT = {
    "link": "This game came from a link.",
    "file": "This game came from a file.",
    "setup": "This is the position that you set up.",
}


class Visit(Panel):
    name = "visit"

    def state(self) -> object:
        games = self.table.games
        if games.back is None:
            return None
        back = games.back.record
        deal = f"deal {back.saved['deal']}" if back.saved["deal"] else "your game"
        what = _WHAT.get(games.current.record.source, "This is another of your games.")
        return {"text": f"{what} Yours is kept.", "back": f"Back to {deal}"}

    def bring(self, game: Game, source: Source) -> None:
        """Put a game from outside on the table, unless it has just been put there."""
        new, here = TableGame.new(game, source), self.table.games.current.record
        if self.table.fixed:
            return
        if (here.source, here.saved) != (source, new.record.saved) or here.has_own_move:
            self._show(new)

    def open(self, record: GameRecord) -> None:
        """Put one of the stored games on the table."""
        held = (game for game in self.table.games.all if game.record.id == record.id)
        game = next(held, None) or TableGame(record)
        if game is not self.table.games.current:
            self._show(game)

    def on_back(self, message: Message) -> None:
        if (back := self.table.games.back) is not None:
            self.table.start(back)

    def on_stay(self, message: Message) -> None:
        self.table.restore(self.table.games._replace(back=None))

    def _show(self, game: TableGame) -> None:
        """From one visit to the next, the way back still leads to the game last played."""
        left, back = self.table.games.current, self.table.games.back
        if left.record.has_own_move and (back is None or left.record.played > back.record.played):
            back = left
        self.table.start(game, back)
