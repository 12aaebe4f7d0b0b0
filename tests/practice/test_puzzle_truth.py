"""Every puzzle of the course tells the truth, whichever first move the learner tries."""

import re
from functools import reduce

import pytest

from tests.practice.course import PUZZLES, after
from tutor import rank_moves, solve
from tutor.practice.puzzles import marking, search
from tutor.practice.puzzles.lines import move_for, placings
from tutor.practice.puzzles.search import card_lines
from tutor.rules import DRAW, Position

every_puzzle = pytest.mark.parametrize("puzzle", PUZZLES.values(), ids=PUZZLES)

#: Their tasks ask for a choice, which only these cards make.
CHOICES = {
    "hidden-worked": "QH",
    "hidden-1": "9D",
    "hidden-2": "TS 4D",
    "hidden-more-1": "8D",
    "home-2": "2C",
    "empty-worked": "KC",
    "empty-1": "7C",
    "empty-2": "KH",
    "empty-3": "QS",
    "empty-more-2": "KH",
    "step-worked": "3D",
    "step-2": "6D",
    "table-1": "AS",
    "table-more-2": "AS",
}


def played_out(position, way):
    """Where the card moves of ``way`` lead, each of them legal, and how many there are."""
    for wanted in way:
        while (move := move_for(position, wanted)) == DRAW:
            position = position.after(DRAW)
        assert move in position.legal_moves()
        position = position.after(move)
    return position


@every_puzzle
def test_a_first_move_is_let_pass_only_with_a_line_that_still_does_the_task(puzzle):
    attempt = puzzle.attempt(record=False)
    for line in card_lines(puzzle.start):
        game = after(puzzle, line)
        feedback = attempt.check(game)
        if feedback.status == "wrong":
            assert feedback.text
            assert feedback.keep < len(line)
            continue
        way = feedback.way if feedback.status == "going" else ()
        assert way is not None, line
        assert puzzle.goal.met(puzzle.start, played_out(game.position, way)), line
        assert puzzle.within is None or 1 + len(way) <= puzzle.within


def finishing_cards(puzzle, position, card_moves):
    """The last card of every short line that meets the goal, whatever a judge would say."""
    for line in card_lines(position):
        there = reduce(Position.after, line, position)
        if puzzle.goal.met(puzzle.start, there):
            yield str(line[-1].card)
        elif card_moves > 1:
            yield from finishing_cards(puzzle, there, card_moves - 1)


@pytest.mark.parametrize("name", CHOICES)
def test_only_the_choice_that_the_task_asks_for_meets_the_goal(name):
    puzzle = PUZZLES[name]
    length = max(2, len(placings(puzzle.start, puzzle.answer)))
    assert set(finishing_cards(puzzle, puzzle.start, length)) == set(CHOICES[name].split())


@every_puzzle
def test_a_task_that_asks_for_a_choice_is_held_to_it(puzzle):
    asks = re.search(r"\b([Cc]hoose (the|one)|deep|covers (more|the most))", puzzle.task)
    assert puzzle.name in CHOICES or not asks


BY_ODDS = {name: puzzle for name, puzzle in PUZZLES.items() if puzzle.judge == "odds"}


@pytest.mark.parametrize("puzzle", BY_ODDS.values(), ids=BY_ODDS)
def test_the_ranking_under_a_habit_puzzle_backs_its_lesson(puzzle):
    for played, move in enumerate(puzzle.answer):
        if played == 0 or not move.is_draw:
            ranking = rank_moves(after(puzzle, puzzle.answer[:played]))
            assert ranking.of(move) is ranking[0]
            assert ranking[0].warning is None
    for line, _ in puzzle.wrong:
        ranking = rank_moves(after(puzzle, line[:-1]))
        row = ranking.of(line[-1])
        assert row is not ranking[0]
        # A move that turns a card, though not the one asked for, need only rank lower.
        assert row.warning or after(puzzle, line).position.hidden < puzzle.start.hidden


def test_emptying_a_column_for_no_king_has_no_reason_in_its_favour():
    row = rank_moves(PUZZLES["empty-1"].game()).of("7S>1")
    assert max(reason.weight for reason in row.reasons) < 0


@every_puzzle
def test_the_deal_can_be_won_after_the_answer(puzzle):
    assert solve(after(puzzle, puzzle.answer), nodes=2_000_000).status == "winnable"


@every_puzzle
def test_no_column_card_can_move_where_the_task_says_so(puzzle):
    said = re.search("No column card can move|Nothing in the columns can move", puzzle.task)
    movable = [move for move in puzzle.start.legal_moves() if puzzle.start.column_of(move.card)]
    assert not (said and movable)


def test_a_move_that_leaves_too_few_for_the_task_is_wrong_at_once():
    puzzle = PUZZLES["piles-1"]
    feedback = puzzle.attempt(record=False).check(after(puzzle, "draw 8D>7"))
    assert (feedback.status, feedback.keep) == ("wrong", 1)


def test_a_search_that_gives_up_promises_nothing_and_traps_nobody(monkeypatch):
    monkeypatch.setattr(search, "SEARCH_LIMIT", 60)
    puzzle = PUZZLES["piles-1"]
    attempt, game = puzzle.attempt(record=False), after(puzzle, "draw 8D>7")
    assert attempt.check(game).text == marking.NOT_KNOWN
    for move in ("AH>home", "2H>home", "3H>home"):
        game.play(move)
    feedback = attempt.check(game)
    assert (feedback.status, feedback.keep) == ("wrong", 1)
    assert "An earlier move may be the cause" in feedback.text


@pytest.mark.parametrize(
    ("name", "moves"), [("hidden-2", "draw draw JH>1 TC>1"), ("empty-more-2", "KS>1")]
)
def test_the_shallower_column_is_refused_where_the_task_asks_for_the_deeper(name, moves):
    puzzle = PUZZLES[name]
    assert puzzle.attempt(record=False).check(after(puzzle, moves)).status == "wrong"
