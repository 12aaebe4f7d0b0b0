"""A game, its clock and what Undo would bring back outlive the table that held them."""

import shutil
from types import SimpleNamespace
from uuid import uuid4

import pytest

from tests.support import DATA
from tests.table.driving import board, opened, played, put, said, send
from tutor import CLASSIC, Game, Table, progress
from tutor.storage import Library
from tutor.table import cell, clock
from tutor.table.assembly import new_session
from tutor.table.panels.files import Files
from tutor.table.panels.visit import Visit
from tutor.table.session import Session

TASK = "Put the Q♦ on the K♠."


@pytest.fixture
def wait(monkeypatch):
    """Lets seconds pass for the tables' clocks."""

    class Time:
        now = 1000.0

        def monotonic(self):
            return self.now

    time = Time()
    monkeypatch.setattr(clock, "time", time)
    return lambda seconds: setattr(time, "now", time.now + seconds)


def lesson(game=None, task=TASK, greet=True):
    table = new_session(game or Game.deal(7), task=task)
    table.open()
    if greet:
        send(table, "hello")
    return table


def free_play(game=None):
    table = opened(resume="free-play")
    if game:
        with table.acting():
            table.start(game)
    return table


def seconds(table):
    return board(table)["clock"]["seconds"]


@pytest.mark.parametrize("begin", [free_play, lesson])
@pytest.mark.parametrize("leave", [Session.close, lambda table: send(table, "hello")])
def test_the_clock_goes_on_from_where_it_stood_and_not_while_away(wait, begin, leave):
    table = begin(Game.deal(7, CLASSIC))
    put(table, "draw")
    wait(75)
    leave(table)
    wait(3600)
    again = free_play() if begin is free_play else lesson(Game.deal(7, CLASSIC))
    assert (played(again), seconds(again)) == ("draw", 75)
    put(again, "draw")
    wait(5)
    assert seconds(again) == 80


def test_the_clock_comes_back_with_undo_and_with_a_download(wait):
    table = opened(Game.deal(7, CLASSIC), lambda table: Files(Visit(table)))
    put(table, "draw")
    wait(40)
    assert send(table, "new", to="dealer")["clock"] == {"seconds": 0, "running": False}
    wait(100)
    assert send(table, "undo")["clock"]["seconds"] == 40
    send(table, "save", to="files", request="r")
    text = table.snapshot()["panels"]["files"]["download"]["text"]
    assert seconds(opened(Game.from_text(text))) == 40


def test_undo_and_redo_reach_the_same_games_after_a_restart():
    table = free_play(Game.deal(7))
    put(table, "QD>7")
    send(table, "number", to="dealer", number="8")
    assert send(free_play(), "undo")["title"] == "Deal 7"
    again = free_play()
    assert played(again) == "QD>7"
    assert send(again, "redo")["title"] == "Deal 8"


def test_one_undo_still_takes_back_what_auto_added():
    table = free_play(Game.deal(1))
    send(table, "switch", name="auto", on=True)
    put(table, "draw")
    send(table, "undo")
    before = played(table)
    put(table, "draw")
    put(table, "draw")
    assert played(table).endswith("draw draw AC>home")
    again = free_play()
    send(again, "undo")
    assert played(again) == f"{before} draw"


def test_a_lessons_game_comes_back_in_the_programs_own_object_once_a_browser_looks():
    put(lesson(), "QD>7")
    game = Game.deal(7)
    table = lesson(game, greet=False)
    assert (game.history, board(table)["returning"]) == ([], True)
    assert not send(table, "hello")["returning"]
    assert (table.game is game, played(table)) == (True, "QD>7")
    assert played(lesson(task="Another task.")) == played(opened(Game.deal(7))) == ""


@pytest.fixture
def run_cell(monkeypatch):
    """Shows a table for each subject, as a cell does that a page asks for with this request."""

    def run(request, *subjects):
        request = request | {"header": {"msg_id": uuid4().hex}}
        shell = SimpleNamespace(kernel=SimpleNamespace(get_parent=lambda: request))
        monkeypatch.setattr(cell, "get_ipython", lambda: shell)
        tables = [Table(subject)._session for subject in subjects]
        for table in tables:
            send(table, "hello")
        return tables

    return run


