"""The solver and each of its shortcuts, against a plain search of every legal move."""

import os
from collections import Counter

import pytest

from tests.engine.solver.exhaustive import judged_positions, outcome_with, plain_search
from tests.engine.solver.support import assert_wins
from tests.support import ALL_RULES, sketch
from tutor import Game, Rules, solve
from tutor.engine.solver.search import LOST, WON
from tutor.engine.solver.searcher import Budget, Searcher, easier_games
from tutor.engine.solver.shortcuts import (
    DEAD_ENDS,
    EAGER_HOME,
    FREE_PILE,
    OUTLINE,
    RULE_FLAGS,
    SAFE_FROM_PILE,
    SAFE_HOME,
    UNNEEDED_HOME,
    WHOLE_RUNS,
    flags_for,
)

#: Positions for each of the 24 combinations of rules. Raise it after changing the search.
COUNT = int(os.environ.get("SOLVER_POSITIONS", "150"))
SHORTCUTS = {
    "helpers only when needed": 0,
    "free pile": FREE_PILE,
    "safe home": SAFE_HOME,
    "unneeded home": UNNEEDED_HOME,
    "safe from the pile": SAFE_HOME | SAFE_FROM_PILE,
    "eager home": EAGER_HOME,
    "outline": OUTLINE,
    "dead ends": DEAD_ENDS,
}
every_rule = pytest.mark.parametrize("rules", ALL_RULES, ids=str)


def wrong_verdicts(rules, flags):
    judged = judged_positions(rules, COUNT)
    return (position for position, outcome in judged if outcome_with(flags, position) != outcome)


def engine_search(position):
    seen, waiting = set(), [position]
    while waiting:
        here = waiting.pop()
        if here.won:
            return WON
        for move in sorted(here.legal_moves(), key=lambda move: move.is_home):
            there = here.after(move)
            # The trip's number would make every trip a new position.
            trip = there.rules.trips and there.trip
            key = (frozenset(c[1:] for c in there.columns), there.turned, there.home, trip)
            if key not in seen:
                seen.add(key)
                waiting.append(there)
        if len(seen) > 200:
            return None
    return LOST


def test_the_plain_search_agrees_with_the_rules_engine():
    compared = Counter()
    for rules in ALL_RULES:
        for position, outcome in judged_positions(rules, COUNT)[:10]:
            found = engine_search(position)
            assert found in (outcome, None)
            compared[found] += 1
    assert min(compared[WON], compared[LOST]) >= 10


@every_rule
def test_each_shortcut_alone_and_all_together_keep_every_verdict(rules):
    flags = flags_for(rules)
    alone = {name: flags & RULE_FLAGS | one for name, one in SHORTCUTS.items() if not one & ~flags}
    for name, some in {**alone, "all": flags}.items():
        assert next(wrong_verdicts(rules, some), None) is None, name
    outcomes = Counter(outcome for _, outcome in judged_positions(rules, COUNT))
    assert outcomes.total() > 0.8 * COUNT
    assert min(outcomes[WON], outcomes[LOST]) > 0.05 * COUNT


@every_rule
def test_every_easier_game_wins_whenever_the_real_one_does(rules):
    for position, outcome in judged_positions(rules, COUNT):
        if outcome == WON:
            searcher = Searcher(position, test_after=0)
            for start in easier_games(position):
                assert searcher.run(start, 0, 10**7, Budget()).outcome == WON
            searcher.rest()


@every_rule
def test_lines_from_positions_under_way_replay(rules):
    for position, outcome in judged_positions(rules, COUNT)[:25]:
        verdict = solve(position)
        assert verdict.status == ("winnable" if outcome == WON else "unwinnable")
        if outcome == WON:
            assert_wins(Game(position), verdict.line)


@pytest.mark.parametrize(
    ("unsound", "applies"),
    [
        pytest.param(SAFE_FROM_PILE, lambda r: r.draw == 3, id="safe from the pile in draw 3"),
        pytest.param(SAFE_FROM_PILE, lambda r: r.draw == 1, id="safe from the pile with few trips"),
        pytest.param(FREE_PILE, lambda r: r.draw == 3 and not r.trips, id="free pile in draw 3"),
        pytest.param(FREE_PILE, lambda r: r.draw == 1, id="free pile with few trips"),
        pytest.param(EAGER_HOME, lambda r: r.split_runs, id="eager home without take-back"),
        pytest.param(EAGER_HOME, lambda r: r.take_back, id="eager home with whole runs"),
    ],
)
def test_a_shortcut_used_where_it_is_unsound_is_caught(unsound, applies):
    misuses = [r for r in ALL_RULES if applies(r) and not flags_for(r) & unsound]
    assert any(next(wrong_verdicts(r, flags_for(r) | unsound), None) for r in misuses)


def test_forgetting_which_twin_a_whole_run_lies_on_is_caught():
    rules = Rules(split_runs=False)
    assert next(wrong_verdicts(rules, flags_for(rules) & ~WHOLE_RUNS), None)


def test_sending_an_unneeded_card_home_under_take_back_is_caught():
    columns = ("9H", "JD KH 9D QS KD QD | TD", "KS QH | JH")
    game = sketch(*columns, turned="KC TH", home=(12, 8, 8, 11), take_back=True, split_runs=False)
    flags = flags_for(game.rules)
    assert plain_search(game.position) == outcome_with(flags, game.position) == WON
    assert outcome_with(flags | UNNEEDED_HOME, game.position) == LOST


def test_the_outline_tries_a_column_for_a_card_that_could_go_home():
    columns = ("8D QH 9D JC TD | KC", "9H TC QC QD QS | KS")
    piles = {"pile": "TS KD JH TH JD", "turned": "KH JS 9S 9C", "home": (8, 7, 8, 8)}
    game = sketch(*columns, **piles, draw=3, trips=3, split_runs=False)
    assert plain_search(game.position) == outcome_with(flags_for(game.rules), game.position) == WON
