"""The one syntax for a list of moves."""

import pytest

from tests.support import ALL_RULES, play_out
from tutor import Game, Rules
from tutor.rules.move_lists import MoveListError, read_moves, split_moves, write_moves

START = Game.deal(7).position


@pytest.mark.parametrize(
    "text",
    [
        "QD>7 draw*2 AD>home",
        "QD>7, draw x2, AD>home",
        "QD on KS draw to AD AD home",
        "Q♦ on K♠; draw × 2; A♦ home.",
        "qd>7 d d ad>h",
        "QD\nAD>home",
        "Move the Q♦ onto the K♠, then draw a card, then draw, then send the A♦ home",
        "QD -> 7 draw to the A♦ AD>home pile",
        " ,QD on\nKS,, AD home; ",
    ],
)
def test_every_spelling_gives_the_same_moves(text):
    assert write_moves(read_moves(START, text)) == "QD>7 draw*2 AD>home"


def test_two_cards_with_no_word_between_them_are_two_moves():
    assert [item.text for item in split_moves("AS 2S 3S on 4H")] == ["AS", "2S", "3S on 4H"]


@pytest.mark.parametrize("rules", ALL_RULES[::5], ids=str)
def test_a_game_is_written_and_read_back(rules):
    *_, game = play_out(5, rules, 80)
    assert list(read_moves(game.positions[0], write_moves(game.history))) == game.history


@pytest.mark.parametrize(
    ("text", "cause", "offset"),
    [
        ("draw queen", "'queen' is not a move", 5),
        ("draw QD on KD", "'QD on KD' cannot be played. Wrong colour", 5),
        ("draw to 5C", "Drawing does not bring the 5♣", 0),
        ("QD>9", "There is no column 9", 0),
        ("draw draw*999999999", "limit is 20,000 moves", 5),
        ("QD>1 " + "draw*99 " * 300, "limit is 20,000 moves", 5 + 8 * 202),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_is_named_with_its_place(text, cause, offset):
    with pytest.raises(MoveListError, match=cause) as refused:
        read_moves(START, text)
    assert refused.value.offset == offset


def test_no_draw_is_made_past_the_last_trip():
    with pytest.raises(MoveListError, match="cannot be played"):
        read_moves(Game.deal(7, Rules(trips=1)).position, "draw*25")
