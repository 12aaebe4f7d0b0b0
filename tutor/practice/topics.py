"""The habits that practice keeps count of."""

from tutor.coach.habits import BEGINNER_HABITS
from tutor.coach.habits.mistakes import Diagnosis
from tutor.coach.habits.names import TITLES, HabitKey, Mistake

#: Each habit's key in puzzle files and in saved progress, and its name for a learner.
TOPICS = {str(key): TITLES[key] for key in (*(h.key for h in BEGINNER_HABITS), HabitKey.THREE)}

#: The key of the sixth mistake, which has drills of its own.
PILE = "pile"
_KEYS: dict[str, str] = {name: name.name.lower() for name in Mistake} | {Mistake.FITTING: PILE}


def stored_keys(diagnosis: Diagnosis | None) -> tuple[str, str]:
    """The keys under which a diagnosis's habit and its mistake are stored. Either may be ""."""
    if diagnosis is None:
        return "", ""
    # A further habit with no lesson of its own is practised with the first, which it refines.
    habit = diagnosis.habit if diagnosis.habit in TOPICS or not diagnosis.habit else HabitKey.HIDDEN
    return str(habit), _KEYS.get(diagnosis.name, "")


def mistake_words(key: str) -> str:
    """The name of the mistake stored as ``key``, or "" if there is none."""
    return next((str(name) for name, known in _KEYS.items() if known == key), "")
