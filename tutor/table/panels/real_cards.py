"""A game with a real deck: the table asks for each card as it turns."""

from __future__ import annotations

from bisect import bisect

from tutor.rules import DECK, Card, Column, Game, Position, Rules, TutorError
from tutor.rules.notation import describe
from tutor.rules.real_cards import read_cards
from tutor.table.panels.stage import in_notation
from tutor.table.plugin import Change, Message, Panel, field
from tutor.table.session import Session

COLUMNS = range(1, 8)


class RealCards(Panel):
    name = "real"

    def __init__(self, table: Session) -> None:
        super().__init__(table)
        self._said: dict[str, object] | None = None
        #: A correction that some moves stand in the way of, and how many moves can stay.
        self._blocked: tuple[Card, Card, int] | None = None

    def changed(self, change: Change) -> None:
        if change not in ("shown", "switch"):
            self._said = self._blocked = None

    def state(self) -> object:
        game = self.table.game
        if game.number is not None or self.table.fixed:
            return None
        position = game.position
        piles = (position.draw_pile, position.turned, *(c.face_down for c in position.columns))
        return {
            "asking": bool(game.named) or any(None in pile for pile in piles),
            "question": game.awaited.question if game.awaited else None,
            "unknown": in_notation(position.unknown_cards()),
            "named": in_notation(game.named),
            "said": self._said,
            "undoing": self._blocked and len(game.history) - self._blocked[2],
        }

    def on_begin(self, message: Message) -> None:
        if not self.table.fixed:
            self.table.start(_blank_deal(self.table.game.rules))

    def on_name(self, message: Message) -> None:
        try:
            self.table.game.reveal(field(message, "card", str))
        except TutorError as error:
            self._said, self._blocked = {"text": str(error), "about": "refused"}, None

    def on_correct(self, message: Message) -> None:
        self._blocked = None
        try:
            self._correct(_one_card(message, "slip"), _one_card(message, "card"))
        except TutorError as error:
            self._said = {"text": str(error), "about": "refused"}

    def on_undo_and_correct(self, message: Message) -> None:
        if self._blocked is not None:
            wrong, right, moves = self._blocked
            self.table.rewind(moves)
            self._correct(wrong, right)

    def on_leave(self, message: Message) -> None:
        self._said = self._blocked = None

    def _correct(self, wrong: Card, right: Card) -> None:
        game = self.table.game
        if wrong == right:
            raise TutorError("Those are the same card. Name the one that is really there.")
        swapped = right not in game.position.unknown_cards()
        try:
            game.reveal(right, instead_of=wrong, swap=True)
        except TutorError:
            if (moves := _moves_that_stand(game, wrong, right)) is None:
                raise
            self._blocked = wrong, right, moves
            move = describe(game.positions[moves], game.history[moves])
            raise TutorError(
                f"With the {right.name} in place of the {wrong.name}, "
                f"move {moves + 1} breaks a rule: “{move}”."
            ) from None
        text = f"The {wrong.name} is now the {right.name}."
        if swapped:
            text = f"The {wrong.name} and the {right.name} have changed places."
        self._said = {"text": text, "about": "corrected"}


def _one_card(message: Message, name: str) -> Card:
    card, *more = read_cards(field(message, name, str))
    if more:
        raise TutorError("Correct one card at a time.")
    return card


def _moves_that_stand(game: Game, wrong: Card, right: Card) -> int | None:
    """The most moves that are still legal with ``right`` for ``wrong``, if undoing helps at all."""

    def refused(moves: int) -> bool:
        try:
            game.rewound(moves).reveal(right, instead_of=wrong, swap=True)
        except TutorError:
            return True
        return False

    def entered(moves: int) -> bool:
        return wrong not in game.rewound(moves).position.unknown_cards()

    first = bisect(range(len(game.history)), False, key=entered)
    standing = bisect(range(first, len(game.history)), False, key=refused)
    return first + standing - 1 if standing else None


def _blank_deal(rules: Rules) -> Game:
    """A deal of which no card is known yet, not even the seven that lie face up."""
    columns = tuple(Column(number, (None,) * number, ()) for number in COLUMNS)
    return Game(Position(columns, (None,) * (len(DECK) - sum(COLUMNS)), rules=rules))
