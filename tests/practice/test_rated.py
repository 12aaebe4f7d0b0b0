"""Winnable deals by level."""

import random
import subprocess
import sys

import pytest

from tests.support import ALL_RULES
from tools.rate_deals import careless_player_wins
from tutor import PRACTICE, Game, Rules, TutorError, solve
from tutor.practice.rated import LEVELS, level_of, levels, winnable_deal


@pytest.mark.parametrize("rules", [*ALL_RULES, Rules(trips=2), Rules(3, trips=5)], ids=str)
def test_a_deal_of_each_level_can_be_won_under_the_rules_asked_for(rules):
    for level in LEVELS:
        number = winnable_deal(rules, level, rng=random.Random(str(rules)))
        assert level_of(number, rules) == level
        assert solve(Game.deal(number, rules), nodes=20_000_000).status == "winnable"


@pytest.mark.parametrize("draw", [1, 3])
def test_new_games_of_the_careless_player_bear_the_levels_out(draw):
    rules, rng = Rules(draw), random.Random(0)
    easy, medium, hard = (
        sum(careless_player_wins(Game.deal(n, rules).position, rng) for n in deals[:20])
        for deals in levels(rules).values()
    )
    assert easy >= 15
    assert easy > medium > hard
    assert hard <= 5


def test_deals_to_avoid_are_given_only_when_no_other_is_left():
    last, *others = levels(PRACTICE)["easy"]
    assert winnable_deal(avoid=others) == last
    assert winnable_deal(avoid=[last, *others]) in [last, *others]


def test_an_unrated_deal_has_no_level():
    assert level_of(7) is level_of(None) is None


def test_a_wrong_level_or_rules_is_refused():
    with pytest.raises(TutorError, match="not 'simple'"):
        winnable_deal(PRACTICE, "simple")
    with pytest.raises(TutorError, match="must be a Rules"):
        winnable_deal("easy")


def test_picking_a_deal_loads_no_numba():
    code = "import sys, tutor.practice.rated as r; r.winnable_deal(); print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
