"""The map of the course, Continue, and the kernel that the lessons share."""

from unittest.mock import Mock

from tests.course.lessons import COURSE, FOLDER
from tutor import Game, Puzzle, Table
from tutor.launcher import kernel
from tutor.launcher.course import lesson_in, notebooks, page_config, standing
from tutor.practice.learner import record_lesson
from tutor.practice.puzzles.recording import record_try
from tutor.practice.topics import LESSONS


def solve(*names):
    for name in names:
        record_try(Puzzle.load(name), solved=True, missed=None)


def continues_at():
    place = standing()["next"]
    return place["file"][:2], lesson_in(place["file"]).code.get(place["cell"])


def test_the_map_has_every_notebook_under_its_heading_and_in_its_part():
    listed = {each.file: (each.title, each.part) for each in notebooks()}
    assert sorted(listed) == sorted(path.name for path in FOLDER.glob("*.ipynb"))
    assert [file for file in listed if file in COURSE] == COURSE
    assert listed["04-home-and-draw-pile.ipynb"] == ("4. Home piles and the draw pile", "The rules")
    assert listed["08-red-and-black.ipynb"][1] == "The four habits"
    assert listed["14-your-own-habit.ipynb"][1] == "Going further"
    assert listed["free-play.ipynb"] == ("Free play", "At any time")
    assert set(standing()["lessons"]) <= set(listed)


def test_only_a_lesson_or_its_new_version_counts_as_one():
    assert lesson_in("practice-new.ipynb") == lesson_in("practice.ipynb") is not None
    assert lesson_in("maths/practice.ipynb") is None


def test_continue_follows_the_learner_and_not_the_first_lesson_left_undone():
    assert continues_at() == ("01", None)
    solve(*(name for lesson in LESSONS[1:7] for name in lesson.puzzles))
    assert continues_at() == ("08", None)
    assert sum(lesson["done"] for lesson in standing()["lessons"].values()) == 6
    solve("step-1")
    assert continues_at() == ("08", 'Table(Puzzle.load("step-2"))')
    solve("table-1")
    assert continues_at() == ("08", 'Table(Puzzle.load("step-2"))')


def test_continue_returns_to_what_was_skipped_and_ends_in_practice():
    for lesson in LESSONS[1:]:
        record_lesson(lesson.name)
    solve("looks-stuck")
    assert continues_at() == ("01", None)
    record_lesson(LESSONS[0].name)
    assert standing()["next"]["file"] == "practice.ipynb"


def test_the_next_lesson_meets_no_table_or_name_of_the_last(monkeypatch):
    shell, table = Mock(), Table(Game.deal(7))
    monkeypatch.setattr(kernel, "get_ipython", lambda: shell)
    exec(page_config()["prelude"], {})
    assert table._session.closed
    shell.reset.assert_called_once_with()
