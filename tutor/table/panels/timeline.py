"""Looking back through a game, leaving it to try something else, and coming back."""

from __future__ import annotations

from tutor.rules import Game
from tutor.rules.notation import describe
from tutor.table.plugin import Change, Message, Panel, field
from tutor.table.session import Session


class Timeline(Panel):
    name = "timeline"

    def __init__(self, table: Session) -> None:
        super().__init__(table)
        #: The earlier position on the felt, and the game that it is part of.
        self._looking: tuple[Game, Game] | None = None
        self._left: Game | None = None

    def bookmark(self, game: Game) -> None:
        """Offer a way back to ``game``. The first game left is the one that is kept."""
        self._left = self._left or game.copy()

    def changed(self, change: Change) -> None:
        if self._looking is not None:
            if self.table.shown is self.table.game:
                whole, self._looking = self._looking[1], None
                if change in ("move", "python"):
                    self.bookmark(whole)
            elif not self.table.switches["timeline"]:
                self.table.preview(None)
        if change == "start":
            self._left = None

    def state(self) -> object:
        left = self._left
        if left is not None and left.history == self.table.game.history:
            left = None
        state: dict[str, object] = {"left": left and len(left.history)}
        if self.table.switches["timeline"]:
            history, at = self.table.game.history, self._at
            words = describe(self.table.game.positions[at - 1], history[at - 1]) if at else None
            state |= {"at": at, "count": len(history), "words": words}
        return state

    def on_go(self, message: Message) -> None:
        self._go(field(message, "at", int))

    def on_step(self, message: Message) -> None:
        self._go(self._at + field(message, "by", int))

    def on_return(self, message: Message) -> None:
        if (left := self._left) is not None:
            self._left = None
            self.table.adopt(left)

    def on_stay(self, message: Message) -> None:
        self._left = None

    @property
    def _at(self) -> int:
        return len((self._looking[0] if self._looking else self.table.game).history)

    def _go(self, at: int) -> None:
        game, at = self.table.game, max(at, 0)
        if at >= len(game.history) or not self.table.switches["timeline"]:
            self.table.preview(None)
        else:
            self._looking = game.rewound(at), game.copy()
            self.table.preview(self._looking[0])
