"""The habits that practice keeps count of."""

from tutor.coach.habits.mistakes import Diagnosis
from tutor.coach.habits.names import TITLES, Mistake

#: Each habit's key in puzzle files and in saved progress, and its name for a learner.
TOPICS = {str(key): title for key, title in TITLES.items()}

#: The key of the sixth mistake, which has drills of its own.
PILE = "pile"
_KEYS: dict[str, str] = {name: name.name.lower() for name in Mistake} | {Mistake.FITTING: PILE}


def stored_keys(diagnosis: Diagnosis | None) -> tuple[str, str]:
    """The keys under which a diagnosis's habit and its mistake are stored. Either may be ""."""
    if diagnosis is None:
        return "", ""
    return str(diagnosis.habit), _KEYS.get(diagnosis.name, "")


def mistake_words(key: str) -> str:
    """The name of the mistake stored as ``key``, or "" if there is none."""
    return next((str(name) for name, known in _KEYS.items() if known == key), "")
