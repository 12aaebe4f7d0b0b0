"""Moves as people type them and as learners read them."""

from __future__ import annotations

import re
from collections.abc import Iterable

from tutor.rules.cards import CARD_PATTERN, Card, join_words, read_card
from tutor.rules.moves import DRAW, Move
from tutor.rules.position import Layout, View
from tutor.rules.refusals import cannot_pick_up, refusal
from tutor.system.errors import AmbiguousMoveError, IllegalMoveError, MalformedMoveError

DRAW_TEXT = re.compile(
    r"d|deal|draw( an?other)?( a| one| three| [13])?( cards?)?|turn the pile back"
)
MOVE_TEXT = re.compile(
    rf"""(?:(?:move|put|play|send|take)\ )?(?:the\ )?(?P<card>{CARD_PATTERN})
    (?:\ back)?\ ?(?:[-=]*>|→|-|onto|on\ to|into|on|to)?\ ?(?:(?:the|an?)\ )?
    (?:(?P<onto>{CARD_PATTERN})
      |(?:(?:empty\ )?col(?:umn)?\ ?)?(?P<column>[0-9]{{1,3}})
      |(?P<home>home(?:\ pile)?|foundations?|h|f)
      |(?P<space>empty(?:\ column)?|space)
    )?""",
    re.IGNORECASE | re.VERBOSE,
)


def read_move(view: View, move: Move | str) -> Move:
    """The move that the text names. It need not be legal, if its target is clear."""
    if isinstance(move, Move):
        return move if _well_made(move) else _read_parts(view, move)
    if isinstance(getattr(move, "move", None), Move):
        raise MalformedMoveError("That is not a move, but it holds one: add .move to it.")
    text = " ".join(move.split()).lower().rstrip(".") if isinstance(move, str) else ""
    if DRAW_TEXT.fullmatch(text):
        return DRAW
    match = MOVE_TEXT.fullmatch(text)
    card = read_card(match["card"]) if match else None
    if match is None or card is None:
        raise MalformedMoveError(
            f'{move!r:.60} is not a move. Write one like "7H>3", "7H on 8S", "AS home" or "draw".'
        )
    if match["home"]:
        return Move(card)
    if match["column"]:
        if not 1 <= int(match["column"]) <= len(view.columns):
            raise MalformedMoveError(f"There is no column {match['column']}: they go from 1 to 7.")
        return Move(card, int(match["column"]))
    if match["space"]:
        return _into_space(view, card)
    if target := read_card(match["onto"] or ""):
        return _onto_card(view, card, target)
    return _only_move(view, card)


def _well_made(move: Move) -> bool:
    if move.column is None:
        return move.card is None or isinstance(move.card, Card)
    return isinstance(move.card, Card) and type(move.column) is int


def _read_parts(view: View, move: Move) -> Move:
    """A Move put together from other parts than the package's own, as in ``Move("7H", 3)``."""
    if move.card is None:
        raise MalformedMoveError(f"A move to column {move.column!r:.20} needs a card.")
    return read_move(view, str(move))


def legal_move(view: View, move: Move | str) -> Move:
    """The move that the text names, or an error that says why it cannot be played."""
    move = read_move(view, move)
    if refused := refusal(view, move):
        raise IllegalMoveError(refused.text)
    return move


def _into_space(view: View, card: Card) -> Move:
    for column in view.columns:
        if column.empty:
            return Move(card, column.number)
    raise IllegalMoveError("No column is empty.")


def _onto_card(view: View, card: Card, target: Card) -> Move:
    column = view.column_of(target)
    if column and column.last == target:
        return Move(card, column.number)
    if target.rank == view.home[target.suit]:
        if target.suit == card.suit:
            return Move(card)
        if refused := refusal(view, Move(card), target.suit):
            raise IllegalMoveError(refused.text)
    raise IllegalMoveError(
        f"The {target.name} is not the last card of a column, so nothing can be put on it."
    )


def moves_of_card(view: View, card: Card) -> list[Move]:
    """The legal moves of ``card``, or an error that says why it has none."""
    if refused := cannot_pick_up(view, card):
        raise IllegalMoveError(refused.text)
    moves = [move for move in view.legal_moves() if move.card == card]
    if not moves:
        raise IllegalMoveError(f"The {card.name} has nowhere to go.")
    return moves


def _only_move(view: View, card: Card) -> Move:
    moves = moves_of_card(view, card)
    if len(moves) > 1:
        choices = join_words((f'"{move}"' for move in moves), "or")
        raise AmbiguousMoveError(f"The {card.name} has more than one place. Write {choices}.")
    return moves[0]


def describe(layout: Layout, move: Move) -> str:
    """``move`` in words, before it is played: ``Move the 7♥ onto the 8♠``."""
    card = move.card
    if card is None:
        if layout.turned and not layout.draw_pile:
            return "Turn the pile back"
        count = min(layout.rules.draw, len(layout.draw_pile))
        return {2: "Draw two cards", 3: "Draw three cards"}.get(count, "Draw a card")
    if move.column is None:
        return f"Send the {card.name} home"
    last = layout.columns[move.column - 1].last
    place = f"onto the {last.name}" if last else f"into empty column {move.column}"
    if layout.is_home(card):
        return f"Take the {card.name} back {place}"
    return f"Move the {card.name} {place}"


def describe_line(layout: Layout, moves: Iterable[Move]) -> list[str]:
    """Each move of a legal line in words."""
    words = []
    for move in moves:
        words.append(describe(layout, move))
        layout = layout.after(move)
    return words
