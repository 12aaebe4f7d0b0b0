"""Recording a learner's progress, showing it, and carrying it about."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.practice.course import after
from tests.support import DATA
from tutor import CLASSIC, Game, Puzzle, TutorError, progress, solve
from tutor.cli import main
from tutor.practice.learner import record_game, record_lesson, record_mistakes

SAMPLE = DATA / "practice" / "progress-1.json"


def solve_puzzle(name, *, miss_first=False):
    puzzle = Puzzle.load(name)
    attempt = puzzle.attempt()
    for remark in puzzle.wrong if miss_first else ():
        attempt.check(after(puzzle, remark.line))
    return attempt.check(after(puzzle, puzzle.answer))


def begun(number, *rules):
    game = Game.deal(number, *rules)
    game.play("draw")
    return game


def test_a_new_learner_sees_plain_words_and_no_empty_chart():
    assert "Lessons done: 0 of 13" in str(progress())
    assert "Next: lesson 1, Start here" in str(progress())
    assert "once you have practised" in progress().html()
    assert "<img" not in progress().html()


def test_a_lesson_is_done_when_its_three_puzzles_are_solved():
    for name in ("table-1", "table-2", "table-2", "table-worked"):
        solve_puzzle(name)
    assert (progress().lessons, progress().puzzles) == ([], ["table-1", "table-2", "table-worked"])
    assert "2 of 3 puzzles" in progress().html()
    solve_puzzle("table-3")
    assert progress().lessons == ["02-the-table"]


def test_only_the_first_answer_to_a_puzzle_can_count_as_a_mistake():
    solve_puzzle("three-1", miss_first=True)
    assert progress().puzzles == ["three-1"]
    assert progress().mistakes["Count your offsets in draw 3"] == 1
    assert "missed most lately: count your offsets" in progress().chart().alt


def test_a_deal_counts_once_and_as_won_if_it_ever_was():
    game = begun(2381)
    record_game(Game.deal(5))
    record_game(game)
    assert (progress().played, progress().won) == (1, 0)
    for move in solve(game, nodes=100_000).line:
        game.play(move)
    record_game(game)
    record_game(begun(2381))
    assert (progress().played, progress().won, progress().lessons) == (1, 1, ["01-start-here"])


def test_lessons_without_puzzles_are_done_by_doing_what_they_teach():
    record_game(begun(1, CLASSIC))
    record_mistakes(begun(1), [], 1)
    record_lesson("09-annotated-deals")
    assert progress().lessons == ["09-annotated-deals", "10-habits-and-solver", "13-other-rules"]


def test_a_game_reviewed_twice_counts_its_mistakes_once_under_their_habits():
    for _ in range(2):
        record_mistakes(begun(1), ["sending everything home", "Turn hidden cards first", None], 9)
    counted = {habit: count for habit, count in progress().mistakes.items() if count}
    assert counted == {"Turn hidden cards first": 1, "Do not rush cards home": 1}


def test_a_file_of_version_1_still_opens():
    brought = progress().bring_back(SAMPLE)
    assert (brought.lessons, brought.puzzles) == (["01-start-here"], ["hidden-1"])
    assert (brought.played, brought.won, brought.drills) == (2, 1, 1)
    assert list(brought.mistakes.values()) == [1, 2, 0, 0, 0]


def test_bringing_progress_back_loses_nothing_and_can_be_repeated():
    solve_puzzle("three-1", miss_first=True)
    copy = progress().to_text()
    progress().reset()
    solve_puzzle("three-2", miss_first=True)
    for _ in range(2):
        merged = progress().bring_back(copy.encode("utf-16"))
        assert merged.puzzles == progress().puzzles == ["three-1", "three-2"]
        assert sum(merged.mistakes.values()) == 2


@pytest.mark.parametrize(
    "data",
    [[], {"games": []}, {"games": {"7": {"won": 1, "when": "2026"}}}]
    + [{"puzzles": {"x": {"when": when}}} for when in ("soon", 3, "0001-01-01")]
    + [{"reviews": {"x": {"decisions": 1, "when": "2026-01-01", "mistakes": [[]]}}}],
)
def test_a_damaged_copy_is_refused_and_changes_nothing(data):
    solve_puzzle("table-1")
    before = progress().to_text()
    with pytest.raises(TutorError, match="progress file"):
        progress().bring_back(json.dumps(json.loads(before) | {"data": data}))
    assert progress().to_text() == before


def test_a_reset_keeps_a_copy_that_no_later_reset_overwrites():
    assert progress().reset() is None
    copies = []
    for name in ("table-1", "table-2"):
        solve_puzzle(name)
        copies.append(progress().reset())
        assert progress().puzzles == []
    assert progress().bring_back(copies[0]).puzzles == ["table-1"]
    assert progress().bring_back(copies[1]).puzzles == ["table-1", "table-2"]


def test_a_puzzle_is_still_solved_when_nothing_can_be_saved(tmp_path, monkeypatch):
    (tmp_path / "a file").touch()
    monkeypatch.setenv("KLONDIKE_TUTOR_HOME", str(tmp_path / "a file" / "folder"))
    feedback = solve_puzzle("table-1")
    assert feedback.status == "solved"
    assert "Nothing can be saved" in feedback.text
    assert progress().puzzles == ["table-1"]
    with pytest.raises(TutorError, match="Nothing was reset"):
        progress().reset()


def test_tables_that_record_at_once_lose_nothing_of_each_others():
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(record_game, map(begun, range(1, 21))))
    assert progress().played == 20


def test_the_name_on_a_report_stays_text():
    report = progress().report("<i>A & B</i>")
    assert report.startswith("<!DOCTYPE html>")
    assert "&lt;i&gt;A &amp; B&lt;/i&gt;" in report


def test_showing_progress_with_its_chart_loads_no_numba():
    progress().bring_back(SAMPLE)
    code = "import sys, tutor; print('<img' in tutor.progress().html(), 'numba' in sys.modules)"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.stdout.split() == ["True", "False"]


def test_the_command_reports_saves_resets_and_brings_back(tmp_path, capsys):
    solve_puzzle("table-1")
    report, copy = tmp_path / "report.html", tmp_path / "copy.json"
    assert main(["progress", "--report", str(report), "--name", "Class 4"]) == 0
    assert "Class 4" in report.read_text("utf-8")
    assert main(["progress", "--save", str(copy)]) == 0
    assert main(["progress", "--reset"]) == 0
    assert main(["progress", "--save", str(copy)]) == 2
    assert "already exists" in capsys.readouterr().err
    assert main(["progress", "--bring-back", str(copy)]) == 0
    assert "Puzzles solved: 1" in capsys.readouterr().out
