"""Winning lines and causes of loss, as a person reads them."""

import re
import statistics
from dataclasses import replace
from itertools import accumulate

import pytest

from tests.engine.solver.support import assert_wins
from tests.support import ALL_RULES, sketch
from tutor import Game, Rules, solve
from tutor.engine.solver.causes import simple_cause
from tutor.rules import Position

#: A deal that can be won under every combination of rules.
EASY = 20354


def wins(rules, count):
    games = (Game.deal(number, rules) for number in range(20001, 20001 + count))
    return [(game, line) for game in games if (line := solve(game, nodes=20_000).line)]


@pytest.mark.parametrize("rules", [Rules(take_back=True), Rules(3, take_back=True)], ids=str)
def test_lines_are_short_and_have_no_loop_idle_trip_or_needless_shift(rules):
    found = wins(rules, 20)
    assert statistics.median(len(line) for _, line in found) < 135
    for game, line in found:
        positions = list(accumulate(line, Position.after, initial=game.position))
        assert len({replace(position, trip=1) for position in positions}) == len(positions)
        assert not line[-1].is_draw
        for position, move, following in zip(positions, line, line[1:], strict=False):
            source = position.column_of(move.card)
            if move.column and source and source.face_up[0] != move.card:
                assert following.is_home
                assert following.card == source.face_up[source.face_up.index(move.card) - 1]


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_a_line_keeps_to_the_trips_and_moves_no_hidden_card(rules):
    found = wins(rules, 3) or [(game := Game.deal(EASY, rules), solve(game).line)]
    for game, line in found:
        for position, move in zip(
            accumulate(line, Position.after, initial=game.position), line, strict=False
        ):
            assert position.trip <= (rules.trips or position.trip)
            assert all(move.card not in column.face_down for column in position.columns)
        assert_wins(game, line)


def test_with_no_trip_left_a_card_that_is_needed_first_stays_buried():
    def status(trip):
        columns = ("QH KH KD JD | TD", "KC QC JC KS QS JS | TC")
        piles = {"turned": "9D 9C QD", "home": (8, 8, 11, 10)}
        return solve(sketch(*columns, **piles, trips=2, trip=trip)).status

    assert (status(1), status(2)) == ("winnable", "unwinnable")


def test_every_move_of_a_line_reads_as_a_sentence():
    verdict = solve(Game.deal(EASY, Rules(3)), nodes=10**6)
    card = r"the (10|[2-9AJQK])[♣♦♥♠]"
    sentence = (
        rf"Draw .* cards?|Turn the pile back|Send {card} home|Move {card} (onto {card}|into .*)"
    )
    assert len(verdict.words()) == len(verdict.line) > 52
    assert all(re.fullmatch(sentence, words) for words in verdict.words())


def test_with_every_card_face_up_the_line_only_sends_cards_home():
    game = sketch("KS QH JC", "KH QS", "KD QC", "KC QD", home=(10, 11, 11, 11))
    line = solve(game).line
    assert len(line) == 9
    assert all(move.is_home for move in line)


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (
            sketch("7H 5C 7D | 6C"),
            "The 6♣ covers both red 7s and the 5♣, so it can never move.",
        ),
        (
            sketch("7D 5C | 6C", home=(0, 0, 7, 0)),
            "The 7♥ is home for good. The 6♣ covers the 7♦ and the 5♣, so it can never move.",
        ),
        (
            sketch(turned="7H 5C 7D 6C", trips=2, trip=2),
            "The 6♣ covers both red 7s and the 5♣, so it can never move.",
        ),
        (
            sketch("TS TC 5C | 6C", "7H 7D 2H | 9H"),
            "The 6♣ and the 9♥ block each other. Between them they cover both black 10s, "
            "both red 7s, the 2♥ and the 5♣, so neither can ever move.",
        ),
        (
            sketch("7H 5C 2S | 6C", "7D 6S"),
            "The 6♣ covers the 7♥, the 2♠ and the 5♣, so it can go only onto the 7♦. "
            "The 6♠ lies there, and can never leave.",
        ),
        (
            sketch("2C | 9C"),
            "No moves can turn a hidden card, show a new pile card or get more cards home.",
        ),
    ],
)
def test_a_simple_cause_of_loss_is_given_in_words(game, cause):
    assert simple_cause(game.position) == cause


def test_a_parent_that_can_come_back_from_home_is_no_cause():
    assert (
        simple_cause(sketch("7D 5C | 6C", "8S", home=(0, 0, 7, 0), take_back=True).position) is None
    )
