import pytest

from tests.support import ALL_RULES, play_out, with_unseen_shuffled
from tutor import Move
from tutor.rules import DECK, DRAW
from tutor.rules.notation import describe, read_move
from tutor.rules.refusals import refusal

EVERY_MOVE = [DRAW, *(Move(card, column) for card in DECK for column in (None, *range(1, 8)))]
pytestmark = pytest.mark.parametrize("rules", ALL_RULES, ids=str)


def test_every_card_is_always_in_exactly_one_place(rules):
    for game in play_out(1, rules, 150):
        position = game.position
        cards = [*position.draw_pile, *position.turned, *filter(position.is_home, DECK)]
        for column in position.columns:
            cards += column.face_down + column.face_up
            assert all(map(lambda a, b: a.fits_on(b), column.face_up[1:], column.face_up))
        assert sorted(cards) == sorted(DECK)


def test_undo_and_redo_restore_everything_exactly(rules):
    def state(game):
        return game.position, game.view, game.score, game.history

    states = [state(game := g) for g in play_out(2, rules.replace(scoring="standard"), 120)]
    if state(game) != states[-1]:
        states.append(state(game))
    for expected in states[-2::-1]:
        game.undo()
        assert state(game) == expected
    for expected in states[1:]:
        game.redo()
        assert state(game) == expected


def test_a_move_has_a_refusal_exactly_when_it_is_illegal(rules):
    for turn, game in enumerate(play_out(3, rules, 100)):
        if turn % 20 == 0:
            allowed = {move for move in EVERY_MOVE if refusal(game.view, move) is None}
            assert allowed == set(game.legal_moves())


def test_a_move_reads_back_from_its_notation_and_from_its_words(rules):
    for game in play_out(4, rules, 60):
        for move in game.legal_moves():
            assert read_move(game.view, str(move)) == move
            assert read_move(game.view, describe(game.view, move)) == move


def test_the_view_is_the_same_however_the_unseen_cards_lie(rules):
    for seed, game in enumerate(play_out(5, rules, 60)):
        assert with_unseen_shuffled(game, seed).view == game.view
