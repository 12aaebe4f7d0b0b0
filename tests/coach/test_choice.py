import random
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from tests.support import ALL_RULES, forget, play_out, sketch, with_unseen_shuffled
from tutor import Game, Rules, TutorError, hint
from tutor import odds as chances
from tutor.coach.analysis import analyse
from tutor.coach.choice import Judged, tutors_step, way_after
from tutor.coach.habits.players import habit_line
from tutor.engine.odds import estimates
from tutor.engine.plans.encoding import pack
from tutor.rules import DRAW
from tutor.rules.move_lists import read_moves
from tutor.rules.notation import legal_move
from tutor.words.lines import played


def written(line):
    return " ".join(map(str, line))


def follow(game):
    """Play the choice to the end, asking again after every move."""
    met, promised = set(), ()
    while advice := hint(game):
        assert not promised or advice.move == promised[0]
        table = game.view if game.rules.trips else replace(game.view, trip=min(game.view.trip, 2))
        assert table not in met
        met.add(table)
        game.play(advice.move)
        promised = max(promised[1:], advice.line[1:], key=len)
    assert not promised
    return game


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_following_the_choice_never_wavers_and_ends_won_or_stuck(rules, hasty):
    first = 20_001 + 100 * ALL_RULES.index(rules)
    for number in range(first, first + 2):
        *_, game = play_out(number, rules, random.Random(number).randrange(10, 120))
        follow(game)
        assert game.won or game.stuck


@pytest.mark.parametrize("rules", [Rules(), Rules(3)], ids=str)
def test_the_tutor_follows_the_habits_but_for_a_clear_gain(rules):
    game, exceptions = Game.deal(20_004, rules), 0
    while advice := hint(game):
        analysis = analyse(game.view)
        if advice.move != habit_line(game.view)[0]:
            assert tutors_step(game.view).overruled
            top = analysis.candidates[0]
            assert top.cost.clear
            assert top.cost.value > 0
            assert advice.misses.startswith("An exception")
            exceptions += 1
        game.play(advice.move)
    assert exceptions or rules.draw == 1


@pytest.mark.parametrize("rules", [Rules(), Rules(draw=3), Rules(trips=3), Rules(3, 3)], ids=str)
def test_rearranging_the_unseen_cards_changes_nothing(rules, hasty):
    for game in play_out(20_030, rules, 41):
        if len(game.history) % 20 == 0:
            answers = []
            for twin in (game, with_unseen_shuffled(game, len(game.history))):
                forget()
                answers.append((hint(twin.view), chances(twin)))
            assert answers[0] == answers[1]


def test_the_advice_does_not_depend_on_what_was_asked_before():
    views = [position.view for position in follow(Game.deal(20_001)).positions[::9]]
    in_play = [hint(view) for view in views]
    forget()
    assert [hint(view) for view in reversed(views)] == in_play[::-1]


def test_a_table_with_too_many_cards_is_refused():
    with pytest.raises(TutorError, match="more unseen cards"):
        chances(sketch("2C 3C 4C | KS", home=(13, 13, 13, 11)))


def test_a_safe_card_goes_home_first():
    assert str(hint(sketch("2C | 9H", "TS", "5D | AS").view).move) == "AS>home"


def test_a_free_move_comes_before_looking_at_the_pile():
    assert written(hint(sketch("2C 3C | 9H", "TS", pile="4S 5D", trip=1)).line) == "9H>2"


def test_the_first_trip_commits_no_card_that_turns_nothing():
    assert hint(sketch("2C | 3H", "TS", turned="9H", pile="4S 5D", trip=1)).line == (DRAW,)


def test_a_plan_draws_to_the_card_that_lets_a_hidden_one_turn():
    view = sketch("TS", "2C | 8C", "6D", pile="5S QD 9H").view
    assert written(hint(view).line) == "draw draw draw 9H>1 8C>1"


def test_in_draw_three_one_card_is_played_to_bring_another_within_reach():
    view = sketch("TS", "2C | 8C", "6D", pile="KD KC 5S 9H QD QC JC", draw=3).view
    line = analyse(view, odds=False).choice.line
    assert [str(move) for move in line if not move.is_draw] == ["5S>3", "9H>1", "8C>1"]


def test_a_run_is_split_to_send_the_card_under_it_home():
    view = sketch("2C | 6H 5S", "3C | 6D", home=(0, 0, 5, 0)).view
    assert written(hint(view).line) == "5S>2 6H>home"


def test_a_card_is_taken_back_when_nothing_else_turns_one():
    view = sketch("KC | 4H", "QC | 6D", home=(0, 0, 0, 5), take_back=True).view
    assert written(hint(view).line) == "5S>2 4H>2"


def test_there_is_no_choice_when_won_or_stuck():
    assert hint(sketch(home=(13, 13, 13, 13)).view) is None
    assert hint(sketch("2C | 9H").view) is None


@pytest.mark.parametrize(("card", "move", "free"), [("2H", "2H>5", True), ("5C", "5C>3", False)])
def test_a_turn_is_judged_with_the_preparations_that_can_follow_it(monkeypatch, card, move, free):
    columns = "TS", "3C 2C | 8C", "6D", f"4C | {card}", "3S"
    game = sketch(*columns, pile="KD KC 5S 9H QD QC JC", draw=3)
    view, dig = game.view, read_moves(game.position, "draw 5S>3 draw*4 9H>1 8C>1")
    # A stand-in for the samples, which likes the table with the 9♥ played.
    monkeypatch.setattr(estimates, "outcomes", lambda end: np.array([end.state.up.bit_count()]))
    way = way_after(view, legal_move(view, move), Judged(dig, pack(played(view, dig))))
    # The 5♠ must go on the 6♦ to bring the 9♥ within reach, and the 5♣ would be in its way.
    assert (way.end != pack(view.after(legal_move(view, move)))) == free


def test_a_game_with_real_cards_is_advised_like_the_same_deal_known():
    known = Game.deal(20_001)
    view = known.view
    real = Game(replace(known.position, columns=view.columns, draw_pile=view.draw_pile))
    assert chances(real) == chances(known)
    real.play(DRAW)
    assert hint(real.view) is None
    assert chances(real) == {}
    assert str(chances(real)).startswith("Name the card")
    assert 0 < analyse(real.view).chance.value < 1


def test_numba_is_loaded_by_warming_and_not_before():
    script = (
        "import sys; from tutor.engine import odds;"
        "print(odds.ready(), 'numba' in sys.modules); odds.warm(); print(odds.ready())"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.split() == ["False", "False", "True"]


@pytest.mark.parametrize("split_runs", [True, False])
def test_in_the_finish_a_pile_card_with_two_places_takes_one(split_runs):
    assert str(hint(sketch("9C", "9S", turned="8H", pile="AH", split_runs=split_runs)).move) in (
        "8H>1",
        "8H>2",
    )


def test_the_habits_talk_without_numpy_or_numba():
    script = (
        "import sys; from tutor import Game, Rules, why; from tutor.coach.hints import habit_hint;"
        "game = Game.deal(7, Rules(3)); print(habit_hint(game));"
        "print(why(game, 'draw', odds=False, solver=False));"
        "print('numpy' in sys.modules, 'numba' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.split()[-2:] == ["False", "False"]
