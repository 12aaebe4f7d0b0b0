"""A game with a real deck: the table asks for each card as it turns."""

from __future__ import annotations

from tutor.rules import DECK, Column, Game, Position, Rules
from tutor.table.panels.stage import in_notation
from tutor.table.plugin import Message, Panel, field

COLUMNS = range(1, 8)


class RealCards(Panel):
    name = "real"

    def state(self) -> object:
        game = self.table.game
        position = game.position
        piles = (position.draw_pile, position.turned, *(c.face_down for c in position.columns))
        if not game.named and not any(None in pile for pile in piles):
            return None
        return {
            "question": game.awaited.question if game.awaited else None,
            "unknown": in_notation(position.unknown_cards()),
            "named": in_notation(game.named),
        }

    def on_begin(self, message: Message) -> None:
        if not self.table.fixed:
            self.table.start(_blank_deal(self.table.game.rules))

    def on_name(self, message: Message) -> None:
        self.table.game.reveal(field(message, "card", str))

    def on_correct(self, message: Message) -> None:
        self.table.game.reveal(field(message, "card", str), instead_of=field(message, "slip", str))


def _blank_deal(rules: Rules) -> Game:
    """A deal of which no card is known yet, not even the seven that lie face up."""
    columns = tuple(Column(number, (None,) * number, ()) for number in COLUMNS)
    return Game(Position(columns, (None,) * (len(DECK) - sum(COLUMNS)), rules=rules))
