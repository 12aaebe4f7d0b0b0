"""The figures that follow from a learner's record."""

from __future__ import annotations

from collections import Counter, defaultdict
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from tutor.engine.odds.results import Chance
from tutor.practice.course import Goal, Lesson, course
from tutor.practice.learner import rows
from tutor.practice.learner.costs import HabitCost, habit_costs
from tutor.practice.learner.record import MEASURES, TABLES, Record, table
from tutor.practice.learner.skill import FITS, estimate
from tutor.practice.topics import TOPICS

DONE = "✓ Done"
_TO_DO = {
    Goal.PUZZLES: "Solve its puzzle",
    Goal.READ: "Read it to its end",
    Goal.WIN: "Win a deal",
    Goal.ANNOTATED: "Follow a deal to its end",
    Goal.REVIEW: "Review a game",
    Goal.OTHER_RULES: "Play a deal under other rules",
}


class Round(NamedTuple):
    """A habit puzzle, a drill or a reviewed game, and each mistake made in it."""

    when: int
    mistakes: tuple[rows.Found, ...]


class Facts:
    """A record, as it stood when it was read."""

    def __init__(self, record: Record) -> None:
        self.record = {name: dict(record.get(name, {})) for name in TABLES}

    @property
    def ids(self) -> frozenset[str]:
        """The learner's random id, and that of each record merged in. Empty in an older file.

        Two records that share an id have a past in common, whatever names they bear.
        """
        return frozenset(self.record["learner"])

    @property
    def lessons(self) -> list[str]:
        """The names of the lessons that are done."""
        return [lesson.name for lesson in course().lessons if self.is_done(lesson)]

    @property
    def puzzles(self) -> list[str]:
        """The names of the puzzles solved."""
        return sorted(self.record["puzzles"])

    @property
    def drills(self) -> int:
        """How many drills have been answered."""
        return sum(answer.drill for answer in self.answers)

    @property
    def played(self) -> int:
        """How many different deals have been played."""
        return len(self.record["games"])

    @property
    def won(self) -> int:
        """How many different deals have been won."""
        return sum(game.won for game in table(self.record, "games", rows.Played).values())

    @property
    def mistakes(self) -> dict[str, int]:
        """The mistakes under each habit, in puzzles, drills and reviewed games."""
        counts = Counter(found.habit for round_ in self.rounds for found in round_.mistakes)
        return {TOPICS[habit]: counts[habit] for habit in TOPICS}

    @property
    def skill(self) -> Chance | None:
        """The learner's estimated win rate in draw 1. None until a game has been reviewed."""
        return self.skills[1]

    @property
    def skills(self) -> dict[int, Chance | None]:
        """The same for each draw."""
        return {draw: estimate(games, FITS[draw]) for draw, games in self.measures.items()}

    @property
    def costs(self) -> dict[int, list[HabitCost]]:
        """For each draw, what the habits cost in the learner's games, the costliest first."""
        return {draw: habit_costs(games, draw) for draw, games in self.measures.items()}

    @property
    def solved(self) -> int:
        """How many puzzles are solved, the worked examples apart."""
        return sum(not name.endswith("-worked") for name in self.record["puzzles"])

    @cached_property
    def answers(self) -> list[rows.Answer]:
        return list(table(self.record, "answers", rows.Answer).values())

    @cached_property
    def measures(self) -> dict[int, list[rows.Measured]]:
        """Those of each draw, the oldest first."""
        return {
            draw: sorted(table(self.record, name, rows.Measured).values(), key=attrgetter("when"))
            for draw, name in MEASURES.items()
        }

    @cached_property
    def checkups(self) -> list[rows.Sitting]:
        """Those that were finished, the oldest first."""
        found = table(self.record, "checkups", rows.Sitting).values()
        return sorted((each for each in found if each.finished), key=lambda each: each.when)

    def checkups_in(self, draw: int) -> list[rows.Sitting]:
        """The latest check-up in a draw, after the earlier ones whose scores compare with it."""
        taken = [each for each in self.checkups if each.draw == draw]
        return [each for each in taken if each.levels == taken[-1].levels]

    @cached_property
    def rounds(self) -> list[Round]:
        in_review = defaultdict(list)
        for key, found in table(self.record, "mistakes", rows.Found).items():
            in_review[key.rpartition(" ")[0]].append(found)
        reviews = table(self.record, "reviews", rows.Reviewed)
        rounds = [Round(review.when, tuple(in_review[key])) for key, review in reviews.items()]
        rounds += [
            Round(answer.when, (rows.Found(answer.habit, ""),) if answer.missed else ())
            for answer in self.answers
        ]
        return sorted(rounds)

    @cached_property
    def reading(self) -> dict[str, rows.Reading]:
        """The lessons that have been opened, by name."""
        return table(self.record, "reading", rows.Reading)

    def unsolved(self, lesson: Lesson) -> list[str]:
        """The puzzles that a lesson still asks for. A set counts by its first."""
        solved = self.record["puzzles"].keys()
        return [name for name in lesson.puzzles if solved.isdisjoint((name, f"{name}-1"))]

    def is_done(self, lesson: Lesson) -> bool:
        if lesson.name in self.record["lessons"]:
            return True
        if lesson.goal is Goal.READ:
            return lesson.name in self.reading and self.reading[lesson.name].finished
        return lesson.goal is Goal.PUZZLES and not self.unsolved(lesson)

    def next_lesson(self, start: Lesson | None = None) -> Lesson | None:
        """The first that is not done, from ``start`` or the lesson of the puzzle solved last."""
        lessons = course().lessons
        start = start or self._last_solved_in()
        at = lessons.index(start) if start else 0
        onward = (*lessons[at:], *lessons[:at])
        return next((lesson for lesson in onward if not self.is_done(lesson)), None)

    def last_read(self) -> Lesson | None:
        opened = (lesson for lesson in course().lessons if lesson.name in self.reading)
        return max(opened, key=lambda lesson: self.reading[lesson.name].when, default=None)

    def state_of(self, lesson: Lesson) -> str:
        if self.is_done(lesson):
            return DONE
        if (asked := len(lesson.puzzles)) > 1:
            return f"{asked - len(self.unsolved(lesson))} of {asked} puzzles"
        return _TO_DO[lesson.goal]

    def _last_solved_in(self) -> Lesson | None:
        solved = table(self.record, "puzzles", rows.Done)
        times = {
            (solved[name].when, lesson.number): lesson
            for lesson in course().lessons
            for name in lesson.puzzles
            if name in solved
        }
        return times[max(times)] if times else None
