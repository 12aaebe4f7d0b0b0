import threading

from tests.table.driving import opened, played, put, said, send
from tutor import Game

PATIENCE = 60


class Thinker:
    """Work that goes on until it is cancelled."""

    def __init__(self, table, key="thinker", **options):
        self.started, self.results = threading.Event(), []
        table.think(key, self.work, self.results.append, **options)
        assert self.started.wait(PATIENCE)

    def work(self, job):
        self.job, self.thread = job, threading.current_thread()
        self.started.set()
        job.cancel.wait(PATIENCE)
        return "too late"


def test_a_click_does_not_wait_for_thinking_and_the_stale_result_is_dropped():
    table = opened(Game.deal(7))
    thinker = Thinker(table)
    put(table, "draw")
    assert thinker.job.cancel.is_set()
    table.settle()
    assert (played(table), thinker.results) == ("draw", [])


def test_a_long_job_holds_up_no_job_of_another_key():
    table, done = opened(Game.deal(7)), threading.Event()
    Thinker(table)
    table.think("quick", lambda job: None, lambda result: done.set())
    assert done.wait(PATIENCE)
    table.close()


def test_a_newer_job_replaces_the_older_of_its_key():
    table = opened(Game.deal(7))
    thinker = Thinker(table)
    table.think("thinker", lambda job: "newer", thinker.results.append)
    table.settle()
    assert thinker.results == ["newer"]


def test_a_kept_job_outlives_a_move_but_not_its_table():
    table = opened(Game.deal(7))
    thinker = Thinker(table, keep=True)
    put(table, "draw")
    assert not thinker.job.cancel.is_set()
    table.close()
    thinker.thread.join(PATIENCE)
    assert not thinker.thread.is_alive()
    assert thinker.results == []


def test_a_closed_table_hears_neither_the_browser_nor_its_game():
    table = opened(Game.deal(7))
    table.close()
    turn = table.turn
    put(table, "draw")
    table.game.play("QD>7")
    assert (played(table), table.turn) == ("QD>7", turn)


def test_a_table_that_no_view_shows_stops_thinking_until_one_does():
    table = opened(Game.deal(7))
    thinker = Thinker(table)
    send(table, "goodbye")
    table.think("later", lambda job: "done", thinker.results.append, keep=True)
    table.settle()
    assert thinker.results == []
    send(table, "hello")
    table.settle()
    assert thinker.results == ["done"]


def test_an_error_in_a_worker_becomes_a_message(errors_become_messages):
    table = opened(Game.deal(7))
    table.think("sum", lambda job: 1 / 0, print)
    table.settle()
    assert "ZeroDivisionError" in said(table)
