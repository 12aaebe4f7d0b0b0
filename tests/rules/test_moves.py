import pytest

from tests.support import cards, sketch
from tutor import (
    CLASSIC,
    AmbiguousMoveError,
    DealError,
    Game,
    IllegalMoveError,
    MalformedMoveError,
    Rules,
    TutorError,
)


def table(**rules):
    columns = ("KD | 8S", "7H 6S", "8D", "9C", "TD", "8C")
    return sketch(*columns, turned="QC AS", pile="JH", home=(0, 2, 0, 0), **rules)


@pytest.mark.parametrize(
    "text", ["7H>1", "7h > 1", "7♥ on 8♠", "7H 8S", "Move the 7♥ onto the 8♠.", "7h to column 1"]
)
def test_a_move_can_be_typed_in_many_ways(text):
    game = table()
    game.play(text)
    assert list(map(str, game.history)) == ["7H>1"]


@pytest.mark.parametrize(
    ("text", "error", "words"),
    [
        ("7H>3", IllegalMoveError, "Wrong colour"),
        ("7H>4", IllegalMoveError, "Wrong rank"),
        ("10d>7", IllegalMoveError, "Only a king"),
        ("8S home", IllegalMoveError, "starts with the A♠"),
        ("AS on 2D", IllegalMoveError, "Wrong suit"),
        ("KD>7", IllegalMoveError, "still hidden"),
        ("QC>7", IllegalMoveError, "covered"),
        ("7H home", IllegalMoveError, "covered by the 6♠"),
        ("2D>1", IllegalMoveError, "cannot be taken back"),
        ("7H", AmbiguousMoveError, "more than one place"),
        ("7H>8", MalformedMoveError, "no column 8"),
        ("seven", MalformedMoveError, "not a move"),
        (None, MalformedMoveError, "not a move"),
    ],
)
def test_a_refused_move_says_why_and_changes_nothing(text, error, words):
    game = table()
    with pytest.raises(error, match=words):
        game.play(text)
    assert game.position == table().position
    assert game.history == []


def test_a_run_stays_whole_where_the_rules_say_so():
    with pytest.raises(IllegalMoveError, match="cannot be split"):
        sketch("7H 6S", "7D", split_runs=False).play("6S>2")


def test_a_draw_with_no_trips_left_says_so():
    with pytest.raises(IllegalMoveError, match="No trips are left"):
        sketch("7H", turned="2C", trip=1, trips=1).play("draw")


def test_draw_three_turns_what_is_left_and_the_pile_comes_back_in_order():
    game, tops = sketch("KH", pile="2C 3C 4C 5C 6C", draw=3), []
    for _ in range(4):
        game.play("draw")
        tops.append(game.view.top)
    four, six = cards("4C 6C")
    assert tops == [four, six, None, four]


@pytest.mark.parametrize(
    ("scoring", "scores"), [("standard", [15, 20, 10, 20, 0]), ("vegas", [-42, -42, -47, -42, -42])]
)
def test_each_kind_of_move_scores_by_the_book(scoring, scores):
    rules = {"scoring": scoring, "take_back": True, "draw": 3}
    game = sketch("KD | 7H", "8S", "3D", turned="9C 2S", home=(0, 0, 0, 1), **rules)
    for move, score in zip(["2S home", "7H>2", "2S>3", "2S home", "draw"], scores, strict=True):
        game.play(move)
        assert game.score == score


@pytest.mark.parametrize("number", [0, -1, 1.5, "seven", True, None, 10**20])
def test_only_a_whole_number_from_one_names_a_deal(number):
    with pytest.raises(DealError, match="whole number"):
        Game.deal(number)


@pytest.mark.parametrize(
    "change", [{"draw": 2}, {"trips": 0}, {"take_back": "no"}, {"scoring": "x"}, {"drew": 3}]
)
def test_an_impossible_rule_is_refused_by_name(change):
    with pytest.raises(TutorError, match=next(iter(change))):
        CLASSIC.replace(**change)


def test_rules_read_as_words():
    assert str(Rules(3, 1, scoring="vegas")) == "draw 3, one trip, Vegas scoring"
