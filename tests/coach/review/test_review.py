"""A review tells a lost deal, bad luck and a mistake apart, and says only what is proved."""

import itertools
import json
import re
import threading
from functools import cache
from importlib import import_module

import pytest

from tests.coach.questions.tables import busy_table
from tests.support import ALL_RULES, DATA, play_out, with_unseen_shuffled
from tutor import Game, IllegalMoveError, Rules, TutorError, ask, hint, review, solve
from tutor.coach.analysis import analyse
from tutor.coach.habits.names import TITLES, Mistake
from tutor.coach.habits.players import beginner
from tutor.coach.review import Cancelled, judge, last_winnable

#: Its first move empties column 1 with no king in sight, and loses a winnable deal.
FORK, BLUNDER = 14, "7C>4"
LOST_DEAL = 12


def played(number, *moves, rules=None):
    game = Game.deal(number, rules or Rules())
    for move in moves:
        game.play(move)
    return game


def by_the_tutor(game):
    while choice := hint(game):
        for move in choice.line:
            game.play(move)
    return game


@cache
def tutors_game(*, won):
    """The tutor's first win, or its first loss of a winnable deal, which one trip brings soon."""
    deals = (Game.deal(n, Rules(trips=None if won else 1)) for n in itertools.count(1))
    games = (by_the_tutor(deal) for deal in deals if solve(deal, nodes=20_000).status == "winnable")
    return next(game for game in games if game.won == won)


def status(position):
    return solve(position, nodes=5_000_000).status


def test_a_blunder_that_loses_the_deal_is_found_and_named():
    found = review(played(FORK, BLUNDER, "draw", "draw"))
    assert (found.outcome, found.turning_point) == ("mistake", 0)
    assert (found.mistakes[0].index, found.mistakes[0].name) == (0, Mistake.EMPTYING)
    assert found.mistakes[0].cost.low > 0.03
    assert found.patterns[0].name == Mistake.EMPTYING
    assert str(found).startswith("A mistake at move 1 lost this game.")


def test_a_mistake_can_be_tried_again_and_the_deal_won():
    game = played(FORK, BLUNDER, "draw")
    found = review(game)
    retry = found.before(found.turning_point)
    assert not judge(retry, BLUNDER).sound
    assert judge(retry, found.mistakes[0].better).sound
    for move in solve(retry).line:
        retry.play(move)
    assert retry.won
    assert len(game.history) == 2


def test_the_invitation_to_retry_does_not_give_the_answer_away():
    mistake = review(played(FORK, BLUNDER)).mistakes[0]
    assert "Better:" in mistake.text
    assert "Better:" not in mistake.prompt


def test_any_sound_move_is_accepted_and_not_only_the_tutors():
    game = busy_table()
    twins = [judge(game, move) for move in ("7D>3", "7D>4")]
    assert [decision.sound for decision in twins] == [True, True]
    with pytest.raises(IllegalMoveError):
        judge(game, "7H>2")


def test_a_draw_that_settles_nothing_is_waited_on():
    game = Game.deal(1)
    while analyse(game.view).move.is_draw:
        game.play("draw")
    assert judge(game, "draw").waiting
    assert not judge(game, analyse(game.view).move).waiting


def test_a_deal_that_nobody_could_win_blames_nobody():
    game = played(LOST_DEAL, "draw")
    found = review(game)
    assert (found.outcome, found.turning_point) == ("lost from the deal", None)
    assert last_winnable(game) is None


def test_the_tutors_own_loss_is_bad_luck_at_the_very_move_that_lost():
    game = tutors_game(won=False)
    found = review(game)
    before, after = game.positions[found.turning_point : found.turning_point + 2]
    assert (status(before), status(after)) == ("winnable", "unwinnable")
    assert (found.outcome, found.mistakes) == ("bad luck", ())
    assert last_winnable(game) == found.turning_point
    assert found.chances[-1] == (len(game.history), 0)


def test_the_tutors_own_win_has_nothing_to_mend():
    found = review(tutors_game(won=True))
    assert (found.turning_point, found.mistakes, found.patterns) == (None, (), ())
    assert found.chances[-1][1] == 1


def test_a_game_that_can_still_be_won_is_open():
    found = review(Game.deal(FORK))
    assert (found.outcome, found.turning_point, found.decisions) == ("open", None, ())


def test_a_long_win_is_said_to_waste_moves():
    game = Game.deal(1)
    start = game.position
    for _ in range(150):  # six idle trips
        game.play("draw")
    for move in solve(start).line:
        game.play(move)
    texts = {pattern.name: pattern.text for pattern in review(game).patterns}
    assert f"the win took {len(game.history)} moves" in texts[Mistake.WASTING]


def test_shifting_a_run_to_and_fro_is_named_though_it_costs_no_odds():
    found = review(busy_table("7D>3", "7D>4", "7D>3", "7D>4"))
    assert all(decision.sound for decision in found.decisions[1:])
    assert [p.indices for p in found.patterns if p.name == Mistake.SHIFTING] == [(1, 2, 3)]


@pytest.mark.parametrize("rules", ALL_RULES[::5], ids=str)
def test_every_verdict_is_the_solvers_and_every_mistake_is_beyond_noise(rules):
    *_, game = play_out(20, rules, 6)
    found = review(game)
    if found.proof.winnable is not None:
        assert status(game.positions[found.proof.winnable]) == "winnable"
    if found.proof.lost is not None:
        assert status(game.positions[found.proof.lost]) == "unwinnable"
    assert [d for d in found.decisions if d.cost.low > 0.03] == list(found.mistakes)
    unseen = [card.name for card in game.view.unknown_cards()]
    assert not any(name in f"{found.headline} {found.solver}" for name in unseen)


