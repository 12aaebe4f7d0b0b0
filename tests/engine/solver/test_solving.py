"""Budgets, cancelling, threads, reuse and refusals."""

import _thread
import itertools
import math
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.engine.solver.support import HARD, assert_wins
from tests.support import ALL_RULES, DATA, play_out, sketch
from tutor import Game, IllegalMoveError, Move, Rules, TutorError, solve
from tutor.engine.solver import ready, searcher, solving, verdicts, warm
from tutor.rules import Card

#: Lost, and proved so only after tens of thousands of nodes.
SLOW_LOSS = Game.deal(20384, Rules(3, take_back=True))


@pytest.fixture(autouse=True)
def _forgetful():
    solving._idle.clear()


def summary(game, nodes):
    verdict = solve(game, nodes=nodes)
    return verdict.status, verdict.nodes, verdict.line


@pytest.mark.parametrize("nodes", [0, 1, 999, 50_000])
def test_a_search_out_of_nodes_says_so_and_has_kept_to_them(nodes):
    verdict = solve(HARD, nodes=nodes)
    assert (verdict.status, verdict.line, verdict.nodes) == ("unknown", (), nodes)
    assert "more nodes" in str(verdict)


def test_a_search_out_of_time_says_so():
    verdict = solve(HARD, seconds=0.01)
    assert verdict.status == "unknown"
    assert "more seconds" in verdict.cause


def test_a_node_budget_gives_the_same_result_whatever_ran_before_or_runs_beside_it():
    games = [SLOW_LOSS, HARD, *(Game.deal(20001 + n, ALL_RULES[3 * n]) for n in range(8))]
    alone = [summary(game, 300_000) for game in games]
    solve(SLOW_LOSS, seconds=60)
    with ThreadPoolExecutor(10) as pool:
        assert list(pool.map(summary, games, itertools.repeat(300_000))) == alone


def test_ten_threads_on_one_deal_get_right_verdicts():
    positions = [game.position for game in play_out(20072, Rules(), 30)]
    expected = [solve(position, nodes=10**7).status for position in positions]
    with ThreadPoolExecutor(10) as pool:
        assert [v.status for v in pool.map(lambda p: solve(p, 60), positions)] == expected


def test_a_search_stops_at_the_first_look_after_it_is_cancelled():
    warm()
    looks = itertools.count()
    verdict = solve(HARD, seconds=math.inf, cancel=lambda: next(looks) >= 5)
    assert (verdict.status, verdict.cause) == ("unknown", "The search was cancelled.")
    assert 0 < verdict.nodes < 200_000


def test_an_event_cancels_too():
    cancel = threading.Event()
    cancel.set()
    assert solve(Game.deal(7), cancel=cancel).status == "unknown"


def test_ctrl_c_stops_a_search_and_leaves_nothing_behind(request):
    warm()
    # A shell starts background jobs with Ctrl-C ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    looks = itertools.count()
    with pytest.raises(KeyboardInterrupt):
        solve(HARD, math.inf, cancel=lambda: next(looks) == 200 and _thread.interrupt_main())
    assert next(looks) == 201
    assert not solving._idle
    assert {
        rows: permit._value for rows, permit in searcher._permits.items()
    } == searcher._ALLOWANCES


def test_a_long_search_keeps_only_a_small_table_afterwards():
    warm()
    looks = itertools.count()
    assert solve(HARD, math.inf, cancel=lambda: next(looks) > 250).nodes > 500_000
    (idle,) = solving._idle
    assert sum(array.nbytes for array in idle._workspace) < 10e6


def test_only_a_few_deals_are_remembered():
    for number in range(1, 12):
        solve(Game.deal(number))
    assert len(solving._idle) == 4


def test_a_table_too_small_for_the_search_still_gives_the_right_verdict(monkeypatch):
    monkeypatch.setattr(searcher, "_ALLOWANCES", {1 << 12: 1})
    assert solve(SLOW_LOSS, nodes=10**7).status == "unwinnable"


