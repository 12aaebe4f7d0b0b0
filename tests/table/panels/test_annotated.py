import json

import pytest

from tests.course.lessons import open_lessons
from tests.support import DATA
from tests.table.panels.games import TWO_ACES
from tests.table.panels.seat import Seat
from tutor import AnnotatedDeal, progress
from tutor.practice.annotated.deal import built_in_names


@pytest.fixture
def seat():
    return Seat(AnnotatedDeal.from_text(TWO_ACES), explainer=True, solver=False)


def tick(seat):
    return seat.do("annotated", "tick", beat=seat["annotated"]["beat"])


def reach_the_question(seat):
    seat.do("annotated", "next")
    return seat.do("annotated", "next")


def test_next_and_back_move_the_cards_and_the_notes_together(seat):
    assert seat["annotated"]["note"] == "Look for the aces."
    assert seat.do("annotated", "next")["note"] == "The A♠ starts a pile."
    assert (seat.board["moves"], seat.board["marks"]["cards"]) == (1, ["AS"])
    assert seat.do("annotated", "back")["note"] == "Look for the aces."
    assert seat.board["moves"] == 0


def test_a_pause_withholds_the_ranking_and_the_note_until_you_move(seat):
    assert reach_the_question(seat)["question"] == "Which other ace can go home?"
    assert seat["explainer"]["rows"] == []
    assert "starts another" not in str(seat.table.snapshot())
    seat.play("AH>home")
    assert (seat["annotated"]["reply"], seat["annotated"]["step"]) == ("same", 2)
    assert seat["explainer"]["rows"]


def test_a_double_click_on_next_skips_no_pause(seat):
    reach_the_question(seat)
    assert seat.do("annotated", "next")["question"] == "Which other ace can go home?"


def test_a_right_move_out_of_order_is_right():
    seat = Seat(AnnotatedDeal.load("patient-win"))
    seat.do("annotated", "next")
    seat.play("JD>1")
    assert (seat["annotated"]["reply"], seat["annotated"]["step"]) == ("early", 1)


def test_no_button_offers_a_review_that_the_table_does_not_show(seat):
    seat.do("annotated", "next")
    seat.do("ask", "ask", text="where did I go wrong?")
    assert '"hasReview": false' in json.dumps(seat["ask"])


def test_another_answer_gets_a_reason_and_another_try(seat):
    reach_the_question(seat)
    seat.play("draw")
    assert seat["annotated"]["reply"] == "other"
    assert seat["annotated"]["reason"]
    assert seat.do("annotated", "again")["reply"] is None
    assert seat.board["moves"] == 1


def test_show_me_plays_the_authors_move_in_place_of_yours(seat):
    reach_the_question(seat)
    seat.play("draw")
    assert seat.do("annotated", "show")["note"] == "The A♥ starts another."
    assert list(map(str, seat.game.history)) == ["AS>home", "AH>home"]


def test_an_aid_is_lent_only_while_its_note_shows(seat):
    seat.do("annotated", "go", at=2)
    assert seat.board["switches"]["xray"]
    seat.do("annotated", "back")
    assert not seat.board["switches"]["xray"]


def test_a_long_step_is_played_a_move_at_a_time_and_a_second_view_does_not_hurry_it(seat):
    seat.do("annotated", "go", at=2)
    first = seat.do("annotated", "next")
    assert (first["running"], first["note"], seat.board["moves"]) == (True, None, 3)
    for _ in range(2):
        seat.do("annotated", "tick", beat=first["beat"])
    assert seat.board["moves"] == 4
    last = tick(seat)
    assert last["note"] == "A third ace was in the pile."
    assert last["moves"] == ["Draw a card (2 times).", "Send the A♣ home."]


def test_you_can_try_your_own_moves_and_come_back(seat):
    seat.do("annotated", "next")
    seat.play("draw", "draw")
    assert seat["annotated"]["away"]
    assert seat.do("annotated", "next")["note"] == "The A♠ starts a pile."
    assert list(map(str, seat.game.history)) == ["AS>home"]


def test_undo_goes_back_a_step(seat):
    seat.do("annotated", "next")
    seat.do("board", "undo")
    assert (seat["annotated"]["step"], seat["annotated"]["away"]) == (0, False)


def test_undoing_into_a_step_ends_the_pause_after_it():
    asks_last = TWO_ACES + "\nyour move: And now?\nplay: draw\nYou draw."
    seat = Seat(AnnotatedDeal.from_text(asks_last), explainer=True, solver=False)
    seat.do("annotated", "go", at=3)
    assert seat.do("annotated", "next")["question"] == "And now?"
    seat.do("board", "undo")
    assert (seat["annotated"]["question"], seat["annotated"]["away"]) == (None, True)
    assert seat["explainer"]["rows"]


def test_following_a_deal_to_its_end_counts_as_its_lesson(seat):
    open_lessons("09")
    before = progress().lessons
    seat.do("annotated", "go", at=2)
    seat.do("annotated", "next")
    assert "09-annotated-deals" in progress().lessons
    assert "09-annotated-deals" not in before


@pytest.mark.parametrize("name", built_in_names())
def test_every_deal_of_the_course_plays_itself_to_the_end(name):
    deal = AnnotatedDeal.load(name)
    seat = Seat(deal, autoplay=True)
    while (state := seat["annotated"])["playing"]:
        seat.send("annotated", "show" if state["question"] else "tick", beat=state["beat"])
    assert seat.game.history == deal.game(len(deal.steps)).history


@pytest.mark.parametrize(
    ("wrong", "played", "left"),
    [("draw, AD home", ["draw"], 2), ("AD home, QD on KS", ["draw", "draw", "AD>home"], 1)],
)
def test_a_foreseen_wrong_move_gets_the_authors_note_and_a_line(wrong, played, left):
    text = (DATA / "annotated-deal-3.txt").read_text("utf-8").replace("draw, AD home", wrong)
    seat = Seat(AnnotatedDeal.from_text(text))
    seat.do("annotated", "next")
    seat.play(*played)
    said = seat["annotated"]
    assert (said["reply"], said["hasLine"]) == ("other", True)
    assert said["reason"].startswith("The pile has an ace")
    seat.do("annotated", "follow")
    assert seat.do("line", "go", at=9)["at"] == left
    assert seat.board["piles"]["D"] != []
    assert seat.do("annotated", "again")["hasLine"] is False
    assert (seat["line"], seat.board["moves"]) == (None, 0)
    seat.play("QD>7")
    assert seat["annotated"]["reply"] == "same"
