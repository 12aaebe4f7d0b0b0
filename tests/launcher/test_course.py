"""The map of the course, Continue, and the kernel that the lessons share."""

import json
from unittest.mock import Mock

import pytest

from tests.course.lessons import FOLDER
from tutor import Game, Puzzle, Table
from tutor.launcher import kernel
from tutor.launcher.course import lesson_in, note_reading, page_config, standing
from tutor.practice.course import course
from tutor.practice.learner import progress, recording
from tutor.practice.learner.record import add
from tutor.practice.learner.rows import Done
from tutor.practice.puzzles.recording import record_try

LESSONS = course().lessons


def solve(*names):
    for name in names:
        record_try(Puzzle.load(name), solved=True, missed=None)


def read(number, cell="", finished=False):
    note_reading(json.dumps({"file": LESSONS[number - 1].file, "cell": cell, "finished": finished}))


def continues_at():
    place = standing()["next"]
    return place["file"][:2], lesson_in(place["file"]).code.get(place["cell"])


def test_the_map_has_every_notebook_under_its_heading_and_in_its_part():
    listed = {each.file: (each.label, each.part) for each in course().pages}
    assert sorted(listed) == sorted(path.name for path in FOLDER.glob("*.ipynb"))
    assert listed["11b-planning-a-trip.ipynb"][0] == "16. Planning a trip"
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
        add(lessons={lesson.name: Done(0)})
    solve("looks-stuck")
    assert continues_at() == ("01", None)
    add(lessons={LESSONS[0].name: Done(0)})
    assert standing()["next"]["file"] == "practice.ipynb"


def test_continue_returns_to_the_rest_of_a_lesson_whose_puzzles_are_solved():
    read(8, "checklist")
    solve(*LESSONS[7].puzzles)
    read(8)
    place = {"file": LESSONS[7].file, "title": "8. Keep red and black in step", "cell": "checklist"}
    assert standing()["next"] == place
    read(8, "end", finished=True)
    assert continues_at() == ("09", None)


def test_continue_leads_to_the_puzzle_that_was_read_past():
    read(5, "end", finished=True)
    assert continues_at() == ("05", 'Table(Puzzle.load("hidden-1"))')


def test_looking_back_or_a_clock_set_back_does_not_lose_the_place(monkeypatch):
    read(1, "end", finished=True)
    read(5, "middle")
    monkeypatch.setattr(recording, "now", lambda: 0)
    read(6, "middle")
    read(1, "contents")
    note_reading('{"file": "free-play.ipynb", "cell": "", "finished": false}')
    assert (continues_at()[0], standing()["next"]["cell"]) == ("06", "middle")


def test_the_place_travels_with_progress_and_gives_a_newcomer_no_id():
    read(6, "middle")
    assert not progress().ids
    copy = progress().to_text()
    progress().reset()
    assert continues_at() == ("01", None)
    read(1)
    read(1, finished=True)
    assert progress().bring_back(copy).reading[LESSONS[5].name].cell == "middle"


def test_a_lesson_with_nothing_to_solve_is_done_by_reading_it():
    read(len(LESSONS), "middle")
    assert progress().lessons == []
    read(len(LESSONS), finished=True)
    assert progress().lessons == ["14-your-own-habit"]


@pytest.mark.parametrize("message", ["", "[]", '{"file": 1, "cell": "", "finished": false}'])
def test_a_malformed_place_is_refused(message):
    with pytest.raises(ValueError, match=r"Expecting value|not a reader's place"):
        note_reading(message)
    assert progress().reading == {}


def test_the_next_lesson_meets_no_table_or_name_of_the_last(monkeypatch):
    shell, table = Mock(), Table(Game.deal(7))
    monkeypatch.setattr(kernel, "get_ipython", lambda: shell)
    exec(page_config()["prelude"], {})
    assert table._session.closed
    shell.reset.assert_called_once_with()
