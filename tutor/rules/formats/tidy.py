"""Removing what copying and pasting adds to a text, while every line keeps its number."""

import html
import re
import unicodedata

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,40}m")
_INVISIBLE = re.compile("[\0\x1a\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufe0e\ufe0f\ufeff]")
_ENTITY = re.compile(r"&(?:lt|gt|nbsp|quot|clubs|diams|hearts|spades);")
_LOOKALIKES = str.maketrans(
    "♧♢♡♤❤◆‹›〈〉⟨⟩–—−‐“”‘’、\x85\u2028\u2029", "♣♦♥♠♥♦<><><>----\"\"'',\n\n\n"
)


def tidy(text: str) -> str:
    """``text`` with one spelling for each kind of space, dash, quote, bracket and suit symbol."""
    text = _INVISIBLE.sub("", _COLOUR_CODE.sub("", text))
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)


def quoted(word: object) -> str:
    """A piece of somebody's file, cut short and made safe to print in a message."""
    text = str(word)
    shown = "".join(sign if sign.isprintable() else "\ufffd" for sign in text[:24])
    return f'"{shown}{"…" if len(text) > 24 else ""}"'
