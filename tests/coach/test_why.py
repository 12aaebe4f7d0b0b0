import pytest

from tests.support import DATA, forget, sketch, with_unseen_shuffled
from tutor import Game, MalformedMoveError, Reason, hint, why
from tutor.coach.analysis import Candidate
from tutor.coach.habits.mistakes import name_mistake
from tutor.coach.habits.names import Mistake
from tutor.coach.review import judge
from tutor.engine import odds
from tutor.rules.notation import read_move


def by_habits(game, move):
    return why(game, move, odds=False, solver=False)


def test_a_bad_move_gets_its_costs_and_a_better_move():
    game = sketch("KC | 6H 5S", "KD QD | 4H", home=(0, 4, 2, 4))
    explanation = by_habits(game, "5S home")
    assert explanation.headline == "The habits are against this move."
    assert explanation.costs == (
        "The 5♠ goes home, and leaves column 2's 4♥ with no free black 5.",
        "The 4♥ is not home and may still need this 5♠.",
        "After it you are stuck.",
    )
    assert str(explanation.better.move) == "4H>1"
    assert explanation.captions == ("Send the 5♠ home. Now you are stuck.",)


def test_the_consequence_stops_at_the_first_card_not_seen():
    explanation = by_habits(sketch("TS", "2C AC | 8C", turned="9H"), "9H on TS")
    assert explanation.captions == (
        "Move the 9♥ onto the 10♠.",
        "Move the 8♣ onto the 9♥. A hidden card turns in column 2.",
    )


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("7H>2", "Wrong colour"),
        ("7H home", "not the next card"),
        ("7H>5", "Only a king"),
        ("7H>1", "already in column 1"),
        ("2C>2", "still hidden"),
        ("7H on 9S", "not the last card"),
        ("draw", "nothing to draw"),
    ],
)
def test_an_illegal_move_is_explained_by_the_rule_that_it_breaks(move, rule):
    explanation = why(sketch("2C | 7H", "8D", "8S"), move)
    assert not explanation.legal
    assert rule in explanation.headline
    assert rule in str(explanation)
    assert not explanation.line


def test_an_illegal_move_points_to_where_the_card_can_go():
    assert str(why(sketch("2C | 7H", "8D", "8S"), "7H>2").better.move) == "7H>3"


def test_text_that_is_no_move_is_refused():
    with pytest.raises(MalformedMoveError):
        why(Game.deal(7), "sideways")


def test_all_three_lenses_speak_and_only_the_solver_has_seen_every_card():
    game = Game.deal(7)
    explanation = why(game, hint(game).move)
    assert explanation.headline == "This move is the tutor's own choice."
    assert "%" in explanation.odds
    assert explanation.solver.startswith("Having seen every card")
    assert why(with_unseen_shuffled(game, 3), explanation.move).paragraphs == explanation.paragraphs
    assert game.history == []


def test_with_real_cards_the_solver_says_that_it_needs_them():
    game = Game.load(DATA / "deals" / "unknown-cards.txt")
    assert "needs every card" in why(game, hint(game).move).solver


@pytest.mark.parametrize(
    ("game", "move", "name"),
    [
        (sketch("KC | 6H 5S", home=(0, 4, 3, 4)), "5S home", Mistake.RUSHING),
        (sketch("7H", "2C | 8S"), "7H>2", Mistake.EMPTYING),
        (sketch("3C | 7H", "2C | 8S", pile="4D"), "draw", Mistake.DRAWING),
        (sketch("3C | 8C 7H", "2C | 8S"), "7H>2", Mistake.SHIFTING),
        (sketch("3C | 8C", pile="4D 9S"), "draw", Mistake.WASTING),
        (sketch("3C | 8C", turned="7D"), "7D>1", Mistake.FITTING),
        (sketch("3C | 8C", turned="KD"), "KD>2", Mistake.FITTING),
        (sketch("KC | 5S", home=(0, 4, 2, 4)), "5S home", "Do not rush cards home"),
        (sketch("3C | 7H", "2C | 8S"), "7H>2", None),
    ],
)
def test_each_mistake_is_recognised_by_name(game, move, name):
    diagnosis = name_mistake(game.view, read_move(game.view, move))
    assert (diagnosis and diagnosis.name) == name


def test_turning_the_shallower_column_neglects_the_first_habit():
    game = sketch("2C | 7H", "3C 4C 5C | 7D", "8S")
    found = why(game, "7H>3", against="7D>3", odds=False, solver=False).deciding
    assert (found.habit, found.numbers) == ("hidden", (3, 1))
    assert found.text == (
        "Playing the 7♥ digs in column 1, though column 2 hides more "
        "and its 7♦ wants the same place. Cards hidden there: 3 with the 7♦, 1 with the 7♥."
    )


@pytest.mark.parametrize(
    ("value", "low", "grade"),
    [
        (0.02, 0.01, "sound"),
        (0.05, -0.01, "sound"),
        (0.05, 0.01, "doubtful"),
        (0.09, 0.04, "mistake"),
    ],
)
def test_why_and_the_review_grade_a_cost_alike(request, monkeypatch, value, low, grade):
    forget()
    request.addfinalizer(forget)
    game = Game.deal(7)
    cost = odds.Cost(value, low, 2 * value - low, hint(game).move)
    monkeypatch.setattr(Candidate, "cost", cost)
    assert judge(game, "draw").grade == grade
    assert (
        why(game, "draw", solver=False)
        .headline.replace(" a ", " ")
        .startswith(f"This move is {grade}")
    )


def test_a_habits_words_cannot_steer_the_terminal():
    habits = [lambda view, move: Reason("Red\x1b[31m alert.")]
    explanation = why(Game.deal(7), "draw", habits=habits, odds=False, solver=False)
    assert "Red [31m alert." in str(explanation)


def test_a_take_back_after_the_win_is_legal_and_told_that_the_deal_is_won():
    explanation = by_habits(sketch(home=(13, 13, 13, 13), take_back=True), "KS>1")
    assert explanation.legal
    assert explanation.headline == "All 52 cards are home: the deal is won."
