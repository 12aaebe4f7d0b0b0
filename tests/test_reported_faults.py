"""Fifteen faults that players report in other solitaire programs, one test for each."""

import re

import pytest

from tests.support import ALL_RULES, cards, play_out, sketch
from tests.table.driving import board, opened, played, put, said, send
from tutor import CLASSIC, Game, Rules, picture, solve
from tutor.coach.hints import habit_hint
from tutor.picture import art
from tutor.rules import DRAW


def turned(table):
    return [card for _, card in board(table)["piles"]["turned"]]


@pytest.mark.parametrize("rules", [Rules(), CLASSIC.replace(draw=3)], ids=str)
def test_1_hints_never_cycle_the_pile_or_move_a_card_to_and_fro(rules):
    for number in range(1, 5):
        game, visits = Game.deal(number, rules), set()
        while advice := habit_hint(game):
            view = game.view
            here = (view.columns, view.draw_pile, view.turned, view.home)
            assert here not in visits
            visits.add(here)
            game.play(advice.move)
        assert game.won or game.stuck


@pytest.mark.parametrize(
    ("columns", "home", "rule"),
    [
        (("9D | 6S 5H", "KD | 6C"), (0, 0, 0, 5), "split_runs"),
        (("9D | 4H", "KD | 6H"), (0, 0, 0, 5), "take_back"),
    ],
)
def test_2_a_table_is_not_stuck_while_a_split_run_or_a_take_back_opens_a_way(columns, home, rule):
    assert not board(opened(sketch(*columns, home=home, **{rule: True})))["stuck"]
    assert board(opened(sketch(*columns, home=home, **{rule: False})))["stuck"]


def test_3_the_hint_is_to_draw_when_drawing_is_right():
    assert habit_hint(sketch("2C | 7H", pile="KD 8S", trip=1)).move == DRAW


@pytest.mark.parametrize("draw", [1, 3])
def test_4_the_pile_keeps_its_order_after_a_trip_and_after_an_import(draw):
    game = Game.deal(1, Rules(draw=draw))
    order = game.position.draw_pile
    game.play("draw")
    for each in (game, Game.from_text(game.to_text(), game.rules)):
        while each.position.trip == 1:
            each.play("draw")
        assert each.position.draw_pile == order


def test_5_undoing_a_draw_of_three_puts_the_cards_back_in_order():
    table = opened(sketch("KS", pile="2C 3C 4C 5C", draw=3))
    put(table, "draw")
    send(table, "undo")
    assert table.game.position.draw_pile == cards("2C 3C 4C 5C")
    put(table, "draw")
    assert turned(table) == ["2C", "3C", "4C"]


@pytest.mark.parametrize("pile", ["2C 3C 4C 5C", "2C 3C 4C 5C 6C"])
def test_6_the_last_one_or_two_cards_are_turned_in_draw_three(pile):
    table = opened(sketch("KS", pile=pile, draw=3))
    put(table, "draw")
    put(table, "draw")
    assert turned(table) == pile.split()


def test_7_undo_restores_the_score_the_trip_and_the_hidden_card():
    table = opened(sketch("9D | AS", turned="5C", draw=3, trips=3, scoring="standard"))
    earlier = []
    for move in ("AS>home", "draw"):
        earlier.append(board(table))
        put(table, move)
    assert [(shown["score"], shown["trip"]) for shown in (*earlier, board(table))] == [
        (0, 2),
        (15, 2),
        (0, 3),
    ]
    for before in reversed(earlier):
        now = send(table, "undo")
        assert all(now[part] == before[part] for part in ("score", "trip", "piles"))


@pytest.mark.parametrize("scoring", ["standard", "vegas"])
def test_8_moving_a_card_home_and_back_earns_nothing(scoring):
    game = sketch("2H AS", take_back=True, scoring=scoring)
    opening = game.score
    for move in ["AS>home", "AS>1"] * 5:
        game.play(move)
    assert game.score == opening


def test_9_a_draw_with_no_trips_left_gives_its_reason():
    table = opened(sketch("KS", turned="5C", trips=1, trip=1))
    assert put(table, "draw")["message"]["by"] == "draw"
    assert said(table) == "No trips are left: these rules allow one trip through the draw pile."


def test_10_finish_for_me_is_not_offered_where_it_could_not_finish():
    # Every column card is face up, but in draw 3 the queen never lets the jack out.
    table = opened(sketch("KD", pile="JH QH KH", home=(13, 12, 10, 13), draw=3))
    table.settle()
    shown = send(table, "finish")
    assert (shown["canFinish"], shown["stuck"], played(table)) == (False, False, "")


def test_11_auto_does_not_send_back_the_card_just_taken_from_home():
    table = opened(sketch("3H", pile="9C 8C", home=(0, 0, 0, 2), take_back=True), auto=True)
    put(table, "2S>1")
    put(table, "draw")
    assert played(table) == "2S>1 draw"


def test_12_every_move_can_be_made_with_no_drag():
    # The browser tests win by taps and by keys. Here, every move is open to a click and a click.
    for game in play_out(3, CLASSIC, 40):
        targets = board(opened(game.copy()))["targets"]
        made = {DRAW}
        for card, piles in targets.items():
            for pile in piles:
                table = opened(game.copy())
                send(table, "put", card=card, pile=pile)
                made.add(table.game.history[-1])
        assert made == {DRAW, *game.legal_moves()}


def test_13_suits_of_one_colour_differ_in_shape_wherever_a_card_shows():
    assert len({art.SHAPES[suit] for suit in "CDHS"}) == 4
    assert all(art.SUIT in part for part in (art.head(7), art.small_head(7), art.edge()))
    assert len({picture.svg(sketch(f"7{suit} AS").view) for suit in "CDHS"}) == 4
    assert board(opened(Game.deal(1), four_colour=True))["switches"]["four_colour"]


@pytest.mark.parametrize("rules", [rules for rules in ALL_RULES if rules.trips], ids=str)
def test_14_the_solver_keeps_to_the_trips_and_moves_no_hidden_card(rules):
    games = (Game.deal(number, rules) for number in range(1, 100))
    game, line = next((game, line) for game in games if (line := solve(game, nodes=5000).line))
    for move in line:
        assert move.card not in game.view.unknown_cards()
        game.play(move)
    assert game.won
    assert game.position.trip <= rules.trips


def test_15_a_solution_spells_out_every_move_and_draw():
    game = Game.deal(1, Rules(draw=3))
    verdict = solve(game, nodes=1_000_000)
    for move, words in zip(verdict.line, verdict.words(), strict=True):
        assert re.fullmatch(r"(Draw|Turn|Move|Send) \w+ .+", words)
        assert move.is_draw or move.card.name in words
        game.play(str(move))
    assert game.won
