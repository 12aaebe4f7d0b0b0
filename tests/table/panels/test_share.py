from tests.table.panels.seat import Seat
from tutor import Game
from tutor.table.panels.share import SITE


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


def test_a_bad_link_is_explained_and_the_table_plays_on():
    seat = Seat(None, resume="free-play")
    seat.do("share", "open", link="deal=0")
    assert "from 1 up" in seat["share"]["problem"]
    seat.play("draw")
    assert seat["share"]["problem"] is None
