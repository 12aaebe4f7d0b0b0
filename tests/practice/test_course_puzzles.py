"""What holds for every puzzle of the course. Claims about one alone are in test_claims.py."""

import re

import pytest

from tests.practice.course import PUZZLES, after
from tutor.practice.course import course
from tutor.practice.puzzles.lines import placings
from tutor.rules.cards import read_card

CARD = "((?:10|[2-9AJQK])[♣♦♥♠])"
NUMBERS = {"no": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}

every_puzzle = pytest.mark.parametrize("puzzle", PUZZLES.values(), ids=PUZZLES)


def all_text(puzzle):
    remarks = (remark.text for remark in puzzle.wrong + puzzle.notes)
    return " ".join([puzzle.task, puzzle.idea, puzzle.explanation, *remarks])


def test_each_lesson_has_a_worked_example_three_puzzles_whose_help_fades_and_more():
    groups = [lesson.puzzles[0][:-2] for lesson in course().lessons if len(lesson.puzzles) == 3]
    assert len(groups) == 13
    for group in groups:
        helps = [PUZZLES[f"{group}-{end}"].help for end in ("worked", 1, 2, 3, "more-1", "more-2")]
        assert helps == ["worked", "guided", "nudged", "alone", "alone", "alone"]


@every_puzzle
def test_the_answer_solves_it_and_no_move_on_the_way_is_wrong(puzzle):
    attempt, game, statuses = puzzle.attempt(record=False), puzzle.game(), []
    for move in puzzle.answer:
        game.play(move)
        statuses.append(attempt.check(game).status)
    assert statuses == ["going"] * (len(statuses) - 1) + ["solved"]


@every_puzzle
def test_following_the_clues_solves_it(puzzle):
    attempt, game = puzzle.attempt(record=False), puzzle.game()
    attempt.more_help(game), attempt.more_help(game)
    for _ in puzzle.answer:
        game.play(attempt.more_help(game).move)
    assert attempt.check(game).status == "solved"


@every_puzzle
def test_each_foreseen_wrong_answer_gets_its_own_reason(puzzle):
    for line, text in puzzle.wrong:
        feedback = puzzle.attempt(record=False).check(after(puzzle, line))
        assert (feedback.status, feedback.text, feedback.keep) == ("wrong", text, len(line) - 1)


@every_puzzle
def test_a_card_is_in_the_column_that_the_words_give_it(puzzle):
    for card, number in re.findall(rf"{CARD} (?:is )?in column (\d)", all_text(puzzle)):
        assert puzzle.start.column_of(read_card(card)).number == int(number)


@every_puzzle
def test_a_column_hides_as_many_cards_as_the_words_say(puzzle):
    for number, count in re.findall(
        r"[Cc]olumn (\d) hides (?:only |just )?(\w+)", all_text(puzzle)
    ):
        assert puzzle.start.columns[int(number) - 1].hidden == NUMBERS[count]


@every_puzzle
def test_a_card_covers_as_many_hidden_cards_as_the_words_say(puzzle):
    pattern = (
        rf"{CARD} (?:covers|covered|blocked|blocks only|stays on|sits on) ({'|'.join(NUMBERS)}) "
    )
    for card, count in re.findall(pattern, all_text(puzzle)):
        assert puzzle.start.column_of(read_card(card)).hidden == NUMBERS[count]


@every_puzzle
def test_a_card_said_to_go_on_another_fits_on_it(puzzle):
    pattern = rf"{CARD} (?:(?:fits|fitted|went|goes|waited|can go|could go) on|onto) the {CARD}"
    for card, parent in re.findall(pattern, all_text(puzzle)):
        assert read_card(card).fits_on(read_card(parent))


@every_puzzle
def test_a_pile_card_has_the_place_that_the_words_give_it(puzzle):
    pile = puzzle.start.turned + puzzle.start.draw_pile
    text = re.sub(r"Without the ace,[^.]*", "", all_text(puzzle))
    for card, place in re.findall(rf"{CARD} (?:is|was|stays|is still) (\d+)th", text):
        assert pile[int(place) - 1] == read_card(card)


@every_puzzle
def test_a_stated_number_of_moves_is_the_limit_and_the_answers_length(puzzle):
    for count in re.findall(r"(?:in|with) (one|two|three|four) (?:card )?moves?", puzzle.task):
        assert puzzle.within == len(placings(puzzle.start, puzzle.answer)) == NUMBERS[count]


@every_puzzle
def test_no_help_names_a_hidden_card_unless_x_ray_shows_it(puzzle):
    hidden = {card.name for column in puzzle.start.columns for card in column.face_down}
    assert "x-ray" in puzzle.aids or not hidden & set(re.findall(CARD, puzzle.task + puzzle.idea))
