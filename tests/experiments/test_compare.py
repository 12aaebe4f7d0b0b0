import pickle
import random
import threading
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from tests.support import play_out
from tutor import (
    HABITS,
    Experiment,
    Game,
    IllegalMoveError,
    Reason,
    Rules,
    TutorError,
    View,
    compare,
)
from tutor.coach.habits.players import beginner
from tutor.experiments.comparison import running
from tutor.experiments.comparison.controls import KINDS
from tutor.experiments.comparison.estimates import difference, rate

DEALS = range(7001, 7009)


@pytest.fixture(scope="module")
def players():
    def eager(view, move):
        return Reason("Home at once.", weight=20) if move.is_home else None

    return {"eager": [*HABITS, eager], "fits": lambda view: beginner(view)}


@pytest.fixture(scope="module")
def expected(players):
    return compare(players, DEALS)


def test_a_process_pool_and_a_dask_cluster_give_identical_results(players, expected):
    from distributed import Client, LocalCluster

    assert 0 < expected.wins["eager"] < len(DEALS)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert compare(players, DEALS, executor=pool) == expected
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=1, threads_per_worker=1, **local) as cluster,
        Client(cluster) as client,
    ):
        assert compare(players, DEALS, executor=client.get_executor()) == expected
        assert compare(players, DEALS, executor=client) == expected


@pytest.fixture
def always_share(monkeypatch):
    monkeypatch.setattr(running, "cores", lambda: 2)
    monkeypatch.setattr(running, "_WORTH_A_POOL", 0)
    monkeypatch.setattr(running, "_LONG_ENOUGH_TO_JUDGE", 0)


def test_its_own_pool_gives_the_same_results(players, expected, always_share):
    assert compare(players, DEALS) == expected


def test_a_player_that_cannot_be_pickled_plays_in_this_process(expected, always_share):
    lock = threading.Lock()
    result = compare({"fits": lambda view: lock and beginner(view)}, DEALS)
    assert result.results["fits"] == expected.results["fits"]


def test_a_player_sees_only_a_view():
    seen = []
    assert compare({"quits": seen.append}, 1).wins == {"quits": 0}
    (view,) = seen
    assert type(view) is View
    assert set(view.draw_pile) == {None}


@pytest.mark.parametrize("rules", [Rules(), Rules(3, take_back=True)], ids=str)
def test_a_player_that_goes_round_in_circles_loses(rules):
    circlers = {"draws": lambda view: "draw", "first": lambda view: view.legal_moves()[0]}
    assert compare(circlers, [7001, 7002], rules).wins["draws"] == 0


def test_a_random_player_may_meet_a_table_twice_and_still_win():
    rng = random.Random(1)

    def dithers(view):
        return rng.choice(view.legal_moves()) if rng.random() < 0.1 else beginner(view)

    assert compare({"dithers": dithers}, range(7001, 7016)).wins["dithers"] > 0


@pytest.mark.parametrize("choice", ["KS>home", "sideways", 3, ["draw"]])
def test_an_illegal_move_is_reported_with_the_player_and_the_deal(choice):
    with pytest.raises(IllegalMoveError, match='"cheat", in deal 5, chose'):
        compare({"cheat": lambda view: choice}, [5])


def test_a_player_or_a_habit_that_raises_is_reported_by_name():
    def careless(view, move):
        return move.card.rank and None

    with pytest.raises(TutorError, match=r'"oops", in deal 1, failed: ZeroDivisionError'):
        compare({"oops": lambda view: 1 / 0}, 1)
    with pytest.raises(TutorError, match=r'"mine".*"careless" failed on the move draw'):
        compare({"mine": [careless]}, 1)


def test_an_interrupt_keeps_the_deals_already_played():
    calls = iter(range(3))

    def impatient(view):
        if next(calls, None) is None:
            raise KeyboardInterrupt

    result = compare({"impatient": impatient}, 10)
    assert result.interrupted
    assert list(result.deals) == [1, 2, 3]
    assert "interrupted after 3 deals" in str(result)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([HABITS], 1), "Give each player a name"),
        (({}, 1), "Give each player a name"),
        (({1: HABITS}, 1), "name must be text"),
        (({"x": "habits"}, 1), '"x" must be a function or a list'),
        (({"x": HABITS}, 0), "at least one deal"),
        (({"x": HABITS}, range(5)), "whole number from 1"),
        (({"x": HABITS}, [1, 1]), "listed twice"),
        (({"x": HABITS}, "many"), "how many to play"),
        (({"x": HABITS}, 10**30), "at most"),
        (({"x": HABITS}, 1, "draw 3"), "must be a Rules"),
    ],
)
def test_bad_arguments_are_refused_with_their_cause(arguments, message):
    with pytest.raises(TutorError, match=message):
        compare(*arguments)


def test_a_name_stays_text():
    result = compare({"<script>$x^{$\x1b": lambda view: None, "b": lambda view: None}, 1)
    assert "<script>" not in result._repr_html_()
    assert "\x1b" not in str(result)