@pytest.mark.parametrize(("part", "key"), [("metadata", "cellId"), ("content", "code")])
def test_a_table_with_no_task_is_kept_by_its_place_in_the_notebook(run_cell, part, key):
    here, there = {part: {key: "one"}}, {part: {key: "other"}}
    left, right, dealt = run_cell(here, Game.deal(7), Game.deal(7), None)
    put(left, "QD>7")
    for table in (right, dealt):
        put(table, "draw")
    again = run_cell(here, Game.deal(7), Game.deal(7), None)
    assert [played(table) for table in again] == ["QD>7", "draw", "draw"]
    assert again[2].game.number == dealt.game.number
    assert played(*run_cell(there, Game.deal(7))) == played(*run_cell(here, Game.deal(8))) == ""


def test_starting_afresh_clears_every_table_and_keeps_the_games_in_its_copy(wait):
    open_still = free_play(Game.deal(7, CLASSIC))
    for table in (open_still, lesson()):
        put(table, "draw")
    kept = progress().reset()
    wait(10)
    send(open_still, "hello")
    open_still.close()
    assert played(free_play()) == played(lesson()) == ""
    progress().bring_back(kept)
    assert played(free_play()) == played(lesson()) == "draw"


def test_a_table_that_was_only_looked_at_stores_nothing(home):
    lesson().close()
    assert not list(home.rglob("*.json"))


@pytest.mark.parametrize("greet", [True, False])
def test_a_program_that_moves_its_game_can_be_run_again(greet):
    for _ in range(2):
        table = lesson(greet=greet)
        table.game.play("QD>7")
        put(table, "draw")
        assert played(table) == "QD>7 draw"


def test_a_new_deal_puts_the_task_away_until_its_cards_are_back():
    table = lesson()
    put(table, "QD>7")
    shown = send(table, "new", to="dealer")
    assert (shown["task"], shown["leftTask"]) == ("", True)
    put(table, "draw")
    again = lesson()
    assert (board(again)["task"], played(again)) == ("", "draw")
    assert (send(again, "task-deal", to="dealer")["task"], played(again)) == (TASK, "QD>7")


def test_the_same_deal_again_goes_back_to_where_the_task_was_set():
    game = Game.deal(7)
    game.play("draw")
    table = lesson(game)
    put(table, "QD>7")
    assert (send(table, "again", to="dealer")["task"], played(table)) == (TASK, "draw")


def test_two_tabs_play_one_game():
    first, second = free_play(Game.deal(7)), free_play()
    put(first, "QD>7")
    put(second, "draw")
    assert played(second) == "QD>7"
    assert "another tab" in said(second)
    put(second, "draw")
    send(first, "hello")
    assert played(first) == played(free_play()) == "QD>7 draw"
    assert [record.line for record in Library().games() if record.is_listed] == [["QD>7", "draw"]]


def test_closing_a_tab_that_fell_behind_changes_nothing(wait):
    behind = free_play(Game.deal(7, CLASSIC))
    put(behind, "draw")
    put(free_play(), "QD>7")
    wait(30)
    behind.close()
    assert played(free_play()) == "draw QD>7"


@pytest.mark.parametrize("name", ["game-v1.json", "table-1.json"])
def test_a_stored_game_is_resumed_and_opens_as_a_file(home, name):
    (home / "games").mkdir()
    shutil.copy(DATA / "saved" / name, home / "games" / "free-play.json")
    game = Game.load(DATA / "saved" / name)
    assert free_play().game.positions == game.positions


def test_a_stored_table_has_its_clock_and_its_former_game(home):
    (home / "games").mkdir()
    shutil.copy(DATA / "saved" / "table-1.json", home / "games" / "free-play.json")
    table = free_play()
    assert seconds(table) == 75
    send(table, "undo")
    assert (send(table, "undo")["title"], played(table)) == ("Deal 7", "QD>7")
