"""A saved game: the deal, the rules and every move, as JSON with a version."""

from __future__ import annotations

import dataclasses
import functools
import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from tutor.rules import real_cards
from tutor.rules.cards import DECK, Card, read_card
from tutor.rules.deals import deal_number
from tutor.rules.formats.json_text import read_json
from tutor.rules.formats.layout import read_layout, write_position
from tutor.rules.formats.tidy import quoted
from tutor.rules.limits import MAX_MOVES
from tutor.rules.moves import DRAW, Move
from tutor.rules.options import Rules
from tutor.rules.position import Position
from tutor.system.errors import DealError, TutorError
from tutor.system.files import decode
from tutor.system.versions import checked_version

FORMAT = "klondike-tutor game"
VERSION = 1


class Turn(NamedTuple):
    """A move, and the real cards that were named when it turned them."""

    move: Move
    named: tuple[Card, ...] = ()

    def __str__(self) -> str:
        return " ".join(map(str, (self.move, *self.named)))


class Record(NamedTuple):
    """All that there is to a game. ``named`` are the cards named before the first move."""

    start: Position
    number: int | None = None
    named: tuple[Card, ...] = ()
    played: Sequence[Turn] = ()
    undone: Sequence[Turn] = ()
    #: How the text was read, in words.
    reading: str = ""
    seconds: int = 0


def write_record(record: Record) -> str:
    _check_length(len(record.played) + len(record.undone))
    data: dict[str, object] = {
        "format": FORMAT,
        "version": VERSION,
        # As text, since JavaScript's numbers would round a deal number of 20 digits.
        "deal": None if record.number is None else str(record.number),
        "rules": dataclasses.asdict(record.start.rules),
        "start": write_position(record.start).splitlines(),
        "named": [str(card) for card in record.named],
        "moves": [str(turn) for turn in record.played],
        "undone": [str(turn) for turn in record.undone],
    }
    if record.seconds:
        data["seconds"] = record.seconds
    fields = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in data.items())
    return "{\n" + ",\n".join(fields) + "\n}\n"


def is_record(data: dict[str, Any]) -> bool:
    return data.get("format") == FORMAT or {"start", "moves"} <= set(data)


def read_record(data: dict[str, Any]) -> Record:
    """The record in ``data``. Whether its moves are legal is left to the game that plays them."""
    if data.get("format") != FORMAT:
        raise damaged(f'Its "format" must be "{FORMAT}".')
    checked_version(data.get("version"), VERSION, "saved game")
    lists = (data.get("moves"), data.get("undone"))
    _check_length(sum(len(moves) for moves in lists if isinstance(moves, list)))
    try:
        start = read_layout("\n".join(_words(data, "start"))).position(_rules(data.get("rules")))
        named = _cards(_words(data, "named"))
        if None in start.turned:
            start, named = _with_turned_named(start, named), ()
        played, undone = ([*map(_turn, _words(data, key))] for key in ("moves", "undone"))
        number, seconds = _number(data.get("deal")), _seconds(data.get("seconds", 0))
    except TutorError as error:
        raise damaged(error) from None
    moves = "1 move" if len(played) == 1 else f"{len(played):,} moves"
    reading = f"Read as a saved game of {moves}, with its own rules: {start.rules}."
    return Record(start, number, named, played, undone, reading, seconds)


def _check_length(moves: int) -> None:
    if moves > MAX_MOVES:
        raise DealError(
            f"With {moves:,} moves this game is too long to save or open: the limit is "
            f"{MAX_MOVES:,}."
        )


def _with_turned_named(start: Position, named: Sequence[Card]) -> Position:
    """Names given before the first move fill the turned-over pile from the lowest card up."""
    for card in named:
        column = next((column.number for column in start.columns if column.turning), None)
        if column is None and None not in start.turned:
            raise DealError(f"The {card.name} is one card more than has been turned.")
        real_cards.check_unplaced(start, card)
        start = real_cards.with_named(start, real_cards.Place(column), card)
    return start


def damaged(cause: object) -> DealError:
    return DealError(f"This saved game is damaged. {cause}")


def is_same_deal(record: Record, file: bytes) -> bool:
    """Whether ``file`` is an unedited save of ``record``'s deal, from whichever computer."""
    try:
        text = decode(file)
        saved = read_record(read_json(text)[0])
    except DealError:
        return False
    return saved.start == record.start and write_record(saved) == text


def _words(data: dict[str, Any], key: str) -> list[str]:
    words = data.get(key)
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        raise DealError(f'"{key}" must be a list of text.')
    return words


def _rules(options: Any) -> Rules:
    names = {field.name for field in dataclasses.fields(Rules)}
    if not isinstance(options, dict) or set(options) != names:
        raise DealError(f'"rules" must give {", ".join(sorted(names))}.')
    return Rules(**options)


def _number(text: Any) -> int | None:
    if isinstance(text, str) and text.isascii() and text.isdigit() and len(text) <= 40:
        text = int(text)
    return None if text is None else deal_number(text)


def _seconds(seconds: Any) -> int:
    if type(seconds) is not int or not 0 <= seconds < 2**32:
        raise DealError('"seconds" must be a whole number, such as 75.')
    return seconds


def _card(word: str) -> Card:
    card = read_card(word)
    if card is None:
        raise DealError(f"{quoted(word)} is not a card.")
    return card


def _cards(words: Sequence[str]) -> tuple[Card, ...]:
    if len(words) > len(DECK):
        raise DealError("It names more cards than the 52 of a whole deck.")
    return tuple(map(_card, words))


@functools.lru_cache(maxsize=1024)
def _turn(text: str) -> Turn:
    move, *named = text.split(" ")
    card, _, place = move.partition(">")
    cards = _cards(named)
    if move == "draw":
        return Turn(DRAW, cards)
    if place not in ("home", *"1234567"):
        raise DealError(f"{quoted(move)} is not a move.")
    return Turn(Move(_card(card), None if place == "home" else int(place)), cards)
