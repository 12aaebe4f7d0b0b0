import pytest

from tests.support import sketch
from tests.table.driving import board, nearly_won, opened, played, put, said, send


def test_auto_sends_home_only_the_safe_cards():
    table = opened(sketch("2H AS", "3H | AH", "2S", pile="9C"), auto=True)
    put(table, "draw")
    assert table.game.position.home == (0, 0, 2, 2)


def test_turning_auto_on_sends_the_safe_cards_at_once():
    table = opened(sketch("AS", "9H"))
    send(table, "switch", name="auto", on=True)
    assert played(table) == "AS>home"


@pytest.mark.parametrize(("draw", "moves"), [(1, "draw AS>home"), (3, "draw")])
def test_auto_leaves_the_turned_over_pile_alone_in_draw_three(draw, moves):
    table = opened(sketch("9H", pile="AS", draw=draw), auto=True)
    put(table, "draw")
    assert played(table) == moves


def test_one_undo_takes_back_a_move_with_what_auto_added_and_redo_restores_both():
    table = opened(sketch("2S", pile="9H AS"), auto=True)
    put(table, "draw")
    assert put(table, "draw")["trail"] == ["AS", "2S"]
    send(table, "undo")
    assert played(table) == "draw"
    send(table, "redo")
    assert played(table) == "draw draw AS>home 2S>home"


@pytest.mark.parametrize(
    ("columns", "card", "move"),
    [
        (("2H", "3S"), "2H", "2H>home"),
        (("3D", "4S"), "3D", "3D>2"),
        (("3D", "9S"), "3D", "3D>home"),
        (("8S", "7H", "8C"), "7H", "7H>3"),
        (("8S", "9D", "8C 7H"), "7H", "7H>1"),
    ],
)
def test_one_tap_goes_home_when_safe_and_else_to_the_next_column_along(columns, card, move):
    table = opened(sketch(*columns, home=(0, 2, 1, 0)))
    send(table, "tap", card=card)
    assert played(table) == move


def test_a_tap_on_a_card_with_no_move_says_so():
    table = opened(sketch("9H"))
    assert send(table, "tap", card="9H")["message"]["by"] == "9H"
    assert said(table) == "The 9♥ has nowhere to go."


def test_finish_for_me_wins_and_one_undo_takes_it_back():
    table = opened(nearly_won())
    assert board(table)["canFinish"]
    shown = send(table, "finish")
    assert (shown["won"], shown["canFinish"]) == (True, False)
    assert send(table, "undo")["moves"] == 0


def test_finish_for_me_is_not_offered_while_a_card_is_hidden():
    table = opened(sketch("KH | QH", home=(13, 13, 11, 13)))
    assert not send(table, "finish")["canFinish"]
    assert played(table) == ""


def test_finish_for_me_asks_the_solver_when_cards_must_first_go_on_the_columns():
    table = opened(sketch("KS", turned="QH KH", home=(13, 13, 11, 12), trips=1, trip=1))
    table.settle()
    assert send(table, "finish")["won"]