def test_a_small_lead_is_not_called_a_finding(expected):
    assert expected.difference("eager", "fits").clear == ("cannot tell" not in expected.finding)
    assert not difference([1, 1, 0], [0, 1, 0]).clear


def test_wilsons_interval_matches_a_textbook_value():
    assert rate([1] * 81 + [0] * 182) == pytest.approx((0.3080, 0.2553, 0.3662), abs=1e-4)


def test_the_paired_interval_holds_the_truth_95_times_in_100():
    rng, hits = random.Random(2), 0
    for _ in range(1000):
        pairs = rng.choices([(1, 1), (1, 0), (0, 1), (0, 0)], [60, 8, 3, 29], k=200)
        _, low, high, *_ = difference(*zip(*pairs, strict=True))
        hits += low <= 0.05 <= high
    assert 930 <= hits <= 975


def test_an_experiment_that_outlasts_the_browsers_time_says_so(monkeypatch):
    monkeypatch.setattr("tutor.experiments.comparison.running.MOST_SECONDS", -1)
    result = compare({"habits": HABITS}, 50)
    assert list(result.deals) == [1]
    assert "the browser had no time for all 50" in str(result)
    assert "The browser had time for 1 of the 50 deals." in result._repr_html_()


def test_the_controls_show_progress_and_no_longer_a_wait_than_is_allowed(monkeypatch):
    monkeypatch.setattr("tutor.system.meter._SECONDS_BETWEEN_UPDATES", -1)
    monkeypatch.setattr("tutor.experiments.comparison.running.MOST_SECONDS", 1e-9)
    *_, button, bar, _ = Experiment().children
    shown = []
    bar.observe(lambda change: shown.append(change.new), "value")
    button.click()
    assert [each.rpartition(">")[2] for each in shown] == [" 1 of 50 deals, about 00:00 to go", ""]


def test_the_rows_say_how_each_game_ended():
    vegas = Rules(scoring="vegas")
    result = compare({"habits": HABITS, "fits": beginner}, [1, 2, 6], vegas)
    rows = result.rows()
    assert [(row["player"], row["deal"]) for row in rows[2:4]] == [("habits", 6), ("fits", 1)]
    assert [row["won"] for row in rows] == [*result.results["habits"], *result.results["fits"]]
    assert all(row["score"] == 5 * row["cards_home"] - 52 for row in rows)
    assert {row["cards_home"] for row in rows if row["won"]} == {52}
    game = Game.deal(1, vegas)
    while not game.won:
        game.play(beginner(game.view))
    ending = {"won": True, "moves": len(game.history), "cards_home": 52, "score": game.score}
    assert rows[3] == {"player": "fits", "deal": 1, **ending}


def test_results_equal_bytes_but_are_not_one_value_to_a_table_library():
    (won,) = compare({"fits": beginner}, 2).results.values()
    assert won == b"\1\0"
    assert not isinstance(won, bytes)


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.words)
def test_the_controls_measure_the_habit_that_they_describe(kind, monkeypatch):
    asked = []

    def on_one_deal(players, deals, rules):
        asked.append((players, deals, rules))
        return compare(players, 1, rules)

    monkeypatch.setattr("tutor.experiments.comparison.controls.compare", on_one_deal)
    experiment = Experiment()
    chosen, weight, draw, deals, button, _, result = experiment.children
    chosen.value, weight.value, draw.value, deals.value = kind, -7, 3, 200
    button.click()
    ((players, *settings),) = asked
    assert (settings, button.disabled) == ([200, Rules(draw=3)], False)
    assert f"{kind.words}, add a weight of -7" in result.value
    assert "with your habit" in result.value
    *four, mine = players["with your habit"]
    games = (game for number in (1, 2, 3) for game in play_out(number, Rules(), 150))
    said = [mine(game.view, move) for game in games for move in game.legal_moves()]
    assert (tuple(four), {reason and reason.weight for reason in said}) == (HABITS, {None, -7})


def test_a_comparison_gives_back_any_of_its_games_even_after_pickling():
    players = {"habits": HABITS, "first": lambda view: view.legal_moves()[0]}
    result = pickle.loads(pickle.dumps(compare(players, [7, 12], Rules(draw=3), progress=False)))
    for row in result.rows():
        game = result.game(row["player"], row["deal"])
        assert (game.number, game.rules.draw) == (row["deal"], 3)
        assert (len(game.history), sum(game.view.home)) == (row["moves"], row["cards_home"])
    for name, deal, cause in (("second", 7, "no player"), ("first", 8, "not one of the deals")):
        with pytest.raises(TutorError, match=cause):
            result.game(name, deal)


def test_the_game_of_a_player_that_plays_differently_each_time_is_refused():
    allowed = [1, 2, 3]
    player = {"tiring": lambda view: "draw" if allowed and allowed.pop() else None}
    with pytest.raises(TutorError, match="same way twice"):
        compare(player, [7], progress=False).game("tiring", 7)
