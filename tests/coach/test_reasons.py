"""A reason is the cause: the one difference between two plans, or that either will do."""

import re
import tomllib
from pathlib import Path

import pytest

from tests.coach.claims import CARD, check, check_difference
from tests.coach.test_voice import THREE, after
from tutor import Game, IllegalMoveError, Rules, hint, rank_moves, why
from tutor.coach.analysis import analyse
from tutor.engine.odds import causes

NINES = (
    "AC>home 6C>5 6S>2 draw*16 3H>6 draw*4 8C>1 7D>1 draw*8 5H>1 4C>1 7S>5 draw*13 3C>3 draw*5 "
    "2H>3 draw*8 9D>4 draw*4 8S>4 7H>4 draw*4 AD>home 2D>home KH>2 TD>6 AH>home 2H>home draw*2 "
    "2C>home 3C>home 3S>3 draw*2"
)
QUEENS = f"{NINES} draw*2 9C>6 8D>6 JC>5 5D>4 AS>home draw*8 3D>home draw*6 6H>5 draw*4 4D>home"
KINGS = (
    "AC>home draw*2 AD>home draw*4 QH>4 JC>4 2D>home draw*7 AS>home draw*5 AH>home 2H>home TD>4 "
    "draw*2 2C>home draw QD>5 draw 3H>home 4C>1"
)
COMPARISONS = tomllib.loads(Path(__file__).with_name("comparisons.toml").read_text("utf-8"))


@pytest.mark.parametrize("case", COMPARISONS.values(), ids=COMPARISONS)
def test_a_comparison_tells_what_parts_the_plans_and_nothing_that_holds_of_both(case):
    game = after(case["deal"], case["moves"], Rules(case["draw"]))
    said = why(game, hint(game).move, solver=False).comparison
    assert case["says"] in said
    assert case["not"] not in said


def test_two_moves_of_one_card_are_not_both_to_be_played():
    moves = (
        "2S>1 draw AD>home 2D>home draw*10 AH>home draw*9 7H>2 6C>2 JD>3 QC>5 5D>2 KD>3 AS>home "
        "2S>home"
    )
    said = why(after(660012, moves), "3D>home", against="3D>5", solver=False).comparison
    assert said.startswith("Either will do, sending the 3♦ home")
    assert "play both" not in said


def test_of_two_pile_cards_the_cause_is_what_each_shifts():
    game = after(540023, NINES, THREE)
    explanation = why(game, "9S>6", solver=False)
    assert (explanation.toss_up, explanation.deciding.habit) == (False, "three")
    assert "Playing the 9♠ leaves the Q♥ 4th in the pile, out of reach" in explanation.comparison
    assert "Playing the 9♣ leaves the Q♥ 3rd in the pile, within reach" in explanation.comparison
    assert "carry" not in str(explanation)
    # With every pile card within reach, the gap goes.
    ends = (option.end for option in explanation.compared.order)
    assert causes.accounts_for(causes.with_an_open_pile, *ends)
    other_way = why(game, "draw", against="9S>6", solver=False)
    assert other_way.comparison == explanation.comparison
    assert str(other_way.other.move) == "9S>6"


def test_an_exception_says_so_and_gives_a_cause_that_holds():
    game = after(540023, f"{QUEENS} draw*6 KC>6", THREE)
    explanation = why(game, "QD>6", solver=False)
    assert explanation.comparison.startswith("An exception to the habits")
    assert explanation.deciding.habit == "three"
    assert {str(card) for card in explanation.deciding.cards} <= {"JD", "7C"}
    check_difference(explanation.deciding)
    assert hint(game).misses.startswith("An exception: the habits prefer the Q♦")


def test_the_hint_warns_against_no_move_that_it_is_about_to_play():
    game = after(540025, "AC>home", THREE)
    assert (str(hint(game).move), hint(game).misses) == ("QS>4", None)
    explanation = why(game, "7S>2", solver=False)
    assert explanation.comparison.startswith("Either will do")
    assert "you can play both" in explanation.comparison
    assert explanation.costs == ()


def test_a_column_move_is_blamed_for_the_pile_only_by_what_its_plan_takes():
    game = after(540025, "AC>home 7S>2 QS>4 7H>7 draw*8 JD>4 KD>1 draw*2", THREE)
    explanation = why(game, "8D>3", solver=False)
    assert "K♠" not in str(explanation)
    check_difference(explanation.deciding)


def test_of_two_kings_that_win_as_often_the_habits_take_the_deeper():
    game = after(540021, KINGS)
    assert str(hint(game).move) == "KS>2"
    explanation = why(game, "KS>2", against="KC>2", solver=False)
    assert (explanation.toss_up, explanation.deciding, explanation.costs) == (True, None, ())
    assert explanation.comparison == (
        "Either will do, the K♠ or the K♣. "
        "The habits prefer the K♠: that digs deeper, with 4 hidden cards against 3."
    )


def test_a_card_that_can_go_home_is_not_said_to_need_a_place():
    advice = hint(after(540021, f"{KINGS} KC>2 6H>3 5S>3 4H>3 draw 3C>home draw 9C>2"))
    assert str(advice.move) == "4C>home"
    assert "3♦" not in str(advice)


def test_a_card_that_only_shortens_the_pile_is_credited_to_no_goal():
    moves = (
        "QH>6 KH>1 7D>3 draw JS>6 draw*3 QC>1 JD>1 draw*3 6C>3 draw*13 AD>home 2D>home draw TS>1 "
        "draw*8 9H>1 8S>1 TD>6 5S>4 draw*12 KD>3 QS>3 draw*3 4H>4 draw*4 3C>4 2H>4 3D>home 8C>7 "
        "7H>7 KS>2 draw*6"
    )
    advice = hint(after(540022, moves))
    assert "shortens later trips" in str(advice)
    assert "dig" not in str(advice).lower()


def test_the_last_move_of_a_lost_game_is_not_said_to_keep_it_going():
    game = Game.deal(550001)
    while advice := hint(game):
        last = str(advice)
        game.play(advice.move)
    assert game.stuck
    assert last.startswith("The habits see no way to turn a hidden card. Their last resort")


def test_a_move_to_compare_with_must_be_legal():
    with pytest.raises(IllegalMoveError):
        why(Game.deal(7), "QD>7", against="QD>home", odds=False, solver=False)


@pytest.mark.parametrize("rules", [Rules(), THREE], ids=str)
def test_every_comparison_is_a_toss_up_with_no_harm_or_has_a_true_difference(rules):
    game, kinds = Game.deal(540031, rules), set()
    while game.view.hidden > 8 and (advice := hint(game)):
        for reason in advice.reasons:
            check(game.view, advice.move, reason)
        for row in rank_moves(game)[:2] if not advice.move.is_draw else ():
            explanation = why(game, row.move, solver=False)
            kinds.add(explanation.toss_up)
            if explanation.toss_up:
                assert explanation.comparison.startswith("Either will do")
                assert not re.search(rf"{CARD} takes|may still need|in 100", str(explanation))
                assert explanation.deciding is None
            elif explanation.deciding:
                check_difference(explanation.deciding)
                assert abs(explanation.compared.cost.value) >= 0.01
        if usual := analyse(game.view).overruled:
            assert why(game, advice.move, solver=False).compared.other == usual
        game.play(advice.move)
    assert kinds == {True, False}
