import base64
import json
import zlib

import pytest

from tests.support import DATA
from tests.table.panels.games import thrown_away
from tests.table.panels.seat import Seat
from tutor import AnnotatedDeal, Game, Puzzle, progress, solve
from tutor.practice.learner import record_game

DEALS = DATA / "deals"


def as_upload(content):
    return {"file": base64.b64encode(content).decode(), "request": "r"}


def test_an_uploaded_file_is_read_whatever_its_encoding():
    seat = Seat(Game.deal(7))
    text = (DEALS / "deal-1.typed.txt").read_text(encoding="utf-8-sig")
    assert not seat.do("files", "open", **as_upload(text.encode("utf-16")))["outcome"]["failed"]
    assert seat.game.position == Game.deal(1).position


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ({"text": (DEALS / "bad-duplicate.pysol.txt").read_text(encoding="utf-8")}, "Q♥"),
        ({"file": "not base 64 ♥"}, "did not arrive whole"),
    ],
    ids=["doubled card", "broken upload"],
)
def test_a_bad_deal_is_refused_with_its_cause_and_the_game_stays(message, cause):
    game = thrown_away(5)
    seat = Seat(game)
    outcome = seat.do("files", "open", request="r", **message)["outcome"]
    assert outcome["failed"]
    assert cause in outcome["text"]
    assert seat.game is game


def test_a_downloaded_game_opens_again_and_then_leaves_the_browser():
    seat = Seat(thrown_away(9))
    file = seat.do("files", "save", request="r")["download"]
    assert file["name"] == "klondike-deal-43.json"
    assert Game.from_text(file["text"]).history == seat.game.history
    assert seat.do("files", "taken")["download"] is None


def test_a_game_downloads_as_an_annotated_deal_with_the_reviews_notes():
    seat = Seat(thrown_away())
    notes = seat.do("files", "annotate", request="r")["download"]["text"]
    deal = AnnotatedDeal.from_text(notes)
    assert deal.game(len(deal.steps)).history == seat.game.history
    assert any("mistake" in step.note for step in deal.steps)
    other = Seat(Game.deal(7))
    assert not other.do("files", "open", **as_upload(notes.encode()))["outcome"]["failed"]
    assert other.game.positions == seat.game.positions


def test_a_puzzle_cannot_be_swapped_for_another_deal():
    seat = Seat(Puzzle.load("columns-1"))
    game = seat.game
    seat.do("files", "open", request="r", text=Game.deal(1).to_text())
    seat.do("real", "begin")
    assert seat.game is game


def test_a_real_deck_is_asked_for_card_by_card_and_gets_hints():
    seat = Seat(Game.deal(7), explainer=True)
    assert seat["real"] is None
    seat.do("real", "begin")
    for number, card in enumerate(["qh", "10s", "5♣", "4C", "3C", "AH", "AS"], 1):
        assert str(number) in seat["real"]["question"]
        seat.do("real", "name", card=card)
    assert seat["real"]["question"] is None
    assert "AS>home" in [row["move"] for row in seat["explainer"]["rows"]]
    assert not seat["explainer"]["solving"]
    assert seat.do("hint", "more")["steps"]
    seat.play("draw")
    assert seat["real"]["question"]


def test_a_card_named_twice_is_refused_and_a_slip_can_be_corrected():
    seat = Seat(Game.load(DEALS / "unknown-cards.txt"))
    seat.play("AS>home")
    assert seat.do("real", "name", card="QH")["question"]
    assert "Q♥" in seat["real"]["said"]["text"]
    seat.do("real", "name", card="KS")
    assert seat.do("real", "correct", card="KD", slip="KS")["named"] == ["KD"]
    assert str(seat.game.position.columns[6].last) == "KD"


def real_deck():
    seat = Seat(Game.deal(7))
    seat.do("real", "begin")
    seat.do("real", "name", card="qh 10s 9d 4c 3c ah as")
    return seat


def ends(game):
    return " ".join(str(column.last) for column in game.position.columns)


def test_two_cards_named_in_each_others_place_are_swapped():
    seat = real_deck()
    assert "changed places" in seat.do("real", "correct", slip="4c", card="3c")["said"]["text"]
    assert ends(seat.game) == "QH TS 9D 3C 4C AH AS"


