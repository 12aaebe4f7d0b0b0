"""A real game under way, whose turned-over cards nobody remembers."""

from dataclasses import replace

import pytest

from tests.support import ALL_RULES, DATA, cards, play_out
from tutor import Game, Rules, TutorError, hint, odds
from tutor.coach.choice import tutors_move
from tutor.coach.habits.players import habit_line
from tutor.rules.formats import write_position

SAMPLE = DATA / "deals" / "waste-forgotten.txt"
UNDER = "7C 8C TC QC KC 3D 5D 7D"


def test_the_sample_gets_a_hint_from_the_cards_in_sight():
    game = Game.load(SAMPLE)
    assert game.awaited is None
    assert hint(game).move in game.legal_moves()
    assert 0 < odds(game)["draw"].value < 1


@pytest.mark.parametrize("draw", [1, 3])
def test_each_card_is_asked_for_when_it_shows(draw):
    text = SAMPLE.read_text("utf-8").replace("8 2S", "8 3D")
    game = Game.from_text(text, Rules(draw))
    game.play("3D home")
    assert game.awaited.count == 1
    assert str(game).endswith(game.awaited.question)
    game.reveal("KC")
    assert game.position.turned == (None,) * 7 + cards("KC")
    game.play("draw")
    game.reveal(" ".join(["7C", "8C", "TC"][: game.awaited.count]))
    assert game.position.turned[:9] == (None,) * 7 + cards("KC 7C")
    assert game.positions[0].turned[-2:] == cards("KC 3D")
    assert Game.from_text(game.to_json()).positions == game.positions


def test_a_top_card_named_before_the_first_move_is_saved_as_the_top():
    game = Game.from_text(SAMPLE.read_text("utf-8").replace("8 2S", "9"))
    game.reveal("2S")
    assert Game.from_text(game.to_json()).position == game.position == Game.load(SAMPLE).position


def test_the_whole_pile_can_still_be_named_from_the_lowest_card_up():
    known, unknown = Game.load(SAMPLE), Game.from_text(SAMPLE.read_text().replace("8 2S", "9"))
    with pytest.raises(TutorError, match="No card is waiting"):
        known.reveal("7C")
    known.reveal(UNDER)
    unknown.reveal(f"{UNDER} 2S")
    assert known.position.turned == unknown.position.turned == cards(f"{UNDER} 2S")


def test_a_game_saved_by_release_0_1_keeps_the_order_of_the_cards_that_it_asked_for():
    game = Game.load(DATA / "saved" / "game-waste-named-v1.json")
    assert game.position.turned == cards(f"{UNDER} 2S 9D")


def by_habits(view):
    return next(iter(habit_line(view)), None)


@pytest.mark.parametrize("player", [tutors_move, by_habits])
@pytest.mark.parametrize("rules", ALL_RULES[::4], ids=str)
def test_advice_stays_legal_and_comes_to_an_end(rules, player):
    *_, truth = play_out(2005, rules, 9)
    view = truth.view
    forgotten = replace(view, turned=(None,) * (len(view.turned) - 1) + view.turned[-1:])
    game = Game.from_text(write_position(forgotten), rules)
    assert None in game.position.turned
    for _ in range(400):
        if (move := player(game.view)) is None:
            break
        game.play(move)
        truth.play(move)
        while awaited := game.awaited:
            column = awaited.column and truth.position.columns[awaited.column - 1]
            game.reveal(column.last if column else truth.position.turned[-awaited.count])
    assert game.won or (game.stuck and truth.stuck)
    assert Game.from_text(game.to_json()).positions == game.positions
    assert Game.from_text(game.to_text(), rules).position == game.position
