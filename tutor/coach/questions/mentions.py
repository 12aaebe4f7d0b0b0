"""The cards, columns and move numbers that a question mentions."""

from __future__ import annotations

import re
from typing import NamedTuple

from tutor.coach.questions.words import COMMA, COURT, FILLER, NUMBERS, ORDINALS, STOP, SUITS, Word
from tutor.rules import DECK, Card
from tutor.rules.cards import ACE, KING, SUIT_LETTERS, SUIT_NAMES, rank_word, read_card

#: A card on the table ("the red 7"), and a kind of card ("a red 7", "kings").
CARD, KIND = "CARD", "KIND"
COLUMN, MOVE_NUMBER = "COLUMN", "MOVE-NUMBER"

_LETTERS = {"j": 11, "q": 12, "k": KING}
_PLAYING = {"move", "moved", "play", "put", "send"}
_POINTING = {"the", "my", "it", "this"}
_BEFORE_CARD = _PLAYING | _POINTING | {"onto", "or", "not", "about", "colour-name"}
_AFTER_CARD = {"home", "onto", "to", "go", "or", "safe", "up"}
_COUNTED = {"card", "times", "trip", "column", "pile", "stock", "score", "percent", "how-long"}
_COUNTED |= {"strategy", "mistake", "suit", "people", "game", "together", "space", "hidden"}
_NOTHING = Word("", STOP)


class CardName(NamedTuple):
    """As much of a card as was said."""

    rank: int | None
    suit: int | None = None
    red: bool | None = None

    @property
    def cards(self) -> list[Card]:
        """The cards that the name fits."""
        return [
            card
            for card in DECK
            if self.rank in (None, card.rank)
            and self.suit in (None, card.suit)
            and self.red in (None, card.red)
        ]

    def __str__(self) -> str:
        if self.suit is not None:
            return self.cards[0].name if self.rank else SUIT_NAMES[self.suit][:-1]
        colour = {True: "red ", False: "black ", None: ""}[self.red]
        return colour + (rank_word(self.rank) if self.rank else "card")


class Token(NamedTuple):
    """A word, or the words of one mention, with the card or the number that they name."""

    text: str
    sense: str
    card: CardName | None = None
    number: int | None = None


class _Place(NamedTuple):
    """A place in a question, from which to look at the words around it."""

    words: list[Word]
    at: int

    def word(self, step: int = 0) -> Word:
        index = self.at + step
        return self.words[index] if 0 <= index < len(self.words) else _NOTHING

    def sense(self, step: int = 0) -> str:
        return self.word(step).sense

    def number(self, step: int = 0) -> int | None:
        text = self.word(step).text
        return int(text[:9]) if text.isdecimal() else NUMBERS.get(text)

    def suit(self, step: int) -> int | None:
        text = self.word(step).text
        letter = len(text) == 1 and text.upper() in SUIT_LETTERS
        return SUIT_LETTERS.index(text.upper()) if letter else SUITS.get(text)

    def rank(self, step: int = 0) -> int | None:
        text = self.word(step).text
        number = self.number(step)
        if number is not None:
            return number if 2 <= number <= 10 else None
        return COURT.get(text.removesuffix("s")) or _LETTERS.get(text)

    def token(
        self, length: int, sense: str, card: CardName | None = None, number: int | None = None
    ) -> _Found:
        text = " ".join(self.word(step).text for step in range(length))
        return Token(text, sense, card, number), length


_Found = tuple[Token, int]


def find_mentions(words: list[Word]) -> list[Token]:
    """``words`` without fillers, and with each mention as one token."""
    tokens: list[Token] = []
    at = 0
    while at < len(words):
        place = _Place(words, at)
        found = _column(place, tokens) or _move_number(place) or _card(place)
        token, length = found or place.token(1, place.sense())
        if token.sense != FILLER:
            tokens.append(token)
        at += length
    return _with_over_read(tokens)


def _with_over_read(tokens: list[Token]) -> list[Token]:
    """One puts "the 9 over the 10", but prefers "the 9 over the 4"."""
    ranks = [token.card.rank or 0 for token in tokens if token.card]
    if len(ranks) != 2 or ranks[0] + 1 != ranks[1] or any(t.sense == "choose" for t in tokens):
        return tokens
    return [token._replace(sense="onto") if token.sense == "over" else token for token in tokens]


