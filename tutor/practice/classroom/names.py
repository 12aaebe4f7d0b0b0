"""Learners' names, which are only labels: how they sort, and when two are spellings of one."""

from __future__ import annotations

import re
import unicodedata
from difflib import SequenceMatcher

LONGEST_NAME = 300

_LATIN = re.compile(r"LATIN SMALL (?:LETTER|LIGATURE) (?:DOTLESS )?([A-Z]{1,2})(?: WITH .*)?")
#: How Moodle and Canvas put a learner's name before the name of their file.
_FROM_SCHOOL = re.compile(
    r"(?:^|/)(?:([^/]+?)_[0-9]+_assignsubmission_|([^\W\d_]+)_(?:LATE_|late_)?[0-9]+_[0-9]+_)"
)


def folded(name: str) -> str:
    """``name`` in lower case, without accents or punctuation."""
    signs = unicodedata.normalize("NFKD", name.casefold())
    return " ".join(re.findall(r"\w+", "".join(map(_base_letter, signs))))


def _base_letter(sign: str) -> str:
    """Letters such as ł and ø do not come apart, but their Unicode names give the base."""
    if unicodedata.combining(sign):
        return ""
    latin = _LATIN.fullmatch(unicodedata.name(sign, ""))
    return latin[1].lower() if latin else sign


def alphabetical(name: str) -> str:
    """A key that puts "Émile" before "Fay", and "Table 2" before "Table 10"."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(LONGEST_NAME), folded(name))


def are_alike(one: str, other: str) -> bool:
    """Whether one learner might well have typed both: in part, in another order or with a slip."""
    one, other = folded(one), folded(other)
    fewer, more = sorted((one.split(), other.split()), key=lambda words: len("".join(words)))
    if re.findall("[0-9]+", one) != re.findall("[0-9]+", other) and fewer:
        return False
    in_part = all(any(word.startswith(part) for word in more) for part in fewer)
    return in_part or SequenceMatcher(None, one, other).ratio() >= 0.85


def name_in_path(file: str) -> str:
    """Whose a file is: the school's name for the learner, or else the file's own."""
    found = _FROM_SCHOOL.search(file)
    return (found[1] or found[2]) if found else file
