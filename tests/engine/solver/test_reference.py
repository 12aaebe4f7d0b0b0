"""Whole deals, against other solvers' verdicts."""

from collections import Counter

import pytest

from tests.engine.solver.exhaustive import outcome_with
from tests.engine.solver.support import assert_wins
from tests.support import ALL_RULES, DATA, play_out, reference
from tutor import Game, Rules, solve
from tutor.engine.solver.encoding import encode
from tutor.engine.solver.search import LOST, PAUSED, WON
from tutor.engine.solver.searcher import Budget, Searcher, Start
from tutor.engine.solver.shortcuts import RULE_FLAGS, flags_for


@pytest.mark.parametrize(
    ("name", "options"),
    [("verdicts.csv", {"take_back": True}), ("verdicts-one-trip.csv", {"trips": 1})],
)
def test_no_verdict_contradicts_another_solver(name, options):
    rows, undecided = reference(name), 0
    for index, row in enumerate(rows):
        game = Game.deal(int(row["deal"]), Rules(int(row["draw"]), **options))
        verdict = solve(game, nodes=100_000)
        assert {verdict.status, row["verdict"]} != {"winnable", "unwinnable"}, row
        undecided += verdict.status == "unknown"
        if verdict.status == "winnable" and index % 25 == 0:
            assert_wins(game, verdict.line)
    assert undecided < 0.03 * len(rows)


@pytest.mark.parametrize("draw", [1, 3])
def test_the_deal_that_needs_a_take_back_is_won_only_with_one(draw):
    path = DATA / "deals" / "needs-take-back.digits.txt"
    game = Game.load(path, Rules(draw, take_back=True))
    assert_wins(game, solve(game, nodes=10**7).line)
    assert solve(Game.load(path, Rules(draw)), nodes=10**7).status == "unwinnable"


def test_deal_610_needs_a_take_back_as_solvitaire_proves():
    game = Game.deal(610, Rules(take_back=True))
    assert_wins(game, solve(game, nodes=10**7).line)
    assert solve(Game.deal(610), nodes=10**7).status == "unwinnable"


def test_in_real_games_the_shortcuts_agree_with_a_search_that_has_none():
    compared = Counter()
    for index, rules in enumerate(ALL_RULES * 4):
        *_, game = play_out(20001 + index, rules, 10 + index % 50)
        searcher, position = Searcher(game.position), game.position
        bare = searcher.run(
            Start(encode(position), flags_for(rules) & RULE_FLAGS), 0, 20_000, Budget()
        )
        searcher.rest()
        if bare.outcome != PAUSED:
            assert outcome_with(flags_for(rules), position) == bare.outcome
            compared[bare.outcome] += 1
    assert min(compared[WON], compared[LOST]) >= 10
