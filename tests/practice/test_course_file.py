"""course.toml: a course is only data, and a fault in it is told with its line."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tutor import TutorError
from tutor.practice.course import Goal, course, read_course
from tutor.practice.topics import TOPICS

CLUB = """\
version = 1
title = "Card club"  # as on the door

[[part]]
title = "Week 1"
lessons = ["05-hidden-cards-first", "twins.ipynb"]

[[part]]
title = "Week 2"
lessons = [
    "notes.ipynb",
    "10-habits-and-solver",
]

[lesson."twins.ipynb"]
teaches = ["twin"]
"""


@pytest.fixture
def club(tmp_path):
    twins = [new_markdown_cell("# 7. Twins"), new_code_cell("Table(Puzzle.load('pair.toml'))")]
    nbformat.write(new_notebook(cells=twins), tmp_path / "twins.ipynb")
    nbformat.write(new_notebook(), tmp_path / "notes.ipynb")

    def read(text=CLUB, encoding="utf-8"):
        (tmp_path / "course.toml").write_text(text, encoding)
        return read_course(tmp_path)

    return read


def test_a_course_mixes_shipped_lessons_with_its_own_and_numbers_them_by_place(club):
    mixed = club()
    assert [(each.label, each.part, each.goal, each.puzzles) for each in mixed.lessons] == [
        ("1. Turn hidden cards first", "Week 1", Goal.PUZZLES, course().lessons[4].puzzles),
        ("2. Twins", "Week 1", Goal.PUZZLES, ("pair.toml",)),
        ("3. notes", "Week 2", Goal.READ, ()),
        ("4. Habits against the solver", "Week 2", Goal.REVIEW, ()),
    ]
    assert (mixed.teaching("twin").number, mixed.teaching("home")) == (2, None)
    assert (mixed.title, mixed.afterwards.number, mixed.links) == ("Card club", 4, None)


def test_a_file_from_a_word_processor_is_the_same_course(club):
    typed = CLUB.replace('"Card club"', "“Card club”").replace("\n", "\r\n")
    assert club(typed, "utf-16").title == "Card club"


def test_every_habit_that_practice_counts_has_its_lesson():
    assert all(map(course().teaching, TOPICS))


@pytest.mark.parametrize(
    ("right", "wrong", "line", "cause"),
    [
        ("version = 1", "", 1, "lacks its version"),
        ("version = 1", "# version\nversion = 2", 2, "newer"),
        ('"Card club"', "7", 2, "text in quotes"),
        ('"Week 2"', "Week 2", 9, "TOML"),
        ('title = "Week 2"', 'titel = "Week 2"', 9, "no key 'titel'"),
        ('title = "Week 2"', "", 8, "title is missing"),
        ('"notes.ipynb"', '"note.ipynb"', 11, "not a notebook in this folder"),
        ('"notes.ipynb"', '"notes"', 11, "Yours end in .ipynb"),
        ('"notes.ipynb"', '"../lessons/practice"', 11, "not a shipped lesson"),
        ('"notes.ipynb"', '"notes"', 11, "Did you mean 'notes.ipynb'?"),
        ('"notes.ipynb"', '"02-the-tabel"', 11, "Did you mean '02-the-table'?"),
        ('"notes.ipynb"', "3", 10, "must be a list"),
        ('"10-habits-and-solver"', '"twins.ipynb"', 12, "twice"),
        ('"10-habits-and-solver"', '"notes.ipynb"', 12, "twice"),
        ('."twins.ipynb"]', ".triplets]", 15, "no part lists"),
        ('["twin"]', '["luck"]', 16, "not a habit"),
        ('teaches = ["twin"]', 'goal = "lose"', 16, "not a goal"),
        ('teaches = ["twin"]', 'puzzles = ["home-1"]', 16, "not a puzzle that this lesson shows"),
        ('teaches = ["twin"]', 'puzzles = []\ngoal = "puzzles"', 17, "no puzzle to solve"),
        ("\n\n[[part]]", '\nafterwards = "practice"\n[[part]]', 3, "not listed in a part"),
    ],
)
def test_a_fault_is_told_with_its_line(club, right, wrong, line, cause):
    with pytest.raises(TutorError, match=rf"course\.toml cannot .*[Ll]ine {line}\b") as refusal:
        club(CLUB.replace(right, wrong, 1))
    assert cause in str(refusal.value)
