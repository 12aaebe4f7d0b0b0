"""The ways to write cards that nobody knows: a sign for the back of each, or a count of them."""

from __future__ import annotations

import re
from typing import NamedTuple

from tutor.rules.cards import CARD_PATTERN, DECK, read_card
from tutor.rules.formats.draft import PILE_CARDS
from tutor.rules.formats.labels import DRAW_PILE, TURNED, split_label

_CARD = re.compile(CARD_PATTERN, re.IGNORECASE)
_APART = r"[ \t,;|\"\[\]()<>]+"
#: These can only be the back of a card.
_BACK = re.compile(r"[░▒▓█■▇▆◼⬛]+|(?<![\w?♣♦♥♠])(?:\?{3}|x{3,5})(?![\w?])", re.IGNORECASE)
#: These have other uses, and are backs only in a text that sets two of them beside a card.
_MAYBE_BACKS = [
    r"(?<![\w#])#+(?![\w#])",
    r"(?<![\w*♣♦♥♠>])\*+(?![\w*<])",
    r"(?<!\w)x(?! ?[0-9]+\b(?![♣♦♥♠])|\w)",
    rf"\[ *\](?=[^\n]{{0,80}}{CARD_PATTERN})",
]
_COUNT = re.compile(
    r"(?<![\w-])[(\[+]?(?P<count>[0-9]{1,2}) ?(?:"
    r"(?:cards? )?(?P<hidden>hidden|unknown|unseen|(?:face.?)?down)(?: cards?)?"
    r"|(?:cards?(?: left| remaining)?|left|remaining))\b(?:,? ending in|[)\]])?"
    r"|[(\[](?P<bare>[0-9]{1,2})[)\]]",
    re.IGNORECASE,
)
_ONLY_A_NUMBER = re.compile(r"""[ :=,;|"]*([0-9]{1,2})[ ,;|"]*""")


class Count(NamedTuple):
    """How many cards a line says that its pile has: in all, or else hidden."""

    cards: int
    hidden: bool


def with_backs_as_unknown(text: str) -> str:
    """``text`` with ``??`` for the back of each card, and every card where it stood."""
    text = _BACK.sub(_unknown, text)
    if len({read_card(word) for word in _CARD.findall(text)}) == len(DECK):
        return text
    for back in _MAYBE_BACKS:
        two = rf"{back}(?:{_APART})?{back}"
        if re.search(rf"{two}{_APART}{CARD_PATTERN}|{CARD_PATTERN}{_APART}{two}", text, re.I):
            lines = (
                re.sub(back, _unknown, line, flags=re.IGNORECASE) if _is_pile(line) else line
                for line in text.split("\n")
            )
            return "\n".join(lines)
    return text


def _unknown(back: re.Match[str]) -> str:
    return "??".center(len(back[0])) if len(back[0]) > 1 else "?"


def _is_pile(line: str) -> bool:
    return bool(_CARD.search(line)) or split_label(line.strip())[0] in (DRAW_PILE, TURNED)


def split_count(text: str, kind: str | None) -> tuple[Count | None, str]:
    """The count of cards in ``text``, which lists a pile of this ``kind``, and the rest of it."""
    is_column = kind not in (DRAW_PILE, TURNED)
    if not is_column and (found := _ONLY_A_NUMBER.fullmatch(text)):
        count = Count(int(found[1]), hidden=False)
    elif found := _COUNT.search(text):
        hidden = bool(found["hidden"] or (found["bare"] and is_column))
        count = Count(int(found["count"] or found["bare"]), hidden)
    if not found or count.cards > PILE_CARDS:
        return None, text
    return count, f"{text[: found.start()]} {text[found.end() :]}".strip()
