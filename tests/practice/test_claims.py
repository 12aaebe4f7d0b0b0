"""What the puzzles claim about the odds, the solver and their own cards."""

import pytest

from tests.practice.course import PUZZLES, after
from tests.support import cards
from tutor import solve
from tutor.coach.analysis import analyse
from tutor.rules import DRAW

BY_ODDS = {name: puzzle for name, puzzle in PUZZLES.items() if puzzle.judge == "odds"}
BY_SOLVER = {name: puzzle for name, puzzle in PUZZLES.items() if puzzle.judge == "solver"}


def status(puzzle, moves=()):
    return solve(after(puzzle, moves), nodes=2_000_000).status


def cost_of_last(puzzle, line):
    return analyse(after(puzzle, line[:-1]).view).of(line[-1]).cost


@pytest.mark.parametrize("puzzle", BY_ODDS.values(), ids=BY_ODDS)
def test_the_taught_move_beats_each_tempting_one_by_the_fair_odds(puzzle):
    assert puzzle.wrong
    for count in range(1, len(puzzle.answer) + 1):
        if not puzzle.answer[count - 1].is_draw:
            assert not cost_of_last(puzzle, puzzle.answer[:count]).is_mistake
    taught = analyse(after(puzzle, puzzle.answer[:-1]).view).of(puzzle.answer[-1]).chance
    for line, _ in puzzle.wrong:
        # A line that turns a card, though not the one asked for, need not cost much.
        turns = after(puzzle, line).position.hidden < puzzle.start.hidden
        if turns and not puzzle.goal.reached_by(puzzle.start, line):
            assert fair_chance(puzzle, line) <= taught.value
            continue
        assert cost_of_last(puzzle, line).is_mistake
        assert analyse(after(puzzle, line[:-1]).view).of(line[-1]).chance.value < taught.value


@pytest.mark.parametrize("puzzle", BY_SOLVER.values(), ids=BY_SOLVER)
def test_the_answer_keeps_the_deal_winnable_and_each_wrong_one_loses_it(puzzle):
    assert status(puzzle, puzzle.answer) == "winnable"
    assert {status(puzzle, line) for line, _ in puzzle.wrong} == {"unwinnable"}


def test_a_wrong_answer_said_to_lose_the_deal_does():
    losing = [(p, line) for p in PUZZLES.values() for line, text in p.wrong if "loses the" in text]
    assert {status(puzzle, line) for puzzle, line in losing} == {"unwinnable"}


@pytest.mark.parametrize(
    ("name", "hidden", "home"),
    [
        ("home-worked", "4D 2S", ""),
        ("home-1", "AD", "3S"),
        ("home-2", "AC", "3H"),
        ("home-3", "QH 9H", "JC"),
        ("home-more-1", "4D", ""),
        ("empty-3", "QD QH", ""),
        ("home-fails", "5C 5S", ""),
        ("step-2", "3C", ""),
        ("step-3", "7D", ""),
        ("step-worked", "AD 2D", "4C"),
        ("piles-more-1", "9H", ""),
        ("three-face-up", "", "TH"),
    ],
)
def test_cards_said_to_be_hidden_or_home_are(name, hidden, home):
    start = PUZZLES[name].start
    assert set(cards(hidden)) <= {card for column in start.columns for card in column.face_down}
    assert all(map(start.is_home, cards(home)))


@pytest.mark.parametrize(("name", "left"), [("piles-3", 7), ("piles-more-1", 14), ("home-3", 12)])
def test_as_many_cards_are_left_as_the_task_says(name, left):
    assert 52 - sum(PUZZLES[name].start.home) == left


def test_drawing_alone_never_reaches_the_card_that_a_counting_puzzle_asks_for():
    counting = [p for p in PUZZLES.values() if p.name.startswith("three") and p.judge == "goal"]
    assert len(counting) == 6
    for puzzle in counting:
        assert puzzle.answer[-1].card not in puzzle.start.draws_to_reach()


def test_in_three_3_the_queen_must_be_taken_on_the_same_trip_or_first():
    puzzle = PUZZLES["three-3"]
    too_late = after(puzzle, "draw 8C>3 draw draw")
    assert puzzle.attempt().check(too_late).keep == 3
    queen_first = after(puzzle, "draw draw QH>1" + " draw" * 5 + " 8C>3" + " draw" * 8 + " 2C>home")
    assert puzzle.attempt().check(queen_first).status == "solved"


def test_the_safe_ace_leaves_the_table_stuck():
    puzzle = PUZZLES["three-ace"]
    assert puzzle.start.is_safe(puzzle.start.top)
    assert after(puzzle, "AC>home").stuck


def test_the_face_up_table_is_lost_only_in_draw_3():
    puzzle = PUZZLES["three-face-up"]
    lost = after(puzzle, "TD>home")
    assert not lost.position.hidden
    assert solve(type(lost).from_text(lost.to_text())).status == "winnable"


def test_the_table_that_looks_stuck_offers_two_shifts_and_nothing_else():
    puzzle = PUZZLES["looks-stuck"]
    for draws in range(5):
        moves = after(puzzle, [DRAW] * draws).legal_moves()
        assert sorted(map(str, moves)) == ["4H>7", "JS>2", "draw"]
    assert status(puzzle, puzzle.answer) == "winnable"


def test_a_sound_move_that_the_author_did_not_foresee_is_accepted():
    for name, moves in [("home-1", "3C>1"), ("empty-3", "draw " * 10 + "KD>3 QS>3")]:
        assert PUZZLES[name].attempt().check(after(PUZZLES[name], moves)).status == "solved"


def test_an_unforeseen_mistake_gets_a_reason_from_the_habits_and_its_price():
    puzzle = PUZZLES["home-3"]
    feedback = puzzle.attempt().check(after(puzzle, "KS>1 QD>home"))
    assert (feedback.status, feedback.keep) == ("wrong", 1)
    assert "Q♦" in feedback.text
    assert "games in 100" in feedback.text


def fair_chance(puzzle, line):
    return analyse(after(puzzle, line[:-1]).view).of(line[-1]).chance.value


@pytest.mark.parametrize(
    ("name", "least", "most"),
    [
        ("hidden-fails", 0.1, 1),
        ("home-fails", -0.05, 0.05),
        ("empty-fails", -0.05, 0.05),
        ("step-fails", -1, -0.05),
    ],
)
def test_the_word_on_whether_you_could_have_known_agrees_with_the_fair_odds(name, least, most):
    puzzle = PUZZLES[name]
    habit_ahead_by = fair_chance(puzzle, puzzle.wrong[-1].line) - fair_chance(puzzle, puzzle.answer)
    assert least < habit_ahead_by < most


@pytest.mark.parametrize(
    ("name", "covered", "cover"),
    [
        ("hidden-fails", "3C 3D", "JH"),
        ("home-fails", "5S", "4H"),
        ("empty-fails", "2H", "QH"),
        ("home-3", "9H QH", "TH"),
    ],
)
def test_cards_said_to_lie_under_another_do(name, covered, cover):
    assert set(cards(covered)) <= set(PUZZLES[name].start.column_of(*cards(cover)).face_down)


@pytest.mark.parametrize(
    ("name", "black", "red"), [("step-worked", 8, 3), ("step-2", 7, 4), ("step-fails", 4, 0)]
)
def test_as_many_cards_of_each_colour_are_home_as_the_task_says(name, black, red):
    clubs, diamonds, hearts, spades = PUZZLES[name].start.home
    assert (clubs + spades, diamonds + hearts) == (black, red)
