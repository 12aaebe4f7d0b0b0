from tests.table.panels.seat import Seat
from tutor import Game


def seat_after_three_moves(**aids):
    seat = Seat(Game.deal(1), timeline=True, **aids)
    seat.play("AS>home", "AH>home", "draw")
    return seat


def test_looking_back_leaves_the_game_alone():
    seat = seat_after_three_moves()
    timeline = seat.do("timeline", "go", at=1)
    assert timeline == {"at": 1, "count": 3, "words": "Send the A♠ home", "left": None}
    assert (seat.board["moves"], len(seat.game.history)) == (1, 3)
    seat.do("timeline", "step", by=5)
    assert not seat.board["previewing"]


def test_you_can_leave_the_game_for_another_move_and_come_back():
    seat = seat_after_three_moves()
    history = seat.game.history
    seat.do("timeline", "go", at=0)
    seat.play("draw", "draw")
    assert list(map(str, seat.game.history)) == ["draw", "draw"]
    assert seat["timeline"]["left"] == 3
    assert seat.do("timeline", "return")["left"] is None
    assert seat.game.history == history


def test_the_explainer_talks_about_the_position_on_the_felt():
    seat = seat_after_three_moves(explainer=True, solver=False)
    seat.do("timeline", "go", at=0)
    assert "AS>home" in [row["move"] for row in seat["explainer"]["rows"]]


def test_leaving_a_what_if_line_returns_to_the_same_place_in_the_timeline():
    seat = seat_after_three_moves(explainer=True, solver=False)
    seat.do("timeline", "go", at=1)
    seat.do("why", "ask", move="AH>home")
    seat.do("why", "follow")
    seat.do("line", "step", by=1)
    seat.do("line", "leave")
    assert seat["timeline"]["at"] == seat.board["moves"] == 1


def test_turning_the_timeline_off_brings_the_game_back():
    seat = seat_after_three_moves()
    seat.do("timeline", "go", at=1)
    seat.switch("timeline", False)
    assert seat.board["moves"] == 3
