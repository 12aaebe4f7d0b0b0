"""Positions where the parts of the tutor could easily tell different stories."""

import re

import pytest

from tests.support import DATA, sketch
from tutor import HABITS, Game, Reason, Rules, ask, hint, odds, rank_moves, review, solve, why
from tutor.coach.analysis import analyse
from tutor.coach.habits.names import Mistake
from tutor.coach.habits.players import beginner
from tutor.coach.ranking import LOST_ALREADY
from tutor.coach.review import judge
from tutor.practice.annotated import AnnotatedDeal
from tutor.rules.move_lists import read_moves
from tutor.rules.notation import legal_move

THREE = Rules(draw=3)


def after(number, moves="", rules=Rules()):  # noqa: B008
    game = Game.deal(number, rules)
    for move in read_moves(game.position, moves):
        game.play(move)
    return game


def two_ways_to_a_space():
    return after(6, "QS>2 9D>5 3H>4")


def tempting_king():
    return after(
        777,
        "AH>home 8C>5 draw*7 AD>home 2D>home draw*2 AC>home 2C>home draw*5 2H>home 3C>home "
        "draw*9 TS>6 9H>6 draw*13",
    )


@pytest.mark.parametrize(("number", "move"), [(15, "AS>home"), (1515, "AH>home")])
def test_the_ace_on_most_hidden_cards_goes_first_and_no_habit_is_set_against_it(number, move):
    advice = hint(Game.deal(number))
    assert (str(advice.move), advice.misses) == (move, None)
    assert advice == rank_moves(Game.deal(number))[0]
    assert "hides more" not in str(advice)


def test_where_the_odds_cannot_part_two_moves_the_hint_is_the_top_row_and_claims_no_gain():
    game = Game.deal(26)
    advice = hint(game)
    assert (str(advice.move), advice.misses) == ("JD>7", None)
    assert advice == rank_moves(game)[0]
    explanation = why(game, "TC>4")
    assert (explanation.toss_up, explanation.better, explanation.costs) == (True, None, ())
    assert "in 100" not in f"{advice} {explanation} {ask(game, 'is the 10C better than the JD?')}"


@pytest.mark.parametrize(
    ("number", "moves", "move"),
    [
        (4, "AS>home 2S>home 7S>1 4H>3 QS>2 draw*5", "draw"),
        (3001, "AS>home draw*8 TH>7 draw*8 KC>1 draw", "QH>1"),
        (11, "8C>3 6D>7 draw*8 5C>7 4D>7 9D>2", "draw"),
    ],
)
def test_on_a_tie_the_hint_is_the_top_row_and_quotes_no_price(number, moves, move):
    game = after(number, moves, THREE)
    advice = hint(game)
    assert str(advice.move) == str(rank_moves(game)[0].move) == str(next(iter(odds(game)))) == move
    assert advice.misses is None
    assert "in 100" not in str(advice)


def test_the_hint_sees_the_pile_before_it_gives_a_place_away():
    advice = hint(two_ways_to_a_space())
    assert advice.move.is_draw
    assert "take the last free place from the 6♦" in str(advice)


def test_a_shift_is_not_said_to_uncover_nothing_and_the_hint_is_not_pointless():
    moves = (
        "AH>home AS>home JS>6 9D>2 3H>4 draw*10 4D>3 AC>home 4H>7 draw TD>6 draw*12 8C>2 3C>3 "
        "draw*9 2H>home draw*4 2C>home 3H>home 3C>home 4C>home QD>5 2S>home AD>home draw*2 QS>4 "
        "draw*5 JH>4 draw*6 4S>6 3S>3 draw 7D>2 draw*2 TC>4 4H>home 4D>7 5C>home 9S>5"
    )
    ranking = rank_moves(after(1, moves, THREE))
    assert [advice.pointless for advice in ranking if advice.chosen] == [False]
    assert "lies under the 4♠" in ranking.of("4S>3").text


def test_a_mistake_has_a_warning_and_one_price():
    game = tempting_king()
    row = rank_moves(game).of("KS>1")
    assert (row.grade, row.chosen) == ("mistake", False)
    assert row.warning.startswith("A mistake. ")
    told = f"{row.warning} {why(game, 'KS>1')} {judge(game, 'KS>1')} {hint(game)}"
    prices = re.findall(r"(\d+) games in 100", told)
    assert len(prices) >= 3
    assert set(prices) == {str(round(100 * judge(game, "KS>1").cost.value))}


def test_ask_plans_with_the_twin_that_the_hint_uses():
    moves = (
        "AC>home 6D>4 2C>home KC>1 draw*4 8H>3 7S>3 QC>2 draw AS>home draw 2S>home draw*2 AD>home "
        "2D>home 3C>home draw*18 JH>2 draw*15 TS>2 9H>2 draw*13 8S>6 QH>1"
    )
    game = after(1234, moves)
    assert "the 5♦ needs the 6♠" in str(hint(game))
    for question in ("what is the plan?", "how do I free the 5 of diamonds?"):
        assert ask(game, question).line == hint(game).line
    assert "the 6♠" in ask(game, "which black 6 should I use?").paragraphs[0]


def test_a_stuck_table_with_trips_left_has_no_hint():
    game = after(23, "AH>home AD>home draw*6 KD>2 draw*2", Rules(3, trips=3))
    assert game.stuck
    assert game.legal_moves()
    assert hint(game) is None


def test_every_mistake_of_a_beginners_game_has_a_card_for_its_reason():
    game = Game.deal(3004, THREE)
    for _ in range(36):
        game.play(beginner(game.view))
    mistakes = review(game).mistakes
    assert mistakes
    assert all(re.search("[♣♦♥♠]", each.fault) and each.name for each in mistakes)


