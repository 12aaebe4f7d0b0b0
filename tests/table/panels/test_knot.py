"""The cause of a loss on the felt."""

from tests.support import DATA
from tests.table.panels.seat import Seat
from tutor import Game, Rules

TWO_EIGHTS = DATA / "deals" / "lost-two-for-one-place.txt"


def faces(seat, column):
    return [card for _, card in seat.board["piles"][column]]


def test_the_knot_is_lit_and_its_hidden_cards_shown_only_while_asked_for():
    seat = Seat(Game.load(TWO_EIGHTS), light=True)
    unasked = seat.cards_sent()
    assert faces(seat, "7") == [None] * 6 + ["8D"]
    assert seat.do("knot", "show")["summary"] == "The 8♥ can never move."
    assert set(seat.board["marks"]["cards"]) == {"8D", "8H"}
    assert faces(seat, "7") == [None, "AH", "3D", "9C", None, "8H", "8D"]
    assert seat.cards_sent() - unasked == {"AH", "3D", "9C", "8H"}
    seat.do("knot", "close")
    assert (seat.cards_sent(), seat.board["marks"]["cards"]) == (unasked, [])


def test_a_move_hides_the_knot_again():
    seat = Seat(Game.load(TWO_EIGHTS))
    seat.do("knot", "show")
    seat.play("draw")
    assert (seat["knot"], faces(seat, "7")) == (None, [None] * 6 + ["8D"])


def test_the_review_shows_the_knot_where_the_deal_was_lost_and_leaves_the_game_alone():
    seat = Seat(Game.load(TWO_EIGHTS))
    seat.play("8D>3", "draw")
    assert seat.do("review", "start")["result"]["lost"]
    seat.do("review", "cause")
    assert (seat["knot"]["moves"], seat["knot"]["earlier"]) == (0, True)
    assert faces(seat, "7")[-2:] == ["8H", "8D"]
    seat.do("knot", "close")
    assert (seat.board["moves"], seat.board["previewing"]) == (2, False)


def test_the_pile_is_shown_only_where_its_order_matters():
    assert Seat(Game.deal(61)).do("knot", "show")["pile"] is None
    assert len(Seat(Game.deal(23, Rules(3))).do("knot", "show")["pile"]) == 24


def test_a_deal_with_no_knot_or_no_loss_says_so_and_shows_nothing():
    for number, words in ((227, "no small knot"), (1, "can still be won")):
        seat = Seat(Game.deal(number))
        unasked = seat.cards_sent()
        assert words in seat.do("knot", "show")["summary"]
        assert seat.cards_sent() == unasked
