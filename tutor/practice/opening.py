"""Opening whatever a learner brings to the table or to a command."""

from collections.abc import Mapping
from typing import Any

from tutor.rules import PRACTICE, Game, Rules
from tutor.rules.deals import is_deal_name
from tutor.rules.formats import is_annotated, read_game
from tutor.rules.formats.foreign import deal_text
from tutor.rules.game import replayed
from tutor.words.grammar import count


def open_game(
    text: str | bytes, usual: Rules = PRACTICE, overrides: Mapping[str, Any] | None = None
) -> Game:
    """A deal's number, a deal in any format, a saved game, or the game of an annotated deal.

    A deal is played by the ``usual`` rules, as its own lines and then ``overrides`` change them.
    """
    text = deal_text(text)
    if is_deal_name(text):
        game = Game.deal(text, usual.replace(**overrides or {}))
        game.reading = game.reading or f"Read as deal {game.number}, as PySolFC numbers them."
        return game
    if not is_annotated(text):
        return replayed(read_game(text, usual, overrides or {}))
    from tutor.practice.annotated import AnnotatedDeal

    deal = AnnotatedDeal.from_text(text)
    game = deal.game(len(deal.steps))
    game.reading = (
        f"Read as an annotated deal of {count(len(game.history), 'move')}, without its notes. "
        f"It has its own rules: {game.rules}."
    )
    return game
