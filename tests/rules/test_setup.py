"""A position that is being entered says what is wrong with it, exactly when something is."""

import random

import pytest

from tests.support import cards, play_out
from tutor import DealError, Game, Rules, TutorError
from tutor.coach.advice import position_of
from tutor.rules import DECK, Column, Position
from tutor.rules.formats import read_position, write_position
from tutor.rules.setup import COLUMN_PILES, DRAW_PILE, HOME, PILES, TURNED, Setup

DEAL = Setup.of(Game.deal(7).view)


def problems(setup):
    return [problem.text for problem in setup.problems()]


@pytest.mark.parametrize("rules", [Rules(), Rules(draw=3, trips=3, take_back=True)], ids=str)
def test_whatever_play_reaches_can_be_set_up_and_stored(rules):
    for number in range(1, 4):
        for game in play_out(number, rules, 120):
            setup = Setup.of(game.view)
            assert setup.position() == position_of(game.view)
            assert Setup.from_data(setup.to_data()).position() == setup.position()


def test_after_any_edits_a_setup_has_no_problem_just_when_a_file_of_it_can_be_read():
    rng, ready = random.Random(1), 0
    for game in play_out(2, Rules(trips=3), 150):
        setup = Setup.of(game.view)
        for _ in range(rng.randint(1, 3)):
            pile, card = rng.choice(PILES), rng.choice(DECK)
            edits = [(Setup.with_card, pile, card), (Setup.without, card)]
            edit, *values = rng.choice([*edits, (Setup.with_unknown, pile, rng.randint(0, 6))])
            try:
                setup = edit(setup, *values)
            except TutorError:
                continue
        assert Setup.from_data(setup.to_data()).to_data() == setup.to_data()
        if not setup.problems():
            ready += 1
            assert read_position(write_position(setup.position()), setup.rules) == setup.position()
        elif setup.problems()[0].impossible:
            with pytest.raises(DealError):
                read_position(write_position(regardless(setup)), setup.rules)
    assert ready > 20


def regardless(setup):
    columns = tuple(
        Column(int(pile), (None,) * setup.unknown_in(pile), setup.cards_in(pile))
        for pile in COLUMN_PILES
    )
    known = setup.piles[DRAW_PILE]
    draw_pile = known + (None,) * (setup.draw_count - len(known))
    return Position(columns, draw_pile, setup.piles[TURNED], setup.home, setup.trip, setup.rules)


@pytest.mark.parametrize(
    ("pile", "typed", "problem"),
    [
        ("1", "8s 7c", "The 7♣ cannot lie on the 8♠ in column 1."),
        ("3", "? ?", "Column 3 needs a face-up card."),
        ("7", "ks", "The columns and home piles are 6 cards short"),
        ("1", "-", "The columns and home piles are 1 card short"),
        (TURNED, "2c ?", "The turned-over pile needs its top card."),
    ],
)
def test_a_problem_is_named_and_keeps_the_position_back(pile, typed, problem):
    setup = DEAL.with_typed(pile, typed)
    assert problems(setup)[0].startswith(problem)
    with pytest.raises(TutorError, match=problem):
        setup.position()


def test_more_unknown_cards_than_the_deck_has_left_is_impossible():
    setup = DEAL.with_typed(HOME, "kc").with_typed(TURNED, "?" * 23 + " 7d")
    assert any("more than a deck has" in text for text in problems(setup))


@pytest.mark.parametrize(
    ("pile", "typed", "message"),
    [
        ("2", "? ? 5h", "Column 2 is dealt 1 hidden"),
        ("4", "5h ? 4s", "cannot lie on a face-up one"),
        ("4", "5h 5h", "typed twice"),
        ("4", "five", "is not a card"),
        (HOME, "?", "lies face up"),
        (TURNED, "? " * 25, "no room"),
        ("1", "5h " * 200, "limit"),
    ],
)
def test_a_line_that_cannot_be_meant_is_refused(pile, typed, message):
    with pytest.raises(TutorError, match=message):
        DEAL.with_typed(pile, typed)


@pytest.mark.parametrize("typed", ["?? ?? 10♥ 9♠", "??,??,TH,9S", " ? ? 10h, 9s ", "? ?10 h 9 s"])
def test_a_column_is_read_however_it_is_typed(typed):
    assert Setup().with_typed("4", typed).piles["4"] == (None, None, *cards("TH 9S"))


def test_a_card_lies_in_one_place_only():
    two, three, five = cards("2H 3H 5H")
    setup = Setup().with_card("1", two).with_card(HOME, five)
    assert (setup.piles["1"], setup.home) == ((), (0, 0, 5, 0))
    assert setup.with_card("1", three).home == (0, 0, 2, 0)


def test_a_known_draw_pile_is_one_that_has_been_seen():
    assert DEAL.with_typed(DRAW_PILE, "2c ? 7d").position().view.draw_pile[:3] == cards("2C ? 7D")
