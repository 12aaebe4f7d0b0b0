"""Removing what copying and pasting adds to a text, while every line keeps its number."""

import html
import re
import unicodedata

from tutor.rules.cards import CARD_PATTERN
from tutor.system.errors import DealError

#: Lines that are not blank. A deal takes a dozen, and the rest is room for notes.
MAX_LINES = 500

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,40}m")
_INVISIBLE = re.compile("[\0\x1a\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufe0e\ufe0f\ufeff]")
_ENTITY = re.compile(r"&(?:lt|gt|nbsp|quot|clubs|diams|hearts|spades);")
_LOOKALIKES = str.maketrans(
    "♧♢♡♤❤◆‹›〈〉⟨⟩–—−‐“”‘’、\x85\u2028\u2029", "♣♦♥♠♥♦<><><>----\"\"'',\n\n\n"
)
#: Unicode's playing cards: a back, and then each suit with a knight between its jack and queen.
_PLAYING_CARDS = {ord("🂠"): "??"} | {
    ord("🂡") + 16 * row + place: rank + suit
    for row, suit in enumerate("♠♥♦♣")
    for place, rank in enumerate("A23456789TJ-QK")
    if rank != "-"
}
_CARD_WORD = re.compile(rf"(?<!\w){CARD_PATTERN}(?!\w)", re.IGNORECASE)


def tidy(text: str) -> str:
    """``text`` with one spelling for each kind of space, dash, quote, bracket and suit symbol."""
    text = _INVISIBLE.sub("", _COLOUR_CODE.sub("", text))
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    # Sign by sign: normalising a whole text can take minutes, or make it 18 times as long.
    plain = {ord(sign): unicodedata.normalize("NFKC", sign)[:3] for sign in set(text)}
    return text.translate(plain | _PLAYING_CARDS).translate(_LOOKALIKES)


def numbered_lines(text: str) -> list[tuple[int, str]]:
    """The lines of a deal that are not blank, each after its number."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if len(lines) > MAX_LINES:
        raise DealError(f"This is too long for one deal: the limit is {MAX_LINES} lines.")
    return lines


def lists_cards(text: str) -> bool:
    """Whether ``text`` names more cards than a title or a note would."""
    return len(set(_CARD_WORD.findall(text))) > 20


def quoted(word: object) -> str:
    """A piece of somebody's file, cut short and made safe to print in a message."""
    text = str(word)
    shown = "".join(sign if sign.isprintable() else "\ufffd" for sign in text[:24])
    return f'"{shown}{"…" if len(text) > 24 else ""}"'
