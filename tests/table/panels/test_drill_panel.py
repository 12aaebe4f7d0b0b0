"""Drills on the table: what counts as solved, what comes first, and what can be chosen."""

import threading

from tests.table.panels.games import MISTAKE, thrown_away
from tests.table.panels.seat import Seat
from tutor import Puzzle, Table, progress
from tutor.engine import odds


def follow_the_hints(seat):
    while seat["puzzle"]["status"] == "going":
        while not seat.board["marks"]["moves"]:
            seat.do("puzzle", "hint")
        seat.play(seat.board["marks"]["moves"][0])


def test_a_drill_finished_by_its_hints_is_not_called_solved_and_comes_back():
    seat = Seat(Puzzle.drills())
    follow_the_hints(seat)
    drill = seat["puzzle"]
    assert (drill["status"], drill["done"], drill["comesBack"]) == ("copied", False, True)
    assert (drill["heading"], sum(progress().mistakes.values())) == ("Drill 1", 1)
    assert seat.do("puzzle", "next")["heading"] == "Drill 2"


def test_a_puzzle_finished_by_its_hints_is_solved_and_counts_as_no_mistake():
    seat = Seat(Puzzle.load("hidden-3"))
    follow_the_hints(seat)
    assert (seat["puzzle"]["status"], progress().answers) == ("solved", [])


def test_a_kept_position_is_waited_for_after_a_restart_with_no_other_drill_shown(monkeypatch):
    keeper = Seat(thrown_away(MISTAKE))
    keeper.do("keep", "keep")
    assert "now a drill" in keeper.message
    loaded = threading.Event()
    monkeypatch.setattr(odds, "ready", loaded.is_set)
    monkeypatch.setattr(odds, "warm", lambda: loaded.wait(60))
    table = Table(Puzzle.drills())._session
    assert (table.felt, table.task) == (False, "")
    loaded.set()
    table.settle()
    assert (table.felt, table.title) == (True, "One that you kept")
    assert table.snapshot()["panels"]["puzzle"]["heading"] == "Drill 1"


def test_a_habit_and_a_draw_can_be_chosen_unless_the_lesson_has_chosen():
    seat = Seat(Puzzle.drills())
    choice = seat.do("puzzle", "choose", kind="three", draw=1)["choice"]
    assert (choice["kind"], choice["draw"], seat.game.rules.draw) == ("three", 3, 3)
    assert Seat(Puzzle.drills("home"))["puzzle"]["choice"] is None
