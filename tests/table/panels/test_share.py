from tests.table.panels.seat import Seat
from tutor import Game
from tutor.table.panels.share import ARRIVAL, SITE


def test_with_no_site_no_link_is_offered():
    seat = Seat(Game.deal(15))
    assert seat.do("share", "make") == {"offered": False, "address": None, "problem": None}


def test_a_link_is_to_the_game_as_it_stands_and_any_table_opens_it(monkeypatch):
    monkeypatch.setenv(SITE, "https://example.org/course/")
    seat = Seat(Game.deal(15))
    seat.play("draw")
    address = seat.do("share", "make")["address"]
    assert address == "https://example.org/course/#deal=15&moves=draw&v=1"
    other = Seat(Game.deal(7))
    other.do("files", "open", text=address, request="r")
    assert other.game.position == seat.game.position
    seat.play("draw")
    assert seat["share"]["address"] is None


def test_the_link_that_the_learner_came_by_opens_once_and_keeps_their_own_game(monkeypatch):
    own = Seat(None, resume="free-play")
    own.play("draw")
    monkeypatch.setenv(ARRIVAL, "deal=15")
    assert Seat(Game.deal(7)).game.number == 7
    seat = Seat(None, resume="free-play")
    assert seat.game.number == 15
    assert Seat(None, resume="other").game.number != 15
    seat.do("board", "undo")
    assert seat.game.position == own.game.position


def test_a_bad_link_is_explained_and_the_table_plays_on(monkeypatch):
    monkeypatch.setenv(ARRIVAL, "deal=0")
    seat = Seat(None, resume="free-play")
    assert "from 1 up" in seat["share"]["problem"]
    seat.play("draw")
    assert seat["share"]["problem"] is None
