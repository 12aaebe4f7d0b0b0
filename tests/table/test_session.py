import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import play_out, sketch, with_unseen_shuffled
from tests.table.driving import board, nearly_won, opened, played, put, said, send
from tutor import CLASSIC, Game, Rules
from tutor.rules import DRAW
from tutor.table.plugin import Panel
from tutor.table.switches import SWITCHES


def test_a_move_from_the_browser_is_played_on_the_live_game():
    game = Game.deal(7)
    shown = put(opened(game), "QD>7")
    assert [str(move) for move in game.history] == ["QD>7"]
    assert [card for _, card in shown["piles"]["7"]] == [None] * 6 + ["KS", "QD"]
    assert shown["said"] == "Move the Q♦ onto the K♠. That turns the Q♥."


def test_a_move_from_python_reaches_the_browser():
    game, seen = Game.deal(7), []
    table = opened(game)
    table.on_sync = lambda: seen.append(board(table)["moves"])
    game.play("draw")
    game.undo()
    assert seen == [1, 0]


def test_two_tables_on_one_game_keep_in_step():
    game = Game.deal(7)
    first, second = opened(game), opened(game)
    turn = second.turn
    put(first, "draw")
    assert second.turn == turn + 1
    assert board(second)["piles"] == board(first)["piles"]


def test_a_refused_move_says_why_by_its_card_and_is_kept_for_questions():
    table = opened(Game.deal(7))
    message = put(table, "5C>2")["message"]
    assert (message["by"], str(table.refused), played(table)) == ("5C", "5C>2", "")
    assert message["text"].startswith("Wrong rank")
    assert put(table, "draw")["message"] is table.refused is None


def test_a_card_finds_its_own_home_pile_but_one_that_cannot_go_is_told_its_suit():
    table = opened(sketch("AS", "5H"))
    put(table, "5H>C")
    assert said(table).startswith("Wrong suit")
    put(table, "AS>H")
    assert played(table) == "AS>home"


@pytest.mark.parametrize("rules", [Rules(), CLASSIC.replace(draw=3)], ids=str)
def test_what_the_browser_is_told_does_not_depend_on_the_unseen_cards(rules):
    aids = {"memory": True, "safe": True}
    for game in play_out(11, rules, 60):
        one, other = (board(opened(with_unseen_shuffled(game, n), **aids)) for n in (1, 2))
        assert one == other


def test_no_unseen_card_is_named_to_the_browser_during_a_game():
    for game in play_out(4, Rules(draw=3), 60):
        told = json.dumps(opened(game.copy(), memory=True).snapshot())
        named = set(re.findall(r"\b[2-9TJQKA][CDHS]\b", told))
        assert not named & {str(card) for card in game.view.unknown_cards()}


def test_x_ray_shows_the_hidden_cards_only_while_it_is_on():
    table = opened(Game.deal(7), xray=True)
    assert all(card for _, card in board(table)["piles"]["7"])
    shown = send(table, "switch", name="xray", on=False)
    assert [card for _, card in shown["piles"]["7"]] == [None] * 6 + ["KS"]


@pytest.mark.parametrize("rules", [Rules(), CLASSIC.replace(draw=3)], ids=str)
def test_each_card_keeps_a_label_of_its_own_through_a_game(rules):
    known = {}
    for game in play_out(2, rules, 120):
        pieces = [piece for pile in board(opened(game.copy()))["piles"].values() for piece in pile]
        assert len({label for label, _ in pieces}) == 52
        assert all(known.setdefault(card, label) == label for label, card in pieces if card)


def test_a_real_card_keeps_its_label_when_it_is_named():
    game = sketch("KS", pile="?? ??", trip=1)
    table = opened(game)
    label, _ = board(table)["piles"]["draw"][-1]
    assert put(table, "draw")["piles"]["turned"] == [[label, None]]
    card = game.position.unknown_cards()[0]
    game.reveal(card)
    assert board(table)["piles"]["turned"] == [[label, str(card)]]


def test_the_memory_strip_marks_the_cards_that_draw_three_reaches():
    table = opened(sketch("KS", pile="2C 3C 4C 5C 6C 7C 8C", trip=1, draw=3), memory=True)
    strip = put(table, "draw")["memory"]
    assert [entry["card"] for entry in strip] == ["2C", "3C", "4C", None, None, None, None]
    put(table, "draw")
    reached = [entry["card"] for entry in put(table, "draw")["memory"] if entry["reach"]]
    assert reached == ["4C", "7C", "8C"]