def test_a_slip_that_was_played_on_is_corrected_by_undoing_no_more_than_it_must():
    seat = real_deck()
    for move, card in [("AS>home", "KS"), ("9D>2", "5H"), ("AH>home", "2D")]:
        seat.play(move)
        seat.do("real", "name", card=card)
    assert seat.do("real", "correct", slip="9d", card="9c")["undoing"] == 2
    assert len(seat.game.history) == 3
    seat.do("real", "undo-and-correct")
    assert ends(seat.game) == "QH TS 9C 4C 3C AH KS"


@pytest.mark.parametrize(("slip", "card"), [("2d", "5h"), ("qh", "qh"), ("", "5h"), ("qh", "x")])
def test_a_correction_that_makes_no_sense_is_refused_and_offers_no_undoing(slip, card):
    seat = real_deck()
    seat.play("AS>home")
    before = seat.game.position
    real = seat.do("real", "correct", slip=slip, card=card)
    assert (real["said"]["about"], real["undoing"], seat.game.position) == ("refused", None, before)


@pytest.mark.parametrize("pasted", [True, False])
def test_a_change_of_rule_keeps_the_learners_own_cards_and_can_be_undone(pasted):
    seat = real_deck()
    if pasted:
        seat.do("files", "open", request="r", text=Game.deal(1).to_text())
    game = seat.game
    seat.do("dealer", "rules", rules={"draw": 3})
    assert (seat.game.rules.draw, seat.game.to_text()) == (3, game.to_text())
    seat.do("dealer", "new")
    for _ in range(2):
        seat.do("board", "undo")
    assert seat.game is game


def test_an_import_says_how_it_was_read_until_the_first_move():
    seat = Seat(Game.deal(7))
    assert not seat["files"]["reading"]
    text = Game.deal(1).to_text()
    reading = seat.do("files", "open", request="r", text=text)["reading"]
    assert reading == seat.game.reading != ""
    seat.play("draw")
    assert not seat["files"]["reading"]
    assert Seat(Game.from_text(text))["files"]["reading"]


def test_progress_can_be_downloaded_cleared_and_brought_back():
    empty = progress().html()
    record_game(thrown_away())
    seat = Seat(progress())
    played = seat["progress"]["html"]
    kept = seat.do("progress", "save", request="r")["download"]["text"]
    assert seat.do("progress", "reset", request="r")["html"] == empty != played
    assert seat.do("progress", "restore", **as_upload(kept.encode()))["html"] == played


def test_a_file_that_is_not_progress_is_refused():
    upload = as_upload(json.dumps([1, 2]).encode())
    assert Seat(progress()).do("progress", "restore", **upload)["outcome"]["failed"]


def test_the_name_on_a_report_stays_text():
    seat = Seat(progress())
    page = seat.do("progress", "report", request="r", learner="<i>A</i>")["download"]["text"]
    assert "&lt;i&gt;A&lt;/i&gt;" in page


@pytest.mark.parametrize(
    ("learner", "ending"),
    [("Ben", "-ben"), ('../Zoë "Z" Li', "-zoë-z-li"), (" ? ", ""), ("李" * 60, "-" + "李" * 24)],
)
def test_a_report_is_named_for_its_learner_so_that_a_class_fits_in_one_folder(learner, ending):
    download = Seat(progress()).do("progress", "report", request="r", learner=learner)["download"]
    assert download["name"] == f"klondike-report{ending}.html"


@pytest.mark.parametrize("resume", [None, "mine"])
def test_a_won_game_that_is_opened_is_not_the_learners_win(resume):
    theirs = Game.deal(2381)
    for move in solve(theirs, nodes=100_000).line:
        theirs.play(move)
    seat = Seat(None, resume=resume)
    seat.do("files", "open", **as_upload(theirs.to_json().encode()))
    seat.do("board", "undo")
    seat.play(theirs.history[-1])
    assert seat.game.won
    seat.do("dealer", "new")
    assert (progress().played, progress().lessons) == (0, [])


def test_a_report_that_arrives_packed_brings_progress_back():
    record_game(thrown_away())
    packed = zlib.compress(progress().report("Group 4").encode())
    progress().reset()
    outcome = Seat(progress()).do("progress", "restore", packed=True, **as_upload(packed))[
        "outcome"
    ]
    assert (outcome["failed"], progress().played) == (False, 1)
