"""How an attempt judges moves and gives help."""

import pytest

from tests.practice.course import after
from tutor import Game, Puzzle, TutorError, progress
from tutor.rules.move_lists import read_moves


def judged(name, moves):
    puzzle = Puzzle.load(name)
    return puzzle.attempt().check(after(puzzle, moves))


def test_a_foreseen_wrong_move_gets_its_own_reason_and_another_try():
    puzzle = Puzzle.load("columns-3")
    attempt, game = puzzle.attempt(), after(puzzle, "JD>7 KS>1")
    feedback = attempt.check(game)
    assert (feedback.status, feedback.keep) == ("wrong", 1)
    assert "turns a card in column 4" in feedback.text
    assert [str(card) for card in feedback.cards] == ["KS"]
    assert not attempt.answered

    game.undo()
    assert attempt.check(game).status == "going"
    game.play("KH>1")
    assert puzzle.explanation in attempt.check(game).text
    assert (attempt.solved, attempt.answered, attempt.misses) == (True, True, 1)


def test_an_unforeseen_move_that_puts_the_goal_out_of_reach_is_wrong():
    feedback = judged("columns-2", "draw draw 3S>7 8S>4")
    assert (feedback.status, feedback.keep) == ("wrong", 3)
    assert feedback.text.startswith("You may move the 8♠ onto the 9♥, but then the task")


def test_any_way_to_the_goal_is_accepted():
    assert judged("columns-worked", "5C>3 TS>7").status == "solved"


@pytest.mark.parametrize(
    ("name", "moves", "own_way"),
    [
        ("columns-worked", "5C>3 TS>7", False),
        ("table-3", "7H>2 AC>home AS>home", False),
        ("empty-3", "KD>3 QS>3", False),
        ("columns-worked", "TS>7 JH>4", True),
    ],
)
def test_another_way_is_shown_only_if_it_moves_other_cards(name, moves, own_way):
    feedback = judged(name, read_moves(Puzzle.load(name).start, moves))
    assert (feedback.status, feedback.own_way) == ("solved", own_way)
    assert feedback.text.startswith("Here is another: move the 10♠ onto the J♥, then") == own_way


def test_help_follows_a_learner_who_has_left_the_authors_line():
    puzzle = Puzzle.load("piles-worked")
    attempt, game = puzzle.attempt(), after(puzzle, read_moves(puzzle.start, "2S>4"))
    for _ in range(60):
        if attempt.check(game).status == "going":
            game.play(attempt.clue(game).move)
    assert attempt.solved


def test_draws_cost_nothing_when_the_pile_comes_round_again():
    feedback = judged("table-1", "draw " * 30 + "AS>home")
    assert feedback.status == "solved"
    assert not feedback.own_way


def test_drawing_past_a_card_is_wrong_when_it_never_comes_back():
    puzzle = Puzzle.load("piles-more").following
    assert puzzle.attempt().check(after(puzzle, "draw")).status == "wrong"
    assert puzzle.attempt().check(after(puzzle, "2D>4 draw")).keep == 1


def test_moves_made_faster_than_they_are_judged_stop_at_the_first_wrong_one():
    assert judged("table-1", "AD>home AS>home draw").keep == 0


def test_judging_the_same_moves_again_counts_one_miss():
    puzzle = Puzzle.load("table-1")
    attempt = puzzle.attempt()
    for _ in range(3):
        attempt.check(after(puzzle, "AD>home"))
    assert attempt.misses == 1


def test_help_fades_from_the_card_to_the_idea_to_nothing():
    puzzles = [Puzzle.load(f"columns-{number}") for number in (1, 2, 3)]
    guided, nudged, alone = (puzzle.attempt().clue(puzzle.game()) for puzzle in puzzles)
    assert ([str(card) for card in guided.cards], guided.move) == (["5C"], None)
    assert (nudged.text, nudged.cards) == (puzzles[1].idea, ())
    assert alone is None


def test_a_miss_brings_more_help():
    puzzle = Puzzle.load("columns-3")
    attempt = puzzle.attempt()
    attempt.check(after(puzzle, "QD>4"))
    assert attempt.clue(puzzle.game()).text == puzzle.idea


def test_asking_gives_the_idea_then_the_card_then_the_move():
    puzzle = Puzzle.load("columns-3")
    attempt, game = puzzle.attempt(), puzzle.game()
    idea, card, move = (attempt.more_help(game) for _ in range(3))
    assert (idea.text, idea.cards) == (puzzle.idea, ())
    assert (card.cards, card.move) == ((puzzle.answer[0].card,), None)
    assert (move.text, move.move) == ("Move the J♦ onto the Q♠.", puzzle.answer[0])


def test_a_clue_never_names_a_card_that_has_not_been_seen():
    puzzle = Puzzle.load("piles-2")
    attempt = puzzle.attempt()
    assert all("10♥" not in attempt.more_help(puzzle.game()).text for _ in range(3))


def test_being_shown_the_answer_is_not_solving_it():
    puzzle = Puzzle.load("table-1")
    attempt = puzzle.attempt()
    assert attempt.give_up() == puzzle.explanation
    assert attempt.check(after(puzzle, "AS>home")).status == "copied"
    assert attempt.answered
    assert progress().puzzles == []


def test_a_game_from_elsewhere_is_refused():
    with pytest.raises(TutorError, match="not the puzzle's"):
        Puzzle.load("table-1").attempt().check(Game.deal(1))
