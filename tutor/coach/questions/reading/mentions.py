"""The cards, columns, move numbers and ranked rows that a question mentions."""

from __future__ import annotations

import re
from typing import NamedTuple

from tutor.coach.questions.reading.words import (
    COMMA,
    COURT,
    FILLER,
    NUMBERS,
    ORDINALS,
    STOP,
    SUITS,
    UNKNOWN,
    Word,
)
from tutor.rules import Card
from tutor.rules.cards import ACE, KING, SUIT_LETTERS, SUIT_NAMES, read_card
from tutor.words.kinds import CardName

#: A card on the table ("the red 7"), a kind of card ("a red 7", "kings"), and a suit or a colour.
CARD, KIND, SORT = "CARD", "KIND", "SORT"
COLUMN, MOVE_NUMBER, ROW = "COLUMN", "MOVE-NUMBER", "ROW"

_LETTERS = {"j": 11, "q": 12, "k": KING}
_AFTER_CARD = {"home", "onto", "to", "go", "or", "safe", "up", "goes", "good"}
_COUNTED = {"card", "times", "trip", "column", "score", "percent", "how-long", "strategy", "more"}
_COUNTED |= {"mistake", "people", "game", "space", "hidden", "options", "colour-name", "court"}
_THINGS = {UNKNOWN, "any", "pile", "spot", "way", "run", "draw", "home", "space"}
_NUMBERED = {"habit", "lesson", "deal", "game", "number", "minus", "trip", "pass", "last", "next"}
_GENERAL = {"a", "any", "every", "only", "which", "both", "how-many"}
_SEVERAL = {
    "both",
    "all",
    "two",
    "three",
    "four",
    "those",
    "these",
    "are",
    "how many",
    "many",
    "any",
}
_ENDS = {"left": 1, "leftmost": 1, "right": 7, "rightmost": 7, "last": 7, "middle": 4}
_NOTHING = Word("", STOP)


class Token(NamedTuple):
    """A word, or the words of one mention, with the card or the number that they name."""

    text: str
    sense: str
    card: CardName | None = None
    number: int | None = None

    @property
    def plural(self) -> bool:
        return self.sense == KIND and self.text.endswith("s")


class _Cursor(NamedTuple):
    """A place in a question, from which to look at the words around it."""

    words: list[Word]
    at: int

    def word(self, step: int = 0) -> Word:
        index = self.at + step
        return self.words[index] if 0 <= index < len(self.words) else _NOTHING

    def text(self, step: int = 0) -> str:
        return self.word(step).text

    def sense(self, step: int = 0) -> str:
        return self.word(step).sense

    def number(self, step: int = 0) -> int | None:
        text = self.text(step)
        return int(text[:9]) if text.isdecimal() else NUMBERS.get(text)

    def suit(self, step: int) -> int | None:
        text = self.text(step)
        letter = len(text) == 1 and text.upper() in SUIT_LETTERS
        return SUIT_LETTERS.index(text.upper()) if letter else SUITS.get(text)

    def rank(self, step: int = 0) -> int | None:
        if (number := self.number(step)) is not None:
            return number if 2 <= number <= 10 else None
        if (
            self.at + step == 0
            and self.text() == "k"
            and self.sense(1) in ("then", "so", "and", COMMA)
        ):
            return None  # "k, then what?"
        return COURT.get(self.text(step).removesuffix("s")) or _LETTERS.get(self.text(step))

    def suit_after(self, step: int = 0) -> int:
        """How many words after ``step`` give a suit: two for "of hearts", one for "hearts"."""
        if self.text(step + 1) in ("of", "o", "off") and self.suit(step + 2) is not None:
            return 2
        return int(self.suit(step + 1) is not None)

    def token(self, length: int, sense: str, named: CardName | int | None = None) -> _Found:
        text = " ".join(map(self.text, range(length)))
        if isinstance(named, CardName):
            return Token(text, sense, card=named), length
        return Token(text, sense, number=named), length


_Found = tuple[Token, int]


def find_mentions(words: list[Word]) -> list[Token]:
    """``words`` without fillers, and with each mention as one token."""
    tokens: list[Token] = []
    at = above = 0
    while at < len(words):
        cursor = _Cursor(words, at)
        found = _numbered(cursor) or _column(cursor, tokens) or _card(cursor) or _sort(cursor)
        token, length = found or cursor.token(1, cursor.sense())
        rank = (token.card.rank or 0) if token.card and token.sense == CARD else 0
        if token.sense != FILLER and rank + 1 != above:  # "the 4 3 2" is a run, named by its 4
            tokens.append(token)
        above = rank if rank > ACE else 0
        at += length
    return tokens


def _numbered(cursor: _Cursor) -> _Found | None:
    """A move of the game or a row of the ranking: "move 12", "my second move", "the top row"."""
    said = {word.sense for word in cursor.words}
    step = 2 if cursor.text(1) == "number" else 1
    noun, number, length = cursor.text(), cursor.number(step), step + 1
    if ordinal := (ORDINALS | {"top": 1, "bottom": -1, "last": -1}).get(noun):
        noun, number, length = cursor.text(1), ordinal, 2
    elif (
        number is None or cursor.suit_after(step) or cursor.sense(length) in _AFTER_CARD - {"good"}
    ):
        return None
    judged = said & {"why", "explain", "better", "best", "compare"} and not said & {"free", "empty"}
    listed = "list" in said and noun in ("move", "row", "one", "number")
    if listed or noun in ("option", "suggestion") or (noun == "row" and judged):
        return cursor.token(length, ROW, number)
    looks_back = "was" in said or cursor.sense(-1) in ("onto", "about", "explain", "with", "at")
    named = ordinal or cursor.sense(-1) not in ("i", "to", "not", "you")
    played = number > 10 or (number > 0 and looks_back and named and cursor.text() != "top")
    return cursor.token(length, MOVE_NUMBER, number) if noun == "move" and played else None


