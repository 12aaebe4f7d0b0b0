import random
from copy import copy
from dataclasses import replace
from itertools import islice, tee

import pytest

from tests.support import ALL_RULES, play_out, sketch
from tutor import Game
from tutor.rules import DECK, Column, Position
from tutor.rules.stuck import is_stuck, way_forward, way_on


def stuck_by_trying_everything(view, limit=1500):
    """The definition itself, or None where there is too much to try."""
    seen, waiting = set(), [view]
    while waiting and len(seen) < limit:
        here = waiting.pop()
        for there in map(here.after, here.legal_moves()):
            if sum(there.home) > sum(view.home) or any(c.turning for c in there.columns):
                return False
            columns = frozenset((c.hidden, c.face_up) for c in there.columns)
            trip = there.rules.trips and there.trip
            if (key := (columns, there.home, there.turned, there.draw_pile, trip)) not in seen:
                seen.add(key)
                waiting.append(there)
    return None if waiting else True


def late_cards(rng):
    """The columns, draw pile, turned-over pile and home piles of a late position."""
    home = tuple(rng.randint(5, 10) for _ in range(4))
    left = [card for card in DECK if card.rank > home[card.suit]]
    rng.shuffle(left)
    pile = [left.pop() for _ in range(rng.randint(0, 4))]
    runs = [[left.pop()] for _ in range(rng.randint(4, 7))]
    hidden = [[] for _ in range(7)]
    for card in left:
        fitting = [run for run in runs if card.fits_on(run[-1])]
        if fitting and rng.random() < 0.8:
            rng.choice(fitting).append(card)
        else:
            hidden[rng.randrange(3)].append(card)
    runs += [[]] * (7 - len(runs))
    columns = tuple(Column(n + 1, tuple(hidden[n]), tuple(runs[n])) for n in range(7))
    cut = rng.randint(0, len(pile))
    return columns, tuple(pile[cut:]), tuple(pile[:cut]), home


def is_hard(position):
    """No card can go home or be turned at once."""
    view = position.view
    moves = view.legal_moves()
    return view.pile_seen and not any(
        m.is_home or view.after(m).hidden < view.hidden for m in moves
    )


def late_tables():
    """Most have a card that can go home under any rules, and are dropped here for all of them."""
    rng = random.Random(1)
    while True:
        position = Position(*late_cards(rng))
        ends = [position.top, *(column.last for column in position.columns)]
        if not any(card and position.is_next_home(card) for card in ends):
            yield position


#: Each copy of this starts from the first table, and none is made twice.
(LATE_TABLES,) = tee(late_tables(), 1)


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_stuck_agrees_with_trying_every_legal_move(rules):
    tables = (replace(table, trip=rules.trips or 2, rules=rules) for table in copy(LATE_TABLES))
    answers = set()
    for game in map(Game, islice(filter(is_hard, tables), 40)):
        expected = stuck_by_trying_everything(game.view)
        if expected is not None:
            assert game.stuck == expected, game.position
            answers.add(expected)
    assert True in answers


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_following_the_way_on_ends_in_a_win_or_stuck(rules):
    for number in (30001, 30002):
        *_, game = play_out(number, rules, 60)
        seen = set()
        while line := way_on(game.view):
            assert game.view not in seen
            seen.add(game.view)
            game.play(line[0])
        assert game.won or game.stuck


def test_a_split_run_that_frees_a_card_for_home_is_a_way_forward():
    game = sketch("KD | 6H 5S", "KH | 6D", home=(0, 0, 5, 0))
    assert list(map(str, way_forward(game.view))) == ["5S>2", "6H>home"]
    assert sketch("KD | 6H 5S", "KH | 6D", home=(0, 0, 5, 0), split_runs=False).stuck


def test_a_take_back_that_turns_a_card_is_a_way_forward():
    columns, home = ("KD | 4S", "KH | 6C"), (0, 0, 5, 0)
    game = sketch(*columns, home=home, take_back=True)
    assert list(map(str, way_forward(game.view))) == ["5H>2", "4S>2"]
    assert sketch(*columns, home=home).stuck


def test_a_card_just_taken_back_is_used_and_not_sent_home_again():
    game = sketch("KD | 4S", "KH | 6C 5H", home=(0, 0, 4, 0), take_back=True)
    assert list(map(str, way_on(game.view))) == ["4S>2"]


def test_a_table_is_not_stuck_while_a_pile_card_is_unseen():
    assert not sketch("KD | 4S", pile="9C", trip=1).stuck
    assert sketch("KD | 4S", pile="9C", trip=2).stuck


def test_a_card_that_draw_three_never_reaches_is_no_way_forward():
    assert sketch("KD | 4S", pile="9C AH 9D", draw=3).stuck
    assert not sketch("KD | 4S", pile="9C 9D AH", draw=3).stuck


def test_a_won_table_is_not_stuck():
    assert not is_stuck(sketch(home=(13, 13, 13, 13)).view)
