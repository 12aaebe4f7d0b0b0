import pytest

from tests.support import ALL_RULES, DATA, play_out
from tutor import Game, IllegalMoveError, Rules, TutorError
from tutor.rules.formats import write_position


def kitchen_table(number=1, **rules):
    """Deal ``number`` with only the seven face-up cards entered."""
    return Game.from_text(write_position(Game.deal(number).view), Rules(**rules))


def name_what_turned(game, truth):
    while awaited := game.awaited:
        if awaited.column:
            game.reveal(truth.columns[awaited.column - 1].last)
        else:
            game.reveal(truth.turned[-awaited.count])


@pytest.mark.parametrize("rules", ALL_RULES[::7], ids=str)
def test_a_game_with_real_cards_follows_the_same_deal_played_on_screen(rules):
    game = Game.from_text(write_position(Game.deal(2005).view), rules)
    for truth in play_out(2005, rules, 90):
        if truth.history:
            game.play(truth.history[-1])
            assert Game.from_text(game.to_text(), rules).position == game.position
            name_what_turned(game, truth.position)
        assert game.view == truth.view
        views = [position.view for position in truth.positions]
    assert [position.view for position in game.positions] == views
    assert Game.from_text(game.to_json()).positions == game.positions


def test_turning_an_unknown_card_asks_which_it_is():
    game = Game.load(DATA / "deals" / "unknown-cards.txt")
    game.play("AS home")
    assert (game.awaited.column, game.legal_moves(), game.stuck) == (7, [], False)
    with pytest.raises(IllegalMoveError, match="Which card turned up in column 7"):
        game.play("draw")
    game.reveal("j♠")
    assert (game.awaited, str(game.view.columns[6].last)) == (None, "JS")


@pytest.mark.parametrize("pile", ["??", "?? x 24", "?? " * 24, "?" * 48])
def test_an_unknown_draw_pile_may_be_written_in_short(pile):
    columns = kitchen_table().to_text().partition("\n")[2]
    assert Game.from_text(f"Draw pile: {pile}\n{columns}").position == kitchen_table().position


def test_three_drawn_cards_are_named_from_the_lowest_to_the_top():
    game = kitchen_table(draw=3)
    game.play("draw")
    game.reveal("4H")
    assert game.awaited.count == 2
    game.reveal("ac, 4d")
    assert str(game.view.turned) == "(4H, AC, 4D)"


@pytest.mark.parametrize(
    ("card", "cause"),
    [
        ("QH", "Q♥ is already in column 1"),
        ("4H 4H", "4♥ is already in the turned-over pile"),
        ("4H AC 4D 7S", "7♠ is one card more"),
        ("4X", "not a card"),
        ("14H", "not a card"),
        (None, "not a card"),
    ],
)
def test_a_refused_name_changes_nothing(card, cause):
    game = kitchen_table(draw=3)
    game.play("draw")
    before = game.to_json()
    with pytest.raises(TutorError, match=cause):
        game.reveal(card)
    assert game.to_json() == before


def test_no_card_can_be_named_before_one_turns():
    with pytest.raises(TutorError, match="No card is waiting"):
        kitchen_table().reveal("4H")


def test_undo_forgets_a_named_card_and_redo_remembers_it():
    game = kitchen_table()
    game.play("AS home")
    game.reveal("JS")
    game.undo()
    assert game.position == kitchen_table().position
    game.redo()
    assert (str(game.named), game.awaited) == ("[JS]", None)
    game.undo()
    game.play("AS home")
    assert game.awaited.column == 7


def test_a_slip_is_corrected_after_the_card_has_moved():
    game = kitchen_table()
    game.play("AS home")
    game.reveal("JC")
    game.play("JC on QH")
    game.reveal("9D")
    game.reveal("JS", instead_of="JC")
    assert str((game.history, game.view.columns[0].face_up)) == "([AS>home, JS>1], (QH, JS))"
    before = game.to_json()
    with pytest.raises(TutorError, match=r"Move 2 is 8S>1.*Undo that move first"):
        game.reveal("8S", instead_of="JS")
    with pytest.raises(TutorError, match="already home"):
        game.reveal("AS", instead_of="9D")
    with pytest.raises(TutorError, match="has not been entered"):
        game.reveal("8S", instead_of="2D")
    assert game.to_json() == before


def test_a_slip_in_the_opening_layout_is_corrected():
    game = kitchen_table()
    game.play("draw")
    game.reveal("QD", instead_of="QH")
    assert str(game.positions[0].columns[0].last) == "QD"
    assert game.awaited.column is None


def test_two_swapped_cards_are_corrected_together():
    game = kitchen_table(draw=3)
    game.play("draw")
    game.reveal("4H AC 4D")
    game.reveal("4D", instead_of="QH", swap=True)
    assert str((game.view.turned, game.view.columns[0].last)) == "((4H, AC, QH), 4D)"
