import random
import subprocess
import sys
from dataclasses import replace

import pytest

from tests.support import ALL_RULES, forget, play_out, sketch, with_unseen_shuffled
from tutor import Game, Rules, TutorError
from tutor import odds as chances
from tutor.engine import odds
from tutor.engine.odds import overtaking, race
from tutor.engine.plans.encoding import FOCUSED, pack
from tutor.engine.plans.lines import finishing_move, moves_of
from tutor.engine.plans.listing import PackedPlan, find_plans
from tutor.rules import DRAW
from tutor.rules.notation import legal_move


def written(line):
    return " ".join(map(str, line))


def follow(game):
    """Play the choice to the end, asking again after every move."""
    met, promised = set(), ()
    while choice := odds.choose(game.view):
        assert not promised or choice.line == promised
        table = game.view if game.rules.trips else replace(game.view, trip=min(game.view.trip, 2))
        assert table not in met
        met.add(table)
        game.play(choice.move)
        promised = choice.line[1:]
    assert not promised
    return game


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_following_the_choice_never_wavers_and_ends_won_or_stuck(rules, hasty):
    first = 20_001 + 100 * ALL_RULES.index(rules)
    for number in range(first, first + 2):
        *_, game = play_out(number, rules, random.Random(number).randrange(10, 120))
        follow(game)
        assert game.won or game.stuck


def test_no_pile_card_is_put_on_a_column_for_nothing():
    game = Game.deal(20_001)
    while game.view.hidden and (choice := odds.choose(game.view)):
        placed = []
        for move in choice.line:
            view = game.view
            if move.column and move.card == view.top:
                placed.append(move.card)
            game.play(move)
        for card in placed:
            assert game.view.is_home(card) or game.view.column_of(card).last != card


@pytest.mark.parametrize("rules", [Rules(), Rules(draw=3), Rules(trips=3), Rules(3, 3)], ids=str)
def test_rearranging_the_unseen_cards_changes_nothing(rules, hasty):
    for game in play_out(20_030, rules, 41):
        if len(game.history) % 20 == 0:
            answers = []
            for twin in (game, with_unseen_shuffled(game, len(game.history))):
                forget()
                answers.append((odds.choose(twin.view), chances(twin)))
            assert answers[0] == answers[1]


def test_the_advice_does_not_depend_on_what_was_asked_before():
    views = [position.view for position in follow(Game.deal(20_001)).positions[::9]]
    in_play = [odds.choose(view) for view in views]
    forget()
    assert [odds.choose(view) for view in reversed(views)] == in_play[::-1]


def test_a_position_that_holds_the_hidden_cards_is_refused():
    with pytest.raises(TutorError, match=r"game\.view"):
        odds.choose(Game.deal(1).position)


def test_a_table_with_too_many_cards_is_refused():
    with pytest.raises(TutorError, match="more unseen cards"):
        odds.chance(sketch("2C 3C 4C | KS", home=(13, 13, 13, 11)).view)


def test_a_safe_card_goes_home_first():
    assert str(odds.choose(sketch("2C | 9H", "TS", "5D | AS").view).move) == "AS>home"


def test_a_free_move_comes_before_looking_at_the_pile():
    choice = odds.choose(sketch("2C | 9H", "TS", pile="4S 5D", trip=1).view)
    assert (written(choice.line), choice.kind) == ("9H>2", "turn")


def test_the_first_trip_commits_no_card_that_turns_nothing():
    choice = odds.choose(sketch("2C | 3H", "TS", turned="9H", pile="4S 5D", trip=1).view)
    assert (choice.line, choice.kind) == ((DRAW,), "look")


def test_a_plan_draws_to_the_card_that_lets_a_hidden_one_turn():
    view = sketch("TS", "2C | 8C", "6D", pile="5S KD 9H").view
    assert written(odds.choose(view).line) == "draw draw draw 9H>1 8C>1"


def test_in_draw_three_one_card_is_played_to_bring_another_within_reach():
    view = sketch("TS", "2C | 8C", "6D", pile="KD KC 5S 9H QD QC JC", draw=3).view
    cheapest = min(find_plans(pack(view), FOCUSED), key=PackedPlan.cheapness)
    line = moves_of(view, cheapest.moves, tidy=True)
    assert [str(move) for move in line if not move.is_draw] == ["5S>3", "9H>1", "8C>1"]


def test_a_run_is_split_to_send_the_card_under_it_home():
    view = sketch("2C | 6H 5S", "3C | 6D", home=(0, 0, 5, 0)).view
    assert written(odds.choose(view).line) == "5S>2 6H>home"


def test_a_card_is_taken_back_when_nothing_else_turns_one():
    view = sketch("KC | 4H", "QC | 6D", home=(0, 0, 0, 5), take_back=True).view
    assert written(odds.choose(view).line) == "5S>2 4H>2"


def test_there_is_no_choice_when_won_or_stuck():
    assert odds.choose(sketch(home=(13, 13, 13, 13)).view) is None
    assert odds.choose(sketch("2C | 9H").view) is None


@pytest.mark.parametrize(("card", "move", "free"), [("2H", "2H>5", True), ("5C", "5C>3", False)])
def test_a_turn_is_judged_with_the_preparations_that_can_follow_it(monkeypatch, card, move, free):
    columns = "TS", "3C 2C | 8C", "6D", f"4C | {card}", "3S"
    view = sketch(*columns, pile="KD KC 5S 9H QD QC JC", draw=3).view
    dig = next(plan for plan in find_plans(pack(view), FOCUSED) if plan.depth == 2)
    monkeypatch.setattr(overtaking, "decide", lambda scene: race.Pick(dig))
    end = overtaking.with_preparations(view, legal_move(view, move))
    # The 5♠ must go on the 6♦ to bring the 9♥ within reach, and the 5♣ would be in its way.
    assert (end is not None) == free
    assert not free or [str(column.last) for column in end.columns[:3]] == ["9H", "8C", "5S"]


def test_a_game_with_real_cards_is_advised_like_the_same_deal_known():
    known = Game.deal(20_001)
    view = known.view
    real = Game(replace(known.position, columns=view.columns, draw_pile=view.draw_pile))
    assert chances(real) == chances(known)
    real.play(DRAW)
    assert odds.choose(real.view) is None
    assert chances(real) == {}
    assert str(chances(real)).startswith("Name the card")
    assert 0 < odds.chance(real.view).value < 1


def test_numba_is_loaded_by_warming_and_not_before():
    script = (
        "import sys; from tutor.engine import odds;"
        "print(odds.ready(), 'numba' in sys.modules); odds.warm(); print(odds.ready())"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.split() == ["False", "False", "True"]


@pytest.mark.parametrize("split_runs", [True, False])
def test_in_the_finish_a_pile_card_with_two_places_takes_one(split_runs):
    view = sketch("9C", "9S", turned="8H", split_runs=split_runs).view
    assert str(finishing_move(view)) in ("8H>1", "8H>2")