def _column(cursor: _Cursor, before: list[Token]) -> _Found | None:
    piles = ("column", "pile", "tableau")
    if cursor.sense() in piles or cursor.text() == "c":
        step = 2 if cursor.text(1) in ("number", "no", "column", "pile") else 1
        counts = cursor.suit_after(step) or cursor.sense(step + 1) == "times"
        if (number := cursor.number(step)) is not None and not counts:
            return cursor.token(step + 1, COLUMN, number)
    if (ordinal := (ORDINALS | _ENDS).get(cursor.text())) and cursor.sense(1) in piles:
        from_right = cursor.sense(2) == "from" and "right" in (cursor.text(3), cursor.text(4))
        return cursor.token(2, COLUMN, 8 - ordinal if from_right else ordinal)
    # "7H to 3" and "column 2 or 5" name a column by its number alone.
    number = cursor.number()
    if number is None or number > 7 or cursor.suit_after() or len(before) < 2:
        return None
    subject, link = before[-2:]
    whole = subject.card is not None and subject.card.suit is not None
    fits = subject.card is not None and subject.card.rank == number - 1 and not whole
    aimed = link.sense == "to" and subject.sense in (CARD, "it") and not fits
    more = link.sense in ("or", "and", "to", "onto") and subject.sense == COLUMN
    return cursor.token(1, COLUMN, number) if aimed or more else None


def _card(cursor: _Cursor) -> _Found | None:
    text, rank = cursor.text(), cursor.rank()
    if cursor.sense() == "colour-name" and not cursor.suit_after(1):
        many = re.fullmatch(r"(10|[2-9])s", cursor.text(1))
        if rank := int(many[1]) if many else cursor.rank(1):
            return cursor.token(2, _card_or_kind(cursor, 1), CardName(rank, red=text == "red"))
    if card := _in_notation(cursor):
        many_of = card.suit == SUIT_LETTERS.index("S") and not cursor.word().capitals
        several = _SEVERAL & {cursor.text(-1), cursor.text(-2)} or cursor.text(-1) in (
            "what",
            "which",
        )
        if many_of and (several or (cursor.text(-3), cursor.text(-2)) == ("which", "of")):
            return cursor.token(1, KIND, CardName(card.rank))
        return cursor.token(1, CARD, CardName(card.rank, card.suit))
    if extra := cursor.suit_after():
        # "A heart" is any heart, but "A hearts" is how "A♥" arrives here.
        ace = text in ("1", "one") or (text == "a" and cursor.text(extra) in SUIT_NAMES)
        if rank := rank or (ACE if ace else 10 if text == "t" else None):
            return cursor.token(extra + 1, CARD, CardName(rank, cursor.suit(extra)))
    if text in SUITS and cursor.rank(1) and not cursor.suit_after(1):
        return cursor.token(2, CARD, CardName(cursor.rank(1), cursor.suit(0)))
    if text == "a" and cursor.sense(-1) == "the":
        return cursor.token(1, CARD, CardName(ACE))
    if rank and (cursor.number() is None or _number_is_card(cursor)):
        return cursor.token(1, _card_or_kind(cursor, 0), CardName(rank))
    return None


def _sort(cursor: _Cursor) -> _Found | None:
    if cursor.sense() not in ("colour-name", "suit-name"):
        return None
    red = {"red": True, "black": False}.get(cursor.text())
    return cursor.token(1, SORT, CardName(None, cursor.suit(0), red))


def _card_or_kind(cursor: _Cursor, rank_at: int) -> str:
    general = cursor.sense(-1) in _GENERAL or cursor.text(-1) in ("no", "without")
    return KIND if general or cursor.text(rank_at).endswith("s") else CARD


def _in_notation(cursor: _Cursor) -> Card | None:
    card = read_card(cursor.text())
    if card and not cursor.word().capitals and cursor.text() in ("as", "ah", "ad", "th"):
        alone = cursor.sense(1) in (STOP, COMMA) and cursor.sense(-1) != STOP
        goes = cursor.sense(1) in _AFTER_CARD - {"good"} and cursor.text(2) != "as"
        return card if alone or goes or cursor.sense(-1) in ("the", "my") else None
    return card


def _number_is_card(cursor: _Cursor) -> bool:
    counts = (
        cursor.sense(1) in _COUNTED
        or cursor.text(1) in ("moves", "draws")
        or cursor.sense(1) == "suit"
    )
    if counts or cursor.text(-1) in _NUMBERED or cursor.sense(-2) == "draw-mode":
        return False
    if cursor.sense(-3) == "suit-name" and cursor.text(-2) == "are" and cursor.text(-1) != "the":
        return False  # "clubs are on 6"
    if cursor.text(1) in NUMBERS and cursor.text(1).endswith("s"):
        return False  # "three fives"
    noun = 2 if cursor.sense(1) == "empty" else 1
    if cursor.text(noun).endswith("s") and cursor.sense(noun) in _THINGS:
        return False  # "three things", "four empty boxes"
    if cursor.number() == 2 and (cursor.text(1).endswith("s") and cursor.text(1) != "is"):
        return cursor.sense(1) in ("go", "do", "need", "have", "was")  # not "the two nines"
    spelt_out = cursor.text() in ("two", "three")
    return not (spelt_out and cursor.text(-1) in ("those", "these", "top", "first", "of", "all"))
