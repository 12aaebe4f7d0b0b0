"""Every word that the tutor uses is taught."""

import re

import pytest

from tests.course.lessons import COURSE, text
from tutor import HABITS
from tutor.coach.habits.names import TITLES, Mistake
from tutor.coach.questions.facts import glossary
from tutor.practice.course import course

PROSE = " ".join(text(name) for name in COURSE).lower().replace("-", " ")
#: The words that mean something of their own in the tutor's reasons and grades.
TERMS = [
    *("twin", "place", "shut out", "unseen", "safe", "space", "open", "shorten"),
    *("plan", "toss up", "exception", "tally", "ranking", "sample", "fair odds"),
    *("within reach", "out of reach", "shift", "offset", "trip", "run"),
    *("mistake", "doubtful", "sound", "pointless", "bad luck", "fork", "turning point"),
]


def test_every_term_of_the_glossary_is_in_a_lesson():
    terms = {term for term, _ in glossary().values()}
    assert not [term for term in terms if not re.search(rf"\b{term}", PROSE)]


@pytest.mark.parametrize("term", TERMS)
def test_a_term_of_the_method_is_in_the_glossary_and_is_brought_in_in_bold(term):
    assert term in glossary()
    assert re.search(rf"\*\*(an? )?{term}s?\*\*", PROSE)


def test_the_advice_of_the_habits_and_the_names_of_mistakes_use_only_words_of_the_lessons():
    said = " ".join([*(habit.advice for habit in HABITS), *TITLES.values(), *Mistake]).lower()
    assert not [word for word in re.findall("[a-z]{4,}", said) if word.rstrip("s") not in PROSE]


@pytest.mark.parametrize("habit", HABITS, ids=repr)
def test_each_habit_has_a_lesson_that_measures_it_and_shows_it_fail(habit):
    lessons = [lesson for lesson in course().lessons if habit.key in lesson.teaches]
    code = "\n".join(text(lesson.file, "code") for lesson in lessons)
    assert f'evidence("breaking-{habit.key}")' in code
    assert re.search(r'Puzzle\.load\("\w+-fails"\)', code)
