"""Which drill comes next: a mistake whose time has come, or a new one on a weak habit."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta

import fsrs

from tutor.coach.habits import BEGINNER_HABITS
from tutor.coach.habits.names import HabitKey
from tutor.practice.course import course
from tutor.practice.drills.cases import HARDEST
from tutor.practice.learner.facts import Facts
from tutor.practice.learner.record import table
from tutor.practice.learner.rows import Answer, Missed, Takeaway
from tutor.practice.learner.skill import FITS
from tutor.practice.puzzles.exercise import Recipe
from tutor.practice.topics import TOPICS
from tutor.system.times import moment, now

#: A drill that is missed comes back in the same sitting. After that the gaps are days, and grow.
RETURN_AFTER = timedelta(minutes=3)
_SCHEDULER = fsrs.Scheduler(
    learning_steps=[RETURN_AFTER], relearning_steps=[RETURN_AFTER], enable_fuzzing=False
)
#: Only this many of the latest tries at a habit count, so that getting better shows.
_RECENT = 12
#: The weight of a habit that is never missed, where 1 is the weight of one always missed.
_FLOOR = 0.03
#: This many drills right in a row lead a level up, and a miss leads a level down.
_RIGHT_TO_RISE = 3


def level_of(facts: Facts) -> int:
    """The level of the learner's next new drill. It starts from their skill, if that is known."""
    known = [skill.value / FITS[draw].best for draw, skill in facts.skills.items() if skill]
    known += [each.score / len(each.sound) for each in facts.checkups[-1:] if each.sound]
    level, run = 1 + min(int(HARDEST * max(known, default=0) ** 2), HARDEST - 1), 0
    for answer in sorted(each for each in facts.answers if each.drill):
        run = 0 if answer.missed else run + 1
        if answer.missed:
            level = max(level - 1, 1)
        elif run % _RIGHT_TO_RISE == 0:
            level = min(level + 1, HARDEST)
    return level


def ready_for(facts: Facts, habit: str, level: int) -> bool:
    """Whether to mix in a habit. At level 1 a further habit waits for its lesson, or for a miss."""
    if level > 1 or habit in (HabitKey.THREE, *(each.key for each in BEGINNER_HABITS)):
        return True
    lesson = course().teaching(habit)
    return bool(lesson and lesson.name in facts.reading) or facts.mistakes[TOPICS[habit]] > 0


def open_takeaway(facts: Facts) -> Takeaway | None:
    """That of the latest review, until a drill has been answered."""
    for takeaway in table(facts.record, "takeaway", Takeaway).values():
        drilled = any(each.drill and each.when >= takeaway.when for each in facts.answers)
        if not drilled and takeaway.habit in TOPICS and takeaway.draw in FITS:
            return takeaway
    return None


def weights(facts: Facts, habits: Iterable[str]) -> dict[str, float]:
    """How often to drill each habit, relative to the others: by its share of recent misses."""
    tries = [(answer.when, answer.habit, False) for answer in facts.answers if not answer.missed]
    tries += [(each.when, found.habit, True) for each in facts.rounds for found in each.mistakes]
    tries.sort()
    found = {}
    for habit in habits:
        misses = [missed for _, tried, missed in tries if tried == habit][-_RECENT:]
        # Part of a miss is assumed, so that a habit not yet tried gets its turn.
        found[habit] = _FLOOR + (sum(misses) + 0.15) / (len(misses) + 1)
    return found


def due(facts: Facts) -> list[Recipe]:
    """The positions whose time has come, the latest first."""
    answers = defaultdict(list)
    for answer in sorted(facts.answers):
        answers[answer.source].append(answer)
    rows, present = table(facts.record, "missed", Missed), moment(now())
    ready = [key for key in rows if key not in answers or next_time(answers[key]) <= present]
    return [Recipe(key, rows[key], True) for key in sorted(ready, key=lambda key: -rows[key].when)]


def next_time(answers: Iterable[Answer]) -> datetime:
    """When to ask again. It is worked out afresh, so that merged records agree."""
    card = fsrs.Card(card_id=0)
    for answer in answers:
        rating = fsrs.Rating.Again if answer.missed else fsrs.Rating.Good
        card, _ = _SCHEDULER.review_card(card, rating, moment(answer.when))
    return card.due