def test_a_take_back_that_wins_is_the_hint():
    moves = (
        "QS>3 TD>7 KH>1 draw*3 7C>4 draw*11 AC>home draw 2S>5 draw*8 JH>1 draw TS>1 draw*6 9D>1 "
        "8C>1 5D>2 draw*2 AD>home 4S>2 AD>5 AD>home AD>5 AD>home 3H>2 AD>2 6S>5 AD>home KH>2 KH>1 "
        "KH>2 7H>2 KH>1 AD>1 KH>2 AD>home AS>home 2S>home draw*5 3S>home 2D>home 6H>4 5S>4 2C>home "
        "3H>6 4S>home 4C>2 3C>home 4H>3 8D>6 9S>7 draw*4 KD>1 KS>6 5S>home 5C>7 QC>1 KC>3 draw*3 "
        "QD>3 JS>3 6C>7 3D>home"
    )
    game = after(576845, moves, Rules(3, take_back=True))
    advice = hint(game)
    assert (str(advice.move), advice.pointless) == ("3C>3", False)
    assert "2H>3" in map(str, advice.line)
    assert "Take the 3♣ back onto the 4♥." in str(advice)
    assert odds(game)["3C>3"].low > 0.95


def test_a_pile_card_played_because_it_fits_is_the_sixth_mistake():
    decision = judge(after(700005, "draw 5S>2", THREE), "JC>1")
    assert decision.name == Mistake.FITTING
    assert decision.fault.startswith(
        "The J♣ takes the last free red queen from its twin, the unseen"
    )


def always_draw(view, move):
    return Reason("Look before you leap.", weight=20) if move.is_draw else None


def never_queens(view, move):
    return Reason("Queens stay put.", weight=-20) if move.card and move.card.rank == 12 else None


@pytest.mark.parametrize("mine", [always_draw, never_queens])
def test_a_learners_habit_speaks_everywhere_and_changes_no_choice_or_grade(mine):
    game, habits = Game.deal(7), [*HABITS, mine]
    ranking, advice = rank_moves(game, habits), hint(game, habits=habits)
    assert (str(ranking[0].move), str(advice.move)) == ("draw", "QD>7")
    assert advice.misses == f'The tutor disagrees with your habit "{mine.__name__}" here.'
    assert {a.move: a.grade for a in ranking} == {a.move: a.grade for a in rank_moves(game)}
    move, question = ("draw", "why draw?") if mine is always_draw else ("QD>7", "why the QD?")
    words = mine(game.view, legal_move(game.view, move)).text
    assert words in str(why(game, move, habits=habits))
    assert words in str(ask(game, question, habits=habits))
    assert (words in str(advice)) == (mine is never_queens)


def test_a_lost_deal_is_said_once_above_rows_that_still_teach():
    game = Game.deal(12)
    assert solve(game).status == "unwinnable"
    ranking = rank_moves(game)
    assert str(ranking).startswith(LOST_ALREADY)
    for shown in (str(ranking), ranking._repr_html_()):
        assert len(re.findall(r"\blost\b", shown)) == 1
    assert all(reason.text in str(ranking) for advice in ranking for reason in advice.reasons)


def test_there_is_no_hint_while_a_real_card_waits_to_be_named():
    game = Game.load(DATA / "deals" / "unknown-cards.txt")
    while not game.awaited:
        game.play(hint(game).move)
    assert hint(game) is None


def test_with_real_cards_a_ranking_says_once_that_the_solver_needs_them():
    ranking = rank_moves(Game.load(DATA / "deals" / "unknown-cards.txt"))
    for shown in (str(ranking), ranking._repr_html_()):
        assert shown.count("it needs every card") == 1
        assert "has seen every card" not in shown
    assert "solver" not in ranking.text(solver=False)


def test_a_safe_pile_card_goes_home_with_no_stop_on_a_column():
    game = sketch("2S", "KD 9C | 2H", turned="AH", draw=3)
    assert [str(move) for move in hint(game).line] == ["AH>home", "2H>home"]


def test_in_draw_three_the_habits_play_a_card_to_bring_another_within_reach():
    game = sketch("TS", "2C | 8C", "6D", pile="QD QC 5S 9H JD JC 3C", draw=3)
    (plan,) = (r for r in analyse(game.view, odds=False).choice.reasons if r.name == "BeginsPlan")
    assert plan.text == (
        "To dig out column 2, the 8♣ needs the 9♥, which shows once you have taken the 5♠. "
        "Draw until the 5♠ shows and put it on the 6♦."
    )


def test_a_move_that_a_long_plan_makes_anyway_costs_nothing_made_early():
    deal = AnnotatedDeal.load("counting-threes")
    step = next(at for at, step in enumerate(deal.steps) if "7th" in (step.question or ""))
    game = deal.game(step).copy()
    game.play("draw")
    game.play("draw")
    assert judge(game, "6H>2").sound
    assert not any("No king" in reason.text for reason in hint(game).reasons)


def test_the_hint_does_not_look_for_a_card_like_the_one_that_shows():
    game = sketch("2C | 2H", "4D", "QC | 4H", "6D", turned="3C", pile="KD KH", trip=1)
    assert rank_moves(game).of("draw").reasons[-1].text.startswith("Look for a black 5: it would")


def test_a_long_win_by_the_habits_is_not_called_wasteful():
    game = Game.deal(833101)
    while not game.won:
        game.play(rank_moves(game)[0].move)
    assert len(game.history) > 150
    assert "usually enough" not in str(review(game))


def test_a_hint_with_trips_limited_keeps_to_its_length():
    game, lengths = Game.deal(900188, Rules(3, trips=3)), []
    while advice := hint(game):
        lengths.append(len(str(advice).split()))
        game.play(advice.move)
    assert 35 < max(lengths) <= 45
