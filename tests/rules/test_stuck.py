import random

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


def small_table(rng, rules):
    """A late position in which no card can go home at once."""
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
    trip = rules.trips or 2
    game = Game(Position(columns, tuple(pile[cut:]), tuple(pile[:cut]), home, trip, rules))
    easy = any(
        m.is_home or game.view.after(m).hidden < game.view.hidden for m in game.legal_moves()
    )
    return small_table(rng, rules) if easy or not game.view.pile_seen else game


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_stuck_agrees_with_trying_every_legal_move(rules):
    rng, answers = random.Random(1), set()
    for _ in range(40):
        game = small_table(rng, rules)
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
