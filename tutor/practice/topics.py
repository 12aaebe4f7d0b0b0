"""The habits that practice keeps count of."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.coach.habits.names import TITLES, Mistake

if TYPE_CHECKING:
    from tutor.coach.review import Decision

#: Each habit's key in puzzle files and in saved progress, and its name for a learner.
TOPICS = {str(key): title for key, title in TITLES.items()}

#: The key of the sixth mistake, which has drills of its own.
PILE = "pile"
_KEYS: dict[str, str] = {name: name.name.lower() for name in Mistake} | {Mistake.FITTING: PILE}


def stored_keys(decision: Decision) -> tuple[str, str]:
    """The keys under which a poor move's habit and its mistake are stored. Either may be ""."""
    return decision.habit or "", _KEYS.get(decision.name or "", "")


def mistake_words(key: str) -> str:
    """The name of the mistake stored as ``key``, or "" if there is none."""
    return next((str(name) for name, known in _KEYS.items() if known == key), "")
