"""Lines of prose that were probably meant as instructions."""

from __future__ import annotations

import difflib
import re

from tutor.practice.annotated.reading import LABELS
from tutor.practice.annotated.script import AIDS
from tutor.rules.move_lists import is_move_list

_MEANT = {label: label for label in LABELS} | {
    "move": "play",
    "moves": "play",
    "answer": "play",
    "question": "your move",
    "game": "deal",
}
_OTHER_LABEL = re.compile(r"[-*> ]*([^\W\d_][\w -]{1,11}?)[ *]*[:：=]")
_NO_COLON = re.compile(rf"({'|'.join(LABELS)})\b[ ;.,?–—-]*(.*)", re.IGNORECASE)
_VALUES = {
    "deal": r"#?[0-9]+\.?",
    "rules": r"(draw [13]|\w+ trips?|take-back|whole runs|\w+ scoring).*",
    "show": rf"(({'|'.join(AIDS)})[ ,.]*)+",
    "layout": "",
    "your move": ".*",
}


def near_miss(line: str) -> str | None:
    """The label that ``line`` looks meant to have: "Rules:" for ``Rule: draw 3``."""
    meant = None
    if match := _OTHER_LABEL.match(line):
        near = difflib.get_close_matches(match[1].lower(), _MEANT, n=1, cutoff=0.75)
        meant = _MEANT[near[0]] if near else None
    if not meant and (match := _NO_COLON.fullmatch(line)) and _suits(match[1].lower(), match[2]):
        meant = match[1]
    if not meant and not line.endswith(".") and is_move_list(line):
        meant = "play"
    return f"{meant.capitalize()}:" if meant else None


def _suits(label: str, value: str) -> bool:
    """Whether ``value`` is what would follow the label, and not a sentence that begins like it."""
    if label in ("play", "also", "wrong"):
        return is_move_list(value)
    return label in _VALUES and bool(re.fullmatch(_VALUES[label], value, re.IGNORECASE))
