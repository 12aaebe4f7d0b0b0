import random

import pytest

from tests.table.panels.seat import Seat
from tutor import Puzzle, Table, TutorError, progress
from tutor.engine import odds
from tutor.practice.drills import Drills

ONE_ACE = """
version = 1
title = "Two aces"
help = "nudged"
deal = 1
task = "Send the <b>A♠</b> home."
goal = "AS home"
answer = "AS>home"
idea = "An ace starts a home pile."
explanation = "The A♠ needs no other card."

[wrong]
"AH>home" = "That is the other ace."
"""


@pytest.fixture
def seat():
    return Seat(Puzzle.from_text(ONE_ACE), explainer=True, light=True, winning_line=True)


def test_the_task_and_the_first_help_are_in_the_table(seat):
    assert seat.board["task"] == "Send the <b>A♠</b> home."
    assert seat["puzzle"]["clue"] == "An ace starts a home pile."


def test_no_ranking_verdict_or_answer_is_sent_until_the_puzzle_is_answered(seat):
    seat.do("hint", "more")
    seat.do("why", "ask", move="AS>home")
    seat.do("outlook", "line")
    assert [seat[name] for name in ("hint", "why", "outlook", "line")] == [None] * 4
    assert seat["explainer"]["rows"] == []
    assert "needs no other card" not in str(seat.table.snapshot())
    seat.play("AS>home")
    assert seat["puzzle"]["status"] == "solved"
    assert "needs no other card" in seat["puzzle"]["text"]
    assert seat["explainer"]["verdicts"]


def test_a_wrong_answer_gets_its_own_reason_and_another_try(seat):
    seat.play("AH>home")
    assert (seat["puzzle"]["status"], seat["puzzle"]["text"]) == ("wrong", "That is the other ace.")
    assert seat.do("puzzle", "again")["status"] == "going"
    assert seat.game.history == []
    seat.play("AS>home")
    assert seat["puzzle"]["status"] == "solved"


def test_help_grows_to_an_arrow(seat):
    seat.do("puzzle", "hint")
    assert seat.board["marks"] == {"moves": [], "cards": ["AS"]}
    seat.do("puzzle", "hint")
    assert seat.board["marks"]["moves"] == ["AS>home"]


def test_show_me_gives_the_explanation_and_the_answer_to_step_through(seat):
    seat.play("AH>home")
    assert seat.do("puzzle", "show")["text"] == "The A♠ needs no other card."
    assert seat["line"]["next"] == "Send the A♠ home"
    assert seat["explainer"]["rows"]


def test_a_solved_puzzle_stays_solved_while_its_moves_are_ranked(seat):
    seat.play("AS>home")
    assert seat.do("puzzle", "rewind")["done"]
    assert seat["puzzle"]["text"] == "The A♠ needs no other card."
    assert "AS>home" in seat["explainer"]["verdicts"]


def test_a_wrong_move_after_undo_is_wrong_though_the_puzzle_was_solved(seat):
    seat.play("AS>home")
    seat.do("board", "undo")
    seat.play("AH>home")
    assert (seat["puzzle"]["status"], seat["puzzle"]["done"]) == ("wrong", True)


def test_a_copied_answer_says_that_it_does_not_count_and_can_be_solved_after_all(seat):
    seat.do("puzzle", "show")
    seat.play("AS>home")
    assert (seat["puzzle"]["status"], seat["puzzle"]["uncounted"]) == ("copied", True)
    assert progress().puzzles == []
    assert (seat.do("puzzle", "alone")["text"], seat.game.history) == ("", [])
    assert seat["explainer"]["withheld"]
    seat.play("AS>home")
    assert (seat["puzzle"]["status"], len(progress().puzzles)) == ("solved", 1)


@pytest.mark.parametrize("name", ["columns-1", "columns-worked"])
def test_a_solved_puzzle_looks_solved_on_return(name):
    puzzle = Puzzle.load(name)
    seat = Seat(puzzle)
    assert not seat["puzzle"]["done"]
    seat.play(*puzzle.answer)
    again = Seat(puzzle)["puzzle"]
    assert again["done"]
    assert bool(again["clue"]) == (puzzle.help == "worked")


def test_solving_one_puzzle_of_your_own_marks_no_other(seat):
    seat.play("AS>home")
    assert not Seat(Puzzle.from_text(ONE_ACE.replace("Two", "2")))["puzzle"]["done"]


def test_a_set_goes_on_at_its_first_unsolved_puzzle():
    puzzle = Puzzle.load("columns-more")
    Seat(puzzle).play(*puzzle.answer)
    assert Seat(puzzle)["puzzle"]["heading"] == "Puzzle 2 of 2"


def test_the_puzzles_of_a_set_come_in_turn():
    puzzle = Puzzle.load("columns-more")
    seat = Seat(puzzle, explainer=True, solver=False)
    while puzzle.following:
        seat.play(*puzzle.answer)
        assert seat["puzzle"]["hasNext"]
        puzzle = puzzle.following
        assert seat.do("puzzle", "next")["heading"] == "Puzzle {} of {}".format(*puzzle.place)
        assert (seat.board["task"], seat.board["canUndo"]) == (puzzle.task, False)
        assert seat["explainer"]["withheld"]
    assert puzzle.place[0] > 1
    assert not seat["puzzle"]["hasNext"]


@pytest.fixture
def drills_from_stock(monkeypatch):
    monkeypatch.setattr(Drills, "prepare", lambda self, cancel: None)
    monkeypatch.setattr(odds, "ready", lambda: False)


@pytest.mark.usefixtures("drills_from_stock")
def test_drills_follow_one_another_and_are_counted():
    seat, drill = Seat(Drills(random.Random(1))), Drills(random.Random(1)).next()
    seat.play(*drill.answer)
    assert seat.do("puzzle", "next")["heading"] == "Drill 2 · 1 solved"
    assert (seat["puzzle"]["status"], seat.game.history) == ("going", [])


@pytest.mark.usefixtures("drills_from_stock")
def test_the_saved_picture_of_drills_is_the_same_every_time():
    first, second = (Table(Puzzle.drills())._repr_mimebundle_()[0] for _ in range(2))
    assert (first["text/html"], first["text/plain"]) == (second["text/html"], second["text/plain"])


def test_a_double_click_on_next_skips_no_puzzle():
    puzzle = Puzzle.load("columns-more")
    seat = Seat(puzzle)
    seat.play(*puzzle.answer)
    seat.do("puzzle", "next")
    assert seat.do("puzzle", "next")["heading"].startswith("Puzzle 2 of")


def test_a_task_given_to_the_table_comes_before_the_puzzles_own():
    seat = Seat(Puzzle.from_text(ONE_ACE), task="Work in pairs.")
    assert seat.board["task"] == "Work in pairs.\n\nSend the <b>A♠</b> home."


def test_only_an_annotated_deal_plays_itself():
    with pytest.raises(TutorError, match="autoplay"):
        Seat(Puzzle.from_text(ONE_ACE), autoplay=True)


def test_a_table_of_something_else_says_what_it_takes():
    with pytest.raises(TutorError, match="a Game, a Puzzle"):
        Seat(7)
