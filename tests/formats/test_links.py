import random
import re

import pytest

from tutor import CLASSIC, PRACTICE, DealError, Game, Rules
from tutor.rules.links import link_in, read_link, write_link

VERSION_1 = "deal=15&draw=3&trips=3&take_back=yes&scoring=vegas&moves=AC-home.drawx4&v=1"
REAL_CARDS = (
    "QH\n?? TS\n?? ?? 5C\n?? ?? ?? AD\n?? ?? ?? ?? 9H\n?? ?? ?? ?? ?? 2C\n" + "?? " * 6 + "KD"
)


def same(game, other):
    return (game.number, game.positions, game.history) == (
        other.number,
        other.positions,
        other.history,
    )


def test_a_link_of_version_1_opens_and_is_written_the_same():
    game = read_link(VERSION_1)
    assert game.rules == Rules(draw=3, trips=3, take_back=True, scoring="vegas")
    assert (game.number, list(map(str, game.history))) == (15, ["AC>home", *["draw"] * 4])
    assert write_link(game) == VERSION_1


@pytest.mark.parametrize("deal", [7, 32000, 10**20 - 1, "greenfelt 4"])
@pytest.mark.parametrize("rules", [PRACTICE, CLASSIC, Rules(draw=3, trips=1, split_runs=False)])
def test_a_game_comes_back_from_its_link_which_mail_leaves_whole(deal, rules):
    game, chance = Game.deal(deal, rules), random.Random(1)
    for _ in range(60):
        if moves := game.legal_moves():
            game.play(chance.choice(moves))
    link = write_link(game)
    assert re.fullmatch(r"[\w=&.%+/:-]+", link, re.ASCII)
    assert same(read_link(link), game)


def test_real_cards_come_back_as_they_were_named():
    game = Game.from_text(f"Talon: {'?? ' * 24}\n{REAL_CARDS}")
    game.play("AD home")
    game.reveal("3S")
    assert same(read_link(write_link(game)), game)


def test_a_game_whose_cards_are_not_its_numbers_is_linked_by_its_cards():
    game = Game(Game.deal(8).position, number=7)
    assert read_link(write_link(game)).position == game.position


@pytest.mark.parametrize(
    "link", [f"{VERSION_1}.", f"{VERSION_1})", VERSION_1.replace("&", "&amp;")]
)
def test_a_link_survives_the_sentence_around_it(link):
    assert same(read_link(link), read_link(VERSION_1))


def test_a_link_may_be_typed():
    assert same(read_link("deal=7&draw=3"), Game.deal(7, Rules(draw=3)))
    assert link_in(" https://example.org/course/#deal=7\n") == "deal=7"
    assert link_in("Talon: 4H AC") is None


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (VERSION_1[:-12], "end is missing"),
        ("deal=7&v=2", "newer"),
        ("deal=seven", "whole number"),
        ("deal=__import__('os')", "whole number"),
        ("deal=7&draw=2", "1 or 3"),
        ("deal=7&colour=red", "colour"),
        ("deal=7&deal=8", "once"),
        ("draw=3", "one deal"),
        ("deal=7&moves=KS-home&v=1", "K♠"),
        ("deal=7&moves=print(1)&v=1", "not a move"),
        ("deal=7&moves=drawx9999&v=1", "5,000 moves"),
        ("cards=QH&v=1", "column"),
        pytest.param("deal=7&moves=" + "draw." * 10_000, "limit", id="too long"),
    ],
)
def test_a_bad_link_is_refused_with_its_cause(link, cause):
    with pytest.raises(DealError, match=f"This link cannot be opened.*{cause}"):
        read_link(link)
