"""The figures that follow from a learner's record."""

from __future__ import annotations

from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple

from tutor.engine.odds.results import Chance
from tutor.practice.learner import rows
from tutor.practice.learner.record import TABLES, Record, table
from tutor.practice.learner.skill import estimate
from tutor.practice.topics import LESSONS, TOPICS, Lesson

DONE = "✓ Done"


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
        return [lesson.name for lesson in LESSONS if self.is_done(lesson)]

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
        return estimate(self.measures)

    @property
    def solved(self) -> int:
        """How many puzzles are solved, the worked examples apart."""
        return sum(not name.endswith("-worked") for name in self.record["puzzles"])

    @cached_property
    def answers(self) -> list[rows.Answer]:
        return list(table(self.record, "answers", rows.Answer).values())

    @cached_property
    def measures(self) -> list[rows.Measured]:
        """The oldest first."""
        found = table(self.record, "measures", rows.Measured).values()
        return sorted(found, key=lambda game: game.when)

    @cached_property
    def checkups(self) -> list[rows.Sitting]:
        """Those that were finished, the oldest first."""
        found = table(self.record, "checkups", rows.Sitting).values()
        return sorted((each for each in found if each.finished), key=lambda each: each.when)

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

    def is_done(self, lesson: Lesson) -> bool:
        solved = all(name in self.record["puzzles"] for name in lesson.puzzles)
        return lesson.name in self.record["lessons"] or (bool(lesson.puzzles) and solved)

    def next_lesson(self) -> Lesson | None:
        """The first that is not done, counting on from the lesson of the puzzle solved last."""
        solved = table(self.record, "puzzles", rows.Done)
        _, start = max(
            (
                (solved[name].when, index)
                for index, lesson in enumerate(LESSONS)
                for name in lesson.puzzles
                if name in solved
            ),
            default=(0, 0),
        )
        onward = (*LESSONS[start:], *LESSONS[:start])
        return next((lesson for lesson in onward if not self.is_done(lesson)), None)

    def state_of(self, lesson: Lesson) -> str:
        if self.is_done(lesson):
            return DONE
        if len(lesson.puzzles) > 1:
            solved = sum(name in self.record["puzzles"] for name in lesson.puzzles)
            return f"{solved} of {len(lesson.puzzles)} puzzles"
        return lesson.completion_rule or "Solve its puzzle"