def test_a_grade_does_not_depend_on_the_unseen_cards():
    games = [with_unseen_shuffled(Game.deal(FORK), seed) for seed in (1, 2)]
    one, other = (judge(game, BLUNDER) for game in games)
    assert (one.cost, one.text) == (other.cost, other.text)


def test_a_solver_out_of_time_gives_unknown_and_no_turning_point(monkeypatch):
    fate = import_module("tutor.coach.review.turning_point")
    monkeypatch.setattr(fate, "_HALVING_NODES", (1,))
    monkeypatch.setattr(fate, "PROOF_NODES", 1)
    found = review(played(1, "draw"))
    assert (found.outcome, found.turning_point) == ("unknown", None)
    assert "ran out of time" in found.solver


def test_a_game_with_real_cards_is_graded_without_the_solver():
    game = Game.load(DATA / "deals" / "unknown-cards.txt")
    game.play("draw")
    found = review(game)
    assert (found.outcome, len(found.decisions)) == ("unknown", 1)
    assert "needs every card" in found.solver
    assert last_winnable(game) is None


def test_what_went_wrong_is_answered_by_the_review():
    game = played(FORK, BLUNDER, "draw")
    answer = ask(game, "where did I go wrong?")
    assert (answer.topic, answer.moves[0]) == ("mistake", game.history[0])
    assert "undo 2 moves" in ask(game, "how far back should I undo?").solver
    assert "lost this game" not in str(ask(game, "what went wrong", solver=False))


def test_progress_runs_to_its_total():
    calls = []
    review(played(1, "draw", "draw"), progress=lambda done, total: calls.append((done, total)))
    assert calls == [(done, 4) for done in range(5)]


def test_a_cancelled_review_stops_and_leaves_no_thread():
    cancel = threading.Event()
    with pytest.raises(Cancelled):
        review(tutors_game(won=True), progress=lambda done, total: cancel.set(), cancel=cancel)
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("review")]


def test_the_chart_states_the_finding_and_marks_the_mistake():
    found = review(played(FORK, BLUNDER, "draw"))
    plot = found.chart().content
    assert plot.title == "Lost by a mistake at move 1"
    assert list(plot.series[0].ys) == [chance for _, chance in found.chances]
    assert "mistake" in [series.label for series in plot.series]
    assert "<img" in found._repr_html_()
    assert repr(found) == "<Review: mistake; 1 mistake>"


def test_a_wrong_argument_is_named():
    with pytest.raises(TutorError, match="needs a game"):
        review(7)
    with pytest.raises(TutorError, match="there is no 5"):
        review(Game.deal(1)).before(5)


@cache
def beginners_review(number, draw):
    game = played(number, rules=Rules(draw=draw))
    while len(game.history) < 45 and not game.stuck:
        game.play(beginner(game.view))
    return review(game, progress=False)


careless_games = pytest.mark.parametrize("game", [(43, 1), (901, 1), (900, 3), (901, 3)], ids=str)


@careless_games
def test_each_change_in_the_story_is_the_charts_and_is_put_down_to_its_cause(game):
    found = beginners_review(*game)
    chances, poor = dict(found.chances), {each.index for each in found.poor_moves}
    assert f"began with a chance of {chances[0]:.0%}." in found.story
    assert f"after {len(found.game.history)} moves" in found.story
    for number, cause, before in re.findall(r"ove (\d+) ([^.]*) from (\d+%)", found.story):
        index = int(number) - 1
        assert before == f"{chances[index]:.0%}"
        assert ("you chose" in cause) == (index in poor) != ("luck" in cause)
        assert ("good luck" in cause) == (chances[index + 1] > chances[index])
    assert not any(card.name in found.story for card in found.game.view.unknown_cards())


@careless_games
def test_the_takeaway_names_a_poor_move_and_its_habit_and_ends_the_review(game):
    found = beginners_review(*game)
    number = int(re.search(r"move (\d+)", found.takeaway)[1])
    (move,) = (each for each in found.poor_moves if each.index == number - 1)
    assert move.habit == found.habit
    assert TITLES[found.habit] in found.takeaway
    assert found.outcome != "mistake" or move is found.losing_move
    assert str(found).endswith(found.takeaway)
    for each in found.poor_moves:
        assert f"Move {each.index + 1}: {each.words}." in str(found)


def test_praise_is_for_a_real_mistake_that_was_passed_over():
    game = Game.deal(FORK)
    game.play(hint(game).move)
    found = review(game)
    assert found.went_well[0].startswith("At move 1 you did well not to move the 7♣")
    assert (found.habit, found.takeaway[:12]) == (None, "Keep playing")
    assert review(played(FORK, BLUNDER)).went_well == ()


def test_rows_are_flat_and_say_what_the_decisions_do():
    found = review(played(FORK, BLUNDER, "draw"))
    rows = found.rows()
    assert json.loads(json.dumps(rows)) == rows
    assert {type(value) for row in rows for value in row.values()} <= {
        *(int, float, str, bool, type(None))
    }
    assert [row["cost"] for row in rows] == [each.cost.value for each in found.decisions]
    first = {"move": BLUNDER, "grade": "mistake", "habit": "empty", "lost_the_deal": True}
    assert rows[0].items() >= first.items()