def test_only_cards_that_no_other_can_need_are_marked_safe():
    table = opened(sketch("AC", "3H", "AS", home=(0, 0, 2, 0)), safe=True)
    assert board(table)["safe"] == ["AC", "AS"]


def test_only_the_classic_rules_have_a_clock_which_runs_from_the_first_move_to_the_win():
    assert board(opened(nearly_won()))["clock"] is None
    table = opened(nearly_won(take_back=True, scoring="standard"))
    assert not board(table)["clock"]["running"]
    assert put(table, "QH>home")["clock"]["running"]
    assert not send(table, "finish")["clock"]["running"]


def test_a_stuck_table_says_so_with_the_move_that_makes_it_so():
    table = opened(sketch("2S 9D | AC", "3S | 5H"))
    assert not board(table)["stuck"]
    assert put(table, "AC>home")["stuck"]


def test_a_message_about_a_position_or_game_already_left_is_dropped():
    table = opened(Game.deal(7))
    old = board(table)
    put(table, "draw")
    send(table, "draw", turn=old["turn"])
    assert played(table) == "draw"
    send(table, "again", to="dealer")
    assert send(table, "draw", serial=old["serial"], view="a", count=3)["answered"] == {"a": 3}
    assert played(table) == ""


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=4) | st.sampled_from(["QD", "9"]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=5), inner, max_size=2)
    ),
    max_leaves=3,
)
ACTIONS = [("board", name) for name in ("put", "play", "tap", "switch", "finish", "__init__")] + [
    ("dealer", "level"),
    ("dealer", "rules"),
    ("nobody", "draw"),
]
FIELDS = ["card", "pile", "move", "name", "on", "level", "rules", "view", "count", "turn"]


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(JUNK, st.sampled_from(ACTIONS), st.dictionaries(st.sampled_from(FIELDS), JUNK))
def test_a_malformed_message_changes_nothing_and_breaks_nothing(junk, action, fields):
    game = sketch("2C | QD", "9S")
    table = opened(game)
    for message in (junk, {"to": junk, "do": junk}, {"to": action[0], "do": action[1], **fields}):
        table.receive(message)
        assert table.game is game
        assert played(table) == ""
        assert "went wrong" not in (said(table) or "")
    assert set(board(table)["switches"]) == set(SWITCHES)


class Faulty(Panel):
    name = "faulty"

    def on_break(self, message):
        raise KeyError("spade")

    def changed(self, change):
        if change == "move":
            raise RuntimeError("deaf")


def test_in_a_test_an_error_inside_a_table_raises():
    with pytest.raises(KeyError, match="spade"):
        send(opened(Game.deal(7), Faulty), "break", to="faulty")


def test_an_error_in_python_becomes_a_message_and_play_goes_on(errors_become_messages):
    table = opened(Game.deal(7), Faulty)
    send(table, "break", to="faulty")
    assert said(table) == "Something went wrong in Python (KeyError('spade')). Your game is safe."
    assert put(table, "draw")["moves"] == 1
    assert "deaf" in said(table)


def test_a_panel_can_hold_a_move_back_until_it_is_forced():
    class Doubter(Panel):
        name = "doubter"

        def allows(self, move):
            return False

    table = opened(Game.deal(7), Doubter)
    put(table, "draw")
    assert played(table) == ""
    table.play(DRAW, force=True)
    assert played(table) == "draw"


def test_a_preview_leaves_the_game_alone_until_the_learner_moves_on_it():
    game = Game.deal(7)
    table = opened(game)
    put(table, "draw")
    other = Game.deal(7)
    other.play("QD>7")
    table.preview(other)
    assert (board(table)["previewing"], played(table)) == (True, "draw")
    assert not put(table, "draw")["previewing"]
    assert table.game is game
    assert played(table) == "QD>7 draw"


def test_a_frozen_table_refuses_moves_and_undo_with_its_reason():
    table = opened(Game.deal(7))
    put(table, "draw")
    table.frozen = "Watch first."
    for action in ("draw", "undo", "tap"):
        send(table, action, card="5C")
        assert (said(table), played(table)) == ("Watch first.", "draw")
