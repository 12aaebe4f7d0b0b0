"""The conversation in the table: what "that" means, earlier answers, and pointing."""

import json

import pytest

from tests.table.panels.games import BLUNDER, MISTAKE, thrown_away
from tests.table.panels.seat import Seat
from tutor import Game, hint
from tutor.rules.notation import describe


def seated(game=None, **aids):
    return Seat(game or Game.deal(101), **{"explainer": True, "solver": False} | aids)


def asked(seat, text, **more):
    return seat.do("ask", "ask", text=text, **more)["answer"]


def said(answer):
    return " ".join(answer["paragraphs"])


def test_with_the_coachs_warning_open_that_is_the_move_held_back():
    seat = seated(thrown_away(MISTAKE), coach=True)
    asked(seat, "what now?")
    seat.play(BLUNDER)
    for text in ("why is that a mistake?", "was that bad?"):
        assert describe(seat.game.view, BLUNDER).lower() in said(asked(seat, text)).lower()


def test_with_a_hint_showing_that_is_the_hint_and_no_earlier_move():
    seat = seated()
    seat.play("3H>6")
    seat.do("board", "put", card="QH", pile="5")
    for _ in range(3):
        seat.do("hint", "more")
    assert said(asked(seat, "why is that good?")).startswith(hint(seat.game).words)


def test_this_is_the_card_picked_up_and_otherwise_that_is_the_last_move():
    seat = seated()
    seat.play("3H>6")
    assert asked(seat, "was that good?")["reading"] == "Was move 1 a good move?"
    assert asked(seat, "where can this go?", held="QH")["reading"] == "Where can the Q♥ go?"


def test_earlier_answers_stay_until_a_new_deal():
    seat = seated()
    asked(seat, "what now?")
    assert "A♠" in said(asked(seat, "why?"))
    seat.play("draw")
    earlier = [(each["question"], each["when"]) for each in seat["ask"]["earlier"]]
    assert earlier == [("why?", "Before move 1"), ("what now?", "Before move 1")]
    seat.do("dealer", "new")
    assert seat["ask"]["earlier"] == []


def test_switching_the_solver_off_takes_its_words_out_of_earlier_answers():
    seat = seated(solver=True)
    assert asked(seat, "can I still win?")["solver"]
    seat.switch("solver", False)
    assert [each["solver"] for each in seat["ask"]["earlier"]] == [None]


def test_a_what_if_is_stepped_through_and_changes_nothing():
    seat = seated()
    assert asked(seat, "what if I put the 3d on the 4 and then move the 4")["hasLine"]
    seat.do("ask", "follow")
    assert seat.do("line", "go", at=2)["text"].startswith("Move the 4♠ onto the 5♦")
    assert seat.game.history == []


def test_a_what_if_goes_on_past_a_card_that_it_turns_and_does_not_show_that_card():
    seat = seated()
    asked(seat, "what if I put the 4 on the 5 and then the 3 of hearts")
    seat.do("ask", "follow")
    assert seat.do("line", "go", at=2)["text"].startswith("Move the 3♥ onto the 4♠")
    assert [seat.table.shown.view.columns[at].last for at in (3, 5)] == [None, None]


@pytest.mark.parametrize(
    ("place", "words"),
    [
        ({"card": "8C", "pile": "5"}, "The 8♣ cannot move yet: it needs a red 9"),
        ({"pile": "7"}, "Column 7 shows the A♠, on 6 hidden cards"),
        ({"pile": "draw"}, "24 cards"),
        ({"pile": "turned"}, "turned-over pile is empty"),
        ({"pile": "H"}, "Next for home: the A♥"),
        ({"move": "3D>6"}, "move the 3♦ onto the 4♠"),
    ],
)
def test_pointing_asks_with_no_typing(place, words):
    assert words in said(seated().do("ask", "point", **place)["answer"])


def test_pointing_at_a_hidden_card_does_not_name_it():
    seat = seated(xray=True)
    card = seat.game.position.columns[6].face_down[0]
    state = seat.do("ask", "point", card=str(card), pile="7")
    assert card.name not in json.dumps(state, ensure_ascii=False)
