import pytest

from tests.support import play_out, sketch
from tutor import Chance, Game, IllegalMoveError, Rules, TutorError, odds
from tutor.coach.analysis import analyse
from tutor.engine import odds as fair_odds
from tutor.engine.odds.calibration import calibrated
from tutor.rules import DRAW
from tutor.rules.notation import read_move


def test_every_legal_move_has_a_chance_inside_its_interval_best_first():
    game = Game.deal(20_001)
    chances = odds(game)
    assert set(chances) == set(game.legal_moves())
    assert all(0 < each.low < each.value < each.high < 1 for each in chances.values())
    values = [each.value for each in chances.values()]
    assert values == sorted(values, reverse=True)


def test_of_equal_chances_the_tutors_move_is_listed_first():
    game = sketch("2C | 9H 8S", "3C | 9D", "4C | 3H", "5H", pile="4S")
    assert [str(move) for move in odds(game)] == ["draw", "8S>2"]


def test_odds_read_as_words_and_are_looked_up_by_text():
    chances = odds(Game.deal(20_001))
    assert chances["draw"] is chances[DRAW] is chances.get("draw")
    assert "draw" in chances
    for other in ("KS>home", "nonsense", 7):
        assert other not in chances
        assert chances.get(other) is None
    assert str(chances[DRAW]) in str(chances)
    assert "Draw a card" in chances._repr_html_()
    with pytest.raises(IllegalMoveError):
        chances["KS>home"]


def test_odds_of_something_else_than_a_game_say_what_is_needed():
    with pytest.raises(TutorError, match="needs a game"):
        odds(7)


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        (Chance(0.62, 0.58, 0.66), "62% (58 to 66%)"),
        (Chance(0.99, 0.987, 0.993), "about 99%"),
        (Chance(0.0, 0.0, 0.004), "under 1%"),
        (Chance(1.0, 0.996, 1.0), "over 99%"),
        (Chance(0.0, 0.0, 0.0), "0%"),
        (Chance(1.0, 1.0, 1.0), "100%"),
    ],
)
def test_only_a_proof_reads_as_certain(chance, words):
    assert str(chance) == words


def test_a_won_game_and_a_stuck_one_are_certain():
    assert analyse(sketch(home=(13, 13, 13, 13)).view).chance == Chance(1, 1, 1)
    assert analyse(sketch("2C | 9H").view).chance == Chance(0, 0, 0)


def test_the_chance_is_the_share_of_the_ways_that_the_cards_could_lie():
    # The J♠ goes home and leaves the Q♠ and the K♠, under or over one another. With the K♠ on
    # top it moves to an empty column, so both ways win.
    view = sketch("KS QS | JS", home=(13, 13, 13, 10)).view
    assert analyse(view).chance.value == 1
    # Here a Q♠ on top of the J♠ has no red king to go to: three of the six ways are lost.
    view = sketch("KS QS JS | TS", home=(13, 13, 13, 9)).view
    assert analyse(view).chance.value == pytest.approx(calibrated(0.5, view), abs=0.03)


def test_burying_the_only_way_on_is_a_mistake():
    # One trip: a draw covers the J♠ for good.
    view = sketch("KS", turned="JS", pile="QS", home=(13, 13, 13, 10), trips=1, trip=1).view
    cost = analyse(view).of(DRAW).cost
    assert (cost.value, cost.is_mistake, str(cost.better)) == (1, True, "JS>home")


def test_a_draw_that_passes_nothing_up_costs_nothing():
    game = Game.deal(20_001)
    for _ in range(24):
        game.play(DRAW)
    assert game.view.pile_seen
    assert analyse(game.view).as_played(DRAW).cost == fair_odds.Cost(0, 0, 0, None)


@pytest.mark.parametrize("rules", [Rules(), Rules(draw=3), Rules(trips=3)], ids=str)
def test_a_cost_is_the_gap_in_the_odds_and_none_for_the_tutors_move(rules):
    for game in play_out(20_003, rules, 41):
        if len(game.history) % 10 == 0:
            view, chances = game.view, odds(game)
            best = analyse(view).move
            assert analyse(view).of(best).cost == fair_odds.Cost(0, 0, 0, None)
            assert chances[best] == analyse(view).chance
            for move, chance in chances.items():
                cost = analyse(view).as_played(move).cost
                assert max(cost.value, 0) == pytest.approx(chances[best].value - chance.value)
                assert cost.low <= cost.value <= cost.high
                assert cost.is_mistake == (cost.low > 0.03)


def test_an_illegal_move_has_no_cost():
    view = Game.deal(20_001).view
    with pytest.raises(IllegalMoveError):
        analyse(view).of(read_move(view, "KS>home"))
