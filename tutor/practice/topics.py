"""The habits that practice keeps count of, and the lessons that teach them."""

from typing import NamedTuple

from tutor.coach.habits import mistakes
from tutor.coach.habits.mistakes import Slip

#: Each habit's key in puzzle files and in saved progress, and its name for a learner.
TOPICS = {
    "hidden": "Turn hidden cards first",
    "home": "Do not rush cards home",
    "empty": "Think before emptying a column",
    "step": "Keep red and black in step",
    "three": "Count your offsets in draw 3",
}


class Lesson(NamedTuple):
    """A notebook of the course. It is done by solving its ``puzzles``, or else by its ``deed``."""

    name: str
    title: str
    puzzles: tuple[str, ...] = ()
    deed: str = ""

    @property
    def number(self) -> str:
        return self.name.partition("-")[0].lstrip("0")


def _main_path(group: str) -> tuple[str, ...]:
    return tuple(f"{group}-{number}" for number in (1, 2, 3))


FIRST_WIN = Lesson("01-start-here", "Start here", deed="Win a deal")
ANNOTATED = Lesson("09-annotated-deals", "Annotated deals", deed="Follow one to its end")
FIRST_REVIEW = Lesson("10-habits-and-solver", "Habits against the solver", deed="Review a game")
OTHER_RULES = Lesson("13-other-rules", "Other rules", deed="Play a deal under other rules")

LESSONS = (
    FIRST_WIN,
    Lesson("02-the-table", "The table and the deal", _main_path("table")),
    Lesson("03-building-columns", "Building columns", _main_path("columns")),
    Lesson("04-home-and-draw-pile", "Home piles and the draw pile", _main_path("piles")),
    Lesson("05-hidden-cards-first", TOPICS["hidden"], _main_path("hidden")),
    Lesson("06-do-not-rush-home", TOPICS["home"], _main_path("home")),
    Lesson("07-empty-columns", "Empty columns", _main_path("empty")),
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

_MISTAKES = {
    "rushing": mistakes.RUSHING,
    "emptying": mistakes.EMPTYING,
    "drawing": mistakes.DRAWING,
    "shifting": mistakes.SHIFTING,
    "wasting": mistakes.WASTING,
}
PILE = "pile"


def blame(slip: Slip | None) -> tuple[str, str]:
    """The keys under which a slip's habit and its mistake are stored. Either may be ""."""
    if slip is None:
        return "", ""
    return slip.habit, next((key for key, name in _MISTAKES.items() if name == slip.name), "")


def mistake_words(key: str) -> str:
    """The name of the mistake stored as ``key``, or "" if there is none."""
    return _MISTAKES.get(key, "")
