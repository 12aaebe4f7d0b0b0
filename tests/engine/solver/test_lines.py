"""Winning lines, as a person reads them."""

import re
import statistics
from dataclasses import replace
from itertools import accumulate

import pytest

from tests.engine.solver.support import assert_wins
from tests.support import ALL_RULES, sketch
from tutor import Game, Rules, solve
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