def _column(place: _Place, before: list[Token]) -> _Found | None:
    piles = ("column", "pile", "tableau")
    if place.sense() in piles or place.word().text in ("c", "empty column"):
        step = 2 if place.word(1).text in ("number", "no", "column", "pile") else 1
        number = place.number(step)
        if number is not None and not _has_suit(place, step):
            return place.token(step + 1, COLUMN, number=number)
    ordinal = ORDINALS.get(place.word().text) or (7 if place.word().text == "last" else None)
    if ordinal and place.sense(1) in piles:
        from_right = place.sense(2) == "from" and "right" in (
            place.word(3).text,
            place.word(4).text,
        )
        return place.token(2, COLUMN, number=8 - ordinal if from_right else ordinal)
    # "7H to 3" and "column 2 or 5" name a column by its number alone.
    number = place.number()
    if number is None or _has_suit(place, 0) or len(before) < 2:
        return None
    subject, link = before[-2:]
    if link.sense == "to" and subject.sense in (CARD, "it") and 1 <= number <= 7:
        bare = subject.card is not None and subject.card.suit is None
        if not (bare and subject.card and subject.card.rank == number - 1):
            return place.token(1, COLUMN, number=number)
    if link.sense in ("or", "and", "to", "onto") and subject.sense == COLUMN and number <= 7:
        return place.token(1, COLUMN, number=number)
    return None


def _move_number(place: _Place) -> _Found | None:
    """The twelfth move is "move 12", but "move 7 onto 8" moves a card."""
    step = 2 if place.word(1).text == "number" else 1
    number = place.number(step)
    if place.word().text not in ("move", "step") or number is None or _has_suit(place, step):
        return None
    looks_back = place.sense(-1) in ("was", "in", "onto", "about", "explain", "bad", "with")
    if place.sense(step + 1) not in _AFTER_CARD | _COUNTED and (number > 10 or looks_back):
        return place.token(step + 1, MOVE_NUMBER, number=number)
    return None


def _has_suit(place: _Place, step: int) -> int:
    """How many words after ``step`` give a suit: two for "of hearts", one for "hearts"."""
    if place.word(step + 1).text in ("of", "o", "off") and place.suit(step + 2) is not None:
        return 2
    return int(place.suit(step + 1) is not None)


def _card(place: _Place) -> _Found | None:
    text = place.word().text
    if place.sense() == "colour-name":
        return _coloured(place)
    if card := _in_notation(place):
        return place.token(1, CARD, card=CardName(card.rank, card.suit))
    rank = place.rank()
    if extra := _has_suit(place, 0):
        # "A heart" is any heart, but "A hearts" is how "A♥" arrives here.
        ace = text in ("1", "one") or (text == "a" and place.word(extra).text in SUIT_NAMES)
        if rank := rank or (ACE if ace else 10 if text == "t" else None):
            return place.token(extra + 1, CARD, card=CardName(rank, place.suit(extra)))
    if place.suit(0) is not None and place.rank(1) and not _has_suit(place, 1):
        return place.token(2, CARD, card=CardName(place.rank(1), place.suit(0)))
    one_of_suit = text in SUITS and text not in SUIT_NAMES
    if one_of_suit and place.sense(-1) in _POINTING and place.sense(1) not in ("pile", "home"):
        return place.token(1, CARD, card=CardName(None, SUITS[text]))
    if rank and (place.number() is None or _number_is_card(place)):
        return place.token(1, _card_or_kind(place, text), card=CardName(rank))
    return None


def _coloured(place: _Place) -> _Found | None:
    red, text = place.word().text == "red", place.word(1).text
    if re.fullmatch(r"(10|[2-9])s", text) and red:
        return place.token(2, KIND, card=CardName(int(text[:-1]), red=red))
    if place.rank(1) and not _has_suit(place, 1):
        return place.token(2, _card_or_kind(place, text), card=CardName(place.rank(1), red=red))
    return None


def _card_or_kind(place: _Place, rank_text: str) -> str:
    general = place.sense(-1) in ("a", "any", "every", "only", "which", "other")
    return KIND if general or rank_text.endswith("s") else CARD


def _in_notation(place: _Place) -> Card | None:
    word = place.word()
    card = read_card(word.text)
    if card is None or word.capitals:
        return card
    if word.text in ("as", "ah", "ad"):
        alone = place.sense(1) in (STOP, COMMA) and place.sense(-1) != STOP
        named = place.sense(-1) in ("the", "my") or place.sense(1) in _AFTER_CARD
        return card if named or alone else None
    plural = word.text.endswith("s") and place.word(-2).text == "aces"
    return None if plural else card


def _number_is_card(place: _Place) -> bool:
    if place.sense(1) in _COUNTED or place.word(1).text == "moves":
        return False
    if place.word(-1).text == "habit" or place.sense(-2) == "draw-mode":
        return False
    return (
        place.sense(-1) in _BEFORE_CARD | {"a", "which", "other"} or place.sense(1) in _AFTER_CARD
    )
