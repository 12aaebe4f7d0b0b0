"""The habits that practice keeps count of, and the lessons that teach them."""

from typing import NamedTuple

from tutor.coach.habits import BEGINNER_HABITS
from tutor.coach.habits.mistakes import Slip
from tutor.coach.habits.names import TITLES, HabitKey, Mistake

#: Each habit's key in puzzle files and in saved progress, and its name for a learner.
TOPICS = {str(key): TITLES[key] for key in (*(h.key for h in BEGINNER_HABITS), HabitKey.THREE)}


class Lesson(NamedTuple):
    """A notebook of the course, done by solving its ``puzzles`` or else by ``completion_rule``."""

    name: str
    title: str
    puzzles: tuple[str, ...] = ()
    completion_rule: str = ""

    @property
    def number(self) -> str:
        return self.name.partition("-")[0].lstrip("0")


def _main_path(group: str) -> tuple[str, ...]:
    return tuple(f"{group}-{number}" for number in (1, 2, 3))


FIRST_WIN = Lesson("01-start-here", "Start here", completion_rule="Win a deal")
ANNOTATED = Lesson("09-annotated-deals", "Annotated deals", completion_rule="Follow one to its end")
FIRST_REVIEW = Lesson(
    "10-habits-and-solver", "Habits against the solver", completion_rule="Review a game"
)
OTHER_RULES = Lesson(
    "13-other-rules", "Other rules", completion_rule="Play a deal under other rules"
)

LESSONS = (
    FIRST_WIN,
    Lesson("02-the-table", "The table and the deal", _main_path("table")),
    Lesson("03-building-columns", "Building columns", _main_path("columns")),
    Lesson("04-home-and-draw-pile", "Home piles and the draw pile", _main_path("piles")),
    Lesson("05-hidden-cards-first", TOPICS["hidden"], _main_path("hidden")),
    Lesson("06-do-not-rush-home", TOPICS["home"], _main_path("home")),
    Lesson("07-empty-columns", TOPICS["empty"], _main_path("empty")),
    Lesson("08-red-and-black", TOPICS["step"], _main_path("step")),
    ANNOTATED,
    FIRST_REVIEW,
    Lesson("11-draw-three", "Draw three", _main_path("three")),
    Lesson("11b-planning-a-trip", "Planning a trip", _main_path("trip")),
    Lesson("12-stuck-or-lost", "Stuck or lost?", ("looks-stuck",)),
    OTHER_RULES,
)

#: The lesson whose puzzles are named after each habit.
TAUGHT_IN = {
    habit: next(lesson for lesson in LESSONS if lesson.puzzles == _main_path(habit))
    for habit in TOPICS
}

#: The key of the sixth mistake, which has drills of its own.
PILE = "pile"
_KEYS: dict[str, str] = {name: name.name.lower() for name in Mistake} | {Mistake.FITTING: PILE}


def blame(slip: Slip | None) -> tuple[str, str]:
    """The keys under which a slip's habit and its mistake are stored. Either may be ""."""
    if slip is None:
        return "", ""
    # A further habit with no lesson of its own is practised with the first, which it refines.
    habit = slip.habit if slip.habit in TOPICS or not slip.habit else HabitKey.HIDDEN
    return str(habit), _KEYS.get(slip.name, "")


def mistake_words(key: str) -> str:
    """The name of the mistake stored as ``key``, or "" if there is none."""
    return next((str(name) for name, known in _KEYS.items() if known == key), "")
