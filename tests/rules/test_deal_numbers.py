import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game as Dealer
from pysol_cards.random_base import RandomBase

from tests.support import DATA
from tutor import PRACTICE, DealError, Game, Rules, TutorError, solve
from tutor.rules import deals


def sample(name):
    return Game.load(DATA / "deals" / f"{name}.pysol.txt").position


def test_deal_32000_has_pysolfcs_cards():
    assert Game.deal(32000).position == sample("deal-32000")


@pytest.mark.parametrize("number", [1, 31999, 32001, 123456, 10**20 - 1])
def test_every_other_deal_keeps_the_cards_of_pysol_cards(number):
    dealer = Dealer("klondike", number, RandomBase.DEALS_PYSOLFC)
    theirs = Game.from_text(dealer.calc_layout_string(CardRenderer(True)))
    assert Game.deal(number).position == theirs.position
    assert Game.deal(number).position == deals.deal_in_file(number, PRACTICE, 1).start


def test_a_stored_game_of_deal_32000_keeps_its_cards_and_is_not_named_by_its_number():
    game = Game.load(DATA / "saved" / "game-32000-v1.json")
    start = game.positions[0]
    assert start == deals.deal_in_file(32000, PRACTICE, 1).start != Game.deal(32000).position
    assert (game.number, len(game.history)) == (32000, 2)
    assert not deals.names_deal(game.number, start)
    assert deals.names_deal(32000, Game.deal(32000, Rules(draw=3)).position)


@pytest.mark.parametrize(
    "name", ["greenfelt 4", " Green Felt #4", "GREEN FELT game 4", "greenfelt.net/klondike?game=4"]
)
def test_green_felts_games_are_dealt_by_their_numbers(name):
    game = Game.deal(name)
    assert (game.position, game.number) == (sample("green-felt-4"), None)
    assert "Green Felt's game 4" in game.reading


def test_green_felts_game_4_is_lost_in_draw_1():
    assert solve(Game.deal("greenfelt 4"), nodes=10**6).status == "unwinnable"


@pytest.mark.parametrize(
    "name",
    [10**5000, -(10**5000), "greenfelt 0", "greenfelt " + "9" * 5000, "greenfelt"],
    ids=lambda name: type(name).__name__,
)
def test_a_number_that_no_deal_has_is_refused(name):
    with pytest.raises(DealError):
        Game.deal(name)


@pytest.mark.parametrize("rule", ["draw", "trips", "take_back", "scoring"])
def test_a_rule_with_an_unprintable_number_is_refused_in_words(rule):
    with pytest.raises(TutorError, match=rule):
        Rules(**{rule: 10**5000})


def test_a_typed_deal_is_a_number_or_green_felts():
    typed = map(deals.typed_deal, [" 7 ", "#1,234", "Green Felt 1,234"])
    assert list(typed) == [7, 1234, "greenfelt 1234"]
    with pytest.raises(DealError, match="greenfelt 4"):
        deals.typed_deal("seven")
