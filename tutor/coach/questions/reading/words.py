"""From typed text to words with senses: short forms, slips of spelling, and synonyms."""

from __future__ import annotations

import re
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from itertools import pairwise
from typing import NamedTuple

from tutor.coach.questions.reading.spelling import respell
from tutor.rules.cards import SUIT_NAMES

#: The sense of a word that the vocabulary lacks.
UNKNOWN = "unknown"
#: The senses of a mark that ends a sentence, and of one that only ends a clause.
STOP, COMMA = "stop", "comma"
FILLER = "filler"

NUMBERS = {
    word: number
    for words in (
        "one two three four five six seven eight nine ten",
        "ones twos threes fours fives sixes sevens eights nines tens",
    )
    for number, word in enumerate(words.split(), 1)
} | {"deuce": 2, "deuces": 2}
ORDINALS = {
    word: number
    for words in ("first second third fourth fifth sixth seventh eighth ninth tenth", "1st 2nd 3rd")
    for number, word in enumerate(words.split(), 1)
} | {f"{number}th": number for number in range(4, 21)}
COURT = {"ace": 1, "jack": 11, "knave": 11, "queen": 12, "king": 13}
SUITS = {name[:end]: suit for suit, name in enumerate(SUIT_NAMES) for end in (None, -1)}

_CARD_WORDS = (
    dict.fromkeys([*NUMBERS], "number")
    | dict.fromkeys([*ORDINALS], "ordinal")
    | dict.fromkeys([*COURT], "court")
    | dict.fromkeys([*SUITS], "suit-name")
    | dict.fromkeys(["red", "black"], "colour-name")
)
_SIGNS = {
    sign: f" {name} "
    for signs in ("♣♦♥♠", "♧♢♡♤")
    for sign, name in zip(signs, SUIT_NAMES, strict=True)
} | {
    "❤": " hearts ",
    "→": " to ",
    ">": " to ",
    "=": " ",
    "%": " percent ",
    "/": " or ",
    "&": " and ",
}
_PLAIN = str.maketrans(_SIGNS | dict.fromkeys("'’‘`´"))
_PIECE = re.compile(
    r"(?:10|[2-9])[cdhs]\b|\d\d?(?:st|nd|rd|th)\b|b4\b|\d+|[^\W\d_]+|[.?!,;:]", re.I
)
_ENDINGS = (
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ed", ""),
    ("ed", "e"),
    ("ing", ""),
    ("ing", "e"),
    ("ly", ""),
)
_LONGEST_PHRASE = 6


class Word(NamedTuple):
    """A word or phrase, mended and in lower case. ``capitals`` tells AS from as."""

    text: str
    sense: str
    capitals: bool = False


class _Vocabulary(NamedTuple):
    short_forms: dict[str, list[str]]
    senses: dict[str, str]
    words: frozenset[str]
    families: dict[str, frozenset[str]]


@cache
def _vocabulary() -> _Vocabulary:
    short_forms, grouped, senses = {}, {}, dict(_CARD_WORDS)
    text = (files(__package__) / "data" / "vocabulary.txt").read_text(encoding="utf-8")
    for entry in re.sub(r"\n +", " ", text).splitlines():
        head, _, rest = entry.partition(": ")
        if head.startswith("= "):
            short_forms[head[2:]] = rest.split()
        elif head.startswith("+ "):
            grouped[head[2:]] = frozenset(rest.split(", "))
        elif rest and not head.startswith("#"):
            senses.update(dict.fromkeys(rest.split(", "), head))
    words = {word for phrase in senses for word in phrase.split()}
    return _Vocabulary(short_forms, senses, frozenset(words | set(short_forms)), grouped)


def families() -> dict[str, frozenset[str]]:
    """Senses that are alike in some way, under the name of that way."""
    return _vocabulary().families


@lru_cache(maxsize=4096)
def _stems(word: str) -> tuple[str, ...]:
    """``word``, and what it may be without a regular ending."""
    stems = [word]
    for ending, put_back in _ENDINGS:
        stem = word.removesuffix(ending)
        if stem != word and len(stem) >= 3:
            stems.append(stem + put_back)
            if stem[-1] == stem[-2]:
                stems.append(stem[:-1])
    return tuple(stems)


@lru_cache(maxsize=4096)
def _mended(word: str) -> tuple[str, ...]:
    """The known words that ``word`` stands for, or itself."""
    vocabulary = _vocabulary()
    if word.isalpha() and not any(stem in vocabulary.words for stem in _stems(word)):
        parts = respell(word, vocabulary.words)
    else:
        parts = (word,)
    return tuple(long for part in parts for long in vocabulary.short_forms.get(part, [part]))


@lru_cache(maxsize=4096)
def _sense(*phrase: str) -> str | None:
    senses = _vocabulary().senses
    *rest, last = phrase
    endings = [" ".join([*rest, stem]) for stem in _stems(last)]
    openings = [" ".join([stem, *phrase[1:]]) for stem in _stems(phrase[0])]
    return next((senses[text] for text in endings + openings if text in senses), None)


def _cuts_a_card(phrase: list[str], following: list[str]) -> bool:
    """Whether the phrase takes part of a mention: "turn 3" of clubs, or "open column" 6."""
    numbers = [word in NUMBERS or word.isdecimal() for word in (phrase[-1], *following, "")]
    numbered = phrase[-1] in ("column", "pile", "stack") and numbers[1]
    counted = numbers[0] and any(w in SUITS or w in ("times", "more") for w in following)
    return len(phrase) > 1 and (numbered or counted)


def _lone_sense(word: str) -> str:
    if word.isdecimal():
        return "number"
    return STOP if word in ".?!;" else COMMA if word in ",:" else UNKNOWN


def _with_misheard(spelt: list[tuple[str, bool]]) -> list[tuple[str, bool]]:
    """Mend the slips that make a real word, which only the next word shows up: "were can"."""
    short_forms = _vocabulary().short_forms
    return [
        (short_forms.get(f"{word} {following}", [word])[0], capitals)
        for (word, capitals), (following, _) in pairwise([*spelt, ("", False)])
    ]


def read_words(text: str) -> list[Word]:
    """The words of ``text``, with each phrase as one. Of the fillers only "ah", a card, stays."""
    plain = unicodedata.normalize("NFKD", text.translate(_PLAIN))
    pieces = _PIECE.findall("".join(c for c in plain if not unicodedata.combining(c)))
    shouting = not any(piece.islower() and len(piece) > 2 for piece in pieces) and len(pieces) > 3
    spelt = [
        (word, piece.isupper() and not shouting)
        for piece in pieces
        for word in _mended(piece.lower())
    ]
    words = _phrases(_with_misheard(spelt))
    # With its fillers gone, "I am completely lost" may turn out to hold a phrase.
    kept = [word for word in words if word.sense != FILLER or word.text == "ah"]
    if len(kept) == len(words):
        return words
    return _phrases([(part, word.capitals) for word in kept for part in word.text.split()])


def _phrases(spelt: list[tuple[str, bool]]) -> list[Word]:
    words, start = [], 0
    while start < len(spelt):
        for end in range(min(start + _LONGEST_PHRASE, len(spelt)), start, -1):
            phrase = [word for word, _ in spelt[start:end]]
            following = [word for word, _ in spelt[end : end + 2]]
            if (sense := _sense(*phrase)) and not _cuts_a_card(phrase, following):
                break
        words.append(Word(" ".join(phrase), sense or _lone_sense(phrase[0]), spelt[start][1]))
        start = end
    return words
