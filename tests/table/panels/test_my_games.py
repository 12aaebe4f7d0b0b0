"""Every game is kept, listed and can be come back to, whatever has been put in its place."""

import errno
import os

import pytest

from tests.support import DATA
from tests.table.driving import nearly_won
from tests.table.panels.games import thrown_away
from tests.table.panels.seat import Seat
from tutor import CLASSIC, Game, progress
from tutor.rules.links import write_link
from tutor.storage import Library
from tutor.table.panels.my_games import PAGE
from tutor.table.panels.share import SITE


def free_play(game=None, *moves):
    seat = Seat(None, resume="free-play")
    if game is not None:
        with seat.table.acting():
            seat.table.start(game)
    seat.play(*moves)
    return seat


def listing(seat):
    seat.switch("my_games", True)
    return seat["games"]["list"]


def rows(seat):
    return sorted((row["title"], row["result"]) for row in listing(seat)["rows"])


def choose(seat, title, action, **data):
    (row,) = [row for row in listing(seat)["rows"] if row["title"] == title]
    return seat.do("games", action, id=row["id"], **data)


def won():
    seat = free_play(nearly_won())
    seat.do("board", "finish")
    return seat


def test_the_list_holds_every_game_that_was_played_and_no_deal_that_was_only_seen(home):
    seat = won()
    for number in range(1, 26):
        seat.do("dealer", "number", number=str(number))
        seat.play("draw")
    for number in range(100, 130):
        seat.do("dealer", "number", number=str(number))
    again = free_play()
    assert (listing(again)["total"], len(listing(again)["rows"])) == (26, PAGE)
    last = again.do("games", "page", page=1)["list"]["rows"][-1]
    assert (last["title"], last["result"], last["over"]) == ("Custom deal", "Won", True)
    assert len(list(home.glob("my-games/*.json"))) == 26 + 21


@pytest.mark.parametrize(
    ("words", "found"), [("WON", 1), ("7", 1), ("deal 7", 1), ("draw 1", 2), ("reviewed", 0)]
)
def test_a_game_is_found_by_its_number_its_result_or_its_rules(words, found):
    won()
    seat = free_play(Game.deal(7), "draw")
    listing(seat)
    assert seat.do("games", "find", words=words)["list"]["found"] == found


def test_a_game_is_resumed_and_one_press_leads_back_even_after_a_reload():
    free_play(Game.deal(7), "QD>7")
    seat = free_play(Game.deal(8), "draw", "draw")
    choose(seat, "Deal 7", "resume")
    seat.play("draw")
    seat = free_play()
    assert seat["visit"]["back"] == "Back to deal 8"
    seat.do("visit", "back")
    assert (seat.game.number, len(seat.game.history), seat["visit"]) == (8, 2, None)
    choose(seat, "Deal 7", "resume")
    seat.play("draw")
    seat = free_play()
    seat.do("share", "open", link="deal=7")
    assert len(seat.table.games.back.game.history) == 3


def test_a_game_is_replayed_played_again_linked_and_downloaded(monkeypatch):
    monkeypatch.setenv(SITE, "https://example.org/")
    first = free_play(Game.deal(7), "QD>7", "draw").game
    seat = free_play(Game.deal(8), "draw")
    choose(seat, "Deal 7", "link")
    assert seat["share"]["address"] == f"https://example.org/#{write_link(first)}"
    file = choose(seat, "Deal 7", "download", request="r")["download"]
    assert Game.from_text(file["text"]).positions == first.positions
    assert (file["name"], seat.game.number) == ("klondike-deal-7.json", 8)
    choose(seat, "Deal 7", "replay")
    assert (seat["line"]["count"], seat.board["moves"]) == (2, 0)
    assert seat.do("line", "step", by=1)["text"] == "Move the Q♦ onto the K♠."
    choose(seat, "Deal 7", "again")
    seat.play("draw")
    assert [title for title, _ in rows(seat)] == ["Deal 7", "Deal 7", "Deal 8"]


@pytest.mark.parametrize("title", ["Deal 7", "Deal 8"])
def test_a_deleted_game_stays_away_unless_it_is_brought_back(title):
    free_play(Game.deal(7), "draw")
    seat = free_play(Game.deal(8), "draw")
    both = rows(seat)
    assert choose(seat, title, "delete")["list"]["deleted"] == title
    seat.do("board", "hello")
    assert rows(seat) == rows(free_play()) == [row for row in both if row[0] != title]
    seat.do("games", "undelete")
    assert rows(seat) == both


def test_a_game_counts_towards_skill_when_it_is_reviewed_on_another_day_and_another_table():
    free_play(Game.deal(43), *thrown_away(6).history)
    free_play(Game.deal(8), "draw")
    seat = Seat(None, resume="elsewhere")
    choose(seat, "Deal 43", "review")
    assert [game.moves for game in progress().measures[1]] == [6]
    (row,) = [row for row in listing(free_play())["rows"] if row["title"] == "Deal 43"]
    assert row["details"].endswith("· reviewed")
    assert not Seat(None, resume="elsewhere").board["switches"]["explainer"]


