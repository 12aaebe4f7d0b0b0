"""The course's answers are what the tutor would play, or it says that either will do."""

import pytest

from tests.practice.course import PUZZLES, after
from tutor import AnnotatedDeal, hint, rank_moves, why
from tutor.practice.annotated.deal import built_in_names
from tutor.practice.puzzles.lines import placings
from tutor.rules import DRAW

#: Their very point is an answer that the tutor would not give.
EXCEPTIONS = {
    "hidden-fails": "x-ray shows that the sensible move loses",
    "home-fails": "x-ray shows that the sensible move loses",
    "empty-fails": "x-ray shows that the sensible move loses",
    "piles-1": "the task leaves no move to spare for turning a card",
}
PAUSES = {
    f"{name}-{at + 1}": (deal, at)
    for name in built_in_names()
    for deal in [AnnotatedDeal.load(name)]
    for at, step in enumerate(deal.steps)
    if step.question
}
HABIT_PUZZLES = {name: puzzle for name, puzzle in PUZZLES.items() if puzzle.judge == "odds"}


def disagreements(game, line):
    """The first move and the card moves of ``line`` that the odds part from the hint's."""
    found = []
    for played, move in enumerate(line):
        judged = played == 0 or not move.is_draw
        if judged and not rank_moves(game).of(move).chosen:
            explained = why(game, move, solver=False)
            found += [] if explained.toss_up else [f"{move}: {explained.comparison}"]
        game.play(move)
    return found


@pytest.mark.parametrize("puzzle", PUZZLES.values(), ids=PUZZLES)
def test_a_puzzles_answer_is_the_tutors_choice_or_a_toss_up(puzzle):
    found = disagreements(puzzle.game(), puzzle.answer)
    assert bool(found) == (puzzle.name in EXCEPTIONS), found


@pytest.mark.parametrize(("deal", "at"), PAUSES.values(), ids=PAUSES)
def test_the_answer_at_a_pause_is_the_tutors_choice_or_a_toss_up(deal, at):
    step = deal.steps[at]
    assert not disagreements(deal.game(at), step.moves[: step.moves.index(step.answer) + 1])


@pytest.mark.parametrize("puzzle", HABIT_PUZZLES.values(), ids=HABIT_PUZZLES)
def test_no_row_advises_a_plan_that_the_puzzle_marks_wrong_without_a_word_against_it(puzzle):
    for row in rank_moves(puzzle.game()):
        advised = placings(puzzle.start, row.line)
        for line, _ in puzzle.wrong:
            wrong = placings(puzzle.start, line)
            if advised[: len(wrong)] == wrong:
                assert not row.chosen
                assert row.warning or (not row.move.is_draw and row.reasons[-1].against), str(row)


@pytest.mark.parametrize("puzzle", HABIT_PUZZLES.values(), ids=HABIT_PUZZLES)
def test_the_row_for_drawing_warns_of_a_plan_that_the_puzzle_refuses(puzzle):
    row = rank_moves(puzzle.game()).of(DRAW)
    refused = puzzle.attempt(record=False).check(after(puzzle, row.line)).status == "wrong"
    assert row.warning or not refused


@pytest.mark.parametrize("name", ["hidden-3", "home-worked", "home-2"])
def test_the_row_for_drawing_is_graded_by_its_plan(name):
    row = rank_moves(PUZZLES[name].game()).of(DRAW)
    assert row.line[-1].card
    assert row.warning


def test_the_tutor_makes_room_for_the_king_that_covers_more():
    assert [str(move) for move in hint(PUZZLES["empty-worked"].game()).line] == ["9D>3", "KC>1"]


def test_near_the_end_the_way_to_a_black_jack_names_the_jack():
    assert "the 10♥ needs the J♠" in str(hint(PUZZLES["home-3"].game()))


def test_the_lagging_6_is_not_said_to_follow_and_the_move_that_frees_it_has_a_use():
    puzzle = PUZZLES["step-2"]
    first, second = hint(puzzle.game()), hint(after(puzzle, puzzle.answer[:1]))
    assert first.line == puzzle.answer
    assert "follow" not in str(first)
    assert second.move == puzzle.answer[1]
    assert "6♦" in str(second)
    assert not any(reason.against for reason in second.reasons)


def test_the_hint_keeps_the_4_that_had_to_wait():
    assert str(hint(AnnotatedDeal.load("patient-win").game(10)).move) == "3H>3"


def test_a_clean_win_does_not_say_that_a_card_which_can_go_home_needs_a_place():
    deal = AnnotatedDeal.load("clean-win")
    game = deal.game(11)
    assert "need it" not in deal.steps[11].note
    assert "need" not in " ".join(why(game, "4D>home", solver=False).costs)
