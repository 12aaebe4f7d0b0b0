"""Slips of spelling, mended only where a finger or an ear could have made them.

Plain edit distance would turn "dinner" into "winner", and so answer a question never asked.
"""

from __future__ import annotations

import re
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA
from spellchecker import SpellChecker

_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS = {
    key: (row, x + row / 2) for row, keys in enumerate(_KEYBOARD) for x, key in enumerate(keys)
}
_SOUND_ALIKE = ("aeiouy", "ck", "cs", "sz", "kq")
_LONG_WORD = 7
#: Uses in the spelling list's corpus. A common word is never taken for a slip, and a rare one
#: only for a likely slip: "hart" is "heart", but "router" is not "route".
_COMMON, _RARE, _LIKELY = 1500, 100, 2


def respell(word: str, known: frozenset[str]) -> tuple[str, ...]:
    """The known word that ``word`` is a slip for, or two run together, or else ``word``."""
    if len(word) < 3 or (uses := _english().get(word, 0)) >= _COMMON:
        return (word,)
    calm = re.sub(r"(.)\1{2,}", r"\1", word)
    if calm in known:
        return (calm,)
    limit = 2 if len(word) >= _LONG_WORD - 1 else 1
    near = process.extract(word, _forms(known), scorer=OSA.distance, score_cutoff=limit, limit=None)
    costs = [
        (cost, meant not in known, meant) for meant, *_ in near if (cost := _cost(word, meant))
    ]
    if costs and (not uses or min(costs)[0] <= _LIKELY):
        return (min(costs)[-1],)
    for cut in range(2, len(word) - 1):
        if len(word) >= 6 and word[:cut] in known and word[cut:] in known:
            return word[:cut], word[cut:]
    return (word,)


@cache
def _english() -> dict[str, int]:
    uses = SpellChecker().word_frequency.dictionary
    return {word: count for word, count in uses.items() if count >= _RARE}


@cache
def _forms(known: frozenset[str]) -> list[str]:
    """The known words, and the longer ones with their commonest endings."""
    stems = [word for word in known if len(word) >= 4 and not word.endswith(("s", "ing", "ed"))]
    endings = {form for word in stems for form in (word + "s", word.removesuffix("e") + "ing")}
    return sorted(known | endings)


def _cost(typed: str, meant: str) -> float | None:
    """How unlikely the slip is, or None if nobody would make it."""
    if sorted(typed) == sorted(meant) and OSA.distance(typed, meant) == 1:
        return 1
    if _sound(typed) == _sound(meant) and len(typed) >= 4:
        return 1.5 * OSA.distance(typed, meant)
    if typed[0] != meant[0]:
        slid = typed[1:] == meant[1:] and _neighbours(typed[0], meant[0])
        return 4 if len(meant) >= 5 and (slid or typed == meant[1:]) else None
    if OSA.distance(typed, meant) > 1:
        return 5 if min(len(typed), len(meant)) >= _LONG_WORD else None
    if len(typed) < len(meant):
        return 2
    at = next((i for i, letter in enumerate(meant) if typed[i] != letter), len(meant))
    beside = meant[at] if len(typed) == len(meant) else meant[at - 1 : at + 1]
    if any(_neighbours(typed[at], letter) for letter in beside):
        return 2.5
    return 4 if len(meant) >= 6 else None


def _sound(word: str) -> str:
    """``word`` without the differences that are hard to hear."""
    for alike in _SOUND_ALIKE:
        word = word[0] + re.sub(f"[{alike}]", alike[0], word[1:])
    return re.sub(r"(.)\1+", r"\1", word)


def _neighbours(one: str, other: str) -> bool:
    if one not in _KEYS or other not in _KEYS:
        return False
    (row, x), (other_row, other_x) = _KEYS[one], _KEYS[other]
    return abs(row - other_row) <= 1 and abs(x - other_x) <= 1