def test_a_reload_does_not_wash_a_hint_away():
    free_play(Game.deal(43)).do("hint", "more")
    free_play(None, "5S>4", "AS>home").do("review", "start")
    assert [game.moves for game in progress().measures[1]] == [1]


def test_trying_something_else_in_a_won_game_keeps_the_win():
    seat = won()
    ending = seat.game.copy()
    seat.do("board", "undo")
    assert rows(seat) == [("Custom deal", "Won")]
    seat.play("KS>3")
    assert rows(free_play()) == [("Custom deal", "Unfinished"), ("Custom deal", "Won")]
    with seat.table.acting():
        seat.table.adopt(ending)
    assert rows(free_play()) == [("Custom deal", "Won")]


@pytest.mark.parametrize("how", ["link", "file"])
def test_a_game_from_outside_says_so_is_nobodys_loss_and_has_one_press_back(how):
    theirs = Game.deal(15, CLASSIC)
    for _ in range(5):
        theirs.play("draw")
    seat = free_play(Game.deal(7), "QD>7")
    for _ in range(2):
        if how == "link":
            seat.do("share", "open", link=write_link(theirs))
        else:
            seat.do("files", "open", text=theirs.to_json(), request="r")
        seat = free_play()
    assert rows(seat) == [("Deal 15", "Looked at"), ("Deal 7", "Unfinished")]
    assert seat["visit"]["text"] == f"This game came from a {how}. Yours is kept."
    seat.do("review", "start")
    seat.do("share", "open", link="deal=16")
    seat.do("visit", "back")
    assert (seat.game.number, len(seat.game.history)) == (7, 1)
    assert (progress().played, progress().lessons, progress().measures[1]) == (1, [], [])


def test_a_linked_game_becomes_the_learners_when_they_turn_a_card_in_it():
    for move, played in [("draw", 0), ("QD>7", 1)]:
        seat = free_play()
        seat.do("share", "open", link="deal=7&moves=draw&v=1")
        seat.play(move)
        seat.do("dealer", "new")
        assert progress().played == played


def test_a_download_carries_the_games_and_the_table_to_another_computer(tmp_path, monkeypatch):
    won()
    seat = free_play(Game.deal(7), "QD>7")
    before, copy = rows(seat), progress().to_text()
    monkeypatch.setenv("KLONDIKE_TUTOR_HOME", str(tmp_path))
    free_play()
    for _ in range(2):
        progress().bring_back(copy)
        assert (rows(free_play()), free_play().game.position) == (before, seat.game.position)


def test_a_fresh_start_clears_an_open_list_and_is_undone_from_the_screen_after_a_reload():
    won()
    seat, page = free_play(Game.deal(7), "QD>7"), Seat(progress())
    before = rows(seat)
    page.do("progress", "reset", request="r")
    seat.table.settle()
    assert (seat["games"]["list"]["rows"], seat.game.history) == ([], [])
    seat.do("dealer", "new")
    assert progress().played == 0
    page = Seat(progress())
    (copy,) = page["progress"]["copies"]
    assert page.do("progress", "undo-reset", copy=copy, request="r")["copies"] == []
    assert (rows(free_play()), progress().won, free_play().game.number) == (before, 1, 7)


def test_the_figures_on_a_page_follow_the_game_beside_them():
    page = Seat(progress())
    won()
    page.table.settle()
    assert "1 of 1" in page["progress"]["html"]


def test_games_that_a_full_disk_refused_are_listed_downloaded_and_saved_later(home, monkeypatch):
    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as full:
        full.setattr(os, "fsync", refuse)
        free_play(Game.deal(7), "draw")
        assert len(rows(free_play(Game.deal(8), "draw"))) == 2
        assert progress().to_text().count('"journal":"draw "') == 2
    Library().games()
    assert sum("draw " in path.read_text() for path in home.glob("my-games/*.json")) == 2


@pytest.mark.parametrize("seconds", [0, -3600, 2**63 // 10**9])
def test_a_game_is_saved_and_carried_about_whatever_the_clock_says(seconds, monkeypatch):
    free_play(Game.deal(7), "draw")
    early = progress().to_text()
    with monkeypatch.context() as wrong:
        wrong.setattr("time.time_ns", lambda: seconds * 10**9)
        free_play(None, "QD>7")
    progress().bring_back(progress().reset())
    progress().bring_back(early)
    seat = free_play()
    assert (rows(seat), len(seat.game.history)) == ([("Deal 7", "Unfinished")], 2)


def test_a_game_with_real_cards_is_resumed_and_reviewed_after_a_card_was_taken_back():
    seat = free_play(Game.load(DATA / "deals" / "unknown-cards.txt"))
    for step in ("draw", "draw", "undo", "draw"):
        seat.do("board", step)
        if seat.game.awaited:
            seat.do("real", "name", card=str(seat.game.position.unknown_cards()[0]))
    again = free_play()
    assert (again.game.positions, again.game.named) == (seat.game.positions, seat.game.named)
    choose(again, "Custom deal", "review")
    assert again["review"]["result"] is not None