@pytest.mark.parametrize("rules", ALL_RULES[::5], ids=str)
def test_shared_and_reused_verdicts_equal_those_of_separate_searches(rules):
    for game in itertools.islice(play_out(20003, rules, 60), 0, None, 6):
        for move, verdict in verdicts(game, game.legal_moves(), seconds=60).items():
            after = Game(game.position.after(move))
            assert solve(after, nodes=100_000).status in (verdict.status, "unknown")
        if verdict.line:
            assert_wins(after, verdict.line)


def test_the_next_position_reuses_a_proof_of_loss():
    first = solve(SLOW_LOSS, seconds=60)
    again = verdicts(SLOW_LOSS, SLOW_LOSS.legal_moves(), seconds=60).values()
    assert {verdict.status for verdict in (first, *again)} == {"unwinnable"}
    assert first.nodes > 10_000
    assert sum(verdict.nodes for verdict in again) == 0


def test_the_next_position_reuses_a_win():
    game = Game.deal(21490, Rules(take_back=True))
    first = solve(game, seconds=60)
    for move in first.line:
        game.play(move)
        if not move.is_draw:
            break
    again = solve(game, seconds=60)
    assert first.status == again.status == "winnable"
    assert again.nodes < first.nodes / 5


def test_what_was_proved_under_some_rules_is_not_used_under_others():
    for rules in (Rules(trips=1), Rules(3), Rules(split_runs=False), Rules()):
        assert solve(Game.deal(610, rules), seconds=60).status == "unwinnable"
    assert solve(Game.deal(610, Rules(take_back=True)), seconds=60).status == "winnable"


def test_with_unknown_cards_the_solver_says_that_it_needs_them():
    game = Game.load(DATA / "deals" / "unknown-cards.txt")
    for verdict in (solve(game), *verdicts(game, game.legal_moves()).values()):
        assert (verdict.status, verdict.needs_cards) == ("unknown", True)
        assert "needs the cards" in str(verdict)


def test_a_won_game_needs_no_moves_and_no_budget():
    verdict = solve(sketch(home=(13, 13, 13, 13)), nodes=0)
    assert (verdict.status, verdict.line, str(verdict)) == (
        "winnable",
        (),
        "Won: every card is home.",
    )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda game: solve(7), r"needs a game, such as Game.deal\(7\), not 7"),
        (lambda game: solve(game.view), "needs a game"),
        (lambda game: solve(game, seconds=-1), "seconds must be a number from 0 up"),
        (lambda game: solve(game, seconds=math.nan), "seconds must be"),
        (lambda game: solve(game, seconds="1"), "seconds must be"),
        (lambda game: solve(game, nodes=1.5), "nodes must be a whole number"),
        (lambda game: solve(game, nodes=True), "nodes must be a whole number"),
        (lambda game: solve(game, cancel=True), "cancel must be"),
    ],
)
def test_bad_arguments_are_refused_by_name(call, message):
    with pytest.raises(TutorError, match=message):
        call(Game.deal(7))


def test_a_whole_number_of_nodes_may_be_written_as_a_float():
    assert solve(HARD, nodes=1e3).nodes == 1000


def test_an_illegal_move_gets_no_verdict():
    with pytest.raises(IllegalMoveError):
        verdicts(Game.deal(7), [Move(Card(5, 0))])


def test_a_verdict_reads_well_shows_its_line_on_request_and_can_be_pickled():
    verdict = pickle.loads(pickle.dumps(solve(Game.deal(7), nodes=10**6)))
    assert repr(verdict) == "<Verdict: winnable>"
    assert str(verdict).endswith(f"wins from here in {len(verdict.line)} moves.")
    assert "<details>" in verdict._repr_html_()
    assert verdict._repr_html_().count("<li>") == len(verdict.line)
    assert str(solve(SLOW_LOSS, nodes=10**7)).startswith("Unwinnable. The")


def test_numba_loads_only_for_the_first_search():
    warm()
    assert ready()
    program = (
        "import sys, tutor.engine.solver as solver, tutor\n"
        "assert not solver.ready() and 'numba' not in sys.modules\n"
        "assert solver.solve(tutor.Game.deal(7)).status == 'winnable' and solver.ready()"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("number", [710112, 710405])
def test_a_deal_whose_first_pile_cards_are_all_fatal_is_proved_lost_early(number):
    game = Game.deal(number, Rules(3, take_back=True))
    assert solve(game, nodes=1_500_000).status == "unwinnable"
