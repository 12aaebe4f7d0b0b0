"""Setting up a position at a table, and making a puzzle of it."""

import pytest

from tests.table.panels.seat import Seat
from tutor import Game, Puzzle, progress
from tutor.rules.links import read_link
from tutor.storage import Library
from tutor.table.panels.share import SITE

LINES = ["kd", "7h 6c", "qd js td", "? 8c", "-", "? ? ? ? 4c 3h 2c", "6d 5c 4h", "2h 4d 3s", "5d"]


def free_play():
    return Seat(None, resume="free-play", solver=False)


def typed(seat, lines=LINES):
    seat.do("editor", "open")
    for line in lines:
        seat.do("editor", "type", text=line)
    return seat["editor"]


def proposed(seat):
    typed(seat)
    seat.do("editor", "puzzle")
    return seat["maker"]


def downloaded(seat):
    return Puzzle.from_text(seat.do("maker", "download", request="r")["download"]["text"])


def test_a_new_deal_takes_one_tap_for_each_card():
    seat, view = free_play(), Game.deal(1).view
    seat.do("editor", "open")
    for column in view.columns:
        seat.do("editor", "pick", card=str(column.last))
    seat.do("editor", "play")
    assert seat.game.view == view
    seat.play("draw")
    assert seat["real"]["question"] == "Which card is on top of the turned-over pile?"


def test_a_misfit_is_told_at_once_and_a_second_tap_takes_it_off():
    seat = free_play()
    typed(seat)
    seat.do("editor", "choose", pile="1")
    (problem,) = seat.do("editor", "pick", card="9S")["problems"]
    assert (problem["text"], problem["piles"]) == (
        "The 9♠ cannot lie on the K♦ in column 1.",
        ["1"],
    )
    before = seat.game
    seat.do("editor", "play")
    assert seat.game is before
    assert seat.do("editor", "pick", card="9S")["problems"] == []


def test_a_card_that_is_taken_from_another_pile_is_named_and_undo_puts_it_back():
    seat = free_play()
    before = typed(seat)["piles"]
    assert "The 3♥ has left column 6." in seat.do("editor", "drop", card="3H", pile="home")["said"]
    seat.do("editor", "clear")
    seat.do("editor", "undo")
    assert seat.do("editor", "undo")["piles"] == before


@pytest.mark.parametrize(
    ("line", "cards"),
    [("ks", [None, None, "KS"]), ("? ks", [None, "KS"]), ("- ks", ["KS"]), (" ", [None, None])],
)
def test_a_typed_column_keeps_its_hidden_cards_unless_it_counts_them(line, cards):
    assert typed(free_play(), ["", "", line])["piles"]["3"] == cards


def test_a_line_that_is_refused_changes_nothing():
    seat = free_play()
    before = typed(seat, LINES[:2])
    after = seat.do("editor", "type", text="qd jx")
    assert (after["piles"], after["pile"], after["refused"]) == (before["piles"], "3", True)


def test_half_a_position_is_there_on_the_next_visit():
    left = typed(free_play(), LINES[:4])
    found = free_play()["editor"]
    assert (found["piles"], found["pile"]) == (left["piles"], "5")


def test_a_damaged_setup_is_reported_and_kept(home):
    text = '{"format": "klondike-tutor setup", "version": 1, "data": {"piles": 7}}'
    (home / "setup.json").write_text(text)
    seat = free_play()
    assert "could not be read" in seat.message
    assert typed(seat)["problems"] == []
    assert (home / "setup-damaged.json").read_text() == text


def test_the_copy_of_a_game_holds_no_unseen_card():
    seat = Seat(Game.deal(7))
    seen = seat.cards_sent()
    seat.do("editor", "open")
    assert seat.do("editor", "copy")["problems"] == []
    assert seat.cards_sent() == seen


def test_the_game_in_play_is_kept_and_one_press_brings_it_back():
    seat = free_play()
    seat.play("draw")
    mine = seat.game
    typed(seat)
    seat.do("editor", "play", shuffle=True)
    assert seat.game.position.unknown_cards() == []
    assert seat["visit"]["text"] == "This is the position that you set up. Yours is kept."
    seat.do("visit", "back")
    assert seat.game is mine


def test_the_link_opens_the_position_and_leaves_the_game_alone(monkeypatch):
    monkeypatch.setenv(SITE, "https://example.org/")
    seat = free_play()
    mine = seat.game
    typed(seat)
    seat.do("editor", "rules", rules={"draw": 3})
    seat.do("editor", "link")
    view = read_link(seat["share"]["address"].partition("#")[2]).view
    assert (str(view.top), view.hidden, view.rules.draw) == ("5D", 14, 3)
    assert seat.game is mine


def test_the_authors_words_are_kept_for_the_next_visit_and_a_blank_is_the_tutors():
    seat = free_play()
    kind = proposed(seat)["kind"]
    for name, text in {"title": "../Red five", "task": " ", "5D>home": "Too soon."}.items():
        seat.do("maker", "word", kind=kind, name=name, text=text)
    seat = free_play()
    seat.do("maker", "resume")
    puzzle = downloaded(seat)
    assert (puzzle.title, puzzle.wrong[0].text) == ("../Red five", "Too soon.")
    assert puzzle.task.startswith("The 5♦ fits")
    assert seat["maker"]["download"]["name"] == "red-five.toml"


@pytest.mark.parametrize(("leaving", "kept"), [("change", True), ("close", False)])
def test_the_words_outlast_a_change_of_cards_but_do_not_enter_another_puzzle(leaving, kept):
    seat = free_play()
    seat.do("maker", "word", kind=proposed(seat)["kind"], name="title", text="Red five")
    seat.do("maker", leaving)
    seat.do("editor", "open")
    seat.do("editor", "choose", pile="1")
    seat.do("editor", "pick", card="QS")
    seat.do("editor", "puzzle")
    assert any("for other cards" in text for text in seat["maker"]["cautions"]) == kept
    assert (downloaded(seat).title == "Red five") == kept


def test_the_title_stays_when_the_goal_changes_and_the_task_does_not():
    seat = free_play()
    first, second, *_ = proposed(seat)["kinds"]
    for name in ("title", "task"):
        seat.do("maker", "word", kind=first, name=name, text="Red five")
    seat.do("maker", "kind", kind=second)
    puzzle = downloaded(seat)
    assert puzzle.title == "Red five" != puzzle.task


def test_trying_a_puzzle_records_nothing_and_gives_the_game_back():
    seat = free_play()
    seat.play("draw")
    mine, board, games = seat.game, seat.board, len(Library().games())
    proposed(seat)
    seat.do("maker", "try")
    assert (seat.board["task"], seat.message) == (downloaded(seat).task, "")
    seat.play("5D>home")
    assert seat["puzzle"]["status"] == "wrong"
    seat.do("puzzle", "again")
    seat.play("5D>2")
    assert seat["puzzle"]["status"] == "solved"
    seat.do("maker", "resume")
    assert seat.game is mine
    for key in ("piles", "task", "title", "fixed", "switches", "canUndo"):
        assert seat.board[key] == board[key]
    assert (list(progress().puzzles), len(Library().games())) == ([], games)
    assert seat.table.panel("puzzle") is None


@pytest.mark.parametrize("panel", ["editor", "maker"])
def test_a_puzzles_table_gives_nothing_away(panel):
    seat = Seat(Puzzle.load("step-1"))
    assert not (seat.do(panel, "open") or {}).get("open")
