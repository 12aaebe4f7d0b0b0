"""Slips of spelling, mended only where a finger or an ear could have made them.

Plain edit distance would turn "dinner" into "winner", and so answer a question never asked.
"""

from __future__ import annotations

import re
from collections import defaultdict
from functools import cache

from tutor.coach.questions.reading.encoder import numbered

#: Of the encoder's English words, commonest first, these are never taken for a slip. The rest
#: are, if two letters have changed places or sound alike.
_COMMON = 7000


def respell(word: str, known: frozenset[str]) -> tuple[str, ...]:
    """The known word that ``word`` is a slip for, or two run together, or else ``word``."""
    english = numbered("encoder.bin", "english")
    if len(word) < 3 or english.get(word, _COMMON) < _COMMON:
        return (word,)
    calm = re.sub(r"(.)\1{2,}", r"\1", word)
    near = {meant for key in _keys(calm) for meant in _by_key(known).get(key, ())}
    # Of equally likely slips, one for a word of the game's own wins, and then the commoner word.
    costs = [(_cost(calm, m), m not in known, english.get(m, _COMMON), m) for m in near]
    is_word = not english.keys().isdisjoint((word, re.sub("(s|ing|ed)$", "", word)))
    if costs and min(costs)[0] <= (1 if is_word else 3):
        return (min(costs)[-1],)
    for cut in range(2, len(word) - 1):
        if len(word) >= 6 and not is_word and word[:cut] in known and word[cut:] in known:
            return word[:cut], word[cut:]
    return (word,)


def _keys(word: str) -> set[str]:
    """A word and its slips share one of these: the word less a letter, or its sound."""
    return {word, _sound(word), *(word[:i] + word[i + 1 :] for i in range(len(word)))}


@cache
def _by_key(known: frozenset[str]) -> dict[str, list[str]]:
    stems = [word for word in known if len(word) >= 4 and not word.endswith(("s", "ing", "ed"))]
    endings = {form for word in stems for form in (word + "s", word.removesuffix("e") + "ing")}
    found = defaultdict(list)
    for word in known | endings:
        for key in _keys(word):
            found[key].append(word)
    return found


def _cost(typed: str, meant: str) -> float:
    """How unlikely the slip is."""
    if sorted(typed) == sorted(meant):
        return 0
    if _sound(typed) == _sound(meant) and len(typed) >= 4:
        return 1 if _keys(typed) & _keys(meant) - {_sound(meant)} else 3
    if typed[0] != meant[0]:
        return 3 if len(meant) >= 6 and typed[2:] in meant else 4
    return 2 if len(typed) < len(meant) else 3 if len(typed) >= 4 else 4


def _sound(word: str) -> str:
    """``word`` without the differences that are hard to hear."""
    for alike in ("aeiouy", "cksqz"):
        word = word[0] + re.sub(f"[{alike}]", alike[0], word[1:])
    return re.sub(r"(.)\1+", r"\1", word)
