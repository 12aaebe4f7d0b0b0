"""Pile cards that the habits play on the way, though their plan could do without them."""

import pytest

from tests.coach.claims import check
from tests.coach.questions.tables import after_moves, talk
from tutor import Game, Rules, hint, rank_moves
from tutor.coach.review import judge

TO_THE_QUEEN = (
    "AC>home 6D>4 2C>home KC>1 draw*4 8H>3 7S>3 QC>2 draw AS>home draw 2S>home draw*2 AD>home "
    "2D>home 3C>home draw*18 JH>2 draw*15 TS>2 9H>2 draw*13 8S>6"
)


def at_the_queen(rules=Rules()):  # noqa: B008
    return after_moves(1234, TO_THE_QUEEN, rules)


def test_a_card_whose_twin_is_in_the_pile_goes_down_and_says_why():
    game = at_the_queen()
    advice = hint(game)
    assert str(advice) == (
        "Move the Q♥ onto the K♣. Playing the Q♥ shortens later trips, and no column card, seen or "
        "hidden, is waiting for its place."
    )
    assert advice.steps[1].text == "Look at the Q♥."
    assert "hidden card" not in str(talk(game, "explain that more simply"))


def test_neither_drawing_on_nor_playing_it_is_blamed():
    game = at_the_queen()
    assert rank_moves(game)[0].chosen
    verdicts = [judge(game, move) for move in ("draw", "QH>1")]
    assert [(each.grade, each.name) for each in verdicts] == [("sound", None), ("best", None)]


def test_it_is_only_for_draw_1_with_unlimited_trips():
    assert "shortens" not in rank_moves(at_the_queen(Rules(trips=9))).of("QH>1").text


def test_a_king_leaves_the_only_space_to_an_unseen_one():
    moves = (
        "AH>home 8C>5 draw*7 AD>home 2D>home draw*2 AC>home 2C>home draw*5 2H>home 3C>home "
        "draw*9 TS>6 9H>6 draw*13"
    )
    view = after_moves(777, moves, Rules()).view
    assert "KS>1" in map(str, view.legal_moves())
    assert "shortens" not in rank_moves(view).of("KS>1").text


@pytest.mark.parametrize(
    ("rules", "number", "words"),
    [(Rules(), 30_002, "shortens later trips"), (Rules(3), 30_006, "shows once you have taken")],
    ids=str,
)
def test_the_line_announced_is_the_line_advised_and_its_reasons_are_true(rules, number, words):
    game, promised, said = Game.deal(number, rules), (), ""
    while game.view.hidden and (advice := hint(game)):
        assert not promised or advice.move == promised[0]
        for reason in advice.reasons:
            check(game.view, advice.move, reason)
        game.play(advice.move)
        promised, said = advice.line[1:], said + str(advice)
    assert words in said
