"""A list of moves as text: the one syntax of puzzles, drills and annotated deals."""

from __future__ import annotations

import itertools
import re
from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from tutor.rules.cards import CARD_PATTERN, Card, read_card
from tutor.rules.limits import MAX_MOVES
from tutor.rules.moves import DRAW, Move
from tutor.rules.notation import DRAW_TEXT, MOVE_TEXT, legal_move
from tutor.rules.position import Position
from tutor.system.errors import IllegalMoveError, TutorError

TOO_MANY = f"This is too long: the limit is {MAX_MOVES:,} moves."

_WORD = re.compile(r"[,;][\s,;]*|[^\s,;]+")
#: As in "take the 7 ♥ back on to an empty column 3".
_MOST_WORDS = 11
_DRAWS = re.compile(r"draw ?[*x×] ?([0-9]{1,9})\.*", re.IGNORECASE)
_DRAW_TO = re.compile(rf"draw to (?:the )?({CARD_PATTERN})", re.IGNORECASE)
_TWO_CARDS = re.compile(rf"{CARD_PATTERN} {CARD_PATTERN}", re.IGNORECASE)


class MoveListError(TutorError):
    """A list of moves goes wrong ``offset`` characters into its text."""

    def __init__(self, message: str, offset: int = 0) -> None:
        super().__init__(message)
        self.offset = offset


class Item(NamedTuple):
    """One move of a list as it was written, or one run of draws."""

    text: str
    offset: int

    @property
    def moves(self) -> int:
        """How many moves it writes out. The draws that reach a pile card come on top."""
        repeat = _DRAWS.fullmatch(self.text)
        return int(repeat[1]) if repeat else 1


def read_moves(start: Position, text: str) -> tuple[Move, ...]:
    """The moves of ``7H>3 draw*4 AS>home`` or ``7♥ on 8♠, draw to 9H``, played from ``start``.

    A pile card is drawn to before it is played.
    """
    line: list[Move] = []
    count_moves(text)
    for item in split_moves(text):
        try:
            for move in _moves_of(start, item):
                line.append(move)
                start = start.after(move)
        except TutorError as error:
            cause = f"{item.text!r:.40} cannot be played. {error}"
            raise MoveListError(cause, item.offset) from None
    if len(line) > MAX_MOVES:
        raise MoveListError(TOO_MANY, len(text))
    return tuple(line)


def count_moves(text: str) -> int:
    """How many moves a list writes out. It plays none, so a huge one is refused at once."""
    count = 0
    for item in split_moves(text):
        count += max(item.moves, 1)
        if count > MAX_MOVES:
            raise MoveListError(TOO_MANY, item.offset)
    return count


def is_move_list(text: str) -> bool:
    """Whether ``text`` holds moves and nothing else."""
    try:
        return count_moves(text) > 0
    except MoveListError:
        return False


def write_moves(moves: Iterable[Move]) -> str:
    """Moves as ``read_moves`` reads them."""
    runs = ((move, len(list(run))) for move, run in itertools.groupby(moves))
    return " ".join(f"{move}*{count}" if count > 1 else str(move) for move, count in runs)


def split_moves(text: str) -> Iterator[Item]:
    """The items of a list, which need no position to be told apart."""
    words = _WORD.finditer(text)
    ahead = deque(itertools.islice(words, _MOST_WORDS))
    while ahead:
        first, used = ahead[0], 1
        if _stands_alone(first[0], ahead[1][0] if len(ahead) > 1 else ","):
            yield Item(first[0], first.start())
        elif not _is_break(first[0]):
            phrase = _longest_item([word[0] for word in ahead])
            if not phrase:
                raise MoveListError(
                    f"{first[0]!r:.40} is not a move. Write one like "
                    '"7H>3", "7H on 8S", "AS home", "draw", "draw*3" or "draw to 9H".',
                    first.start(),
                )
            yield Item(" ".join(phrase), first.start())
            used = len(phrase)
        for _ in range(used):
            ahead.popleft()
        ahead.extend(itertools.islice(words, used))


def _longest_item(words: list[str]) -> list[str]:
    phrases = (words[:count] for count in range(len(words), 0, -1))
    return next((phrase for phrase in phrases if _is_item(" ".join(phrase))), [])


def _is_break(word: str) -> bool:
    return word[0] in ",;" or word.lower() == "then"


@lru_cache(maxsize=1024)
def _stands_alone(word: str, following: str) -> bool:
    """Whether ``word`` is a whole item. After ``7H>3``, a ``d`` is a draw and makes no 3♦."""
    if _is_whole(word):
        return following.lower() != "pile"
    starts_another = following.lower() in ("d", "draw") or _is_whole(following)
    return _is_item(word) and (starts_another or _is_break(following))


def _is_whole(word: str) -> bool:
    move = MOVE_TEXT.fullmatch(_plain(word))
    return bool(_DRAWS.fullmatch(_plain(word)) or (move and (move["column"] or move["home"])))


@lru_cache(maxsize=1024)
def _is_item(text: str) -> bool:
    text = _plain(text)
    kinds = (MOVE_TEXT, DRAW_TEXT, _DRAWS, _DRAW_TO)
    # Two cards with no word between them are two moves, each to its only place.
    return any(kind.fullmatch(text) for kind in kinds) and not _TWO_CARDS.fullmatch(text)


def _plain(text: str) -> str:
    return text.lower().rstrip(".")


def _moves_of(position: Position, item: Item) -> list[Move]:
    text = _plain(item.text)
    if (wanted := _DRAW_TO.fullmatch(text)) and (card := read_card(wanted[1])):
        reach = position.draws_to_reach()
        if card not in reach:
            raise IllegalMoveError(f"Drawing does not bring the {card.name} to the top.")
        return [DRAW] * reach[card]
    if moving := _card_of(text):
        draws = position.draws_to_reach().get(moving, 0)
        return [*[DRAW] * draws, legal_move(_drawn(position, draws).view, text)]
    _drawn(position, item.moves)
    return [DRAW] * item.moves


def _card_of(text: str) -> Card | None:
    move = MOVE_TEXT.fullmatch(text)
    return read_card(move["card"]) if move else None


def _drawn(position: Position, draws: int) -> Position:
    for _ in range(draws):
        position = position.after(DRAW if position.can_draw else legal_move(position.view, DRAW))
    return position
