"""Moves, rules and views take what a programmer would give them, and read well."""

import numpy as np
import pytest

from tests.coach.questions.tables import with_real_cards
from tests.support import sketch
from tutor import Game, IllegalMoveError, MalformedMoveError, Move, Rules, rank_moves


def test_a_card_that_may_be_in_the_draw_pile_is_not_called_hidden():
    game = Game.deal(7)
    with pytest.raises(IllegalMoveError, match="The A♦ has not been seen yet"):
        game.play("AD>home")
    with pytest.raises(IllegalMoveError, match="The A♦ is still hidden"):
        sketch("AD | KS").play("AD>home")


@pytest.mark.parametrize("move", [Move("QD", 7), Move("q♦", "7"), Move("QD", np.int64(7))])
def test_a_move_may_be_put_together_from_text(move):
    game = Game.deal(7)
    game.play(move)
    assert game.history == Game.deal(7).legal_moves()[:1]


@pytest.mark.parametrize("move", [Move(None, 3), Move("queen", 7), Move(12, 7), Move("QD", 7.5)])
def test_a_move_of_the_wrong_parts_is_refused(move):
    game = Game.deal(7)
    with pytest.raises(MalformedMoveError):
        game.play(move)
    assert game.history == []


def test_advice_given_as_a_move_is_told_what_to_add():
    game = Game.deal(7)
    with pytest.raises(MalformedMoveError, match=r"add \.move"):
        game.play(rank_moves(game)[0])


def test_rules_take_numpys_whole_numbers():
    assert repr(Rules(np.int64(3), np.int64(2))) == repr(Rules(3, 2))


def test_a_view_reads_as_the_table():
    game = Game.deal(7)
    assert str(game.view).splitlines() == str(game).splitlines()[1:]
    assert repr(game.view) == "<View: 0 home, 21 hidden; draw 1, unlimited trips>"
    assert "(6 hidden) K♠" in game.view._repr_html_()


def test_several_unnamed_cards_are_asked_for_in_the_plural():
    game = with_real_cards(Rules(draw=3))
    game.play("draw")
    with pytest.raises(IllegalMoveError, match="Name them before"):
        game.play("draw")
